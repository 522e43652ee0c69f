//! `iRCCE.h`: requests, wait lists and pipelined messages.

use super::{Answer, SUCCESS, SccLibrary};
use crate::api::arguments::Arguments;
use crate::c::Trap;
use crate::machine::Address;
use crate::stack::ircce::{Entry, Status, request_bytes};
use crate::stack::rcce::Message;
use crate::trace::Direction;

fn code(status: Status) -> Answer {
    Ok(status as i64 as u64)
}

/// The optional second argument is set to whether the call succeeded.
fn code_and_flag(args: Arguments, status: Status) -> Answer {
    args.offer(1, i32::from(status == Status::Success))?;
    code(status)
}

fn request(direction: Direction, args: Arguments, index: usize) -> Result<Option<Address>, Trap> {
    args.optional(index, request_bytes(direction))
}

/// Answers through the arguments (list, send, recv).
pub(super) fn give_entry(args: Arguments, entry: Option<Entry>) -> Answer {
    for (index, direction) in [(1, Direction::Send), (2, Direction::Receive)] {
        let entry = entry.filter(|entry| entry.direction == direction);
        args.offer(index, entry.map_or(Address::NULL, |entry| entry.request))?;
    }
    code(Status::of(entry.is_some()))
}

impl SccLibrary {
    pub(super) fn init_queues(&self) -> Answer {
        self.ircce.init();
        SUCCESS
    }

    pub(super) async fn start(&self, direction: Direction, args: Arguments<'_>) -> Answer {
        let handle = request(direction, args, 3)?;
        code(
            self.ircce
                .start(self.message(direction, args)?, handle)
                .await,
        )
    }

    pub(super) async fn test(&self, direction: Direction, args: Arguments<'_>) -> Answer {
        code_and_flag(
            args,
            self.ircce
                .test(direction, request(direction, args, 0)?)
                .await,
        )
    }

    pub(super) async fn wait(&self, direction: Direction, args: Arguments<'_>) -> Answer {
        self.ircce
            .wait(direction, request(direction, args, 0)?)
            .await;
        SUCCESS
    }

    pub(super) async fn push(&self, direction: Direction) -> Answer {
        code(self.ircce.push(direction).await)
    }

    pub(super) fn cancel(&self, direction: Direction, args: Arguments) -> Answer {
        code_and_flag(args, self.ircce.cancel(request(direction, args, 0)?))
    }

    pub(super) async fn pipeline(&self, message: Message) -> Answer {
        match message.direction {
            Direction::Send => self.ircce.send(&message).await,
            Direction::Receive => self.ircce.recv(&message).await,
        }
        SUCCESS
    }

    pub(super) fn init_wait_list(&self, args: Arguments) -> Answer {
        self.ircce.init_list(args.pointer(0));
        SUCCESS
    }

    pub(super) fn add_to_wait_list(&self, args: Arguments) -> Answer {
        for (index, direction) in [(1, Direction::Send), (2, Direction::Receive)] {
            if let Some(request) = request(direction, args, index)? {
                self.ircce
                    .add_to_list(args.pointer(0), Entry { direction, request });
            }
        }
        SUCCESS
    }

    pub(super) async fn test_all(&self, args: Arguments<'_>) -> Answer {
        code_and_flag(args, self.ircce.test_all(args.pointer(0)).await)
    }

    pub(super) async fn wait_all(&self, args: Arguments<'_>) -> Answer {
        self.ircce.wait_all(args.pointer(0)).await;
        SUCCESS
    }
}
