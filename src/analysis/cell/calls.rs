//! What entering and leaving each function means.

use crate::analysis::Sentence;
use crate::analysis::sentence::{code, sentence, strong};
use crate::stack::moc::Error;
use crate::trace::Time;

pub(super) fn call(who: &str, function: &str) -> Sentence {
    let purpose = match function {
        "MOC_Send" | "MOC_Ssend" => ", which returns only when the receiver has the payload",
        "MOC_Issend" => " to announce a message without waiting for its receiver",
        "MOC_Bsend" => " to send a copy of its buffer",
        "MOC_Recv" => " to wait for a matching envelope, and pull its payload",
        "MOC_Irecv" => " to post a receive without waiting for it",
        "MOC_Probe" => " to wait for an envelope without taking it",
        "MOC_Iprobe" | "IMOC_get_entry" => " to see whether an envelope is there",
        "MOC_Wait" => " to wait until its request is done",
        "MOC_Test" => " to see whether its request is done",
        "MOC_Barrier" | "MOC_Bcast" | "MOC_Reduce" => ", which is made of special messages",
        "MOC_Finalize" => ", which waits until its buffered messages are received",
        "IMOC_get" => " to read another core’s memory",
        "IMOC_put" => " to write to another core’s memory",
        "mfc_read_tag_status_all" => " to wait for every tag group of its mask",
        "mfc_read_tag_status_any" => " to wait for any tag group of its mask",
        _ => "",
    };
    sentence![
        format!("{who} calls "),
        code(function),
        format!("{purpose}.")
    ]
}

pub(super) fn returned(who: &str, function: &str, result: Option<i32>, took: Time) -> Sentence {
    let start = sentence![format!("On {who}, "), code(function)];
    if let Some(error) = result.and_then(Error::from_repr) {
        return start.then(sentence![" ", strong("fails"), format!(": {error}.")]);
    }
    let is_command =
        function.contains("mfc") && (function.contains("get") || function.contains("put"));
    let meaning = match function {
        "MOC_Send" | "MOC_Ssend" => ": the message is delivered, and the buffer is free again",
        "MOC_Issend" => ". The payload has not moved, so the buffer must stay as it is",
        "MOC_Bsend" => ". The receiver will pull the copy, so the buffer is free already",
        "MOC_Recv" => ", with the message in its buffer",
        "mfc_read_tag_status_all" => {
            ": those commands are complete, and their memory is safe to use"
        }
        _ if is_command => ". The command is only queued: no byte has moved yet",
        _ => "",
    };
    start.then(sentence![format!(" returns after {took}{meaning}.")])
}
