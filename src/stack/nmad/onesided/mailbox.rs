//! What waits at the target for its program: the items of
//! remote queues, and notices of finished accesses.

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::OneSided;
use crate::machine::{Address, Origin};
use crate::stack::Panel;
use crate::stack::nmad::request::Purpose;
use crate::stack::nmad::{Data, Envelope, Request};
use crate::trace::{OneSidedEvent as Event, Rank};

const QUEUES_SHOWN: usize = 16;

/// Tells the target of a put or get that has happened.
pub struct Notice {
    pub from: Rank,
    pub address: Address,
    pub size: usize,
    pub(super) origin: Origin,
    /// The origin's second buffer.
    pub(super) data: Data,
}

pub struct TargetRequest {
    pub request: Rc<Request>,
    /// There once the request is over.
    pub notice: OnceCell<Notice>,
}

struct Item {
    from: Rank,
    op: u32,
    data: Data,
}

/// Things that wait, for one gate each or for any.
struct Line<K, T>(BTreeMap<K, VecDeque<(u64, T)>>);

impl<K: Ord, T> Line<K, T> {
    fn push(&mut self, key: K, age: u64, thing: T) {
        self.0.entry(key).or_default().push_back((age, thing));
    }

    fn take_oldest(&mut self, fits: impl Fn(&K) -> bool) -> Option<T> {
        let lines = self
            .0
            .iter_mut()
            .filter(|(key, line)| fits(key) && !line.is_empty());
        let (_, oldest) = lines.min_by_key(|(_, line)| line[0].0)?;
        oldest.pop_front().map(|(_, thing)| thing)
    }
}

impl<K, T> Default for Line<K, T> {
    fn default() -> Self {
        Line(BTreeMap::new())
    }
}

#[derive(Default)]
pub(super) struct Mailbox {
    queues: Vec<VecDeque<Item>>,
    notices: Line<Rank, Notice>,
    requests: Line<Option<Rank>, Rc<TargetRequest>>,
    notices_kept: u64,
}

impl OneSided {
    /// Queues are numbered from 0 on each node.
    pub fn create_queue(&self) -> i32 {
        let queues = &mut self.mailbox.borrow_mut().queues;
        queues.push(VecDeque::new());
        queues.len() as i32 - 1
    }

    pub fn has_queue(&self, queue: i32) -> bool {
        (queue as usize) < self.mailbox.borrow().queues.len()
    }

    pub(super) fn append(&self, queue: usize, from: Rank, op: u32, data: Data) {
        self.mailbox.borrow_mut().queues[queue].push_back(Item { from, op, data });
    }

    /// The oldest item of a queue that exists. It never waits.
    pub async fn dequeue(&self, queue: i32) -> Option<Data> {
        let len = || self.mailbox.borrow().queues[queue as usize].len();
        if !self.nmad.test_for(queue as u64, || len() > 0).await {
            return None;
        }
        let Item { from, op, data } =
            self.mailbox.borrow_mut().queues[queue as usize].pop_front()?;
        self.nmad.core.order(|order| order.learns_of(from, op));
        self.emit(Event::Dequeued {
            op,
            from,
            left: len() as u32,
        });
        Some(data)
    }

    /// Asks for the next notice from a gate, or from any.
    pub async fn target_irecv(&self, from: Option<Rank>, into: Data) -> Rc<TargetRequest> {
        let request = self
            .nmad
            .new_request(Purpose::Other("a put or get `_with_target`"), into);
        let age = request.id.into();
        let target = Rc::new(TargetRequest {
            request,
            notice: OnceCell::new(),
        });
        let fits = |origin: &Rank| from.is_none_or(|from| from == *origin);
        let waiting = self.mailbox.borrow_mut().notices.take_oldest(fits);
        match waiting {
            Some(notice) => self.hand_over(&target, notice).await,
            None => self
                .mailbox
                .borrow_mut()
                .requests
                .push(from, age, target.clone()),
        }
        target
    }

    pub(super) async fn announce(&self, notice: Notice) {
        let fits = |wanted: &Option<Rank>| wanted.is_none_or(|from| from == notice.from);
        let waiting = self.mailbox.borrow_mut().requests.take_oldest(fits);
        if let Some(target) = waiting {
            return self.hand_over(&target, notice).await;
        }
        let mailbox = &mut *self.mailbox.borrow_mut();
        mailbox.notices_kept += 1;
        mailbox
            .notices
            .push(notice.from, mailbox.notices_kept, notice);
    }

    async fn hand_over(&self, target: &TargetRequest, notice: Notice) {
        let (nmad, request) = (&self.nmad, &target.request);
        let (from, origin, size) = (notice.from, notice.origin, notice.data.len());
        if size > request.data.len() {
            let envelope = Envelope {
                from,
                tag: self.calls,
                size,
                origin,
            };
            nmad.refuse_too_long(request, &request.data, envelope).await;
        }
        nmad.copy(&notice.data, &request.data).await;
        nmad.core
            .order(|order| order.learns_of(from, origin.request));
        target.notice.get_or_init(|| notice);
        self.emit(Event::Noticed {
            op: origin.request,
            from,
        });
        nmad.complete(request);
    }

    pub fn panel(&self) -> Option<Panel> {
        let mailbox = self.mailbox.borrow();
        let queues = mailbox.queues.iter().enumerate().take(QUEUES_SHOWN);
        let mut rows: Vec<_> = queues
            .map(|(id, items)| (format!("items in queue {id}"), items.len().to_string()))
            .collect();
        let notices: usize = mailbox.notices.0.values().map(VecDeque::len).sum();
        let counts = [
            ("notices not taken", notices),
            ("operations under way", self.open.borrow().len()),
        ];
        rows.extend(
            counts
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(name, count)| (name.to_string(), count.to_string())),
        );
        (!rows.is_empty()).then(|| Panel {
            title: "One-sided".to_owned(),
            rows,
        })
    }
}
