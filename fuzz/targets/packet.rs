//! Any bytes are decoded or refused, and no record points outside them.

#![no_main]

use underpass::stack::nmad::wire::{Record, decode};

libfuzzer_sys::fuzz_target!(|packet: &[u8]| {
    for decoded in decode(packet).flatten() {
        assert!(packet.get(decoded.place).is_some());
        if let Record::Eager { extent, payload } = decoded.record {
            let carried: usize = payload.into_iter().map(|part| packet[part].len()).sum();
            assert_eq!(carried, extent.len);
        }
    }
});
