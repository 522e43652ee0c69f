//! The target's side. One operation is finished before the
//! next header is read, which is all that a fence needs,
//! and what makes an update atomic.

use bytemuck::pod_collect_to_vec;

use super::header::{BYTES, Header, Span};
use super::{Notice, OneSided};
use crate::machine::{self, Access, Address, Causality, Deed};
use crate::stack::nmad::rpc::Call;
use crate::stack::nmad::{Data, Outgoing};
use crate::trace::{Bytes, FindingKind, OneSidedEvent as Event, Operation, Rank};

type Refusal = (FindingKind, String);

/// An operation whose header has been read.
struct Visit {
    call: Call,
    header: Header,
    operation: Operation,
    from: Rank,
    op: u32,
    /// Where the list of blocks and the notice land.
    preamble: Data,
}

impl OneSided {
    pub(super) async fn on_header(&self, call: Call) {
        let nmad = &self.nmad;
        let Some((header, operation)) = Header::read(&call.start) else {
            return nmad.refuse_call(&call).await;
        };
        let (from, op) = (call.envelope.from, call.envelope.origin.request);
        let preamble = nmad
            .allocate(header.list_len() + header.notice_len as usize)
            .await;
        let visit = Visit {
            call,
            header,
            operation,
            from,
            op,
            preamble,
        };

        let answer = match self.carry_out(&visit).await {
            Ok(answer) => answer,
            Err(refusal) => return self.refuse(&visit, refusal).await,
        };
        // A get's answer is read from the memory itself.
        self.reply(&visit, answer).await;
        if header.has_notice != 0 {
            let data = visit
                .preamble
                .slice(header.list_len(), header.notice_len as usize);
            let (address, size) = (Address(header.address), header.len as usize);
            let origin = visit.call.envelope.origin;
            self.announce(Notice {
                from,
                address,
                size,
                origin,
                data,
            })
            .await;
        }
    }

    /// Gives the bytes of the answer.
    async fn carry_out(&self, visit: &Visit) -> Result<Data, Refusal> {
        let Visit {
            header,
            operation,
            from,
            op,
            ..
        } = *visit;
        let (nmad, core) = (&self.nmad, &self.nmad.core);

        // A plain put lands in place. Other operands wait
        // in temporary memory until their blocks are known.
        let span = Span::new(Address(header.address), header.len as usize);
        let is_direct = operation == Operation::Put
            && header.blocks == 0
            && self.memory(visit, &[span]).is_ok();
        let mut operand = Data::default();
        if !is_direct {
            operand = nmad.allocate(header.operand_len as usize).await;
            self.take_body(visit, &operand).await;
        }
        let spans = match header.blocks {
            0 => vec![span],
            _ => pod_collect_to_vec(
                &visit
                    .preamble
                    .slice(0, header.list_len())
                    .to_vec(core)
                    .await,
            ),
        };
        let memory = self.memory(visit, &spans)?;
        core.order(|order| self.check_for_races(order, visit, &spans));
        let place = match operation {
            Operation::Enqueue => core.name(&format!("queue {}", self.check_queue(visit)?)),
            _ => self.name_of(&memory),
        };
        let (address, head) = (header.address as u32, self.head_of(&memory));
        self.emit(Event::Reached {
            op,
            from,
            address,
            place,
            head,
        });

        let mut answer = Data::default();
        match operation {
            Operation::Put if is_direct => self.take_body(visit, &memory).await,
            Operation::Put => nmad.copy(&operand, &memory).await,
            Operation::Get => answer = memory.clone(),
            Operation::Update => answer = self.combine(header.code, &memory, &operand).await,
            Operation::Enqueue => self.append(header.code as usize, from, op, operand),
            Operation::Fence => {}
        }
        let head = self.head_of(&memory);
        self.emit(Event::Applied {
            op,
            operation,
            from,
            head,
        });
        Ok(answer)
    }

    fn check_for_races(&self, order: &Causality, visit: &Visit, spans: &[Span]) {
        let deed = match visit.operation {
            Operation::Put => Deed::Put,
            Operation::Get => Deed::Get,
            Operation::Update if visit.header.operand_len == 0 => Deed::Fetch,
            Operation::Update => Deed::Update,
            Operation::Enqueue | Operation::Fence => return,
        };
        let visit = machine::Visit {
            from: visit.from,
            op: visit.op,
            site: visit.call.envelope.origin.site,
            deed,
            is_answered: visit.header.wants_reply != 0,
            // Only MPI's service has a combiner.
            is_in_order: self.combiner.is_none(),
        };
        let bytes = |span: &Span| span.start.flat()..span.start.plus(span.len as usize).flat();
        order.serves(visit, spans.iter().map(bytes));
    }

    async fn take_body(&self, visit: &Visit, operand: &Data) {
        let place = visit.preamble.followed_by(operand);
        let landing = self.nmad.land(&visit.call, BYTES, &place).await;
        self.nmad.wait(&landing).await;
    }

    /// Gives what the memory held before.
    async fn combine(&self, code: u64, memory: &Data, operand: &Data) -> Data {
        let core = &self.nmad.core;
        let old = memory.to_vec(core).await;
        let mut value = old.clone();
        if let Some(combiner) = &self.combiner {
            combiner
                .combine(code, &mut value, &operand.to_vec(core).await)
                .await;
        }
        self.nmad.copy(&Data::holding(value), memory).await;
        Data::holding(old)
    }

    async fn reply(&self, visit: &Visit, answer: Data) {
        if visit.header.wants_reply != 0 {
            let reply = Outgoing::new(visit.from, self.replies, answer);
            let sent = self.nmad.isend(reply).await;
            self.nmad.wait(&sent).await;
        }
    }

    /// The program's memory that `spans` name, if all of it lives.
    fn memory(&self, visit: &Visit, spans: &[Span]) -> Result<Data, Refusal> {
        let Visit {
            operation, from, ..
        } = visit;
        let core = &self.nmad.core;
        let access = if *operation == Operation::Get {
            Access::Read
        } else {
            Access::Write
        };
        for &Span { start, len } in spans {
            core.check(start, len as usize, access).map_err(|problem| {
                let message = format!(
                    "{}'s {operation} of {} at address {:#x} of {} is refused, and \
                     changes nothing. There, {problem}",
                    core.naming.title_of(*from),
                    Bytes(len as u32),
                    start.0,
                    self.nmad.name(core.rank),
                );
                (FindingKind::MemoryError, message)
            })?;
        }
        Ok(Data::of_program(
            spans.iter().map(|span| (span.start, span.len as usize)),
        ))
    }

    fn check_queue(&self, visit: &Visit) -> Result<i32, Refusal> {
        let (queue, target) = (visit.header.code as i32, self.nmad.core.rank);
        self.has_queue(queue).then_some(queue).ok_or_else(|| {
            let message = format!(
                "{} enqueues to queue {queue} of {}, which has not created it. The \
                 item is dropped. A queue must exist before anyone else uses its number.",
                self.nmad.core.naming.title_of(visit.from),
                self.nmad.name(target)
            );
            (FindingKind::BadArgument, message)
        })
    }

    /// The mistake is the origin's, so the origin reports it.
    async fn refuse(&self, visit: &Visit, refusal: Refusal) {
        let Visit { from, op, .. } = *visit;
        self.emit(Event::Refused { op, from });
        let header = postcard::to_allocvec(&refusal).unwrap_or_default();
        self.nmad
            .call(from, self.refusals, header, &Data::default(), 0)
            .await;
        self.reply(visit, Data::default()).await;
    }
}
