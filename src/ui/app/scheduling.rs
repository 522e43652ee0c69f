//! What the scheduler's tabs do to the player and the runner.

use yew::Html;

use super::App;
use crate::ui::Moment;
use crate::ui::player::Command;
use crate::ui::scheduler::Action;

impl App {
    pub(super) fn schedule(&mut self, action: Action) {
        let position = self.position();
        self.scheduler.branches.note_position(position);
        match action {
            Action::Open(tab) => self.scheduler.tab = tab,
            Action::Follow(position) => self.player.obey(Command::Land(position)),
            Action::Branch(job, origin) => {
                self.player.pause();
                self.runner.start(&job);
                self.scheduler.branches.expect(*job, *origin);
            }
            Action::Switch(index) => {
                self.scheduler.branches.switch_to(index);
                self.stage_branch();
            }
            Action::ShowInFirst(position) => {
                if self.scheduler.branches.current() != 0 {
                    self.schedule(Action::Switch(0));
                }
                self.player.obey(Command::Show(position));
            }
            Action::SetLines(file, lines) => self.scheduler.breakpoints.set_lines(&file, lines),
            Action::ToggleCurrentLine => {
                let is_current = |moment: &&Moment| moment.run.job.files == self.job.files;
                if let Some(moment) = self.player.moment().filter(is_current) {
                    self.scheduler.breakpoints.toggle_line_of(moment);
                }
            }
            Action::ToggleKind(kind) => self.scheduler.breakpoints.toggle_kind(kind),
            Action::Check => {
                let on_news = self.scheduler.on_action.reform(Action::Checked);
                self.scheduler.checking.start(&self.job, on_news);
            }
            Action::StopCheck => self.scheduler.checking.stop(),
            Action::Checked(news) => self.scheduler.checking.receive(news, &self.job),
            Action::NextBreak => {
                let limit = self.player.moment().map_or(0, Moment::limit);
                self.break_between(position, limit);
            }
            Action::PreviousBreak => {
                if let Some(&stop) = self.stops().iter().rfind(|&&stop| stop < position) {
                    self.player.obey(Command::Land(stop));
                }
            }
        }
    }

    /// Gives the player the current one of the runs, where the learner left it.
    pub(super) fn stage_branch(&mut self) {
        if let Some(branch) = self.scheduler.branches.on_stage() {
            self.player.show(branch.run.clone());
            self.player.obey(Command::Land(branch.position));
            self.scheduler.breakpoints.forget_run();
        }
    }

    /// Holds Play at a breakpoint that it has just passed, coming from `before`.
    pub(super) fn heed_breakpoints(&mut self, command: Command, before: usize) {
        if matches!(command, Command::Tick | Command::PlayOrPause) {
            let after = self.position();
            // From the end, Play starts over.
            self.break_between(if after < before { 0 } else { before }, after);
        }
    }

    fn break_between(&mut self, after: usize, last: usize) {
        let stops = self.stops();
        let next = stops.get(stops.partition_point(|&stop| stop <= after));
        if let Some(&stop) = next.filter(|&&stop| stop <= last) {
            self.player.obey(Command::Land(stop));
        }
    }

    fn stops(&mut self) -> &[usize] {
        let Some(Moment { run, .. }) = self.player.moment() else {
            return &[];
        };
        let edited = run.job.files != self.job.files;
        self.scheduler.breakpoints.stops(run, edited)
    }

    pub(super) fn position(&self) -> usize {
        let moment = self.player.moment();
        moment.map_or(0, |moment| moment.scene.position)
    }

    /// A lesson's pages describe the first run, whichever is on the stage.
    pub(super) fn position_in_first_run(&self) -> usize {
        let branches = &self.scheduler.branches;
        let left_behind = branches.first().filter(|_| branches.current() != 0);
        left_behind.map_or(self.position(), |first| first.position)
    }

    pub(super) fn deck(&self, timeline: Html) -> Html {
        let (moment, runner) = (self.player.moment(), &self.runner);
        (self.scheduler).deck(moment, &self.job, &runner.pool, runner.running, timeline)
    }
}
