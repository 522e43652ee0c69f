//! RCCE's error codes. `RCCE.h` gives each its name.

use strum::FromRepr;
use thiserror::Error;

/// Each text fits `RCCE_MAX_ERROR_STRING`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, FromRepr)]
#[repr(i32)]
pub enum Error {
    #[error("target is not inside the message buffer")]
    Target = 1_234_322,
    #[error("source is not inside the message buffer")]
    Source = 1_234_323,
    #[error("no core has that rank")]
    Id = 1_234_324,
    #[error("length is not a number of 32-byte lines")]
    MessageLength = 1_234_325,
    #[error("flag was never allocated")]
    FlagUndefined = 1_234_326,
    #[error("source and target overlap")]
    DataOverlap = 1_234_328,
    #[error("address does not start a 32-byte line")]
    Alignment = 1_234_329,
    #[error("no such debug option")]
    DebugFlag = 1_234_330,
    #[error("status is neither SET nor UNSET")]
    FlagStatusUndefined = 1_234_332,
    #[error("no room for another flag")]
    FlagNotAllocated = 1_234_333,
    #[error("no such error code")]
    InvalidErrorCode = 1_234_335,
    #[error("communicator was never initialised")]
    CommUndefined = 1_234_343,
    #[error("no such reduction operation")]
    IllegalOp = 1_234_344,
    #[error("no such data type")]
    IllegalType = 1_234_345,
    #[error("no room left in the message buffer")]
    Malloc = 1_234_346,
}
