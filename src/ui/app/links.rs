//! What reaches the page from outside: links, other tabs' edits and imported work.

use std::rc::Rc;

use gloo_events::EventListener;
use yew::prelude::*;

use super::App;
use crate::course::Link;
use crate::ui::focus;
use crate::ui::icon::{self, icon_button};
use crate::ui::menu::Menu;
use crate::ui::sharing::{self, LinkPanel, Shared, SharedGuide, WorkPanel};
use crate::ui::shelf::{self, Shelf};
use crate::ui::storage::{self, Trouble};
use crate::ui::text::with_backticks;
use crate::ui::topic::Topic;

const NO_SUCH_TOPIC: &str = "This link names no lesson or example of this site. It may be cut short, or need a lesson that comes as a file.";

#[derive(Clone, Copy)]
pub enum Event {
    StorageChanged,
    Imported,
    ReturnToSharedStep,
    MenuToggled(bool),
    DismissRefusal,
    DismissTrouble,
}

pub struct Links {
    /// Why the link in the address bar did not open.
    refusal: Option<String>,
    dismissed: Option<Trouble>,
    /// Making a link takes time, so it is made only while the menu shows it.
    menu_is_open: bool,
    imports: usize,
    /// Whether the topic has changed since the page was last drawn.
    pub has_moved: bool,
    on_event: Callback<Event>,
    _storage: [EventListener; 3],
}

impl Links {
    pub fn new(on_event: Callback<Event>) -> Self {
        Self {
            refusal: None,
            dismissed: None,
            menu_is_open: false,
            imports: 0,
            has_moved: false,
            _storage: storage::watch(on_event.reform(|()| Event::StorageChanged)),
            on_event,
        }
    }

    /// The topic that the address bar names.
    pub fn follow(&mut self, shelf: &Shelf) -> Topic {
        let fragment = gloo_utils::window().location().hash().unwrap_or_default();
        self.refusal = None;
        if Link::is_meant(&fragment) {
            match Shared::read(&fragment) {
                Ok(shared) => return Topic::Shared(Rc::new(shared)),
                Err(error) => self.refusal = Some(error.to_string()),
            }
        }
        let topic = Topic::named(&fragment, &shelf.lessons());
        if shelf.is_complete() && !fragment.is_empty() && topic.link() != fragment {
            self.refusal.get_or_insert_with(|| NO_SUCH_TOPIC.to_owned());
        }
        topic
    }

    /// Changes whenever the views must read saved work afresh.
    pub fn view_key(&self, topic: &Topic) -> String {
        format!("{} {}", topic.id(), self.imports)
    }

    pub fn settle_focus(&mut self) {
        if std::mem::take(&mut self.has_moved) {
            focus::recover();
        }
    }

    fn emit<T: 'static>(&self, event: Event) -> Callback<T> {
        self.on_event.reform(move |_| event)
    }
}

impl App {
    pub(super) fn on_link_event(&mut self, event: Event) {
        match event {
            Event::StorageChanged => {
                let before = self.job.files.clone();
                self.desk.catch_up(&self.topic, &mut self.job);
                if self.job.files != before {
                    self.runner.diagnose_soon(&self.job);
                }
            }
            Event::Imported => {
                self.links.imports += 1;
                self.actions.shelf.emit(shelf::Change::Imported);
                self.open_topic();
            }
            Event::ReturnToSharedStep => _ = self.run_shared(),
            Event::MenuToggled(is_open) => self.links.menu_is_open = is_open,
            Event::DismissRefusal => self.links.refusal = None,
            Event::DismissTrouble => self.links.dismissed = storage::trouble(),
        }
    }

    /// Runs what the link holds, whatever the editor does. Says whether a link is open.
    pub(super) fn run_shared(&mut self) -> bool {
        let Topic::Shared(shared) = &self.topic else {
            return false;
        };
        self.player.pause();
        self.runner.start(&shared.link.job);
        true
    }

    pub(super) fn go_to_shared_step(&mut self) {
        if let (Topic::Shared(shared), Some(moment)) = (&self.topic, self.player.moment())
            && moment.run.job == shared.link.job
        {
            self.player.go_to(shared.link.playhead);
        }
    }

    pub(super) fn shared_guide(&self, shared: &Rc<Shared>) -> Html {
        let named = Topic::named(&format!("#{}", shared.link.topic), &self.lessons);
        let source = (named.id() == shared.link.topic).then_some(named);
        html! { <SharedGuide shared={shared.clone()} {source} on_return={self.links.emit(Event::ReturnToSharedStep)} /> }
    }

    pub(super) fn share_menu(&self) -> Html {
        let (links, moment) = (&self.links, self.player.moment().cloned());
        let topic = match &self.topic {
            Topic::Shared(shared) => shared.link.topic.clone(),
            topic => topic.id(),
        };
        let edited = (moment.as_ref()).is_some_and(|moment| {
            let ran = &moment.run.job;
            ran.files != self.job.files || ran.input.differs_from(&self.job.input)
        });
        html! {
            <Menu id="share" label={html! { "Share" }} title="A link to this step, and your work as a file"
                on_toggle={links.on_event.reform(Event::MenuToggled)}>
                if links.menu_is_open {
                    <h2 class="eyebrow">{ "Link to this step" }</h2>
                    <LinkPanel {topic} {moment} {edited} />
                    <WorkPanel trouble={storage::trouble()} on_import={links.emit(Event::Imported)} />
                }
            </Menu>
        }
    }

    pub(super) fn notices(&self) -> Html {
        let links = &self.links;
        let trouble = storage::trouble().filter(|&trouble| links.dismissed != Some(trouble));
        let dismiss = |event| icon_button(icon::CROSS, "Dismiss", links.emit(event));
        html! {
            <>
                if let Some(refusal) = &links.refusal {
                    <div class="page-notice" role="alert">
                        <p>{ with_backticks(refusal) }</p>
                        { dismiss(Event::DismissRefusal) }
                    </div>
                }
                if let Some(trouble) = trouble {
                    <div class="page-notice" role="alert">
                        <p>
                            { sharing::trouble_text(trouble) }{ " " }
                            <button class="link" onclick={|_| sharing::export()}>{ "Export it to a file" }</button>
                        </p>
                        { dismiss(Event::DismissTrouble) }
                    </div>
                }
            </>
        }
    }
}
