//! The table of functions. A table of pointers keeps each body out of one large future.

use std::fmt;
use std::pin::Pin;

use super::call::Call;
use super::collectives::Planner;
use super::{
    accesses, collectives, communicators, datatypes, environment, errors, groups, info, messages,
    ops, packing, reductions, requests, status, topologies, windows,
};
use crate::stack::mpi::Result;
use crate::stack::mpi::collective::Kind;

type Waiting = for<'a> fn(&'a Call<'a>) -> Pin<Box<dyn Future<Output = Result> + 'a>>;

#[derive(Clone, Copy)]
pub enum Body {
    /// Gives a time instead of a code.
    Seconds(fn(&Call) -> f64),
    /// Works before `MPI_Init` and after `MPI_Finalize` too.
    AnyTime(fn(&Call) -> Result),
    /// Ends the job, at any time.
    Abort,
    /// Bookkeeping, which is no step of a run.
    Local(fn(&Call) -> Result),
    /// A step only if something happens inside it.
    Quiet(Waiting),
    Step(Waiting),
    /// The flag says whether it blocks.
    Collective(Planner, Kind, bool),
}

pub struct Entry {
    pub name: &'static str,
    pub body: Body,
}

/// Defines a file's `FUNCTIONS`. Each line reads `name: Form(function, further arguments);`.
macro_rules! functions {
    ($($name:ident: $form:ident($body:expr $(, $argument:expr)*);)*) => {
        pub const FUNCTIONS: &[super::function::Entry] = &[$(super::function::Entry {
            name: stringify!($name),
            body: functions!(@$form $body $(, $argument)*),
        }),*];
    };
    (@Quiet $body:expr $(, $argument:expr)*) => {
        super::function::Body::Quiet(|call| Box::pin($body(call $(, $argument)*)))
    };
    (@Step $body:expr $(, $argument:expr)*) => {
        super::function::Body::Step(|call| Box::pin($body(call $(, $argument)*)))
    };
    (@Blocking $body:expr, $kind:expr) => {
        super::function::Body::Collective($body, $kind, true)
    };
    (@Nonblocking $body:expr, $kind:expr) => {
        super::function::Body::Collective($body, $kind, false)
    };
    (@$form:ident $body:expr) => {
        super::function::Body::$form($body)
    };
    (@$form:ident $body:expr $(, $argument:expr)+) => {
        super::function::Body::$form(|call| $body(call $(, $argument)+))
    };
}
pub(super) use functions;

const CHAPTERS: &[&[Entry]] = &[
    &[Entry {
        name: "MPI_Abort",
        body: Body::Abort,
    }],
    accesses::FUNCTIONS,
    collectives::FUNCTIONS,
    communicators::FUNCTIONS,
    datatypes::FUNCTIONS,
    environment::FUNCTIONS,
    errors::FUNCTIONS,
    groups::FUNCTIONS,
    info::FUNCTIONS,
    messages::FUNCTIONS,
    ops::FUNCTIONS,
    packing::FUNCTIONS,
    reductions::FUNCTIONS,
    requests::FUNCTIONS,
    status::FUNCTIONS,
    topologies::FUNCTIONS,
    windows::FUNCTIONS,
];

/// Copies as many names from the chapters as there is room for, and counts them all.
const fn list_names(names: &mut [&'static str]) -> usize {
    let (mut chapters, mut count) = (CHAPTERS, 0);
    while let [chapter, later @ ..] = chapters {
        let mut entries = *chapter;
        while let [entry, rest @ ..] = entries {
            if count < names.len() {
                names[count] = entry.name;
            }
            (entries, count) = (rest, count + 1);
        }
        chapters = later;
    }
    count
}

#[derive(Clone, Copy)]
pub struct Function(pub(super) &'static Entry);

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        CHAPTERS
            .iter()
            .copied()
            .flatten()
            .find(|entry| entry.name == name)
            .map(Function)
    }

    /// For the page. Were it to read the table, the bodies would bring the whole engine with them.
    pub fn exists(name: &str) -> bool {
        const NAMES: &[&str] = &{
            let mut names = [""; list_names(&mut [])];
            list_names(&mut names);
            names
        };
        NAMES.contains(&name)
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Eq for Function {}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}
