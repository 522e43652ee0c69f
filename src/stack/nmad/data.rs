//! `nm_data`: a message's bytes, as a list of blocks that need not lie together.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use async_trait::async_trait;

use crate::machine::{Access, Address, Core, Loan};
use crate::trace::WrapFlags;

/// The most blocks of a message, and so of an MPI datatype.
pub const MAX_BLOCKS: usize = 1 << 22;
/// Long copies go through a buffer of this size.
const COPY_STEP: usize = 64 << 10;

/// Memory that belongs to the library. Reaching it may take a DMA.
#[async_trait(?Send)]
pub trait Store {
    async fn read(&self, offset: usize, into: &mut [u8]);
    async fn write(&self, offset: usize, bytes: &[u8]);

    /// Where other cores can reach it, if they can.
    fn outside_address(&self) -> Option<u64> {
        None
    }
}

#[async_trait(?Send)]
impl Store for RefCell<Vec<u8>> {
    async fn read(&self, offset: usize, into: &mut [u8]) {
        into.copy_from_slice(&self.borrow()[offset..][..into.len()]);
    }

    async fn write(&self, offset: usize, bytes: &[u8]) {
        self.borrow_mut()[offset..][..bytes.len()].copy_from_slice(bytes);
    }
}

#[derive(Clone)]
enum Start {
    Program(Address),
    Library(Rc<dyn Store>, usize),
}

/// Bytes that lie together: one entry of an iovec.
#[derive(Clone)]
pub struct Block {
    start: Start,
    pub len: usize,
}

impl Block {
    fn part(&self, offset: usize, len: usize) -> Block {
        let start = match &self.start {
            Start::Program(address) => Start::Program(address.plus(offset)),
            Start::Library(store, start) => Start::Library(store.clone(), start + offset),
        };
        Block { start, len }
    }

    /// Where it is, if it is the program's memory.
    pub fn address(&self) -> Option<Address> {
        match self.start {
            Start::Program(address) => Some(address),
            Start::Library(..) => None,
        }
    }

    /// Appends the block's bytes to `bytes`.
    pub async fn append_to(&self, core: &Core, bytes: &mut Vec<u8>) {
        let end = bytes.len();
        bytes.resize(end + self.len, 0);
        core.count_copy(self.len);
        match &self.start {
            Start::Program(address) => core.read(*address, &mut bytes[end..]),
            Start::Library(store, start) => store.read(*start, &mut bytes[end..]).await,
        }
    }

    async fn write(&self, core: &Core, bytes: &[u8]) {
        core.count_copy(self.len);
        match &self.start {
            Start::Program(address) => core.deliver(*address, bytes),
            Start::Library(store, start) => store.write(*start, bytes).await,
        }
    }
}

/// Each block, none empty, with the offset in the data at which it ends.
#[derive(Clone, Default)]
enum Blocks {
    #[default]
    None,
    One([(Block, usize); 1]),
    Many(Rc<[(Block, usize)]>),
}

impl Deref for Blocks {
    type Target = [(Block, usize)];

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Blocks::None => &[],
            Blocks::One(one) => one,
            Blocks::Many(many) => many,
        }
    }
}

#[derive(Clone, Default)]
pub struct Data {
    blocks: Blocks,
    /// `DATA_IS_CUDA` or `DATA_IS_HIP` for a GPU's memory, which no driver can reach.
    pub device: WrapFlags,
}

impl Data {
    pub fn contiguous(start: Address, len: usize) -> Self {
        Self::of_program([(start, len)])
    }

    /// Blocks of the program's memory. Those that follow each other become one.
    pub fn of_program(blocks: impl IntoIterator<Item = (Address, usize)>) -> Self {
        blocks
            .into_iter()
            .map(|(start, len)| Block {
                start: Start::Program(start),
                len,
            })
            .collect()
    }

    pub fn in_store(store: Rc<dyn Store>, len: usize) -> Self {
        [Block {
            start: Start::Library(store, 0),
            len,
        }]
        .into_iter()
        .collect()
    }

