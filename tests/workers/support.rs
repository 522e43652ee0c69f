//! A pool whose workers run this test binary.

use underpass::run::pool::{Pool, serve};
use underpass::run::{Job, Outcome};
use underpass::trace::Ending;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

#[wasm_bindgen(inline_js = "
export function startWorker(entry) {
    const source = `
        import init, * as exports from '${location.origin}/wasm-bindgen-test';
        await init({ module_or_path: '${location.origin}/wasm-bindgen-test_bg.wasm' });
        exports.${entry}();`;
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    return new Worker(url, { type: 'module' });
}")]
extern "C" {
    /// Starts a worker that calls the exported function `entry`.
    #[wasm_bindgen(catch, js_name = startWorker)]
    fn start_worker(entry: &str) -> Result<Worker, JsValue>;
}

#[wasm_bindgen]
pub fn serve_pool() {
    serve();
}

thread_local! {
    static POOL: Pool = Pool::spawning(|| start_worker("serve_pool"));
}

/// One pool serves all tests, as it does all runs of the page.
pub fn pool() -> Pool {
    POOL.with(Pool::clone)
}

pub fn job(program: &str, cores: usize) -> Job {
    let mut job = Job::new("test.c", program);
    job.settings.cores = cores;
    job
}

/// A run that must finish with no finding.
pub async fn clean(job: &Job) -> Outcome {
    let outcome = pool().run(job).await.unwrap();
    assert_eq!(outcome.recording.findings, []);
    assert_eq!(outcome.recording.ending, Ending::Finished);
    outcome
}
