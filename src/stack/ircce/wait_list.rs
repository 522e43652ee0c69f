//! Wait lists: linked lists of requests in the program's own memory.
//!
//! Waiting on a list advances only the requests on it, unlike waiting for a single request.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashSet;

use super::list_index::Neighbours;
use super::{Ircce, Status};
use crate::machine::Address;
use crate::trace::{Direction, FindingKind};

const UNLISTED: &str =
    "while one of its pending requests is not on the list, so this call never moves that one";

/// `iRCCE_WAIT_LIST`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct List {
    first: Address,
    last: Address,
}

/// `iRCCE_WAIT_LISTELEM`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Element {
    is_send: u32,
    padding: u32,
    next: Address,
    request: Address,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub direction: Direction,
    pub request: Address,
}

impl Ircce {
    pub fn init_list(&self, list: Address) {
        self.rcce.core.write_value(list, List::default());
        self.listed.borrow_mut().forget(list);
    }

    pub fn add_to_list(&self, list: Address, Entry { direction, request }: Entry) {
        let core = &self.rcce.core;
        let is_send = (direction == Direction::Send).into();
        let element = core.allocate(size_of::<Element>());
        core.write_value(
            element,
            Element {
                is_send,
                padding: 0,
                next: Address::NULL,
                request,
            },
        );
        let last = core.read_value::<List>(list).last;
        core.write_value(link_after(list, last), element);
        core.write_value(list.plus(offset_of!(List, last)), element);
        self.index(list, element, request);
    }

    fn index(&self, list: Address, element: Address, request: Address) {
        let testable = self
            .queued(request)
            .is_none_or(|request| self.is_head(&request));
        self.listed
            .borrow_mut()
            .append(list, element, request, testable);
    }

    pub async fn test_all(&self, list: Address) -> Status {
        self.test_entries(list, |_| true).await;
        Status::of(self.rcce.core.read_value::<List>(list).first == Address::NULL)
    }

    /// Takes the first finished entry off the list. An empty list has none.
    pub async fn test_any(&self, list: Address) -> Option<Entry> {
        let mut finished = None;
        self.test_entries(list, |entry| {
            finished = Some(entry);
            false
        })
        .await;
        finished
    }

    /// The program's struct for each request on the list.
    pub fn listed(&self, list: Address) -> impl Iterator<Item = Address> {
        self.elements(list).map(|(_, element)| element.request)
    }

    pub async fn wait_all(&self, list: Address) {
        // Testing a request behind a queue's head does nothing, so a lap need not walk the list.
        let listed: FxHashSet<_> = self.listed(list).collect();
        let mut unfinished = listed
            .iter()
            .filter(|&&request| self.queued(request).is_some())
            .count();
        if unfinished < self.pending.borrow().len() {
            self.rcce.core.explain_wait(UNLISTED);
        }
        let lap = async || {
            for queue in self.all_queues() {
                let head = queue.borrow().front().and_then(|head| head.handle);
                if head.is_some_and(|head| listed.contains(&head))
                    && self.push_queue(queue).await == Status::Success
                {
                    unfinished -= 1;
                }
            }
            unfinished == 0 && self.test_all(list).await == Status::Success
        };
        self.rcce.core.repeat_until(lap).await;
    }

    pub async fn wait_any(&self, list: Address) -> Entry {
        if self.elements(list).next().is_none() {
            self.rcce
                .core
                .explain_wait("for a request on a list that is empty");
        }
        let lap = async || self.test_any(list).await;
        self.rcce.core.repeat_until_some(lap).await
    }

    /// Tests entries in order and removes the finished ones, until `go_on` says no to one.
    async fn test_entries(&self, list: Address, mut go_on: impl FnMut(Entry) -> bool) {
        let core = &self.rcce.core;
        // The program can reach the links. If it has changed them, the list is read again.
        let List { first, last } = core.read_value(list);
        let mut is_fresh = self.listed.borrow().ends(list) != [first, last];
        if is_fresh {
            self.index_again(list);
        }
        let mut tested = 0;
        loop {
            let Some(found) = self.listed.borrow().next_testable(list, tested) else {
                return;
            };
            let Neighbours {
                place,
                previous,
                at,
                next,
            } = found;
            core.count_work(20);
            let is_linked = core.read_value::<Address>(link_after(list, previous)) == at
                && core.read_value::<Element>(at).next == next;
            if !is_linked && !std::mem::replace(&mut is_fresh, true) {
                self.index_again(list);
                continue;
            }
            let Element {
                is_send, request, ..
            } = core.read_value(at);
            tested = place.1;
            if self.test_one(request).await != Status::Success {
                continue;
            }
            self.listed.borrow_mut().remove(place);
            core.write_value(link_after(list, previous), next);
            if next == Address::NULL {
                core.write_value(list.plus(offset_of!(List, last)), previous);
            }
            core.free(at);
            let direction = if is_send == 0 {
                Direction::Receive
            } else {
                Direction::Send
            };
            if !go_on(Entry { direction, request }) {
                return;
            }
        }
    }

    fn index_again(&self, list: Address) {
        self.listed.borrow_mut().forget(list);
        for (at, element) in self.elements(list) {
            self.index(list, at, element.request);
        }
    }

    /// Each element and its address. The program can reach the links, so they may form a loop.
    fn elements(&self, list: Address) -> impl Iterator<Item = (Address, Element)> {
        let core = &self.rcce.core;
        let mut next = core.read_value::<List>(list).first;
        let (mut walked, mut milestone) = (0u64, Address::NULL);
        std::iter::from_fn(move || {
            let at = next.non_null()?;
            if at == milestone {
                core.fail(
                    FindingKind::MemoryError,
                    "The links of this wait list form a loop.".to_owned(),
                );
                return None;
            }
            walked += 1;
            if walked.is_power_of_two() {
                milestone = at;
            }
            core.count_work(4);
            let element: Element = core.read_value(at);
            next = element.next;
            Some((at, element))
        })
    }
}

/// The pointer that leads to the element after `previous`, or to the first if that is null.
fn link_after(list: Address, previous: Address) -> Address {
    previous
        .non_null()
        .map_or(list, |previous| previous.plus(offset_of!(Element, next)))
}