    /// Bytes that the library keeps in private memory.
    pub fn holding(bytes: Vec<u8>) -> Self {
        let len = bytes.len();
        Self::in_store(Rc::new(RefCell::new(bytes)), len)
    }

    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |&(_, end)| end)
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn blocks(&self) -> impl ExactSizeIterator<Item = &Block> {
        self.blocks.iter().map(|(block, _)| block)
    }

    /// The address of data that is one block of the program's memory.
    pub fn address(&self) -> Option<Address> {
        match &self.blocks[..] {
            [(block, _)] => block.address(),
            _ => None,
        }
    }

    /// The same for one block of the library's that other cores can reach.
    pub fn outside_address(&self) -> Option<u64> {
        match &self.blocks[..] {
            [
                (
                    Block {
                        start: Start::Library(store, offset),
                        ..
                    },
                    _,
                ),
            ] => Some(store.outside_address()? + *offset as u64),
            _ => None,
        }
    }

    /// This data, and then `more`.
    pub fn followed_by(&self, more: &Data) -> Data {
        Data {
            device: self.device | more.device,
            ..self.blocks().chain(more.blocks()).cloned().collect()
        }
    }

    /// The blocks that hold `len` bytes from `offset` on, or as many as there are.
    pub(super) fn parts(&self, offset: usize, len: usize) -> impl Iterator<Item = Block> {
        let (first, stop) = (
            self.blocks.partition_point(|&(_, end)| end <= offset),
            offset + len,
        );
        self.blocks[first..].iter().map_while(move |(block, end)| {
            let start = end - block.len;
            let from = start.max(offset);
            (from < stop).then(|| block.part(from - start, stop.min(*end) - from))
        })
    }

    pub fn slice(&self, offset: usize, len: usize) -> Data {
        if offset == 0 && len >= self.len() {
            return self.clone();
        }
        Data {
            device: self.device,
            ..self.parts(offset, len).collect()
        }
    }

    pub async fn append_to(&self, core: &Core, bytes: &mut Vec<u8>) {
        for block in self.blocks() {
            block.append_to(core, bytes).await;
        }
    }

    pub async fn to_vec(&self, core: &Core) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.len());
        self.append_to(core, &mut bytes).await;
        bytes
    }

    pub async fn write(&self, core: &Core, offset: usize, mut bytes: &[u8]) {
        for block in self.parts(offset, bytes.len()) {
            block.write(core, &bytes[..block.len]).await;
            bytes = &bytes[block.len..];
        }
    }

    pub async fn copy_to(&self, core: &Core, target: &Data) {
        for offset in (0..self.len()).step_by(COPY_STEP) {
            target
                .write(
                    core,
                    offset,
                    &self.slice(offset, COPY_STEP).to_vec(core).await,
                )
                .await;
        }
    }

    /// Takes the program's blocks on loan. `borrower` reads as in "the pending send".
    pub fn borrow(&self, core: &Core, use_of: Access, borrower: &'static str) -> Vec<Loan> {
        let lent = |block: &Block| Some(core.borrow(block.address()?, block.len, use_of, borrower));
        self.blocks().filter_map(lent).collect()
    }
}

impl FromIterator<Block> for Data {
    fn from_iter<I: IntoIterator<Item = Block>>(blocks: I) -> Self {
        let mut blocks = blocks.into_iter().filter(|block| block.len > 0);
        let Some(mut last) = blocks.next() else {
            return Data::default();
        };
        let (mut earlier, mut end) = (Vec::new(), last.len);
        for block in blocks {
            let len = block.len;
            match last.address() {
                Some(at) if Some(at.plus(last.len)) == block.address() => last.len += len,
                _ => earlier.push((std::mem::replace(&mut last, block), end)),
            }
            end += len;
        }
        let blocks = match earlier.is_empty() {
            true => Blocks::One([(last, end)]),
            false => Blocks::Many(earlier.into_iter().chain([(last, end)]).collect()),
        };
        Data {
            blocks,
            device: WrapFlags::empty(),
        }
    }
}
