//! Links between cores, and the files that carry them to other viewers.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use underpass::analysis::Story;
use underpass::analysis::links::{self, Link, LinkKind};
use underpass::analysis::trace_file::{Format, TraceFile};
use underpass::course::EXAMPLES;
use underpass::run::Job;
use underpass::trace::pace::at_once;
use underpass::trace::{EventKind, Recording};

use super::{Shown, example};

/// Every interface on every machine, and runs that end badly or print what could break a format.
fn recordings() -> Vec<(String, Recording)> {
    let with = |id, key, value| {
        let mut job = example(id);
        job.settings.set(key, value).unwrap();
        (format!("{id}-{value}"), job)
    };
    let examples = EXAMPLES.iter().map(|each| (each.id.to_owned(), each.job()));
    let moved = ["mpi-pi", "multicast", "packets", "one-sided"]
        .into_iter()
        .flat_map(|id| ["scc", "cell"].map(|machine| with(id, "machine", machine)));
    let jobs: Vec<(String, Job)> = examples
        .chain(moved)
        .chain([with("ring", "event_limit", "333")])
        .collect();
    let odd = [
        ("stuck", "RCCE_send(data, 64, 1 - me);"),
        ("empty", ""),
        (
            "text",
            r##"printf("\"# %%x\\ é\xff\n\t"); printf(" "); abort();"##,
        ),
    ];
    let odd = odd.map(|(name, body)| (name.to_owned(), Shown::program(2, body).recording));
    let ran = jobs
        .into_iter()
        .map(|(name, job)| (name, Shown::of(&job).recording));
    ran.chain(odd).collect()
}

fn links(recording: &Recording) -> Vec<Link> {
    at_once(links::links(recording))
}

fn text(recording: &Recording, format: Format) -> String {
    let story = Story::new(recording);
    at_once(TraceFile::new(recording, &story))
        .text(format)
        .collect()
}

/// Each as "from>to bytes".
fn listed(shown: &Shown, kind: LinkKind) -> Vec<String> {
    let links = links(&shown.recording)
        .into_iter()
        .filter(|link| link.kind == kind);
    links
        .map(|link| format!("{}>{} {}", link.from, link.to, link.bytes))
        .collect()
}

fn calls(recording: &Recording) -> usize {
    let kinds = recording.events.iter().map(|event| event.kind);
    kinds
        .filter(|kind| matches!(kind, EventKind::Call { .. }))
        .count()
}

#[test]
fn a_message_is_one_link_however_many_pieces_it_has() {
    let body = "iRCCE_SEND_REQUEST a, b, c;
        if (me == 0) {
            RCCE_send(data, 0, 1); iRCCE_send(data, 20000, 1);
            iRCCE_isend(data, 33, 1, &a); iRCCE_isend(data, 5, 1, &b); iRCCE_isend(data, 7, 1, &c);
            iRCCE_isend_cancel(&b, NULL); iRCCE_isend_wait(NULL);
        } else {
            iRCCE_recv(data, 20000, 0); RCCE_recv(data, 0, 0); RCCE_recv(data, 33, 0); RCCE_recv(data, 7, 0);
        }";
    let shown = Shown::program(2, body);
    assert_eq!(
        listed(&shown, LinkKind::Message),
        ["0>1 20000", "0>1 33", "0>1 7"]
    );
    assert_eq!(links(&shown.recording).len(), 3);
}

#[test]
fn every_interface_has_its_links() {
    let count = |id, kind| listed(&Shown::example(id), kind).len();
    assert_eq!(count("ring", LinkKind::Message), 48);
    assert_eq!(count("mpi-pi", LinkKind::Message), 3 + 3);
    assert_eq!(count("cell-ring", LinkKind::Message), 9 + 8);
    assert_eq!(count("cell-bandwidth", LinkKind::Transfer), 3 * 8);
    assert_eq!(count("cell-list", LinkKind::Signal), 2);
    assert_eq!(count("barrier", LinkKind::Signal), 3 + 3);
    assert_eq!(count("gory-flags", LinkKind::Transfer), 1);
    for (id, receivers) in [("multicast", 1..8), ("one-sided", 1..2)] {
        let messages = listed(&Shown::example(id), LinkKind::Message);
        for node in receivers {
            assert!(
                messages
                    .iter()
                    .any(|link| link.contains(&format!(">{node} "))),
                "{id}: {messages:?}"
            );
        }
    }
}

