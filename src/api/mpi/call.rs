//! One call's arguments, by position. Each reader checks what it reads.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use bytemuck::Pod;
use smallvec::SmallVec;

use super::handles::{Object, Sort, is_predefined};
use super::{HEADER, MpiLibrary};
use crate::api::Runtime;
use crate::api::arguments::Arguments;
use crate::api::guest::sentence;
use crate::machine::{Access, Address, Core};
use crate::stack::mpi::{Class, Communicator, Error, Mpi, Result};
use crate::stack::nmad::Data;

pub struct Call<'a> {
    pub library: &'a MpiLibrary,
    pub mpi: &'a Mpi,
    pub core: &'a Core,
    pub name: &'static str,
    pub args: Arguments<'a>,
    pub host: &'a RefCell<Weak<Runtime>>,
    /// Whose error handler applies, if not that of `MPI_COMM_WORLD`.
    pub subject: RefCell<Option<Rc<Communicator>>>,
    /// The buffers that it has named so far.
    pub buffers: RefCell<SmallVec<[(Data, Access); 2]>>,
}

/// A function of the program's.
#[derive(Clone)]
pub struct Callback {
    function: Address,
    host: Weak<Runtime>,
}

impl Callback {
    pub async fn run(&self, args: &[u64]) {
        if let Some(host) = self.host.upgrade() {
            Box::pin(host.call_back(self.function, args)).await;
        }
    }
}

impl<'a> Call<'a> {
    pub fn new(
        library: &'a MpiLibrary,
        name: &'static str,
        args: Arguments<'a>,
        host: &'a RefCell<Weak<Runtime>>,
    ) -> Self {
        Self {
            library,
            mpi: &library.mpi,
            core: library.core(),
            name,
            args,
            host,
            subject: RefCell::default(),
            buffers: RefCell::default(),
        }
    }

    /// The name that `mpi.h` gives to a parameter.
    pub fn parameter(&self, at: usize) -> &'static str {
        let (_, list) = HEADER
            .split_once(&format!(" {}(", self.name))
            .unwrap_or_default();
        let declaration = list.split([',', ')', ';']).nth(at).unwrap_or_default();
        let mut words = declaration.rsplit([' ', '*', '[', ']']);
        words
            .find(|word| word.starts_with(char::is_alphabetic))
            .unwrap_or_default()
    }

    /// `problem` continues the name of the argument.
    #[cold]
    pub fn refuse(&self, class: Class, at: usize, problem: &str) -> Box<Error> {
        class.because(format!("`{}` {problem}", self.parameter(at)))
    }

    /// The position of the last parameter.
    pub fn last(&self) -> usize {
        self.args.values.len() - 1
    }

    pub fn int(&self, at: usize) -> i32 {
        self.args.int(at)
    }

    pub fn aint(&self, at: usize) -> i64 {
        self.args.unsigned(at) as i64
    }

    /// `value` is the argument, or an entry of it.
    pub fn natural(&self, class: Class, at: usize, value: i64) -> Result<usize> {
        if value < 0 {
            return Err(self.refuse(class, at, &format!("must not be negative, but is {value}.")));
        }
        Ok(value.try_into().unwrap_or(usize::MAX))
    }

    pub fn count(&self, at: usize) -> Result<usize> {
        self.natural(Class::Count, at, self.int(at).into())
    }

    pub fn counts(&self, at: usize, len: usize) -> Result<Vec<usize>> {
        self.array::<i32>(at, len)?
            .into_iter()
            .map(|count| self.natural(Class::Count, at, count.into()))
            .collect()
    }

    /// `value` is the argument, or an entry of it.
    pub fn rank_among(&self, class: Class, at: usize, value: i32, size: usize) -> Result<usize> {
        usize::try_from(value)
            .ok()
            .filter(|&rank| rank < size)
            .ok_or_else(|| {
                let ranks = match size {
                    0 => "the group is empty".to_owned(),
                    1 => "the only rank is 0".to_owned(),
                    _ => format!("the ranks are 0 to {}", size - 1),
                };
                self.refuse(class, at, &format!("is {value}, but {ranks}."))
            })
    }

    /// A pointer to `len` bytes that the library is about to use.
    pub fn memory(&self, at: usize, len: usize, access: Access) -> Result<Address> {
        self.args
            .buffer(at, len, access)
            .map_err(|trap| match self.args.pointer(at) {
                Address::NULL => self.refuse(Class::Arg, at, "is NULL."),
                _ => self.refuse(
                    Class::Arg,
                    at,
                    &format!("cannot be used: {}.", sentence(trap)),
                ),
            })
    }

    pub fn callback(&self, at: usize) -> Result<Callback> {
        let function = self
            .args
            .pointer(at)
            .non_null()
            .ok_or_else(|| self.refuse(Class::Arg, at, "is NULL."))?;
        Ok(Callback {
            function,
            host: self.host.borrow().clone(),
        })
    }

    pub fn array<T: Pod>(&self, at: usize, len: usize) -> Result<Vec<T>> {
        let start = self.memory(at, len.saturating_mul(size_of::<T>()), Access::Read)?;
        let mut values = vec![T::zeroed(); len];
        if len > 0 {
            self.core.read(start, bytemuck::cast_slice_mut(&mut values));
        }
        Ok(values)
    }

    pub fn read<T: Pod>(&self, at: usize) -> Result<T> {
        Ok(self
            .core
            .read_value(self.memory(at, size_of::<T>(), Access::Read)?))
    }

    pub fn give_bytes(&self, at: usize, bytes: &[u8]) -> Result {
        if !bytes.is_empty() {
            self.core
                .write(self.memory(at, bytes.len(), Access::Write)?, bytes);
        }
        Ok(())
    }

    pub fn give<T: Pod>(&self, at: usize, value: T) -> Result {
        self.give_bytes(at, bytemuck::bytes_of(&value))
    }

    pub fn give_flag(&self, at: usize, flag: bool) -> Result {
        self.give(at, i32::from(flag))
    }

    pub fn give_number(&self, at: usize, number: usize) -> Result {
        self.give(at, i32::try_from(number).unwrap_or(super::UNDEFINED))
    }

    pub fn give_numbers(&self, at: usize, numbers: &[usize]) -> Result {
        let numbers: Vec<_> = numbers.iter().map(|&number| number as i32).collect();
        self.give_bytes(at, bytemuck::cast_slice(&numbers))
    }

    /// A C string, of which at most `most` bytes are read.
    pub fn text(&self, at: usize, most: usize) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        while text.len() < most {
            let start = self.memory(at, text.len() + 1, Access::Read)?;
            match self.core.read_value(start.plus(text.len())) {
                0 => break,
                byte => text.push(byte),
            }
        }
        Ok(text)
    }

    pub fn give_text(&self, at: usize, text: &[u8]) -> Result {
        self.give_bytes(at, &[text, b"\0"].concat())
    }

    /// Fills the arguments (string, length).
    pub fn give_text_and_length(&self, at: usize, text: &str) -> Result {
        self.give_text(at, text.as_bytes())?;
        self.give_number(at + 1, text.len())
    }
}

