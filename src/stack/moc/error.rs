//! MOC's error codes. `moc.h` gives each its name.

use strum::FromRepr;
use thiserror::Error;

/// Each text fits `MOC_MAX_ERROR_STRING`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, FromRepr)]
#[repr(i32)]
pub enum Error {
    #[error("no message id is free: too many sends are outstanding")]
    MessageExhausted = 1,
    #[error("the queue has no free slot that keeps the order")]
    QueueFull,
    #[error("no gap in the buffer space is large enough")]
    Buffer,
    #[error("the message is longer than the receive buffer")]
    Truncate,
    #[error("no core has that rank")]
    Rank,
    #[error("a tag must be from 0 to 255")]
    Tag,
    #[error("no such communicator")]
    Comm,
    #[error("the count is negative")]
    Count,
    #[error("no such data type")]
    Type,
    #[error("no such operation for this data type")]
    Op,
    #[error("the request was never started, or is a stale copy")]
    Request,
    #[error("an argument is out of range")]
    Argument,
    #[error("all 255 communicators are in use")]
    Communicators,
    #[error("no SPE has that rank")]
    NoSpe,
}
