//! `struct nm_data_s`: reads the program's description of its data, and checks every block.

use bytemuck::{Pod, Zeroable};

use super::Failure;
use crate::api::arguments::Arguments;
use crate::c::{Process, Trap};
use crate::machine::{Access, Address};
use crate::stack::nmad::data::{Data, MAX_BLOCKS};
use crate::trace::WrapFlags;

const MAX_BYTES: u64 = 1 << 30;

/// How a call names its data.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A pointer and a length.
    Buffer,
    /// An array of `struct iovec` and a count.
    Iovec,
    /// A pointer to a `struct nm_data_s`.
    Described,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Description {
    base: Address,
    block_len: u64,
    stride: i64,
    count: u64,
    is_iovec: u32,
    memory: u32,
}

impl Form {
    /// Reads the arguments from `index` on. Gives the index of the next one too.
    pub fn read(self, args: Arguments, index: usize) -> Result<(Description, usize), Trap> {
        let (base, none) = (args.pointer(index), Description::default());
        Ok(match self {
            Form::Buffer => (
                Description {
                    base,
                    block_len: args.unsigned(index + 1),
                    count: 1,
                    ..none
                },
                index + 2,
            ),
            Form::Iovec => (
                Description {
                    base,
                    count: args.unsigned(index + 1),
                    is_iovec: 1,
                    ..none
                },
                index + 2,
            ),
            Form::Described => (args.read(index)?, index + 1),
        })
    }
}

pub(super) fn size(args: Arguments) -> Result<usize, Failure> {
    Ok(args
        .read::<Description>(0)?
        .blocks(args.process, None)?
        .len())
}

impl Description {
    /// The data, once it is known that the library may use each block as `access` says.
    pub fn checked(&self, process: &Process, access: Access) -> Result<Data, Failure> {
        self.blocks(process, Some(access))
    }

    fn blocks(&self, process: &Process, access: Option<Access>) -> Result<Data, Failure> {
        let device = match self.memory {
            1 => WrapFlags::DATA_IS_CUDA,
            2 => WrapFlags::DATA_IS_HIP,
            _ => WrapFlags::empty(),
        };
        if self.count > MAX_BLOCKS as u64 {
            let count = self.count as i64;
            return Err(Failure::BadArgument(format!(
                "The data has {count} blocks; the limit is {MAX_BLOCKS}. Was it built?"
            )));
        }
        let mut total = 0;
        let mut blocks = smallvec::SmallVec::<[_; 1]>::new();
        for index in 0..self.count {
            let [start, len] = if self.is_iovec == 0 {
                [
                    self.base
                        .0
                        .wrapping_add_signed(self.stride.wrapping_mul(index as i64)),
                    self.block_len,
                ]
            } else {
                let mut entry = [0u64; 2];
                process.read(
                    self.base.plus(16 * index as usize).into(),
                    bytemuck::bytes_of_mut(&mut entry),
                )?;
                entry
            };
            if let Some(access) = access {
                process.check(Address(start).into(), len, access.into())?;
                process.touch(Address(start).into(), len, access.into());
            }
            total = len.saturating_add(total);
            if total > MAX_BYTES {
                return Err(Failure::BadArgument(
                    "The data is longer than the limit of 1 GiB.".to_owned(),
                ));
            }
            blocks.push((Address(start), len as usize));
        }
        let mut data = Data::of_program(blocks);
        data.device = device;
        Ok(data)
    }
}
