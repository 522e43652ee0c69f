//! From (buffer, count, datatype) to the blocks of the program's memory.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::call::Call;
use crate::api::guest::sentence;
use crate::c::Pointer;
use crate::machine::{Access, Address, Loan};
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::{Buffer, Class, Error, Result};
use crate::stack::nmad::Data;
use crate::trace::FindingKind;

const IN_PLACE: i64 = -222;

/// `count` copies of a type, the first `offset` bytes from a buffer's address.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub offset: i64,
    pub count: usize,
    pub datatype: &'a Datatype,
}

impl<'a> Span<'a> {
    pub fn new(count: usize, datatype: &'a Datatype) -> Self {
        Self {
            offset: 0,
            count,
            datatype,
        }
    }

    /// All copies as one type.
    pub fn layout(self) -> Result<Cow<'a, Datatype>> {
        if (self.offset, self.count) == (0, 1) {
            return Ok(Cow::Borrowed(self.datatype));
        }
        let mut whole = Datatype::default();
        whole.add(self.offset.into(), self.count, self.datatype)?;
        Ok(Cow::Owned(whole))
    }
}

pub fn data_at(start: Address, layout: &Datatype) -> Data {
    let blocks = layout.blocks.iter();
    Data::of_program(blocks.map(|block| {
        (
            Address(start.0.wrapping_add_signed(block.start)),
            (block.end - block.start) as usize,
        )
    }))
}

impl Call<'_> {
    pub fn is_in_place(&self, at: usize) -> bool {
        self.aint(at) == IN_PLACE
    }

    /// A type that is fit to be sent.
    pub fn datatype(&self, at: usize) -> Result<Rc<Datatype>> {
        let datatype: Rc<Datatype> = self.object(at)?;
        if !datatype.committed.get() {
            return Err(self.refuse(
                Class::Type,
                at,
                "has not been committed. Call `MPI_Type_commit` first.",
            ));
        }
        Ok(datatype)
    }

    /// From the arguments (buffer, count, datatype).
    pub fn buffer(&self, at: usize, access: Access) -> Result<Buffer> {
        let (count, datatype) = (self.count(at + 1)?, self.datatype(at + 2)?);
        self.locate(at, Span::new(count, &datatype), access)
    }

    pub fn locate(&self, at: usize, span: Span, access: Access) -> Result<Buffer> {
        if self.is_in_place(at) {
            return Err(self.refuse(
                Class::Buffer,
                at,
                "cannot be `MPI_IN_PLACE` in this call on this rank.",
            ));
        }
        let (start, layout) = (self.args.pointer(at), span.layout()?);
        self.core.count_work(layout.blocks.len() as u64);
        let Range {
            start: low,
            end: high,
        } = layout.true_bounds;
        let whole = self.args.process.check(
            Pointer::from(start).offset(low),
            (high - low) as u64,
            access.into(),
        );
        let may_roam = layout.by_address && (span.count == 1 || start == Address::NULL);
        let data = match whole {
            _ if layout.size == 0 => Data::default(),
            Ok(()) if may_roam || start != Address::NULL => data_at(start, &layout),
            problem => {
                let scattered = may_roam
                    .then(|| self.across_variables(start, &layout, access))
                    .flatten();
                scattered.ok_or_else(|| {
                    self.refuse_buffer(at, span, high, problem.err().map(sentence))
                })?
            }
        };
        self.claim(&data, access);
        Ok(Buffer {
            data,
            element: layout.element(),
        })
    }

    /// A type made from the addresses of several variables leads out of the first one.
    fn across_variables(&self, start: Address, layout: &Datatype, access: Access) -> Option<Data> {
        let (process, origin) = (self.args.process, i64::from(Pointer::from(start).address()));
        let mut pieces = Vec::new();
        for block in &layout.blocks {
            let (mut next, end) = (
                u32::try_from(origin + block.start).ok()?,
                u32::try_from(origin + block.end).ok()?,
            );
            while next < end {
                let (pointer, room) = process
                    .room_at(Pointer(next.into()))
                    .filter(|&(_, room)| room > 0)?;
                let len = room.min(end - next);
                process.check(pointer, len.into(), access.into()).ok()?;
                pieces.push((Address(pointer.0), len as usize));
                next += len;
            }
        }
        Some(Data::of_program(pieces))
    }

    #[cold]
    fn refuse_buffer(
        &self,
        at: usize,
        Span {
            offset,
            count,
            datatype,
        }: Span,
        needed: i64,
        fault: Option<String>,
    ) -> Box<Error> {
        let start = self.args.pointer(at);
        let name = datatype
            .basic
            .filter(|_| datatype.predefined)
            .map_or("the datatype".to_owned(), |basic| {
                format!("`{}`", basic.name)
            });
        let problem = match self.args.process.room_at(start.into()) {
            _ if start == Address::NULL => "is NULL.".to_owned(),
            Some((_, room)) if i64::from(room) < needed => {
                let variable = self
                    .args
                    .process
                    .name_of(start.into())
                    .map_or(String::new(), |name| format!(" (`{name}`)"));
                let place = if offset == 0 {
                    String::new()
                } else {
                    format!(" from byte {offset} on")
                };
                format!(
                    "is too small{variable}: it has {room} bytes, but {count} × {name}{place} needs {needed}."
                )
            }
            _ => format!("cannot be used: {}.", fault.unwrap_or_default()),
        };
        self.refuse(Class::Buffer, at, &problem)
    }

    /// The call uses this memory, which it must not while another operation has it on loan.
    pub fn claim(&self, data: &Data, access: Access) {
        for block in data.blocks() {
            block.address().inspect(|&start| {
                self.args
                    .process
                    .touch(start.into(), block.len as u64, access.into())
            });
        }
        self.buffers.borrow_mut().push((data.clone(), access));
    }

    /// Takes all that the call has claimed on loan. `borrower` reads as in "the pending send".
    pub fn borrow_buffers(&self, borrower: &'static str) -> Vec<Loan> {
        let buffers = self.buffers.take();
        let loans =
            (buffers.iter()).map(|(data, access)| data.borrow(self.core, *access, borrower));
        itertools::concat(loans)
    }

    /// No byte may be both sent and received by one call.
    pub fn check_overlap(&self, remedy: &str) {
        let mut blocks = Vec::new();
        for (data, access) in &*self.buffers.borrow() {
            let flat = data.blocks().filter_map(|block| {
                Some((Pointer::from(block.address()?).address(), block.len as u32))
            });
            blocks.extend(flat.map(|(start, len)| (start, start + len, *access == Access::Write)));
        }
        blocks.sort_unstable();
        let mut reached = [0; 2];
        for (start, end, is_written) in blocks {
            if start < reached[usize::from(!is_written)] {
                let message = format!(
                    "In `{}`, the send and receive buffers overlap, which MPI forbids. Use {remedy}, or a second buffer.",
                    self.name
                );
                return self
                    .core
                    .report(FindingKind::BadArgument, message, Vec::new());
            }
            reached[usize::from(is_written)] = end.max(reached[usize::from(is_written)]);
        }
    }
}
