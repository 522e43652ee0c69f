//! The page's state, and what changes it.

mod layout;
mod links;
mod runner;
mod scheduling;

use gloo_events::EventListener;
use gloo_utils::{document, window};
use yew::prelude::*;

use super::desk::{Desk, FileAction};
use super::player::{Command, Player};
use super::scheduler::{self, Scheduler, Tab};
use super::shelf::{self, Lessons, Shelf};
use super::topic::Topic;
use super::{ShownRun, draft, header, keys, menu};
use crate::analysis::Depth;
use crate::course::Outline;
use crate::run::Job;
use crate::trace::Rank;
use links::Links;
pub use runner::WORKER_URL;
use runner::{Report, Runner};

pub struct App {
    lessons: Lessons,
    shelf: Shelf,
    topic: Topic,
    /// What the editor and the settings say now, which may not have been run yet.
    job: Job,
    desk: Desk,
    runner: Runner,
    player: Player,
    scheduler: Scheduler,
    /// The core that the learner clicked.
    pinned: Option<Rank>,
    links: Links,
    /// How many answers a presenter has given away.
    reveals: usize,
    actions: Actions,
    _listeners: [EventListener; 2],
}

pub enum Message {
    /// The link's fragment has changed.
    Navigated,
    Links(links::Event),
    Shelf(shelf::Change),
    OpenNextLesson,
    Files(FileAction),
    Configure(Box<Job>),
    /// Runs a job that is not the editor's.
    Stage(Box<Job>),
    Run,
    Stop,
    Runner(Report),
    Player(Command),
    Scheduler(scheduler::Action),
    Pin(Rank),
    Reveal,
    ShowKeys,
}

/// Made once, so that a view whose data is unchanged is not drawn again.
struct Actions {
    seek: Callback<usize>,
    show: Callback<usize>,
    choose: Callback<()>,
    open: Callback<usize>,
    horizon: Callback<Option<usize>>,
    next_lesson: Callback<()>,
    shelf: Callback<shelf::Change>,
    files: Callback<FileAction>,
    configure: Callback<Job>,
    stage: Callback<Job>,
    run: Callback<()>,
    stop: Callback<()>,
    pin: Callback<Rank>,
    command: Callback<Command>,
    reveal: Callback<()>,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let shelf = Shelf::new(link.callback(Message::Shelf));
        let lessons = shelf.lessons();
        let mut links = Links::new(link.callback(Message::Links));
        let topic = links.follow(&shelf);
        let navigated = link.callback(|()| Message::Navigated);
        let command = link.callback(Message::Player);
        let mut app = Self {
            desk: Desk::load(&topic, &topic.start()),
            job: topic.start(),
            topic,
            lessons,
            shelf,
            runner: Runner::new(link.callback(Message::Runner)),
            player: Player::new(command.clone()),
            scheduler: Scheduler::new(link.callback(Message::Scheduler)),
            pinned: None,
            links,
            reveals: 0,
            actions: Actions {
                seek: command.reform(Command::Seek),
                open: command.reform(Command::OpenPackets),
                show: link.callback(|at| Message::Scheduler(scheduler::Action::ShowInFirst(at))),
                choose: link.callback(|()| Message::Scheduler(scheduler::Action::Open(Tab::Moves))),
                horizon: command.reform(Command::Horizon),
                next_lesson: link.callback(|()| Message::OpenNextLesson),
                shelf: link.callback(Message::Shelf),
                files: link.callback(Message::Files),
                configure: link.callback(|job| Message::Configure(Box::new(job))),
                stage: link.callback(|job| Message::Stage(Box::new(job))),
                run: link.callback(|()| Message::Run),
                stop: link.callback(|()| Message::Stop),
                pin: link.callback(Message::Pin),
                command: command.clone(),
                reveal: link.callback(|()| Message::Reveal),
            },
            _listeners: [
                EventListener::new(&window(), "hashchange", move |_| navigated.emit(())),
                keys::listen(message_of_key, link.callback(|message: Message| message)),
            ],
        };
        app.open_topic();
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Navigated => {
                let topic = self.links.follow(&self.shelf);
                if topic != self.topic {
                    self.topic = topic;
                    self.links.has_moved = true;
                    self.open_topic();
                }
            }
            Message::Links(event) => self.on_link_event(event),
            Message::Shelf(change) => {
                self.shelf.apply(change);
                self.lessons = self.shelf.lessons();
                context.link().send_message(Message::Navigated);
            }
            Message::OpenNextLesson => {
                if let Some(next) = self.next_lesson() {
                    let _ = window().location().set_hash(&next.link());
                }
            }
            Message::Files(action) => self.change_files(action),
            Message::Configure(job) => {
                self.job = *job;
                draft::save(&self.topic, &self.job);
                self.run();
            }
            Message::Stage(job) => {
                self.player.pause();
                self.runner.start(&job);
            }
            Message::Run => self.run(),
            Message::Stop => self.runner.pool.stop(),
            Message::Runner(report) => {
                let was_running = self.runner.running;
                if let Some(run) = self.runner.receive(report, &self.job) {
                    self.show(run);
                } else if let Some(file) = self.runner.faulty_file().filter(|_| was_running) {
                    self.change_files(FileAction::Show(file));
                }
            }
            Message::Player(command) => {
                let before = self.position();
                self.player.obey(command);
                self.heed_breakpoints(command, before);
                if self.position() != before {
                    self.runner.error = None;
                }
            }
            Message::Scheduler(action) => self.schedule(action),
            Message::Pin(rank) => self.pinned = Some(rank).filter(|_| self.pinned != Some(rank)),
            Message::Reveal => self.reveals += 1,
            Message::ShowKeys => menu::toggle(header::KEYS_MENU),
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.layout()
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.links.settle_focus();
    }
}

impl App {
    fn open_topic(&mut self) {
        document().set_title(&format!("{} · Underpass", self.topic.title()));
        self.job = draft::load(&self.topic);
        self.desk = Desk::load(&self.topic, &self.job);
        self.pinned = None;
        self.scheduler.clear();
        self.player.clear(match &self.topic {
            Topic::Lesson(lesson) => lesson.depth,
            _ => Depth::default(),
        });
        if !self.run_shared() {
            self.run();
        }
    }

    fn next_lesson(&self) -> Option<Topic> {
        let Topic::Lesson(lesson) = &self.topic else {
            return None;
        };
        let outline = Outline::of(&self.lessons);
        outline.after(lesson).cloned().map(Topic::Lesson)
    }

    fn change_files(&mut self, action: FileAction) {
        let (before, restores) = (
            self.job.files.clone(),
            matches!(action, FileAction::RestoreStart),
        );
        self.desk.obey(action, &self.topic, &mut self.job);
        if restores {
            self.run();
        } else if self.job.files != before {
            self.runner.diagnose_soon(&self.job);
        }
    }

    fn run(&mut self) {
        self.player.pause();
        self.runner.start(self.topic.job_to_run(&self.job));
    }

    fn show(&mut self, run: ShownRun) {
        let cores = run.recording().chip.cores();
        self.pinned = self.pinned.filter(|rank| rank.index() < cores);
        self.scheduler.branches.admit(run);
        self.stage_branch();
        self.go_to_shared_step();
    }
}

fn message_of_key(key: &str) -> Option<Message> {
    match key {
        "Ctrl+Enter" => Some(Message::Run),
        "?" => Some(Message::ShowKeys),
        _ => (Command::of_key(key).map(Message::Player))
            .or_else(|| scheduler::Action::of_key(key).map(Message::Scheduler)),
    }
}
