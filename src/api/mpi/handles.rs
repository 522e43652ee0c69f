//! The objects that a program holds by number. The top byte of a handle is its kind. Numbers are
//! not used again for a long time, so a freed handle is known for what it is.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::errors::Handler;
use super::info::Info;
use super::ops::Operator;
use super::requests::Request;
use crate::machine::Core;
use crate::stack::mpi::basic::BASICS;
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::op::BUILTINS;
use crate::stack::mpi::window::Window;
use crate::stack::mpi::{Class, Communicator, Group, Mpi};
use crate::trace::Site;

/// Lower numbers are for predefined objects.
const FIRST_NUMBER: i32 = 0x100;
const NUMBERS: i32 = 1 << 24;
/// How many objects a rank may hold at once.
pub const MAX_OBJECTS: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Sort {
    letter: u8,
    /// With its article.
    pub noun: &'static str,
    pub null_name: &'static str,
    pub class: Class,
}

pub trait Object: Any {
    const SORT: Sort;
}

macro_rules! sorts {
    ($($type:ty: $letter:literal, $noun:literal, $null_name:literal, $class:ident;)*) => {
        $(impl Object for $type {
            const SORT: Sort = Sort { letter: $letter, noun: $noun, null_name: $null_name, class: Class::$class };
        })*
        const SORTS: &[Sort] = &[$(<$type>::SORT),*];
    };
}

sorts! {
    Communicator: b'C', "a communicator", "MPI_COMM_NULL", Comm;
    Datatype: b'D', "a datatype", "MPI_DATATYPE_NULL", Type;
    Handler: b'E', "an error handler", "MPI_ERRHANDLER_NULL", Arg;
    Group: b'G', "a group", "MPI_GROUP_NULL", Group;
    Info: b'I', "an info object", "MPI_INFO_NULL", Info;
    Operator: b'O', "an operation", "MPI_OP_NULL", Op;
    Request: b'R', "a request", "MPI_REQUEST_NULL", Request;
    Window: b'W', "a window", "MPI_WIN_NULL", Win;
}

impl Sort {
    pub const fn null(self) -> i32 {
        self.letter as i32 * NUMBERS
    }

    /// Why `handle` names no object of this sort. It continues the argument's name.
    pub fn objection_to(self, handle: i32) -> String {
        let Sort {
            noun, null_name, ..
        } = self;
        match SORTS
            .iter()
            .find(|sort| sort.null() == handle & !(NUMBERS - 1))
        {
            _ if handle == self.null() => format!("is `{null_name}`."),
            Some(sort) if sort.letter == self.letter => format!("is {noun} that no longer exists."),
            Some(sort) => format!(
                "must be {noun}, but is {}. Are the arguments in the right order?",
                sort.noun
            ),
            None => format!("must be {noun}, but is the number {handle}. Has it been set?"),
        }
    }
}

pub fn is_predefined(handle: i32) -> bool {
    handle % NUMBERS < FIRST_NUMBER
}

#[derive(Default)]
pub struct Handles {
    objects: RefCell<FxHashMap<i32, Rc<dyn Any>>>,
    made: Cell<i32>,
    /// The line that made each handle, but for requests, which have findings of their own.
    origins: RefCell<BTreeMap<i32, (Site, &'static str)>>,
}

impl Handles {
    /// In the order of `mpi.h`.
    pub fn predefined(mpi: &Mpi) -> Self {
        let handles = Self::default();
        handles.define([
            mpi.world.clone(),
            Communicator::alone(&mpi.nmad.core).into(),
        ]);
        handles.define(
            BASICS
                .iter()
                .map(Datatype::predefined)
                .chain([false, true].map(Datatype::marker))
                .map(Rc::new),
        );
        handles.define([Handler::Fatal, Handler::Return].map(Rc::new));
        handles.define([Rc::new(Group::new())]);
        handles.define([Rc::new(Info::default())]);
        handles.define(
            BUILTINS
                .iter()
                .map(|&(name, builtin)| Rc::new(Operator::Builtin(name, builtin))),
        );
        handles
    }

    fn define<T: Object>(&self, objects: impl IntoIterator<Item = Rc<T>>) {
        for (handle, object) in (T::SORT.null() + 1..).zip(objects) {
            self.objects.borrow_mut().insert(handle, object);
        }
    }

    /// Absent if there are too many.
    pub fn add(&self, sort: Sort, object: Rc<dyn Any>, site: Site) -> Option<i32> {
        let mut objects = self.objects.borrow_mut();
        while objects.len() < MAX_OBJECTS {
            let handle = sort.null() + FIRST_NUMBER + self.made.get();
            self.made
                .update(|made| (made + 1) % (NUMBERS - FIRST_NUMBER));
            if let Entry::Vacant(entry) = objects.entry(handle) {
                entry.insert(object);
                if sort.letter != Request::SORT.letter {
                    self.origins.borrow_mut().insert(handle, (site, sort.noun));
                }
                return Some(handle);
            }
        }
        None
    }

    pub fn get<T: Object>(&self, handle: i32) -> Option<Rc<T>> {
        self.objects.borrow().get(&handle)?.clone().downcast().ok()
    }

    pub fn remove(&self, handle: i32) {
        self.objects.borrow_mut().remove(&handle);
        self.origins.borrow_mut().remove(&handle);
    }

    pub fn note_unfreed(&self, core: &Core) {
        let lines: BTreeMap<_, _> = self.origins.take().into_values().collect();
        for (site, noun) in lines {
            core.note(site, format!("This line makes {noun} that is never freed."));
        }
    }

    /// Oldest first.
    pub fn all<T: Object>(&self) -> impl Iterator<Item = (i32, Rc<T>)> {
        let mut handles: Vec<_> = self.objects.borrow().keys().copied().collect();
        handles.sort_unstable();
        handles
            .into_iter()
            .filter_map(|handle| Some((handle, self.get(handle)?)))
    }
}
