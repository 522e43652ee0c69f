/// The low half is the flat address. The high half names the object that the pointer was made from,
/// by its slot and the slot's generation; where it is 0, the object is looked up by address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer(pub u64);

const GENERATION_BITS: u32 = 10;
const GENERATION_MASK: u64 = ((1 << GENERATION_BITS) - 1) << 32;

/// The last slots stay unused, so that small negative numbers are never taken for pointers.
pub const SLOTS: usize = (1 << (32 - GENERATION_BITS)) - 1024;

impl Pointer {
    pub const NULL: Pointer = Pointer(0);

    #[inline]
    pub fn address(self) -> u32 {
        self.0 as u32
    }

    #[must_use]
    #[inline]
    pub fn offset(self, bytes: i64) -> Pointer {
        Pointer(self.0.wrapping_add_signed(bytes))
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The first pointer into a slot. Its generation leaves room for a wild offset to carry or borrow.
    #[inline]
    pub(super) fn first_in(slot: usize) -> Pointer {
        Pointer(((slot as u64) << GENERATION_BITS | 1 << (GENERATION_BITS - 1)) << 32)
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        (self.0 >> (32 + GENERATION_BITS)) as usize
    }

    #[inline]
    pub(super) fn tag(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub(super) fn at(self, address: u32) -> Pointer {
        Pointer(self.0 >> 32 << 32 | u64::from(address))
    }

    #[inline]
    pub(super) fn next_generation(self) -> Pointer {
        Pointer(self.without_generation() | self.0.wrapping_add(1 << 32) & GENERATION_MASK)
    }

    pub(super) fn generations_since(self, earlier: Pointer) -> u32 {
        self.tag().wrapping_sub(earlier.tag()) & ((1 << GENERATION_BITS) - 1)
    }

    #[inline]
    pub(super) fn without_generation(self) -> u64 {
        self.0 & !GENERATION_MASK
    }
}
