//! What a view can learn only from a worker that runs the program again up to the step.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use yew::platform::spawn_local;
use yew::prelude::*;

/// Scrubbing passes many steps that nobody wants replayed.
const SETTLE_MS: u32 = 40;

/// Asks once the question has settled. Gives the latest answer with its question, which may be an
/// earlier one.
#[hook]
pub fn use_replay<Q, A, F>(question: Option<Q>, ask: F) -> Option<Rc<(Q, A)>>
where
    Q: Clone + PartialEq + 'static,
    A: 'static,
    F: AsyncFnOnce(&Q) -> Option<A> + 'static,
{
    let latest = use_state(|| None);
    use_effect_with(question, {
        let latest = latest.setter();
        move |question| {
            let timer = question.clone().map(|question| {
                let replay = async move {
                    if let Some(answer) = ask(&question).await {
                        latest.set(Some(Rc::new((question, answer))));
                    }
                };
                Timeout::new(SETTLE_MS, || spawn_local(replay))
            });
            move || drop(timer)
        }
    });
    (*latest).clone()
}
