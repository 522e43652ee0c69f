use base64::prelude::*;
use miniz_oxide::deflate::compress_to_vec_zlib;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use underpass::analysis::{Depth, Playhead};
use underpass::c::SourceFile;
use underpass::course::{EXAMPLES, Link, LinkError};
use underpass::run::{Bytes, DataFile, Form, Job, Order, SETTINGS, run};

const FIXTURE: &str = include_str!("fixtures/link-v1.txt");

/// What the fixture holds.
fn sample() -> Link {
    let main = "#include \"RCCE.h\"\n#include \"größe.h\"\nchar data[SIZE];\n\
        int main(int argc, char **argv) {\n  RCCE_init(&argc, &argv);\n  \
        if (RCCE_ue() == 0) RCCE_send(data, SIZE, 2);\n  \
        if (RCCE_ue() == 2) RCCE_recv(data, SIZE, 0);\n  return RCCE_finalize();\n}\n";
    let mut job = Job::new("program.c", main);
    job.files.push(SourceFile {
        name: "größe.h".to_owned(),
        text: "#define SIZE 96\r\n".to_owned(),
    });
    job.defines.push(("FAST".to_owned(), "1".to_owned()));
    job.input.stdin = Bytes::new("7 8\n");
    job.input.files.push(DataFile {
        name: "grid.bin".to_owned(),
        bytes: Bytes::new([0, 255, 1]),
    });
    job.settings.set("cores", "3").unwrap();
    job.settings.args = vec!["two words".to_owned()];
    job.order = Order::Seeded(7);
    Link {
        topic: "playground/ring".to_owned(),
        job,
        playhead: Playhead {
            position: 5,
            depth: Depth::Memory,
            ..Playhead::default()
        },
    }
}

fn through_a_link(link: &Link) -> Result<Link, LinkError> {
    Link::read(&link.fragment()?).map(|(link, _)| link)
}

fn fragment_of(bytes: &[u8]) -> String {
    let text = BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 6));
    format!("#shared/1/{text}")
}

#[test]
fn a_link_of_format_1_still_opens() {
    assert_eq!(Link::read(FIXTURE.trim()).unwrap().0, sample());
}

#[test]
fn a_live_run_is_the_same_run_at_the_other_end() {
    let mut link = sample();
    link.job.order = Order::Live;
    let sent = run(&link.job).unwrap();
    link.job = link.job.replaying(&sent);
    let received = run(&through_a_link(&link).unwrap().job).unwrap();
    assert!(!sent.recording.events.is_empty());
    assert_eq!(received.recording, sent.recording);
}

#[test]
fn every_example_fits_a_link_unchanged() {
    for example in EXAMPLES {
        let link = Link {
            job: example.job(),
            ..sample()
        };
        assert_eq!(through_a_link(&link), Ok(link));
    }
}

#[test]
fn steps_of_one_run_have_one_id_and_other_runs_another() {
    let (mut later, mut reseeded) = (sample(), sample());
    later.playhead.position += 1;
    reseeded.job.order = Order::Seeded(8);
    assert_eq!(later.run_id(), sample().run_id());
    assert_ne!(reseeded.run_id(), sample().run_id());
}

#[test]
fn a_link_cut_short_anywhere_is_damaged() {
    let whole = FIXTURE.trim();
    for end in "#shared/".len()..whole.len() {
        assert_eq!(Link::read(&whole[..end]).err(), Some(LinkError::Damaged));
    }
}

#[test]
fn a_later_format_is_named() {
    let later = FIXTURE.trim().replace("/1/", "/2/");
    assert_eq!(Link::read(&later).err(), Some(LinkError::Version(2)));
}

#[test]
fn what_is_too_large_is_refused_at_both_ends() {
    let long = format!("#shared/1/{}", "A".repeat(100_000));
    for fragment in [long, fragment_of(&vec![0; 3 << 20])] {
        assert_eq!(Link::read(&fragment).err(), Some(LinkError::TooLarge));
    }
    let (mut program, mut schedule) = (sample(), sample());
    program.job.files[0].text = " ".repeat(3 << 20);
    schedule.job.settings.args = vec![" ".repeat(3 << 20)];
    for link in [program, schedule] {
        assert_eq!(link.fragment(), Err(LinkError::TooLarge));
    }
}

#[test]
fn files_that_the_editor_cannot_hold_are_refused() {
    let (mut none, mut twins) = (sample(), sample());
    none.job.files.clear();
    twins.job.files[1].name = "program.c".to_owned();
    for link in [none, twins] {
        assert!(matches!(link.fragment(), Err(LinkError::Unusable(_))));
    }
}

#[test]
fn a_link_can_lower_a_limit_but_not_raise_one() {
    let mut link = sample();
    for limit in SETTINGS.iter().filter(|setting| setting.is_limit()) {
        if let Form::Number { max, .. } = limit.form {
            link.job.settings.set(limit.key, &max.to_string()).unwrap();
        }
    }
    let mut expected = sample().job.settings;
    for settings in [&mut link.job.settings, &mut expected] {
        settings.set("output_limit", "1").unwrap();
        settings.set("eager_limit", "1000000").unwrap();
    }
    let (opened, lowered) = Link::read(&link.fragment().unwrap()).unwrap();
    assert_eq!(opened.job.settings, expected);
    for key in ["work_limit", "heap_limit", "folder_limit", "ppe_heap"] {
        assert!(lowered.iter().any(|limit| limit.key == key), "{key}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_and_step_come_back(text: String, stdin: Vec<u8>, seed: u64, position: u32) {
        let mut link = sample();
        link.job.files[0].text = text;
        link.job.input.stdin = Bytes::new(stdin);
        link.job.order = Order::Seeded(seed);
        link.playhead.position = position as usize;
        prop_assert_eq!(through_a_link(&link), Ok(link));
    }

    #[test]
    fn a_mistyped_character_never_opens_another_run(at: prop::sample::Index, typo: char) {
        let mut typed = FIXTURE.trim().to_owned();
        let at = at.index(typed.len());
        typed.replace_range(at..=at, &typo.to_string());
        prop_assert!(Link::read(&typed).ok().is_none_or(|(link, _)| link == sample()));
    }
}
