//! A pass over a recording is a future that pauses now and then, so that the page can draw and
//! answer keys in between. It waits for nothing: whoever polls it may go straight on.

use std::future::poll_fn;
use std::ops::Range;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// The slowest pass takes a few milliseconds for this many items.
const ITEMS_BETWEEN_PAUSES: usize = 1024;

/// A pass awaits this with the number of each item.
#[inline]
pub fn pause_at(item: usize) -> impl Future<Output = ()> {
    pause_if((item + 1).is_multiple_of(ITEMS_BETWEEN_PAUSES))
}

/// A pass that does very little for each item takes them in these, and awaits [`pause`] in between.
pub fn stretches(items: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..items).step_by(ITEMS_BETWEEN_PAUSES);
    starts.map(move |start| start..items.min(start + ITEMS_BETWEEN_PAUSES))
}

pub fn pause() -> impl Future<Output = ()> {
    pause_if(true)
}

#[inline]
pub fn pause_if(mut is_due: bool) -> impl Future<Output = ()> {
    poll_fn(move |context| {
        if !std::mem::take(&mut is_due) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
}

/// Carries out a pass to its end.
pub fn at_once<T>(pass: impl Future<Output = T>) -> T {
    let mut pass = pin!(pass);
    loop {
        if let Poll::Ready(result) = pass.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
