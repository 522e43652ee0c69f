//! `nm_coll_dynamic_interface.h`.

use std::rc::{Rc, Weak};

use async_trait::async_trait;
use itertools::Itertools;

use super::data::Description;
use super::sendrecv::Until;
use super::{Answer, Failure, NmadLibrary, SUCCESS};
use crate::api::Runtime;
use crate::api::arguments::Arguments;
use crate::machine::{Access, Address};
use crate::stack::nmad::multicast::Watcher;
use crate::stack::nmad::request::State;
use crate::stack::nmad::{Data, Pattern, Request, Tag};
use crate::trace::{FindingKind, Rank};

const ANY_NODE: i32 = -1;

/// The program's callbacks for one request. Each may be NULL.
#[derive(Clone, Copy, Default)]
struct Callbacks {
    come_from_coop: Address,
    normal_recv: Address,
    end: Address,
    arg: u64,
}

/// Asks the program where a multicast's body goes.
struct Placing {
    host: Weak<Runtime>,
    receive: Rc<Request>,
    description: Description,
    callbacks: Callbacks,
}

#[async_trait(?Send)]
impl Watcher for Placing {
    async fn place_for(&self, len: usize) -> Data {
        let Callbacks {
            come_from_coop,
            arg,
            ..
        } = self.callbacks;
        let runtime = self
            .host
            .upgrade()
            .filter(|_| come_from_coop != Address::NULL);
        let Some((runtime, library)) = runtime
            .as_ref()
            .and_then(|runtime| Some((runtime, runtime.nmad.as_ref()?)))
        else {
            return self.receive.data.clone();
        };
        let core = &runtime.core;
        let copy = core.allocate(size_of::<Description>());
        core.write_value(copy, self.description);
        library.requests.keep(self.receive.clone(), Vec::new());
        runtime
            .call_back(come_from_coop, &[copy.0, len as u64, arg])
            .await;
        let built = core
            .read_value::<Description>(copy)
            .checked(&runtime.process, Access::Write);
        core.free(copy);
        let data = built.unwrap_or_else(|failure| {
            let (kind, problem) = match failure {
                Failure::BadArgument(problem) => (FindingKind::BadArgument, problem),
                Failure::Trap(trap) => (FindingKind::MemoryError, trap.to_string()),
            };
            core.fail(
                kind,
                format!("In the data that a `come_from_coop` callback built: {problem}"),
            );
            Data::default()
        });
        core.stop_if_failed().await;
        library.requests.keep(
            self.receive.clone(),
            data.borrow(core, Access::Write, "the pending receive"),
        );
        data
    }
}

impl NmadLibrary {
    pub(super) fn join_multicasts(&self, args: Arguments) -> Answer {
        let session = self.session(args, 0)?;
        self.multicast.join(session);
        self.multicasting.borrow_mut().insert(session);
        SUCCESS
    }

    pub(super) fn leave_multicasts(&self, args: Arguments) -> Answer {
        let session = self.multicast_session(args)?;
        self.multicasting.borrow_mut().remove(&session);
        SUCCESS
    }

    fn multicast_session(&self, args: Arguments) -> Result<u32, Failure> {
        let session = self.session(args, 0)?;
        let problem = || {
            Failure::BadArgument("This needs `nm_coll_dynamic_init` on the session before it, and no `nm_coll_dynamic_shutdown`.".to_owned())
        };
        self.multicasting
            .borrow()
            .get(&session)
            .copied()
            .ok_or_else(problem)
    }

    /// The `count` ints at argument `index`.
    fn ints(args: Arguments, index: usize, count: usize) -> Result<Vec<i32>, Failure> {
        let mut ints = vec![0; count];
        if count > 0 {
            args.process.read(
                args.pointer(index).into(),
                bytemuck::cast_slice_mut(&mut ints),
            )?;
        }
        Ok(ints)
    }

