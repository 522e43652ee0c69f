//! Any schedule is read or refused. One that is read is written back the same, and runs.

#![no_main]

use underpass::run::{Job, Order, Schedule};
use underpass_fuzz::{repacked, sample_job, try_out};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = String::from_utf8_lossy(bytes).parse::<Schedule>();
    let job = sample_job();
    let valid = Schedule {
        settings: job.settings.clone(),
        order: Order::Replay(Default::default()),
    };
    if let Ok(schedule) = repacked(&valid.to_string(), '.', bytes).parse::<Schedule>() {
        assert_eq!(schedule.to_string().parse::<Schedule>().unwrap(), schedule);
        let Schedule { settings, order } = schedule;
        try_out(Job {
            settings,
            order,
            ..job
        });
    }
});
