//! How fast the lab runs in a browser. `make bench` prints the figures; nothing here asserts a time.

#![cfg(target_arch = "wasm32")]

#[path = "../tests/workers/support.rs"]
mod support;

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::callback::Interval;
use js_sys::Date;
use support::{clean, job, pool};
use underpass::run::{Job, Order};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{console_log, wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen(inline_js = "
export async function postMessageRoundTrips(bytes, rounds) {
    const source = `onmessage = ({ data: leads, ports: [port] }) => {
        let left = ${rounds}, start;
        port.onmessage = ({ data }) => {
            start ??= performance.now();
            if (leads && left-- === 0) postMessage(performance.now() - start);
            else port.postMessage(data);
        };
        if (leads) port.postMessage(new Uint8Array(${bytes}));
    };`;
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    const [first, second] = [new Worker(url), new Worker(url)];
    const { port1, port2 } = new MessageChannel();
    first.postMessage(true, [port1]);
    second.postMessage(false, [port2]);
    const { data } = await new Promise((resolve) => (first.onmessage = resolve));
    first.terminate();
    second.terminate();
    return data;
}")]
extern "C" {
    /// Milliseconds for two workers to copy `bytes` to and fro over a `MessageChannel`.
    #[wasm_bindgen(js_name = postMessageRoundTrips)]
    async fn post_message_round_trips(bytes: u32, rounds: u32) -> JsValue;
}

fn ping_pong(bytes: u32, rounds: u32, order: Order) -> Job {
    let mut job = job(include_str!("../tests/engine/programs/ping_pong.c"), 2);
    job.defines.push(("ROUNDS".into(), rounds.to_string()));
    job.settings.args = vec![bytes.to_string()];
    (job.order, job.record) = (order, false);
    job
}

/// The best of three runs, in milliseconds.
async fn time(job: &Job) -> f64 {
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let start = Date::now();
        clean(job).await;
        best = best.min(Date::now() - start);
    }
    best
}

#[wasm_bindgen_test]
async fn round_trips() {
    for (bytes, rounds) in [(32, 10_000), (65_536, 1000)] {
        let each = |milliseconds: f64| milliseconds * 1000.0 / f64::from(rounds);
        let live = each(time(&ping_pong(bytes, rounds, Order::Live)).await);
        let stepped = each(time(&ping_pong(bytes, rounds, Order::ByTime)).await);
        let posted = post_message_round_trips(bytes, rounds).await;
        let posted = each(posted.as_f64().unwrap());
        console_log!(
            "{bytes} B: live {live:.1} µs, stepped {stepped:.1} µs, postMessage {posted:.1} µs"
        );
    }
}

#[wasm_bindgen_test]
async fn endless_loops() {
    for body in ["", "RCCE_wtime()", "RCCE_barrier(&RCCE_COMM_WORLD)"] {
        let program =
            format!("#include <RCCE.h>\nint main(void) {{ RCCE_init(0, 0); for (;;) {body}; }}");
        let (last_tick, longest_gap) = (Cell::new(Date::now()), Rc::new(Cell::new(0f64)));
        let gap = longest_gap.clone();
        let _ticker = Interval::new(10, move || {
            gap.update(|gap| gap.max(Date::now() - last_tick.replace(Date::now())));
        });
        let start = Date::now();
        let outcome = pool().run(&job(&program, 48)).await.unwrap();
        let seconds = (Date::now() - start) / 1000.0;
        gloo_timers::future::TimeoutFuture::new(20).await;
        console_log!(
            "for (;;) {body}; on 48 cores: {seconds:.1} s, {} events, page blocked for {} ms",
            outcome.recording.events.len(),
            longest_gap.get()
        );
    }
}
