//! What each flag and holder of a wrap stands for. Each text continues "NAME:".

use crate::trace::{Holder, WrapFlags as F};

pub fn flag_meaning(flag: F) -> &'static str {
    match flag {
        F::NOHEADER => "it stands for raw payload, with no header",
        F::BUFFER => "it owns a buffer for one packet from the small track",
        F::GLOBAL_HEADER => "it owns a buffer that starts with the length of v[0]",
        F::DYNAMIC_V0 => "its v[0] is on the heap, and is freed with it",
        F::FINALIZED => "the length of v[0] is written, so nothing more can be added",
        F::PREFETCHING => "its memory is being registered with the network card",
        F::PREFETCHED => "its memory has been registered with the network card",
        F::POSTING => "it is being handed to the driver",
        F::POSTED => "the driver has taken it",
        F::COMPLETED => "the driver is done with it",
        F::SEND => "it is going out",
        F::RECV => "it is for data that comes in",
        F::DATA_COPY => "its data travels through one flat copy",
        F::BUF_SEND => "it is built in a buffer that the driver lends",
        F::BUF_RECV => "it receives in a buffer that the driver lends",
        F::BUF_MIRROR => "the lent buffer was copied, so that the driver can have it back",
        F::CLOSED => "the connection ended before it was done",
        F::POLL_ANY => "it will take a packet from any gate",
        F::CANCELED => "its receive was withdrawn",
        F::BLOCKING_CALL => "the core sleeps for it, instead of polling",
        F::RDV_READY => "the receiver has asked for its data",
        F::DATA_IS_CUDA => "its data is in a CUDA device’s memory, and must be copied",
        F::DATA_IS_HIP => "its data is in a HIP device’s memory, and must be copied",
        _ => "several things change at once",
    }
}

pub fn holder_meaning(holder: Holder) -> &'static str {
    match holder {
        Holder::Core => "the library holds it from its allocation until its work is done",
        Holder::Completion => "it must not vanish while its completion is dealt with",
        Holder::Unexpected => "each message in it that has no receive yet keeps it alive",
        Holder::Prefetch => "it is held while its memory is registered",
        Holder::Pioman => "the progress engine holds it while polling the driver for it",
    }
}
