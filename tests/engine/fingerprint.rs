//! Native runs and those in a browser are held to one file, and so to each other.

use std::hash::Hasher;

use underpass::run::{Job, Order};
use underpass::trace::Recording;

/// One line for each of [`jobs`].
pub const EXPECTED: &str = include_str!("programs/ring.fingerprints");

pub fn jobs() -> [Job; 3] {
    let cases = [
        (2, Order::ByTime),
        (48, Order::ByTime),
        (48, Order::Seeded(7)),
    ];
    cases.map(|(cores, order)| {
        let mut job = Job::new("ring.c", include_str!("programs/ring.c"));
        (job.settings.cores, job.order) = (cores, order);
        if cores == 48 {
            // A longer run would stay on one worker.
            job.defines.push(("SIZE".to_owned(), "0".to_owned()));
        }
        job
    })
}

/// Covers all of each event but its line of Rust, which any edit of the library moves.
pub fn of(recording: &Recording) -> String {
    let mut hasher = fnv::FnvHasher::default();
    for event in &recording.events {
        let when = (event.time, event.duration_ns, event.turn);
        let what = (event.core, event.actor, event.site, event.kind);
        hasher.write(serde_json::to_string(&(when, what)).unwrap().as_bytes());
    }
    let (events, nanos) = (recording.events.len(), recording.time.nanos());
    format!("{events} events, {nanos} ns, {:016x}\n", hasher.finish())
}
