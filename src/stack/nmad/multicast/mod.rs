//! Dynamic multicast. Only the root knows the recipients: the route rides with the data, and each
//! node's library forwards it without the program, which uses an ordinary receive.
//!
//! - [`tree`]: how a list is cut. [`header`]: how it travels.
//! - `send`: the root, and the sends that it shares with a relay. `relay`: every other node.

pub mod header;
mod relay;
mod send;
pub mod tree;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use async_trait::async_trait;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::rpc::{self, Urgency};
use super::{Data, Nmad, Request, Tag};
use crate::stack::Panel;
use crate::trace::{Bytes, EventKind, MulticastEvent, Role, Route};
use header::{Header, Stop};

const DUTIES_SHOWN: usize = 4;

/// Is told when a receive turns out to be for a multicast, before the body lands.
#[async_trait(?Send)]
pub trait Watcher {
    /// Gives the place for a body of `len` bytes.
    async fn place_for(&self, len: usize) -> Data;
}

/// One node's part in one multicast.
struct Duty {
    cast: u32,
    tag: Tag,
    header: Header,
    role: Cell<Role>,
}

/// One node's multicast layer.
pub struct Multicast {
    nmad: Rc<Nmad>,
    sessions: RefCell<BTreeSet<u32>>,
    /// By the number of the receive.
    watchers: RefCell<FxHashMap<u32, Rc<dyn Watcher>>>,
    duties: RefCell<BTreeMap<u32, Rc<Duty>>>,
    casts: Cell<u32>,
}

fn service_of(session: u32) -> u32 {
    rpc::session_of(session, "multicast")
}

impl Multicast {
    pub fn new(nmad: Rc<Nmad>) -> Rc<Self> {
        Rc::new(Self {
            nmad,
            sessions: RefCell::default(),
            watchers: RefCell::default(),
            duties: RefCell::default(),
            casts: Cell::default(),
        })
    }

    /// From now until the job ends, this node takes and forwards the session's multicasts.
    pub fn join(self: &Rc<Self>, session: u32) {
        if self.sessions.borrow_mut().insert(session) {
            let this = self.clone();
            self.nmad.serve(
                service_of(session),
                Urgency::AtOnce,
                None,
                async move |call| this.on_header(session, call).await,
            );
        }
    }

    pub fn watch(&self, receive: &Request, watcher: Rc<dyn Watcher>) {
        self.watchers.borrow_mut().insert(receive.id, watcher);
    }

    /// Gives the watcher back, unless a multicast has come for its receive.
    pub fn unwatch(&self, receive: &Request) -> Option<Rc<dyn Watcher>> {
        self.watchers.borrow_mut().remove(&receive.id)
    }

    fn take_on(&self, tag: Tag, header: Header, role: Role) -> Rc<Duty> {
        self.casts.update(|casts| casts.wrapping_add(1));
        let duty = Rc::new(Duty {
            cast: self.casts.get(),
            tag,
            header,
            role: Cell::new(role),
        });
        self.duties.borrow_mut().insert(duty.cast, duty.clone());
        duty
    }

    fn discharge(&self, duty: &Duty) {
        self.duties.borrow_mut().remove(&duty.cast);
    }

    fn route(&self, stops: &[Stop]) -> Route {
        let stops: Vec<_> = stops
            .iter()
            .map(|stop| (stop.node, stop.priority))
            .collect();
        Route::new(&stops, |text| self.nmad.core.name(text))
    }

    #[track_caller]
    fn emit(&self, event: MulticastEvent) {
        self.nmad.core.emit(EventKind::Multicast(event));
    }

    pub fn panels(&self) -> Vec<Panel> {
        let panel = |duty: &Rc<Duty>| {
            let Header {
                body_len,
                root,
                stops,
                ..
            } = &duty.header;
            let rows = [
                ("type", duty.role.get().to_string()),
                ("src_node", root.to_string()),
                ("nb_nodes", stops.len().to_string()),
                (
                    "nodes",
                    format!("[{}]", stops.iter().map(|stop| stop.node).join(", ")),
                ),
                (
                    "prios",
                    format!("[{}]", stops.iter().map(|stop| stop.priority).join(", ")),
                ),
                ("body_len", Bytes(*body_len as u32).to_string()),
            ];
            Panel {
                title: format!("Multicast request, tag {}", duty.tag.value),
                rows: rows.map(|(name, value)| (name.to_owned(), value)).into(),
            }
        };
        self.duties
            .borrow()
            .values()
            .rev()
            .take(DUTIES_SHOWN)
            .map(panel)
            .collect()
    }
}
