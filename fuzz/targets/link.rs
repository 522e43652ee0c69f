//! Any link is read or refused, and one that is read can be opened.

#![no_main]

use underpass::course::Link;
use underpass_fuzz::{repacked, sample_job, try_out};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Link::read(&format!("#shared/{}", String::from_utf8_lossy(bytes)));
    let valid = Link {
        topic: "lesson/handshake".to_owned(),
        job: sample_job(),
        playhead: Default::default(),
    };
    if let Ok((link, _)) = Link::read(&repacked(&valid.fragment().unwrap(), '/', bytes)) {
        try_out(link.job);
    }
});
