//! Sweeps, run as the page runs them, and what is made of their figures.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use underpass::analysis::Digest;
use underpass::analysis::plot::{Origin, Plot, Scale, Series};
use underpass::c::SourceFile;
use underpass::course::EXPERIMENTS;
use underpass::run::experiment::{Combine, Knob, Measure, Plan, Sample, Sweep, Variant, View};
use underpass::run::{Job, differences, run};
use underpass::trace::pace::at_once;

use super::{Shown, example};

fn plan(knob: &str, values: &str, changes: &[&str]) -> Plan {
    Plan {
        knob: knob.to_owned(),
        values: values.to_owned(),
        variants: changes
            .iter()
            .map(|changes| Variant::changing("", changes))
            .collect(),
    }
}

fn swept(plan: &Plan, job: &Job) -> Sweep {
    let mut sweep = Sweep::new(plan, job).unwrap();
    for point in 0..sweep.points() {
        sweep.record(point, Sample::of(run(&sweep.job(point))));
    }
    sweep
}

fn view(measure: Measure) -> View {
    View {
        measure,
        ..View::default()
    }
}

/// Of each series, the figures that it has.
fn figures(plot: &Plot) -> Vec<Vec<f64>> {
    let of = |series: &Series| series.points.iter().filter_map(|point| point.1).collect();
    plot.series.iter().map(of).collect()
}

fn ready_made(title: &str) -> Plot {
    let experiment = EXPERIMENTS
        .iter()
        .find(|each| each.title.contains(title))
        .unwrap();
    let sweep = swept(&experiment.plan(), &experiment.job());
    assert_eq!(sweep.failures(&experiment.view()), []);
    sweep.plot(&experiment.view())
}

fn printing(top: &str, body: &str) -> Job {
    let main = format!("int main(int argc, char **argv) {{ {body} return 0; }}");
    Job::new(
        "program.c",
        &format!("{top}\n#include <stdio.h>\n#include <assert.h>\n{main}"),
    )
}

#[test]
fn the_model_lies_beside_the_real_chip() {
    let plot = ready_made("real SCC");
    assert!(plot.note.contains("iRCCE distribution") && plot.note.contains("fitted"));
    let (model, chip) = plot.series.split_at(3);
    assert_eq!(chip.len(), 3);
    for (model, chip) in model.iter().zip(chip) {
        assert_eq!(
            (chip.origin, chip.style),
            (Origin::Measured { has_twin: true }, model.style)
        );
        assert_eq!(chip.points.len(), 12);
        for (bytes, measured) in &chip.points {
            let (_, modelled) = model.points.iter().find(|point| point.0 == *bytes).unwrap();
            let ratio = modelled.unwrap() / measured.unwrap();
            assert!(
                (0.85..1.15).contains(&ratio),
                "{} at {bytes}: {ratio}",
                model.name
            );
        }
    }
}

#[test]
fn a_rendezvous_costs_small_messages_most() {
    let lines = figures(&ready_made("rendezvous"));
    let ratios: Vec<f64> = lines[1].iter().zip(&lines[0]).map(|(a, b)| a / b).collect();
    assert!(
        ratios[0] > 2.0 && ratios[ratios.len() - 1] < 1.05,
        "{ratios:?}"
    );
}

#[test]
fn the_three_machines_differ() {
    let lines = figures(&ready_made("machines"));
    assert!(
        lines[0].last() > lines[1].last() && lines[0].last() > lines[2].last(),
        "{lines:?}"
    );
}

#[test]
fn larger_problems_speed_up_further() {
    let lines = figures(&ready_made("speed-up"));
    assert!(lines.iter().all(|line| line[0] == 1.0));
    let at_64: Vec<f64> = lines.iter().map(|line| line[line.len() - 1]).collect();
    assert!(
        at_64[2] < at_64[1] && at_64[1] < at_64[0] && at_64[0] < 64.0 && at_64[3] == 64.0,
        "{at_64:?}"
    );
}

