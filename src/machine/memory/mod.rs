//! The memory that all cores share.

#[cfg(not(target_arch = "wasm32"))]
mod atomics;
#[cfg(target_arch = "wasm32")]
mod buffer;
mod plain;

#[cfg(not(target_arch = "wasm32"))]
pub use atomics::AtomicArray;
#[cfg(not(target_arch = "wasm32"))]
use atomics::AtomicArray as Shared;
#[cfg(target_arch = "wasm32")]
use buffer::Buffer as Shared;
use plain::Plain;

/// A handle on zeroed shared memory. Addresses count bytes; words are aligned and little-endian.
#[derive(Clone)]
pub struct SharedMemory(BackEnd);

#[derive(Clone)]
enum BackEnd {
    Plain(Plain),
    Shared(Shared),
}

/// Defines each method as a call of the same method of the back end.
macro_rules! forward {
    ($($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self, $($arg: $type),*) $(-> $result)? {
            match &self.0 {
                BackEnd::Plain(memory) => memory.$name($($arg),*),
                BackEnd::Shared(memory) => {
                    std::hint::cold_path();
                    memory.$name($($arg),*)
                }
            }
        }
    )*};
}

impl Shared {
    fn load_wide(&self, address: usize) -> u64 {
        u64::from(self.load(address)) | u64::from(self.load(address + 4)) << 32
    }

    fn store_wide(&self, address: usize, value: u64) {
        self.store(address, value as u32);
        self.store(address + 4, (value >> 32) as u32);
    }
}

impl SharedMemory {
    /// Memory for the cores of a single worker.
    pub fn new(bytes: usize) -> Self {
        Self(BackEnd::Plain(Plain::new(bytes)))
    }

    /// Memory that native threads share.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn over(shared: &AtomicArray) -> Self {
        Self(BackEnd::Shared(shared.clone()))
    }

    /// Memory that web workers share.
    #[cfg(target_arch = "wasm32")]
    pub fn over(shared: &js_sys::SharedArrayBuffer) -> Self {
        Self(BackEnd::Shared(Shared::new(shared)))
    }

    forward! {
        /// Unordered, like `store`, `read` and `write`: taking the turn orders them.
        fn load(address: usize) -> u32;
        /// A load after which all is visible that came before the `swap` or `claim` that it sees.
        fn acquire(address: usize) -> u32;
        fn store(address: usize, value: u32);
        /// Sequentially consistent; gives the earlier value.
        fn swap(address: usize, value: u32) -> u32;
        /// Stores `value` if the word is zero, and says whether it was.
        fn claim(address: usize, value: u32) -> bool;
        /// Blocks the worker while the word is `value`. It may return early.
        fn wait(address: usize, value: u32);
        fn notify(address: usize);
        /// Not atomic: for the holder of the turn.
        fn load_wide(address: usize) -> u64;
        fn store_wide(address: usize, value: u64);
        fn read(address: usize, into: &mut [u8]);
        fn write(address: usize, bytes: &[u8]);
    }

    /// Up to eight bytes at any alignment.
    #[inline]
    pub fn load_bytes(&self, address: usize, len: usize) -> u64 {
        let shift = address % 4;
        if shift + len <= 4 {
            let word = u64::from(self.load(address - shift)) >> (8 * shift);
            return word & ((1 << (8 * len)) - 1);
        }
        if (shift, len) == (0, 8) {
            return self.load_wide(address);
        }
        let mut bytes = [0; 8];
        self.read(address, &mut bytes[..len]);
        u64::from_le_bytes(bytes)
    }

    /// The low `len` bytes of `value`, at any alignment.
    #[inline]
    pub fn store_bytes(&self, address: usize, len: usize, value: u64) {
        match (address % 4, len) {
            (0, 4) => self.store(address, value as u32),
            (0, 8) => self.store_wide(address, value),
            _ => self.write(address, &value.to_le_bytes()[..len]),
        }
    }
}

/// Lays out shared memory. Every worker makes the same plan, so all agree on each address.
#[derive(Default)]
pub struct Plan {
    bytes: usize,
}

impl Plan {
    /// Parts start on host cache lines of their own, so that workers do not contend by accident.
    pub fn reserve(&mut self, bytes: usize) -> usize {
        let start = self.bytes;
        self.bytes = (start + bytes).next_multiple_of(64);
        start
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
