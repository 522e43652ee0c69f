//! A question about what the run will do, and the reason for each answer.

use yew::prelude::*;

use super::prose::{Reply, phrase};
use crate::course::{Choice, Fit, Prediction};

/// `made` lists the choices made so far. The reason for the last one shows.
pub fn prediction_card(
    prediction: &Prediction,
    made: &[usize],
    fit: &Fit,
    on_choose: &Callback<usize>,
) -> Html {
    let choice = |(index, choice): (usize, &Choice)| {
        let (class, sign, verdict) = match choice.right {
            true => ("right", "✓", "Right. "),
            false => ("wrong", "✗", "Not quite. "),
        };
        let chosen = made.contains(&index);
        html! {
            <li>
                <button
                    class={classes!("choice", chosen.then_some(class))}
                    onclick={on_choose.reform(move |_| index)}
                >
                    <span>{ phrase(&choice.text, Some(fit)) }</span>
                    if chosen {
                        <span class="sign" aria-hidden="true">{ sign }</span>
                    }
                </button>
                <div aria-live="polite">
                    if made.last() == Some(&index) {
                        <Reply {class}>
                            <strong>{ verdict }</strong>
                            { phrase(&choice.why, Some(fit)) }
                        </Reply>
                    }
                </div>
            </li>
        }
    };
    html! {
        <div class="prediction" role="group" aria-label="Prediction">
            <p class="eyebrow">{ "Predict" }</p>
            <p class="question">{ phrase(&prediction.question, Some(fit)) }</p>
            <ul>{ for prediction.choices.iter().enumerate().map(choice) }</ul>
        </div>
    }
}
