//! What the fuzz targets share.

use base64::prelude::*;
use itertools::Itertools;
use miniz_oxide::{deflate, inflate};
use underpass::analysis::Story;
use underpass::run::{Job, run};

/// Packed text ends in a checksum, which blind changes never get past. So this flips the bits of
/// `changes` in what `valid` unpacks to, and packs it again. `valid` is packed after its last `mark`.
pub fn repacked(valid: &str, mark: char, changes: &[u8]) -> String {
    let (head, packed) = valid.rsplit_once(mark).unwrap();
    let packed = BASE64_URL_SAFE_NO_PAD.decode(packed).unwrap();
    let bytes = inflate::decompress_to_vec_zlib(&packed).unwrap();
    let pairs = bytes.into_iter().zip_longest(changes.iter().copied());
    let changed: Vec<u8> = pairs.map(|pair| pair.reduce(|a, b| a ^ b)).collect();
    let packed = deflate::compress_to_vec_zlib(&changed, 0);
    format!("{head}{mark}{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
}

/// Compiles the job and, if it can, runs it briefly and tells its last step.
pub fn try_out(mut job: Job) {
    for limit in ["work_limit", "heap_limit", "folder_limit"] {
        job.settings.set(limit, "1").unwrap();
    }
    if let Ok(outcome) = run(&job) {
        let recording = &outcome.recording;
        let story = Story::new(recording);
        story.narrate(recording, &story.scene(recording, usize::MAX));
    }
}

/// A job with some settings changed, so that there are keys and values to damage.
pub fn sample_job() -> Job {
    let program = "#include <RCCE.h>\nint main(int c, char **v) { RCCE_init(&c, &v); RCCE_barrier(&RCCE_COMM_WORLD); }";
    let mut job = Job::new("a.c", program);
    for (key, value) in [("cores", "3"), ("placement", "0,30"), ("eager_limit", "64")] {
        job.settings.set(key, value).unwrap();
    }
    job.settings.args = vec!["word".to_owned()];
    job
}
