//! What entering and leaving each of NewMadeleine's functions means.

/// Continues "calls f".
pub(super) fn purpose(function: &str) -> &'static str {
    match operation(function) {
        _ if function == "nm_launcher_exit" => ", which serves the others until all have got here",
        "isend" => " to hand a message over, without waiting for it to leave",
        "issend" => " to start a send that completes only once it has met its receive",
        "send" => ", which returns once its buffer may be reused",
        "irecv" => " to say where a message belongs, without waiting for it",
        "recv" => ", which returns once a message is in its buffer",
        "swait" => ", which drives the library until the send is complete",
        "rwait" => ", which drives the library until the receive is complete",
        "stest" | "rtest" => " to check on a request, without waiting",
        "probe" => " to look for an unexpected message, without taking it",
        "rcancel" => " to withdraw a receive that has not matched yet",
        "onesided_put" => ", which returns once its source may be reused",
        "onesided_get" => ", which returns once the remote bytes are here",
        "onesided_iput" | "onesided_iget" | "onesided_ifence" | "onesided_queue_ienqueue" => {
            " to start the operation, without waiting"
        }
        "onesided_iput_with_target" | "onesided_iget_with_target" => {
            " to start an access of which the target will get notice"
        }
        "onesided_fence" => {
            ", which returns once its earlier operations to that gate have taken effect"
        }
        "onesided_req_wait" | "onesided_req_wait_all" => " to wait for local completion",
        "onesided_queue_enqueue" => " to add an item to another node’s queue",
        "onesided_queue_dequeue" => " to look in its own queue, without waiting",
        "onesided_target_irecv" => " to ask for notice of an access to its memory",
        "onesided_target_wait" => ", which returns once that access has happened",
        "coll_dynamic_send" => " with a list of recipients that nobody else knows",
        "coll_dynamic_isend" => " to start a multicast, without waiting",
        _ => "",
    }
}

/// Continues "returns", for a call that succeeded.
pub(super) fn success(function: &str) -> &'static str {
    match operation(function) {
        "isend" | "issend" => ". The buffer is the library’s until the send is complete",
        "send" | "swait" | "stest" => ": the buffer is the program’s again",
        "recv" | "rwait" | "rtest" => ": the receive is over",
        "probe" => ": such a message has arrived",
        "rcancel" => ": the receive is withdrawn",
        "onesided_put" | "onesided_queue_enqueue" => ": the source is the program’s again",
        "coll_dynamic_send" => {
            ": the root’s own sends are over, though relays may still be at work"
        }
        _ => "",
    }
}

/// The same for a call that gave another code.
pub(super) fn failure(function: &str) -> &'static str {
    match operation(function) {
        "stest" | "rtest" | "onesided_req_test" => ": the request has not succeeded so far",
        "probe" => ": no such message has arrived",
        "rcancel" => ": it is too late to withdraw the receive",
        _ => "",
    }
}

fn operation(function: &str) -> &str {
    let name = function.trim_start_matches("nm_").trim_start_matches("sr_");
    name.trim_end_matches("_data").trim_end_matches("_iov")
}
