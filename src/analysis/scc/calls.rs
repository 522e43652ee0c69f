//! What entering and leaving each library function means.

use crate::analysis::Sentence;
use crate::analysis::sentence::{code, sentence};
use crate::stack::rcce::Error;
use crate::trace::{Bytes, Direction, Event, EventKind, Rank, Time};

/// How far to look for a call's first message, which has the same time as the call.
const LOOK_AHEAD: usize = 1024;

/// `later` are the events after the call, the first of which tells its arguments.
pub(super) fn call(core: Rank, function: &str, later: impl Iterator<Item = Event>) -> Sentence {
    let next = later.take(LOOK_AHEAD).find(|event| event.core == core);
    let purpose = match (operation(function), next.map(|event| event.kind)) {
        (
            name @ ("send" | "recv" | "isend" | "irecv"),
            Some(EventKind::Message {
                direction,
                peer,
                bytes,
                ..
            }),
        ) => {
            let bytes = Bytes(bytes);
            match (name, direction) {
                ("send", Direction::Send) => format!(" to send {bytes} to core {peer}"),
                ("recv", Direction::Receive) => format!(" to receive {bytes} from core {peer}"),
                ("isend", Direction::Send) => format!(" to start sending {bytes} to core {peer}"),
                ("irecv", Direction::Receive) => {
                    format!(" to start receiving {bytes} from core {peer}")
                }
                _ => String::new(),
            }
        }
        (name, _) => purpose(name).to_owned(),
    };
    sentence![
        format!("Core {core} calls "),
        code(function),
        format!("{purpose}.")
    ]
}

pub(super) fn returned(core: Rank, function: &str, result: Option<i32>, took: Time) -> Sentence {
    let start = sentence![format!("On core {core}, "), code(function), " returns"];
    let when = match took.nanos() {
        0 => " at once".to_owned(),
        _ => format!(" after {took}"),
    };
    let (name, meaning) = match result {
        None => return start.then(sentence![when, "."]),
        Some(0) if function.starts_with('i') => ("iRCCE_SUCCESS", success(operation(function))),
        Some(0) => ("RCCE_SUCCESS", success(operation(function))),
        Some(-1) if function.ends_with("cancel") => (
            "iRCCE_PENDING",
            ": the request is under way, so it cannot be cancelled",
        ),
        Some(-1) => (
            "iRCCE_PENDING",
            ": not finished yet, and only a later call will move it on",
        ),
        Some(-2) => (
            "iRCCE_RESERVED",
            ": the request is not at the head of its queue",
        ),
        Some(-3) => ("iRCCE_NOT_ENQUEUED", ": that request is in no queue"),
        Some(number) => {
            let why = Error::from_repr(number).map(|error| format!(": {error}"));
            let why = why.unwrap_or_default();
            return start.then(sentence![format!(" the error code {number}{why}.")]);
        }
    };
    start.then(sentence![" ", code(name), when, meaning, "."])
}

/// A function's name without its library's prefix.
fn operation(function: &str) -> &str {
    let name = function.split_once('_').map_or(function, |(_, rest)| rest);
    name.trim_end_matches("_gory")
}

fn purpose(operation: &str) -> &'static str {
    match operation {
        "isend_wait" | "irecv_wait" => ", which pushes sends and receives along while it waits",
        "isend_test" | "irecv_test" | "recv_test" => " to check for progress without waiting",
        "isend_push" => " to give the head of its send queue a chance to move",
        "irecv_push" => " to give the head of each receive queue a chance to move",
        "isend_cancel" | "irecv_cancel" => " to take a request out of its queue",
        "test_all" | "test_any" => " to test the requests on a wait list, without waiting",
        "wait_all" => ", which tests the requests on a wait list until all have finished",
        "wait_any" => ", which tests the requests on a wait list until one has finished",
        "barrier" => ", which no core leaves until all have entered it",
        "bcast" => ", in which the root sends to each other core in turn",
        "reduce" => ", in which the root receives and combines each core’s values in turn",
        "allreduce" => ", in which one core combines all values and sends everyone the result",
        "put" | "memcpy_put" => " to copy data into an MPB",
        "get" | "memcpy_get" => " to copy data out of an MPB",
        "flag_write" => " to change a flag",
        "flag_read" => " to look at a flag once",
        "wait_until" => ", which polls a flag in its own MPB",
        "acquire_lock" => ", which reads a test-and-set register until it wins",
        "release_lock" => " to let another core have the lock",
        _ => "",
    }
}

fn success(operation: &str) -> &'static str {
    match operation {
        "send" => ": the send is complete",
        "recv" => ": the receive is complete",
        "isend" | "irecv" => ": it finished within the call",
        "isend_wait" | "irecv_wait" | "wait_any" => ": what it waited for has finished",
        "isend_test" | "test_any" => ": a test found its request finished",
        "test_all" | "wait_all" => ": every request on the list has finished",
        "isend_cancel" | "irecv_cancel" => ": the request has left its queue",
        "barrier" => ": every core has reached the barrier",
        _ => "",
    }
}