#[test]
fn real_trees_beat_a_loop_and_a_chain() {
    let lines = figures(&ready_made("tree"));
    let last = |line: usize| lines[line][lines[line].len() - 1];
    assert!(
        3.0 * last(2).max(last(3)) < last(0).min(last(1)),
        "{lines:?}"
    );
}

#[test]
fn memcpy_and_dma_cross_at_the_threshold() {
    let lines = figures(&ready_made("memcpy"));
    // At 128 and at 256 bytes.
    assert!(
        lines[0][3] < lines[1][3] && lines[0][4] > lines[1][4],
        "{lines:?}"
    );
}

#[test]
fn a_macro_is_swept_however_it_is_defined() {
    for top in [
        "#define N 7",
        "\u{feff} # define\tN (3 + 4) /* é\r\n */\r",
        "#define N \\\r\n  3 + \\\r\n 4 // seven",
        "#define NN 1\r#define N 7\r",
        "#ifndef N\n#define N 7\n#endif",
        "#define F(x) x",
    ] {
        let job = printing(top, r#"printf("%d\n", N);"#);
        let plot = swept(&plan("N", "1, 2K", &[""]), &job).plot(&view(Measure::LastPrinted));
        assert_eq!(figures(&plot), [[1.0, 2048.0]], "{top}");
    }
}

#[test]
fn any_printed_number_is_plotted_for_each_variant() {
    let job = printing(
        "#define K 1",
        r#"for (int i = 1; i < 3; i++) printf("%5s B: %d us\n", argv[1], i * K);"#,
    );
    let mut plan = plan("argv[1]", "10, 5", &["", "K=10"]);
    plan.variants.push(Variant {
        files: Some(vec![SourceFile {
            text: job.files[0].text.replace("* K", "* 7"),
            ..job.files[0].clone()
        }]),
        ..Variant::default()
    });
    let sweep = swept(&plan, &job);
    let [.., size, time] = &Sweep::measures(Some(&sweep))[..] else {
        panic!()
    };
    assert_eq!(figures(&sweep.plot(&view(size.clone())))[0], [5.0, 10.0]);
    for (combine, one) in [
        (Combine::Mean, 1.5),
        (Combine::Largest, 2.0),
        (Combine::Smallest, 1.0),
        (Combine::Sum, 6.0),
    ] {
        let plot = sweep.plot(&View {
            combine,
            ..view(time.clone())
        });
        assert_eq!(figures(&plot), [[one; 2], [10.0 * one; 2], [7.0 * one; 2]]);
    }
}

#[test]
fn a_point_that_fails_says_why_and_spares_the_others() {
    let job = printing(
        "#define N 1",
        r#"assert(N != 2); while (N == 3) argc++; if (N != 4) printf("%f\n", 1.0 / N);"#,
    );
    let sweep = swept(&plan("N", "0, 1, 2, 3, 4, )", &["work_limit=1"]), &job);
    let view = view(Measure::LastPrinted);
    assert_eq!(figures(&sweep.plot(&view)), [[1.0]]);
    let failures = sweep.failures(&view);
    let expected = [
        ("0", "`inf`"),
        ("2", "at line 4"),
        ("3", "work_limit"),
        ("4", "no number"),
        (")", "not compile"),
    ];
    assert_eq!(failures.len(), expected.len());
    for ((point, reason), (value, words)) in failures.iter().zip(expected) {
        assert!(
            *point == format!("N = {value}") && reason.contains(words),
            "{point}: {reason}"
        );
    }
}

#[test]
fn a_bad_plan_is_refused_before_any_run() {
    for (plan, words) in [
        (plan("cores", "2, 65", &[""]), "from 1 to 64"),
        (plan("SIZE", "1", &[""]), "no such macro"),
        (plan("argv[2]", "1", &[""]), "needs an `argv[1]`"),
        (plan("seed", "-1", &[""]), "whole number"),
        (plan("cores", "2", &["cores=4"]), "x axis"),
        (plan("cores", "2", &["copy = plain"]), "NAME=VALUE"),
        (plan("cores", "2", &["argv[0]=1"]), "no setting"),
        (plan("cores", "2", &[]), "1 to 8 lines"),
    ] {
        let problem = Sweep::new(&plan, &example("ping-pong")).unwrap_err();
        assert!(problem.contains(words), "{problem}");
    }
}

#[test]
fn a_learners_text_stays_text_in_both_files() {
    let mut plan = plan("argv[1]", "-1 =A1", &[""]);
    plan.variants[0].name = "=cmd|\"<script>&".to_owned();
    let sweep = swept(&plan, &printing("", r#"puts("-2.5");"#));
    let view = view(Measure::LastPrinted);
    assert_eq!(
        sweep.csv(&view).lines().collect::<Vec<_>>(),
        [
            "\u{feff}\"line\",\"argv[1]\",\"Last number printed\",\"source\",\"problem\"",
            r#""'=cmd|""<script>&",-1,-2.5,"model","#,
            r#""'=cmd|""<script>&","'=A1",-2.5,"model","#,
        ]
    );
    let svg = sweep.plot(&view).draw(800.0, 500.0).to_string();
    assert!(svg.contains(">=cmd|&quot;&lt;script&gt;&amp;</text>") && !svg.contains("<script"));
}

#[test]
fn whatever_the_form_offers_can_be_run() {
    let job = example("ping-pong");
    let first = Plan::suggested(&job);
    assert_eq!(first.knob, "argv[1]");
    for knob in Knob::all_of(&job) {
        let mut plan = first.clone();
        plan.choose(&knob, &job);
        assert!(
            Sweep::new(&plan, &job).expect(&plan.knob).points() > 1,
            "{plan:?}"
        );
    }
    for offer in first.offers(&job) {
        let mut plan = first.clone();
        plan.accept(&offer);
        assert!(
            Sweep::new(&plan, &job).expect(&offer.name).labels().count() > 1,
            "{plan:?}"
        );
    }
}

#[test]
fn two_runs_are_told_apart() {
    let (before, mut after) = (example("ping-pong"), example("ping-pong"));
    after.settings.set("copy", "plain").unwrap();
    after.files[0].text = after.files[0].text.replace("ROUNDS 2", "ROUNDS 3");
    let pair = |a: &str, b: &str| [a.to_owned(), b.to_owned()];
    let expected = [
        ("Copies", pair("tuned", "plain")),
        (
            "Program",
            pair("3: #define ROUNDS 2", "3: #define ROUNDS 3"),
        ),
    ];
    assert_eq!(differences([&before, &after]), expected);
    assert_eq!(differences([&before, &before]), []);

    let shown = Shown::of(&after);
    let digest = at_once(Digest::new(&shown.recording, &shown.story));
    let traffic = digest.traffic.unwrap();
    assert_eq!(
        (traffic.count, traffic.bytes, digest.packets),
        (6, 6 * 1024, 0)
    );
    // Each core waits while the other copies.
    assert!(
        (0.4..0.6).contains(&(digest.waiting.seconds() / digest.time.seconds())),
        "{digest:?}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_figures_draw_with_finite_coordinates(
        points in prop::collection::vec((prop::num::f64::NORMAL | prop::num::f64::ZERO, prop::option::of(prop_oneof![any::<f64>(), -9.0..9.0])), 0..5),
        is_log: bool,
    ) {
        let scale = if is_log { Scale::Log } else { Scale::Linear };
        let plot = Plot {
            title: String::new(), x_title: String::new(), y_title: String::new(), note: String::new(),
            columns: points.iter().map(|point| (point.0, "x".to_owned())).collect(),
            x_scale: scale, y_scale: scale,
            series: vec![Series { name: String::new(), origin: Origin::Model, style: 0, points }],
        };
        let svg = plot.draw(320.0, 200.0).to_string();
        prop_assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }

    #[test]
    fn no_plan_panics(values in "[-0-9KMé,. ]{0,24}", changes in r"[=a-zRS\[\]1 é]{0,12}") {
        if let Ok(sweep) = Sweep::new(&plan("ROUNDS", &values, &[&changes]), &example("ping-pong")) {
            prop_assert!(sweep.job(sweep.points() - 1).record);
        }
    }
}
