//! The offer to go on with a run that stopped at a limit.

use yew::prelude::*;

use super::Moment;
use crate::run::Job;

/// It shows at either end of the run, and only while the editor still holds that run's program.
pub fn offer(moment: &Moment, job: &Job, on_run: &Callback<Job>) -> Option<Html> {
    let settings = job.settings.going_on_from(&moment.recording().ending)?;
    let position = moment.scene.position;
    if job.files != moment.run.job.files || (1..moment.limit()).contains(&position) {
        return None;
    }
    let job = Job {
        settings,
        ..job.clone()
    };
    Some(html! {
        <button class="button go-on" title="Run again with this limit four times as high"
            onclick={on_run.reform(move |_| job.clone())}>{ "Go on" }</button>
    })
}
