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
        _ => "",
    }
}

/// The same for a call that gave another code.
pub(super) fn failure(function: &str) -> &'static str {
    match operation(function) {
        "stest" | "rtest" => ": the request has not succeeded so far",
        "probe" => ": no such message has arrived",
        "rcancel" => ": it is too late to withdraw the receive",
        _ => "",
    }
}

fn operation(function: &str) -> &str {
    let name = function.strip_prefix("nm_sr_").unwrap_or_default();
    name.trim_end_matches("_data").trim_end_matches("_iov")
}
