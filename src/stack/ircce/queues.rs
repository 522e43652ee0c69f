//! Starting, testing, waiting for and cancelling
//! requests. Sends and receives follow the same rules.

use std::rc::Rc;

use super::{Ircce, Queue, Request, Status};
use crate::machine::Address;
use crate::stack::rcce::Message;
use crate::trace::{Direction, Phase, Rank};

const NOT_QUEUED: &str = "for a request that is in no queue: it was cancelled, or never started";

impl Ircce {
    /// `iRCCE_isend` and `iRCCE_irecv`. With no
    /// request struct to fill, the call blocks.
    pub async fn start(&self, message: Message, handle: Option<Address>) -> Status {
        let request = self.new_request(message, handle).await;
        let queue = self.queue(message.direction, message.peer);
        let is_head = queue.borrow().is_empty();
        self.enqueue(&request);

        let status = if is_head {
            self.push_queue(queue).await
        } else {
            // Nothing advances, not even the head.
            self.rcce.core.emit(request.event(Phase::Queued));
            Status::Reserved
        };
        if handle.is_some() {
            return status;
        }
        self.push_until(message.direction, || request.finished.get())
            .await;
        Status::Success
    }

    /// For a library above this one: queues a request
    /// and advances nothing.
    pub fn post(
        &self,
        direction: Direction,
        buffer: Address,
        size: usize,
        peer: Rank,
    ) -> Rc<Request> {
        let message = self.rcce.message(direction, buffer, size, peer);
        let request = Rc::new(Request::new(
            message.expect("nothing else allocates in the MPB"),
            None,
            None,
        ));
        self.enqueue(&request);
        request
    }

    pub async fn push_from(&self, source: Rank) -> Status {
        self.push_queue(self.queue(Direction::Receive, source))
            .await
    }

    /// Advances a queue's head. If that finishes, the
    /// next request waits for the next call.
    pub(super) async fn push_queue(&self, queue: &Queue) -> Status {
        let Some(head) = queue.borrow().front().cloned() else {
            return Status::Success;
        };
        if head.label.get().is_none() {
            self.rcce.core.emit(head.event(Phase::Started));
        }
        let status = match head.message.direction {
            Direction::Send => self.advance_guarded(&head).await,
            Direction::Receive => self.advance_recv(&head).await,
        };
        if status == Status::Success {
            head.finished.set(true);
            self.dequeue(&head);
            self.rcce.core.emit(head.event(Phase::Finished));
        }
        status
    }

    /// Between calls, a pending send's piece lies in
    /// the MPB, where any other put would destroy it.
    async fn advance_guarded(&self, send: &Request) -> Status {
        let core = &self.rcce.core;
        core.leave_piece(None);
        let status = self.advance_send(send).await;
        if status == Status::Pending {
            let ready = send.message.channel.ready;
            core.leave_piece(send.piece().map(|piece| (piece, ready)));
        }
        status
    }

    /// `iRCCE_isend_push` and `iRCCE_irecv_push`.
    pub async fn push(&self, direction: Direction) -> Status {
        let mut all_heads = true;
        self.rcce
            .core
            .count_work(self.queues(direction).len() as u64);
        for queue in self.queues(direction) {
            if !queue.borrow().is_empty() {
                all_heads &= self.push_queue(queue).await == Status::Success;
            }
        }
        Status::of(all_heads)
    }

    /// Pushes both ways, so that two cores which wait
    /// for their sends still take each other's.
    pub(super) async fn push_until(&self, first: Direction, done: impl Fn() -> bool) {
        let second = match first {
            Direction::Send => Direction::Receive,
            Direction::Receive => Direction::Send,
        };
        let lap = async || {
            if !done() {
                self.push(first).await;
                self.push(second).await;
            }
            done()
        };
        self.rcce.core.repeat_until(lap).await;
    }

    /// Advances this request alone, and only if it is
    /// the head of its queue.
    pub(super) async fn test_one(&self, handle: Address) -> Status {
        match self.queued(handle) {
            None if self.is_finished(handle) => Status::Success,
            Some(request) if self.is_head(&request) => {
                self.push_queue(self.queue_of(&request)).await
            }
            _ => Status::Reserved,
        }
    }

    /// `iRCCE_isend_test` and `iRCCE_irecv_test`.
    pub async fn test(&self, direction: Direction, handle: Option<Address>) -> Status {
        let Some(handle) = handle else {
            let pushed = self.push(direction).await;
            return match direction {
                Direction::Send => Status::of(self.is_idle(direction)),
                Direction::Receive => pushed,
            };
        };
        let status = self.test_one(handle).await;
        match self.queued(handle) {
            Some(request) if status == Status::Reserved => {
                self.rcce.core.emit_once(request.event(Phase::Blocked));
            }
            None if status == Status::Reserved => self.rcce.core.explain_wait(NOT_QUEUED),
            _ => {}
        }
        status
    }

    /// `iRCCE_isend_wait` and `iRCCE_irecv_wait`. With
    /// no request, waits for all in that direction.
    pub async fn wait(&self, direction: Direction, handle: Option<Address>) {
        let Some(handle) = handle else {
            return self
                .push_until(Direction::Send, || self.is_idle(direction))
                .await;
        };
        if let Some(request) = self.queued(handle) {
            self.push_until(direction, || request.finished.get()).await;
        } else if !self.is_finished(handle) {
            self.rcce.core.explain_wait(NOT_QUEUED);
            self.push_until(direction, || false).await;
        }
    }

    /// `iRCCE_isend_cancel` and `iRCCE_irecv_cancel`.
    /// A cancelled request never counts as finished.
    pub fn cancel(&self, handle: Option<Address>) -> Status {
        let Some(request) = handle.and_then(|handle| self.queued(handle)) else {
            return Status::NotEnqueued;
        };
        let under_way = match request.message.direction {
            Direction::Send => self.is_head(&request),
            Direction::Receive => request.started.get(),
        };
        if under_way {
            return Status::Pending;
        }
        self.dequeue(&request);
        self.rcce.core.emit(request.event(Phase::Cancelled));
        Status::Success
    }

    fn is_idle(&self, direction: Direction) -> bool {
        self.queues(direction)
            .iter()
            .all(|queue| queue.borrow().is_empty())
    }

    pub(super) fn is_head(&self, request: &Rc<Request>) -> bool {
        let queue = self.queue_of(request).borrow();
        queue.front().is_some_and(|head| Rc::ptr_eq(head, request))
    }
}
