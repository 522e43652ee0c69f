//! The origin's side. A finished put says only that its
//! source may be reused. A fence is a question that the
//! target answers after everything sent before it.

use std::rc::Rc;

use bytemuck::{bytes_of, cast_slice};

use super::OneSided;
use super::header::{Header, Span};
use crate::stack::nmad::request::Purpose;
use crate::stack::nmad::rpc::Call;
use crate::stack::nmad::{Data, Pattern, Request};
use crate::trace::{FindingKind, OneSidedEvent as Event, Operation, Rank};

/// What an operation sends, and where its answer goes.
#[derive(Default)]
struct Parts<'a> {
    spans: &'a [Span],
    code: u64,
    notice: Option<Data>,
    operand: Data,
    reply: Option<Data>,
}

/// In each, `spans` are the target's blocks. A `notice`
/// reaches a `target_irecv` there, after the access.
impl OneSided {
    pub async fn put(
        self: &Rc<Self>,
        to: Rank,
        source: Data,
        spans: &[Span],
        notice: Option<Data>,
    ) -> Rc<Request> {
        let parts = Parts {
            spans,
            notice,
            operand: source,
            ..Parts::default()
        };
        self.issue(Operation::Put, to, parts).await
    }

    pub async fn get(
        self: &Rc<Self>,
        to: Rank,
        into: Data,
        spans: &[Span],
        notice: Option<Data>,
    ) -> Rc<Request> {
        let parts = Parts {
            spans,
            notice,
            reply: Some(into),
            ..Parts::default()
        };
        self.issue(Operation::Get, to, parts).await
    }

    /// The target's combiner gets `code` and `operand`.
    /// What its blocks held before comes back into `old`.
    pub async fn update(
        self: &Rc<Self>,
        to: Rank,
        operand: Data,
        spans: &[Span],
        code: u64,
        old: Option<Data>,
    ) -> Rc<Request> {
        let parts = Parts {
            spans,
            code,
            notice: None,
            operand,
            reply: old,
        };
        self.issue(Operation::Update, to, parts).await
    }

    pub async fn enqueue(self: &Rc<Self>, to: Rank, queue: i32, item: Data) -> Rc<Request> {
        let parts = Parts {
            code: queue as u64,
            operand: item,
            ..Parts::default()
        };
        self.issue(Operation::Enqueue, to, parts).await
    }

    pub async fn fence(self: &Rc<Self>, to: Rank) -> Rc<Request> {
        let parts = Parts {
            reply: Some(Data::default()),
            ..Parts::default()
        };
        self.issue(Operation::Fence, to, parts).await
    }

    async fn issue(
        self: &Rc<Self>,
        operation: Operation,
        to: Rank,
        parts: Parts<'_>,
    ) -> Rc<Request> {
        let nmad = &self.nmad;
        let (header, body) = parts.encode(operation);
        let local = match (operation, &parts.reply) {
            (Operation::Get, Some(into)) => into.clone(),
            _ => parts.operand,
        };
        let request = nmad.new_request(Purpose::Other(awaited(operation)), local);
        let (mut steps, is_answered) = (Vec::new(), parts.reply.is_some());
        if let Some(into) = parts.reply {
            steps.push(nmad.irecv(Pattern::exactly(to, self.replies), into).await);
        }
        if operation == Operation::Fence {
            // An earlier get's data may be slower than the answer.
            // Later fences wait for those through this one.
            let mut open = self.open.borrow_mut();
            let earlier = open.extract_if((to, 0)..=(to, u32::MAX), |_, _| true);
            steps.extend(earlier.map(|(_, request)| request));
        }

        let (op, bytes) = (nmad.next_request_id(), request.data.len() as u32);
        let (buffer, head) = (self.name_of(&request.data), self.head_of(&request.data));
        self.emit(Event::Issued {
            op,
            operation,
            to,
            bytes,
            buffer,
            head,
        });
        nmad.core.order(|order| order.issues(to, op));
        steps.push(nmad.call(to, self.calls, header, &body, 0).await);

        self.open.borrow_mut().insert((to, op), request.clone());
        let (this, whole) = (self.clone(), request.clone());
        nmad.spawn(async move {
            for step in &steps {
                this.nmad.wait(step).await;
            }
            this.open.borrow_mut().remove(&(to, op));
            if is_answered {
                this.nmad.core.order(|order| order.is_answered(to, op));
            }
            let head = this.head_of(&whole.data);
            this.emit(Event::Completed {
                op,
                operation,
                head,
            });
            this.nmad.complete(&whole);
        });
        request
    }

    /// The target could not do what a line of ours asked.
    pub(super) async fn on_refusal(&self, call: Call) {
        let nmad = &self.nmad;
        nmad.land(&call, call.start.len(), &Data::default()).await;
        let Ok((kind, message)) = postcard::from_bytes::<(FindingKind, String)>(&call.start) else {
            return nmad.refuse_call(&call).await;
        };
        nmad.core
            .report_at(call.envelope.origin.site, kind, message, Vec::new());
    }
}

impl Parts<'_> {
    fn encode(&self, operation: Operation) -> (Vec<u8>, Data) {
        let notice = self.notice.clone().unwrap_or_default();
        let header = Header {
            code: self.code,
            operand_len: self.operand.len() as u32,
            notice_len: notice.len() as u32,
            has_notice: self.notice.is_some().into(),
            wants_reply: self.reply.is_some().into(),
            ..Header::of(operation, self.spans)
        };
        let list = cast_slice(&self.spans[..header.blocks as usize]);
        let body = Data::holding(list.to_vec()).followed_by(&notice);
        (bytes_of(&header).to_vec(), body.followed_by(&self.operand))
    }
}

fn awaited(operation: Operation) -> &'static str {
    match operation {
        Operation::Put => "the target's library to take a put",
        Operation::Get => "the target's library to answer a get",
        Operation::Update => "the target's library to take an update",
        Operation::Enqueue => "the target's library to take an item",
        Operation::Fence => "the target's library to answer a fence",
    }
}
