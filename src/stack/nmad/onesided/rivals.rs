//! Which operations of two origins could end otherwise in the other order.

use super::Combiner;
use super::header::Header;
use crate::machine::Address;
use crate::stack::nmad::rpc::Call;
use crate::trace::Operation::{Enqueue, Fence, Get, Update};

pub(super) fn rivals(one: &Call, other: &Call, combiner: Option<&dyn Combiner>) -> bool {
    let (Some((one, first)), Some((other, second))) =
        (Header::read(&one.start), Header::read(&other.start))
    else {
        return true;
    };
    let commute = || {
        one.code == other.code
            && one.wants_reply | other.wants_reply == 0
            && combiner.is_some_and(|combiner| combiner.commutes(one.code))
    };
    match (first, second) {
        _ if one.has_notice & other.has_notice != 0 => true,
        (Enqueue, Enqueue) => one.code == other.code,
        (Enqueue | Fence, _) | (_, Enqueue | Fence) | (Get, Get) => false,
        (Update, Update) if commute() => false,
        // A header does not say where scattered blocks lie. Puts and gets that do meet are a race.
        _ if one.blocks + other.blocks > 0 => first == Update || second == Update,
        _ => overlap(&one, &other),
    }
}

fn overlap(one: &Header, other: &Header) -> bool {
    let start = |header: &Header| u64::from(Address(header.address).flat());
    let end = |header: &Header| start(header) + u64::from(header.len);
    start(one).max(start(other)) < end(one).min(end(other))
}
