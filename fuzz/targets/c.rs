//! Any text is compiled or refused, and what compiles runs.

#![no_main]

use underpass::run::Job;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    underpass_fuzz::try_out(Job::new("a.c", &String::from_utf8_lossy(bytes)));
});