#[test]
fn a_link_of_moc_lasts_until_its_payload_is_pulled() {
    let links = links(&Shown::example("cell-ring").recording);
    let to_ppe = links
        .iter()
        .find(|link| (link.to.0, link.bytes) == (0, 4096))
        .unwrap();
    // The PPE's DMA takes 900 ns to start.
    assert!((to_ppe.end - to_ppe.start).nanos() > 900, "{to_ppe:?}");
}

#[test]
fn chrome_traces_nest_their_slices_and_pair_their_flows() {
    for (name, recording) in recordings() {
        let text = text(&recording, Format::Chrome);
        let trace: Value = serde_json::from_str(&text).expect(&name);
        let nanos = |value: &Value| (value.as_f64().unwrap() * 1e3).round() as u64;
        let (mut open_slices, mut open_flows) = (HashMap::<_, Vec<u64>>::new(), HashMap::new());
        let (mut flows, mut called) = (0, 0);
        for item in trace["traceEvents"].as_array().unwrap() {
            match item["ph"].as_str().unwrap() {
                "X" => {
                    let (start, ends) = (
                        nanos(&item["ts"]),
                        open_slices.entry(&item["tid"]).or_default(),
                    );
                    let end = start + nanos(&item["dur"]);
                    ends.retain(|&end| end > start);
                    assert!(ends.iter().all(|&outer| end <= outer), "{name}: {item}");
                    assert!(end <= recording.time.nanos(), "{name}: {item}");
                    ends.push(end);
                    called += usize::from(item["cat"] == "call");
                }
                "s" => assert_eq!(open_flows.insert(&item["id"], nanos(&item["ts"])), None),
                "f" => {
                    assert!(open_flows.remove(&item["id"]).expect(&name) <= nanos(&item["ts"]));
                    flows += 1;
                }
                _ => {}
            }
        }
        let expected = (links(&recording).len(), calls(&recording), 0);
        assert_eq!((flows, called, open_flows.len()), expected, "{name}");
    }
}

#[test]
#[ignore = "needs pj_dump: `make test-paje` runs it"]
fn pj_dump_reads_every_link_and_call() {
    for (name, recording) in recordings() {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.paje"));
        let text = text(&recording, Format::Paje);
        std::fs::write(&path, text).unwrap();
        let dumped = Command::new("pj_dump")
            .args(["-l", "9"])
            .arg(&path)
            .output()
            .unwrap();
        let dump = String::from_utf8_lossy(&dumped.stdout);
        assert!(
            dumped.status.success() && dumped.stderr.is_empty(),
            "{name}: {dumped:?}"
        );

        let rows: Vec<Vec<&str>> = dump.lines().map(|row| row.split(", ").collect()).collect();
        let nanos = |seconds: &str| (seconds.parse::<f64>().unwrap() * 1e9).round() as u64;
        let mut read: Vec<_> = (rows.iter().filter(|row| row[0] == "Link"))
            .map(|row| {
                (
                    nanos(row[3]),
                    nanos(row[4]),
                    row[7].to_owned(),
                    row[8].to_owned(),
                )
            })
            .collect();
        let title = |core| recording.chip.title_of(core);
        let mut made: Vec<_> = (links(&recording).iter())
            .map(|link| {
                (
                    link.start.nanos(),
                    link.end.nanos(),
                    title(link.from),
                    title(link.to),
                )
            })
            .collect();
        read.sort();
        made.sort();
        assert_eq!(read, made, "{name}");
        let called = rows
            .iter()
            .filter(|row| row[0] == "State" && row[2] == "Call");
        assert_eq!(called.count(), calls(&recording), "{name}");
    }
}
