//! Reads and checks the arguments of a library call.

use bytemuck::{Pod, bytes_of, bytes_of_mut};

use crate::c::{Process, Trap};
use crate::machine::{Access, Address};

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub process: &'a Process,
    pub values: &'a [u64],
}

impl Arguments<'_> {
    /// A program that declares a function wrongly may pass too few.
    pub fn unsigned(&self, index: usize) -> u64 {
        self.values.get(index).copied().unwrap_or(0)
    }

    pub fn int(&self, index: usize) -> i32 {
        self.unsigned(index) as i32
    }

    /// A `size_t`, which may not fit the host's.
    pub fn size(&self, index: usize) -> usize {
        self.unsigned(index).try_into().unwrap_or(usize::MAX)
    }

    pub fn pointer(&self, index: usize) -> Address {
        Address(self.unsigned(index))
    }

    /// A pointer to `len` bytes that the library will use.
    pub fn buffer(&self, index: usize, len: usize, access: Access) -> Result<Address, Trap> {
        let buffer = self.pointer(index);
        self.process
            .check(buffer.into(), len as u64, access.into())?;
        self.process.touch(buffer.into(), len as u64, access.into());
        Ok(buffer)
    }

    /// A pointer to a struct of `len` bytes that is the library's to fill, or NULL.
    pub fn optional(&self, index: usize, len: usize) -> Result<Option<Address>, Trap> {
        let Some(pointer) = self.pointer(index).non_null() else {
            return Ok(None);
        };
        self.process
            .check(pointer.into(), len as u64, Access::Write.into())?;
        Ok(Some(pointer))
    }

    /// What a pointer argument points at, or a struct passed by value.
    pub fn read<T: Pod>(&self, index: usize) -> Result<T, Trap> {
        let mut value = T::zeroed();
        self.process
            .read(self.pointer(index).into(), bytes_of_mut(&mut value))?;
        Ok(value)
    }

    /// The bytes of a string argument.
    pub fn string(&self, index: usize) -> Result<Vec<u8>, Trap> {
        let mut text = Vec::new();
        loop {
            let mut byte = [0];
            self.process
                .read(self.pointer(index).plus(text.len()).into(), &mut byte)?;
            match byte {
                [0] => return Ok(text),
                [byte] => text.push(byte),
            }
        }
    }

    /// Stores a result through a pointer argument.
    pub fn give<T: Pod>(&self, index: usize, value: T) -> Result<(), Trap> {
        self.process
            .write(self.pointer(index).into(), bytes_of(&value))
    }

    /// The same where the program may pass NULL.
    pub fn offer<T: Pod>(&self, index: usize, value: T) -> Result<(), Trap> {
        self.pointer(index)
            .non_null()
            .map_or(Ok(()), |_| self.give(index, value))
    }
}
