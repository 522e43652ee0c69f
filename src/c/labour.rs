//! What libc costs the host, in instructions of the VM. It counts towards the limit on work, and
//! takes no modelled time.

/// A function such as `sin`, which the interpreter calls in its stride.
pub const OF_ARITHMETIC: u64 = 24;
/// Leaving the interpreter for libc, or entering it for a comparison.
pub const OF_A_CALL: u64 = 90;
pub const OF_FORMATTING: u64 = 350;
