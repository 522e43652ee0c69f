//! C: from source text to a running process.
