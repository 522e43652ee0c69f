//! Two runs side by side: what was changed, what that did, and both timelines at one scale.

use std::rc::Rc;

use thousands::Separable;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::analysis::{Digest, Window, finding_title};
use crate::run::differences;
use crate::run::pool::in_slices;
use crate::trace::{Ending, Time};
use crate::ui::ShownRun;
use crate::ui::dialog::Dialog;
use crate::ui::inputs::checkbox;
use crate::ui::timeline::Still;

const NAMES: [&str; 2] = ["Earlier run", "This run"];
/// Of a run's output, its end is shown.
const MOST_PRINTS: usize = 8;

#[derive(PartialEq, Properties)]
pub struct CompareProps {
    pub runs: [Rc<ShownRun>; 2],
    pub is_kept: bool,
    pub on_keep: Callback<bool>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Compare(props: &CompareProps) -> Html {
    let digests = use_state(|| None);
    use_effect_with(props.runs.clone(), {
        let digests = digests.setter();
        move |runs| {
            let [a, b] = runs.clone();
            spawn_local(async move {
                let digest = async |run: &ShownRun| {
                    in_slices(Digest::new(run.recording(), &run.story)).await
                };
                digests.set(Some([digest(&a).await, digest(&b).await]));
            });
        }
    });
    let runs = props.runs.each_ref();
    let changes = differences(runs.map(|run| &run.job));
    let window = Window::whole(runs[0].recording().time.max(runs[1].recording().time));
    let bar = checkbox(
        "Keep the earlier run for later comparisons",
        props.is_kept,
        props.on_keep.clone(),
    );
    let (endings, outputs) = (runs.map(|run| ending(run)), runs.map(|run| output(run)));
    html! {
        <Dialog title="Compare runs" class="compare" {bar} on_close={&props.on_close}>
            <div class="compared" role="group" aria-label="Both runs" tabindex="0">
                <table>
                    <thead><tr><td />for name in NAMES { <th scope="col">{ name }</th> }</tr></thead>
                    <tbody class="changes">
                        for (name, values) in changes {
                            { row(name, values.map(verbatim)) }
                        }
                    </tbody>
                    <tbody>
                        { row("Timeline", runs.map(|run| html! { <Still run={run.clone()} {window} /> })) }
                        { row("Result", endings.map(Html::from)) }
                        { digests.as_ref().map(figures) }
                        if outputs.iter().any(|output| !output.is_empty()) {
                            { row("Output", outputs.map(verbatim)) }
                        }
                    </tbody>
                </table>
            </div>
        </Dialog>
    }
}

fn row(name: &str, [earlier, later]: [Html; 2]) -> Html {
    html! { <tr><th scope="row">{ name }</th><td>{ earlier }</td><td>{ later }</td></tr> }
}

fn verbatim(text: String) -> Html {
    html! { if text.is_empty() { <span class="hint">{ "none" }</span> } else { <pre>{ text }</pre> } }
}

fn figures(digests: &[Digest; 2]) -> Html {
    type Read = fn(&Digest) -> Option<(f64, String)>;
    fn time(time: Time) -> Option<(f64, String)> {
        Some((time.seconds(), time.to_string()))
    }
    fn count(count: u64) -> Option<(f64, String)> {
        (count > 0).then(|| (count as f64, count.separate_with_commas()))
    }
    let figures: [(&str, Read); 7] = [
        ("Run time", |digest| time(digest.time)),
        ("Computing per core", |digest| time(digest.computing)),
        ("Waiting per core", |digest| time(digest.waiting)),
        ("Messages", |digest| count(digest.traffic?.count as u64)),
        ("Bytes", |digest| count(digest.traffic?.bytes)),
        ("Packets", |digest| count(digest.packets as u64)),
        ("Mean latency", |digest| time(digest.traffic?.latency)),
    ];
    let compared = figures.into_iter().filter_map(|(name, read)| {
        let both = digests.each_ref().map(read);
        both.iter().any(Option::is_some).then_some(())?;
        let [earlier, later] = both.map(|found| found.unwrap_or((0.0, "none".to_owned())));
        let ratio = later.0 / earlier.0;
        let change = (ratio.is_normal() && earlier.1 != later.1).then(|| match ratio < 1.0 { true => format!("÷ {:.2}", 1.0 / ratio), false => format!("× {ratio:.2}") });
        let most = earlier.0.max(later.0).max(f64::MIN_POSITIVE);
        let cell = |(value, text): (f64, String), change: Option<String>| {
            html! {
                <div class="amount" style={format!("--share: {:.3}", value / most)}>
                    <span>{ text }if let Some(change) = change { <strong>{ change }</strong> }</span>
                </div>
            }
        };
        Some(row(name, [cell(earlier, None), cell(later, change)]))
    });
    compared.collect()
}

fn ending(run: &ShownRun) -> String {
    let recording = run.recording();
    let ending = match (recording.findings.first(), &recording.ending) {
        (Some(found), _) => format!(
            "{} at line {}",
            finding_title(found.kind),
            run.line_of(found.site)
        ),
        (None, Ending::Finished) => "Finished, no findings".to_owned(),
        (None, _) => "Stopped before its end".to_owned(),
    };
    match recording.events_cut {
        true => ending + ". Only its start was recorded, and is counted below.",
        false => ending,
    }
}

fn output(run: &ShownRun) -> String {
    let (recording, output) = (run.recording(), &run.story.output);
    let cut = (output.count(usize::MAX) > MOST_PRINTS).then(|| "…\n".to_owned());
    let passages = output
        .passages(recording, usize::MAX, MOST_PRINTS)
        .into_iter();
    cut.into_iter()
        .chain(passages.map(|passage| passage.text))
        .collect()
}