/// Handles.
impl Call<'_> {
    /// `handle` is the argument, or lies behind it.
    pub fn look_up<T: Object>(&self, at: usize, handle: i32) -> Result<Rc<T>> {
        self.library
            .handles
            .get(handle)
            .ok_or_else(|| self.refuse(T::SORT.class, at, &T::SORT.objection_to(handle)))
    }

    pub fn object<T: Object>(&self, at: usize) -> Result<Rc<T>> {
        self.look_up(at, self.int(at))
    }

    pub fn comm(&self, at: usize) -> Result<Rc<Communicator>> {
        let comm: Rc<Communicator> = self.object(at)?;
        self.subject.replace(Some(comm.clone()));
        Ok(comm)
    }

    /// Gives the program a handle for a new object, or the null handle.
    pub fn create<T: Object>(&self, at: usize, object: Option<T>) -> Result {
        self.give(at, T::SORT.null())?;
        object.map_or(Ok(()), |object| self.register(at, T::SORT, Rc::new(object)))
    }

    fn register(&self, at: usize, sort: Sort, object: Rc<dyn std::any::Any>) -> Result {
        let too_many = || {
            let most = super::handles::MAX_OBJECTS;
            Class::NoMem.because(format!("this rank holds the lab's limit of {most} handles. Are they never freed or waited for?"))
        };
        self.give(
            at,
            self.library
                .handles
                .add(sort, object, self.library.core().site())
                .ok_or_else(too_many)?,
        )
    }

    /// Ends the handle that the argument points at. Whatever still uses the object keeps it alive.
    pub fn free<T: Object>(&self, at: usize) -> Result<Rc<T>> {
        let handle = self.read(at)?;
        let object = self.look_up(at, handle)?;
        if is_predefined(handle) {
            return Err(self.refuse(T::SORT.class, at, "is predefined, and cannot be freed."));
        }
        self.give(at, T::SORT.null())?;
        self.library.handles.remove(handle);
        Ok(object)
    }
}
