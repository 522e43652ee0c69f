//! Taking things elsewhere: a run as a link, and all of the learner's work as a file.

mod guide;
mod link;
mod work;

use std::collections::BTreeMap;

use super::storage;
use crate::course::{Link, LinkError};
use crate::run::{Job, Order};
pub use guide::SharedGuide;
pub use link::LinkPanel;
pub use work::{WorkPanel, export, trouble_text};

/// With a shared run's id, the key of its [`Bookmark`].
const BOOKMARK: &str = "bookmark/";

/// A run that came by link. It is a topic of its own, so it touches no other work.
#[derive(PartialEq)]
pub struct Shared {
    pub id: String,
    pub fragment: String,
    pub link: Link,
    /// The labels of the limits that the link had raised.
    lowered: Vec<&'static str>,
}

/// The way back to the edits of a shared run, for a learner who no longer has its link.
#[derive(serde::Serialize, serde::Deserialize)]
struct Bookmark {
    topic: String,
    fragment: String,
}

impl Shared {
    pub const TITLE: &str = "A shared run";

    pub fn read(fragment: &str) -> Result<Self, LinkError> {
        let (link, lowered) = Link::read(fragment)?;
        Ok(Self {
            id: format!("shared/{}", link.run_id()),
            fragment: fragment.to_owned(),
            link,
            lowered: lowered.iter().map(|limit| limit.label).collect(),
        })
    }

    /// The job to edit. A list of choices would not fit it after the first change.
    pub fn start(&self) -> Job {
        let mut job = self.link.job.clone();
        if !matches!(job.order, Order::Seeded(_)) {
            job.order = Order::ByTime;
        }
        job
    }

    pub fn remember(&self) {
        let bookmark = Bookmark {
            topic: self.link.topic.clone(),
            fragment: self.fragment.clone(),
        };
        storage::save(&format!("{BOOKMARK}{}", self.id), &bookmark);
    }
}

/// By key. An imported one may name any address, so only links to runs count.
fn bookmarks() -> BTreeMap<String, Bookmark> {
    let keys = storage::everything().0.into_keys();
    keys.filter(|key| key.starts_with(BOOKMARK))
        .filter_map(|key| storage::load::<Bookmark>(&key).map(|bookmark| (key, bookmark)))
        .filter(|(_, bookmark)| Link::is_meant(&bookmark.fragment))
        .collect()
}
