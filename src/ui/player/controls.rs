//! The buttons and the slider under the sentence.

use thousands::Separable;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Command, SPEEDS};
use crate::analysis::Depth;
use crate::ui::Moment;
use crate::ui::icon::{self, icon};
use crate::ui::inputs::Choice;

#[derive(PartialEq, Properties)]
pub struct ControlsProps {
    pub moment: Option<Moment>,
    pub depth: Depth,
    pub speed: usize,
    pub playing: bool,
    pub on_command: Callback<Command>,
}

#[component]
pub fn Controls(props: &ControlsProps) -> Html {
    let ControlsProps {
        moment, on_command, ..
    } = props;
    let (step, steps, at_limit) = moment.as_ref().map_or((0, 0, true), |moment| {
        let (playhead, story) = (moment.playhead, &moment.run.story);
        (
            playhead.step(story),
            playhead.steps(story),
            playhead.at_limit(story),
        )
    });
    let veiled = moment.as_ref().is_some_and(Moment::is_veiled);
    let total = if veiled {
        "?".to_owned()
    } else {
        steps.separate_with_commas()
    };
    let count = format!("Step {} of {total}", step.separate_with_commas());
    let on = |command| on_command.reform(move |_: MouseEvent| command);
    let scrub = on_command.reform(|event: InputEvent| {
        let slider: HtmlInputElement = event.target_unchecked_into();
        Command::GoToStep(slider.value_as_number() as usize)
    });
    // Set after `max`, which would otherwise clamp it.
    let slider = use_node_ref();
    use_effect({
        let slider = slider.clone();
        move || {
            if let Some(slider) = slider.cast::<HtmlInputElement>() {
                slider.set_value_as_number(step as f64);
            }
        }
    });
    // A truly disabled button would drop the keyboard's focus at either end of the run.
    let unless = |blocked: bool| blocked.then_some("true");
    let step_hint = match veiled && at_limit {
        true => "Go on in the lesson: a prediction hides what comes next",
        false => "One step on (→)",
    };
    let (play, play_icon) = match props.playing {
        true => ("Pause", icon::PAUSE),
        false => ("Play", icon::PLAY),
    };
    html! {
        <div class="controls">
            <button class="button" title="One step back (←)" disabled={moment.is_none()}
                aria-disabled={unless(step == 0)} onclick={on(Command::Back)}>
                { icon(icon::BACK) }{ "Back" }
            </button>
            <button class="button primary" title={step_hint} disabled={moment.is_none()}
                aria-disabled={unless(at_limit)} onclick={on(Command::Step)}>
                { "Step" }{ icon(icon::STEP) }
            </button>
            <button class="button play" title="Play or pause (Space)" disabled={steps == 0}
                onclick={on(Command::PlayOrPause)}>
                { icon(play_icon) }{ play }
            </button>
            <Choice label="Speed" title="How fast Play goes ([ and ])" chosen={props.speed}
                options={SPEEDS.map(|speed| format!("{speed}×")).to_vec()}
                on_choose={on_command.reform(Command::Speed)} />
            <Choice label="Step depth" title="How much one step covers (1, 2, 3)"
                chosen={props.depth as usize}
                options={Depth::ALL.map(depth_label).to_vec()}
                on_choose={on_command.reform(|index: usize| Command::Depth(Depth::ALL[index]))} />
            <div class="scrubber">
                <span class="step-count">{ &count }</span>
                <input type="range" ref={slider} aria-label="Position" aria-valuetext={count.clone()}
                    min="0" max={steps.to_string()} disabled={steps == 0} oninput={scrub}
                    style={format!("--played: {}", step as f64 / steps.max(1) as f64)} />
            </div>
        </div>
    }
}

fn depth_label(depth: Depth) -> String {
    let name = match depth {
        Depth::Call => "call",
        Depth::Protocol => "protocol",
        Depth::Memory => "access",
    };
    format!("By {name}")
}
