//! What an experiment has found: its plot, its table, its failures and its downloads.

use strum::VariantArray;
use yew::prelude::*;

use super::picture::Picture;
use super::{Action, Bench, Tab, changing};
use crate::analysis::plot::{Plot, Scale, figure};
use crate::run::experiment::{Combine, Measure, Sweep, View};
use crate::ui::disk;
use crate::ui::editor::Editor;
use crate::ui::icon::{self, icon};
use crate::ui::inputs::{Choice, checkbox};
use crate::ui::text::with_backticks;

/// In pixels: it suits a page of a report, and a slide.
const FILE_SIZE: (f64, f64) = (800.0, 500.0);

#[derive(Clone, Copy)]
pub enum Download {
    Svg,
    Csv,
}

impl Bench {
    pub(super) fn results(&self, tab: Tab, act: &Callback<Action>) -> Html {
        let plot = self.sweep.as_ref().map(|sweep| sweep.plot(&self.view));
        let failures = (self.sweep.iter()).flat_map(|sweep| sweep.failures(&self.view));
        let failures: Vec<_> = failures.collect();
        let tab_button = |&offered: &Tab| {
            html! {
                <button aria-pressed={(offered == tab).to_string()} onclick={act.reform(move |_| Action::Tab(offered))}>
                    { offered.to_string() }
                </button>
            }
        };
        let download = |name: &'static str, title: &'static str, what| {
            html! {
                <button class="button" {title} disabled={plot.is_none()} onclick={act.reform(move |_| Action::Download(what))}>
                    { icon(icon::DOWNLOAD) }{ name }
                </button>
            }
        };
        let body = match (tab, &self.sweep, plot.clone()) {
            (Tab::Program, ..) => html! {
                <div class="swept-program">
                    <Editor text={self.job.files[0].text.clone()} label="The experiment’s program" read_only=true />
                </div>
            },
            (Tab::Table, Some(sweep), _) => self.table(sweep),
            (_, _, Some(plot)) => html! { <Picture {plot} /> },
            _ => html! {
                <p class="no-plot">
                    <span>{ "Press " }<strong>{ "Run experiment" }</strong>{ ", or pick a ready-made one above." }</span>
                </p>
            },
        };
        html! {
            <div class="results">
                <div class="results-bar">
                    { self.measure_selects(act) }
                    <span class="spacer" />
                    <div class="choices" role="group" aria-label="Show">{ for Tab::VARIANTS.iter().map(tab_button) }</div>
                    { download("SVG", "Download the plot", Download::Svg) }
                    { download("CSV", "Download the figures", Download::Csv) }
                </div>
                { body }
                if let Some(plot) = plot.filter(|_| tab == Tab::Plot) { { self.options(&plot, act) } }
                if !failures.is_empty() {
                    <ul class="failures" aria-label="Points that failed" tabindex="0">
                        for (points, reason) in failures {
                            <li><strong>{ points }{ ": " }</strong>{ with_backticks(&reason) }</li>
                        }
                    </ul>
                }
            </div>
        }
    }

    pub(super) fn download(&self, what: Download) {
        let Some(sweep) = &self.sweep else { return };
        match what {
            Download::Svg => {
                let picture = sweep.plot(&self.view).draw(FILE_SIZE.0, FILE_SIZE.1);
                disk::download("experiment.svg", picture.to_string().as_bytes());
            }
            Download::Csv => disk::download("experiment.csv", sweep.csv(&self.view).as_bytes()),
        }
    }

    fn measure_selects(&self, act: &Callback<Action>) -> Html {
        let View {
            measure, combine, ..
        } = &self.view;
        let mut measures = Sweep::measures(self.sweep.as_ref());
        let chosen = measures
            .iter()
            .position(|offered| offered == measure)
            .unwrap_or_else(|| {
                measures.push(measure.clone());
                measures.len() - 1
            });
        let options: Vec<_> = measures.iter().map(Measure::title).collect();
        let on_choose = changing(act, Action::Adjust, move |view, index: usize| {
            (view.measure, view.log_y) = (measures[index].clone(), None);
        });
        html! {
            <>
                <Choice label="What to plot" {options} {chosen} {on_choose} />
                if self.sweep.as_ref().is_some_and(|sweep| sweep.repeats(measure)) {
                    <Choice label="Of the times that it is printed" chosen={*combine as usize}
                        options={Combine::VARIANTS.iter().map(Combine::to_string).collect::<Vec<_>>()}
                        on_choose={changing(act, Action::Adjust, |view, index: usize| view.combine = Combine::VARIANTS[index])} />
                }
            </>
        }
    }

    fn options(&self, plot: &Plot, act: &Callback<Action>) -> Html {
        let is_so = |test: &dyn Fn(&Sweep) -> bool| self.sweep.as_ref().is_some_and(test);
        html! {
            <div class="plot-options">
                if is_so(&Sweep::is_numeric) {
                    { checkbox("Log x", plot.x_scale == Scale::Log, changing(act, Action::Adjust, |view, on| view.log_x = Some(on))) }
                }
                { checkbox("Log y", plot.y_scale == Scale::Log, changing(act, Action::Adjust, |view, on| view.log_y = Some(on))) }
                if is_so(&|sweep| sweep.suits_chip(&self.view)) {
                    { checkbox("The real SCC’s ping-pong, with x in bytes", self.view.with_chip,
                        changing(act, Action::Adjust, |view, on| view.with_chip = on)) }
                }
            </div>
        }
    }

    fn table(&self, sweep: &Sweep) -> Html {
        let cell = |value, line| match sweep.figure(&self.view, value, line) {
            Some(Ok(number)) => figure(number),
            Some(Err(_)) => "failed".to_owned(),
            None => String::new(),
        };
        html! {
            <div class="figures" role="group" aria-label="Figures" tabindex="0">
                <table>
                    <caption>{ self.view.measure.title() }</caption>
                    <thead>
                        <tr>
                            <th scope="col">{ sweep.knob().title() }</th>
                            for label in sweep.labels() { <th scope="col">{ label }</th> }
                        </tr>
                    </thead>
                    <tbody>
                        for (value, name) in sweep.values().iter().enumerate() {
                            <tr>
                                <th scope="row">{ name }</th>
                                for line in 0..sweep.labels().count() { <td>{ cell(value, line) }</td> }
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
        }
    }
}
