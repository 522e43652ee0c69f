//! Why a call fails.

use strum::{FromRepr, IntoStaticStr};

use crate::trace::{Site, Witness};

pub type Result<T = ()> = std::result::Result<T, Box<Error>>;

/// The error classes, numbered as in `mpi.h`. Each one's text is what `MPI_Error_string` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr)]
#[repr(i32)]
pub enum Class {
    #[strum(serialize = "Invalid buffer pointer")]
    Buffer = 1,
    #[strum(serialize = "Invalid count")]
    Count,
    #[strum(serialize = "Invalid datatype")]
    Type,
    #[strum(serialize = "Invalid tag")]
    Tag,
    #[strum(serialize = "Invalid communicator")]
    Comm,
    #[strum(serialize = "Invalid rank")]
    Rank,
    #[strum(serialize = "Invalid request")]
    Request,
    #[strum(serialize = "Invalid root")]
    Root,
    #[strum(serialize = "Invalid group")]
    Group,
    #[strum(serialize = "Invalid operation")]
    Op,
    #[strum(serialize = "Invalid topology")]
    Topology,
    #[strum(serialize = "Invalid dimension argument")]
    Dims,
    #[strum(serialize = "Invalid argument")]
    Arg,
    #[strum(serialize = "Unknown error")]
    Unknown,
    #[strum(serialize = "Message truncated")]
    Truncate,
    #[strum(serialize = "Other MPI error")]
    Other,
    #[strum(serialize = "Internal MPI error")]
    Intern,
    #[strum(serialize = "See the MPI_ERROR field in MPI_Status for the error code")]
    InStatus,
    #[strum(serialize = "Pending request")]
    Pending,
    #[strum(serialize = "Invalid keyval")]
    Keyval,
    #[strum(serialize = "Out of memory")]
    NoMem,
    #[strum(serialize = "Invalid base address")]
    Base,
    #[strum(serialize = "Invalid info key")]
    InfoKey,
    #[strum(serialize = "Invalid info value")]
    InfoValue,
    #[strum(serialize = "Info key not defined")]
    InfoNokey,
    #[strum(serialize = "Invalid info object")]
    Info,
    #[strum(serialize = "Invalid window")]
    Win,
    #[strum(serialize = "Invalid size")]
    Size,
    #[strum(serialize = "Invalid displacement")]
    Disp,
    #[strum(serialize = "Invalid lock type")]
    Locktype,
    #[strum(serialize = "Invalid assertion")]
    Assert,
    #[strum(serialize = "Conflicting accesses to a window")]
    RmaConflict,
    #[strum(serialize = "Wrong synchronization of one-sided calls")]
    RmaSync,
    #[strum(serialize = "Target memory is not in the window")]
    RmaRange,
}

#[derive(Debug)]
pub struct Error {
    pub class: Class,
    /// Continues "In `MPI_X`, ". If there is a sender, it is whole sentences.
    pub text: String,
    /// For a message that does not suit its receive: the receive's line, and the sender.
    pub between: Option<(Site, Witness)>,
}

impl Class {
    #[cold]
    pub fn because(self, text: impl Into<String>) -> Box<Error> {
        Box::new(Error {
            class: self,
            text: text.into(),
            between: None,
        })
    }
}
