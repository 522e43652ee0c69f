//! The queues as the inspector shows them, and what is left in them at the end.

use super::{Ircce, Queue, Request};
use crate::stack::Panel;
use crate::stack::rcce::Stretch;
use crate::trace::{Bytes, Direction, FindingKind};

const ROWS_OF_A_QUEUE: usize = 16;

impl Ircce {
    /// Each head in full, and then the queue behind it.
    pub fn panels(&self) -> Vec<Panel> {
        let busy = self.all_queues().filter(|queue| !queue.borrow().is_empty());
        let panels = busy.flat_map(|queue| {
            [
                self.request_panel(&queue.borrow()[0]),
                self.queue_panel(queue),
            ]
        });
        panels.chain([self.rcce.panel()]).collect()
    }

    fn title_of(&self, request: &Request) -> String {
        request.name.map_or_else(
            || "(internal)".to_owned(),
            |name| self.rcce.core.text_of(name),
        )
    }

    fn request_panel(&self, request: &Request) -> Panel {
        let message = &request.message;
        let (kind, peer) = match message.direction {
            Direction::Send => ("Send", "dest"),
            Direction::Receive => ("Receive", "source"),
        };
        let label = match request.label.get() {
            None => "0 · not begun",
            Some(Stretch::FullChunks) => "1 · full chunk",
            Some(Stretch::WholeLines) => "2 · whole lines",
            Some(Stretch::Tail) => "3 · padded tail",
        };
        let bytes = |count: usize| Bytes(count as u32).to_string();
        let mut rows = vec![
            (peer, message.peer.to_string()),
            ("size", bytes(message.size)),
            ("chunk", bytes(message.channel.chunk)),
            ("wsize", bytes(request.wsize())),
            ("label", label.to_owned()),
        ];
        if message.direction == Direction::Receive {
            rows.push(("started", u8::from(request.started.get()).to_string()));
        }
        Panel {
            title: format!("{kind} request {}", self.title_of(request)),
            rows: rows
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
        }
    }

    fn queue_panel(&self, queue: &Queue) -> Panel {
        let queue = queue.borrow();
        let row = |(index, request): (usize, &std::rc::Rc<Request>)| {
            let state = if index == 0 { "head" } else { "reserved" };
            (
                self.title_of(request),
                format!("{} · {state}", summary(request)),
            )
        };
        let mut rows: Vec<_> = queue
            .iter()
            .enumerate()
            .take(ROWS_OF_A_QUEUE)
            .map(row)
            .collect();
        if queue.len() > ROWS_OF_A_QUEUE {
            rows.push((
                "…".to_owned(),
                format!("{} more", queue.len() - ROWS_OF_A_QUEUE),
            ));
        }
        let title = match queue[0].message.direction {
            Direction::Send => "Send queue".to_owned(),
            Direction::Receive => format!("Receive queue for core {}", queue[0].message.peer),
        };
        Panel { title, rows }
    }

    /// Reports and drops every unfinished request. `occasion` reads as in "the program ends".
    pub fn report_leaks(&self, occasion: &str) {
        self.pending.take();
        self.rcce.core.leave_piece(None);
        for request in self.all_queues().flat_map(|queue| queue.take()) {
            let message = format!(
                "Core {}'s request for {} is unfinished when {occasion}. A request moves only inside \
                 iRCCE calls: wait for it, or cancel it.",
                self.rcce.core.rank,
                summary(&request),
            );
            self.rcce
                .core
                .report_at(request.message.site, FindingKind::Leak, message, Vec::new());
        }
    }
}

fn summary(Request { message, .. }: &Request) -> String {
    let way = if message.direction == Direction::Send {
        "to"
    } else {
        "from"
    };
    format!("{} {way} core {}", Bytes(message.size as u32), message.peer)
}
