//! Three columns: the guide, the run, and the code.

use std::rc::Rc;

use yew::prelude::*;

use super::App;
use crate::ui::draft::program;
use crate::ui::go_on;
use crate::ui::header::Header;
use crate::ui::lesson::LessonPane;
use crate::ui::player::Narration;
use crate::ui::playground::Playground;
use crate::ui::settings::SettingsMenu;
use crate::ui::shelf::OpenLesson;
use crate::ui::stage::Stage;
use crate::ui::timeline::Timeline;
use crate::ui::tools::Tools;
use crate::ui::topic::Topic;
use crate::ui::workbench::Workbench;

impl App {
    pub(super) fn layout(&self) -> Html {
        let Self {
            actions,
            runner,
            pinned,
            ..
        } = self;
        let moment = self.player.moment().cloned();
        let start = self.topic.start();
        // A lesson offers its own way back, which depends on the page.
        let original = (!matches!(self.topic, Topic::Lesson(_))).then(|| start.files.clone());
        html! {
            <>
                <Header lessons={self.lessons.clone()} topic={self.topic.clone()}
                    map_tools={html! { <OpenLesson opened={self.shelf.opened()} on_change={&actions.shelf} /> }}>
                    <SettingsMenu job={self.job.clone()} {start} on_change={&actions.configure}
                        run={moment.as_ref().map(|moment| moment.run.clone())} />
                    <Tools topic={self.topic.id()} job={Rc::new(self.job.clone())} moment={moment.clone()}
                        pool={runner.pool.clone()} on_command={&actions.command} on_reveal={&actions.reveal} />
                    { self.share_menu() }
                </Header>
                { self.notices() }
                <main key={self.links.view_key(&self.topic)} style={format!("--travel: {}ms", self.player.travel_ms())}>
                    <section class="guide" aria-label="Guide" tabindex="-1">{ self.guide() }</section>
                    <section class="theatre" aria-label="The run">
                        <div class="stage panel">
                            if let Some(moment) = moment.clone() {
                                <Stage {moment} pinned={*pinned} on_pin={&actions.pin}
                                    on_seek={&actions.seek} on_open={&actions.open} />
                            }
                        </div>
                        <div class="player">
                            <div class="told">
                                <Narration moment={moment.clone()} running={runner.running}
                                    error={runner.error.clone()} has_several_files={self.job.files.len() > 1} />
                                { moment.as_ref().filter(|_| !runner.running).and_then(|moment| go_on::offer(moment, &self.job, &actions.configure)) }
                                { self.player.layers() }
                            </div>
                            { self.player.controls() }
                        </div>
                        { self.deck(html! {
                            <div class="timeline panel">
                                if let Some(moment) = moment.clone() {
                                    <Timeline {moment} on_seek={&actions.seek} />
                                }
                            </div>
                        }) }
                    </section>
                    <Workbench {moment} job={Rc::new(self.job.clone())} desk={Rc::new(self.desk.clone())} {original}
                        diagnostics={runner.diagnostics.clone()} running={runner.running} gutter={self.scheduler.gutter()}
                        pool={runner.pool.clone()} pinned={*pinned} on_pin={&actions.pin}
                        on_action={&actions.files} on_run={&actions.run}
                        on_stop={&actions.stop} on_seek={&actions.seek} />
                </main>
            </>
        }
    }

    fn guide(&self) -> Html {
        let actions = &self.actions;
        match &self.topic {
            Topic::Example(example) => html! { <Playground example={*example} /> },
            Topic::Shared(shared) => self.shared_guide(shared),
            Topic::Lesson(lesson) => html! {
                <LessonPane key={format!("{:p}", *lesson)} lesson={lesson.clone()} program={program(&self.job).to_owned()}
                    run={self.scheduler.branches.first().map(|first| first.run.clone())}
                    position={self.position_in_first_run()} on_choose={&actions.choose}
                    on_stage={self.player.moment().map(|moment| moment.run.clone())}
                    reveals={self.reveals} on_horizon={&actions.horizon} on_load={&actions.configure}
                    on_show={&actions.stage} on_seek={&actions.show}
                    on_next={self.next_lesson().map(|_| actions.next_lesson.clone())} />
            },
        }
    }
}