    fn recipients(&self, args: Arguments) -> Result<Vec<Rank>, Failure> {
        let (core, count) = (&self.nmad.core, args.int(3));
        let count = usize::try_from(count)
            .map_err(|_| Failure::BadArgument(format!("The list has {count} nodes.")))?;
        // A list as long as the job is wrong already, within that many entries.
        let numbers = Self::ints(args, 1, count.min(core.cores()))?;
        let nodes: Vec<_> = numbers
            .into_iter()
            .map(|number| self.rank(number.into()))
            .try_collect()?;
        let problem = match nodes.iter().duplicates().next() {
            Some(node) => format!(
                "The list names node {node} twice. It could be asked to forward to itself, and wait for ever."
            ),
            None if nodes.contains(&core.rank) => {
                format!("The list names the root itself, node {}.", core.rank)
            }
            None => return Ok(nodes),
        };
        Err(Failure::BadArgument(problem))
    }

    /// From the arguments (session, nodes, prios, count, tag, data, request, end_send, arg).
    pub(super) async fn send_multicast(&self, until: Until, args: Arguments<'_>) -> Answer {
        let tag = Tag {
            session: self.multicast_session(args)?,
            value: args.unsigned(4),
        };
        let nodes = self.recipients(args)?;
        let priorities = args
            .pointer(2)
            .non_null()
            .map(|_| Self::ints(args, 2, nodes.len()))
            .transpose()?;
        let body = args
            .read::<Description>(5)?
            .checked(args.process, Access::Read)?;
        let request = self
            .multicast
            .isend(&nodes, priorities.as_deref(), tag, body)
            .await;
        if until == Until::Done {
            self.nmad.wait(&request).await;
            return SUCCESS;
        }
        let callbacks = Callbacks {
            end: args.pointer(7),
            arg: args.unsigned(8),
            ..Callbacks::default()
        };
        self.attend(request, callbacks, args, 6).await
    }

    /// From the arguments (session, src_node, tag, data, request, come_from_coop, end_recv, normal_recv, arg).
    pub(super) async fn receive_multicast(&self, args: Arguments<'_>) -> Answer {
        let tag = Tag {
            session: self.multicast_session(args)?,
            value: args.unsigned(2),
        };
        let from = Some(args.int(1))
            .filter(|&node| node != ANY_NODE)
            .map(|node| self.rank(node.into()))
            .transpose()?;
        let description = args.read::<Description>(3)?;
        let data = description.checked(args.process, Access::Write)?;
        let callbacks = Callbacks {
            come_from_coop: args.pointer(5),
            end: args.pointer(6),
            normal_recv: args.pointer(7),
            arg: args.unsigned(8),
        };
        let receive = self
            .nmad
            .irecv(
                Pattern {
                    from,
                    tag,
                    mask: u64::MAX,
                },
                data,
            )
            .await;
        let placing = Placing {
            host: self.host.borrow().clone(),
            receive: receive.clone(),
            description,
            callbacks,
        };
        self.multicast.watch(&receive, Rc::new(placing));
        self.attend(receive, callbacks, args, 4).await
    }

    /// Hands the request over, and runs its callbacks when it ends.
    async fn attend(
        &self,
        request: Rc<Request>,
        callbacks: Callbacks,
        args: Arguments<'_>,
        handle: usize,
    ) -> Answer {
        let at = args.pointer(handle);
        match at.non_null() {
            Some(_) => self.hand_over(request.clone(), args, handle).map(drop)?,
            None => self.lend(request.clone()),
        }
        let (nmad, multicast, host) = (
            self.nmad.clone(),
            self.multicast.clone(),
            self.host.borrow().clone(),
        );
        self.nmad.spawn(async move {
            nmad.wait(&request).await;
            let was_plain = multicast.unwatch(&request).is_some();
            let Some(runtime) = host
                .upgrade()
                .filter(|_| request.state.get() == State::Done)
            else {
                return;
            };
            let Callbacks {
                normal_recv,
                end,
                arg,
                ..
            } = callbacks;
            let normal_recv = normal_recv.non_null().filter(|_| was_plain);
            if let Some(library) = &runtime.nmad
                && (at == Address::NULL || end != Address::NULL || normal_recv.is_some())
            {
                library.settle_unasked(&request, at);
            }
            if let Some(normal_recv) = normal_recv {
                runtime.call_back(normal_recv, &[at.0, arg]).await;
            }
            if let Some(end) = end.non_null() {
                runtime.call_back(end, &[arg]).await;
            }
        });
        self.nmad.run_tasks().await;
        SUCCESS
    }
}
