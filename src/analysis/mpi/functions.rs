//! What MPI's functions are for.

use super::PREFIX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Send,
    StartSend,
    Receive,
    StartReceive,
    Swap,
    /// Starts persistent requests.
    Start,
    Other,
}

impl Role {
    pub fn of(function: &str) -> Role {
        match function.trim_start_matches(PREFIX) {
            "Send" | "Ssend" | "Bsend" | "Rsend" => Role::Send,
            "Isend" | "Issend" | "Ibsend" | "Irsend" => Role::StartSend,
            "Recv" => Role::Receive,
            "Irecv" => Role::StartReceive,
            "Sendrecv" | "Sendrecv_replace" => Role::Swap,
            "Start" | "Startall" => Role::Start,
            _ => Role::Other,
        }
    }

    /// How many messages of the program's own one call can send.
    pub fn sends(self) -> u32 {
        match self {
            Role::Send | Role::StartSend | Role::Swap => 1,
            Role::Start => u32::MAX,
            Role::Receive | Role::StartReceive | Role::Other => 0,
        }
    }
}

/// Continues "calls f".
pub(super) fn purpose(function: &str) -> &'static str {
    match function.trim_start_matches(PREFIX) {
        "Finalize" => ", which serves the other ranks until all have got here",
        "Wait" => ", which returns once its request is complete",
        "Waitall" => ", which returns once all its requests are complete",
        "Waitany" | "Waitsome" => ", which returns once one of its requests is complete",
        "Test" | "Testall" | "Testany" | "Testsome" => " to check on requests, without waiting",
        "Probe" => " to wait for a message, without receiving it",
        "Iprobe" => " to look for a message, without waiting",
        "Barrier" => ", which no rank leaves until all have entered",
        "Bcast" => ", which copies the root’s buffer to every rank",
        "Reduce" => ", which combines every rank’s values at the root",
        "Allreduce" => ", which combines every rank’s values and gives all the result",
        "Scan" | "Exscan" => ", which gives each rank a running total",
        "Gather" | "Gatherv" => ", which collects a piece from every rank at the root",
        "Scatter" | "Scatterv" => ", which deals the root’s buffer out, a piece to each rank",
        "Allgather" | "Allgatherv" => ", which gives every rank the pieces of all",
        "Alltoall" | "Alltoallv" => ", in which every rank has a piece for every other",
        "Ibarrier" | "Ibcast" | "Ireduce" | "Iallreduce" => " to start a collective",
        "Comm_dup" | "Comm_split" | "Comm_create" | "Cart_create" => " to make a communicator",
        "Put" => " to start a write into a window",
        "Get" => " to start a read from a window",
        "Accumulate" | "Fetch_and_op" => " to start an update in a window",
        "Win_fence" => ", which completes the accesses to a window so far",
        _ => "",
    }
}
