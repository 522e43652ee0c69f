//! The root orders its list once. After that, root and
//! relays do the same: cut the list, and send each part
//! to the node at its head.

use std::rc::Rc;

use super::header::{Header, Stop};
use super::{Duty, Multicast, service_of};
use crate::stack::nmad::request::Purpose;
use crate::stack::nmad::{Data, Request, Tag};
use crate::trace::{MulticastEvent as Event, Rank, Role};

const AWAITED: &str = "a recipient to take its multicast, which none \
    does before `nm_coll_dynamic_init`";

impl Multicast {
    /// `nodes` are distinct, and the root is not among them.
    /// Without priorities the list is cut as it stands.
    /// The request is over once `body` may be reused.
    pub async fn isend(
        self: &Rc<Self>,
        nodes: &[Rank],
        priorities: Option<&[i32]>,
        tag: Tag,
        body: Data,
    ) -> Rc<Request> {
        let (nmad, tree) = (&self.nmad, self.nmad.settings.tree);
        let stop = |(index, &node)| Stop {
            node,
            priority: priorities.map_or(0, |list| list[index]),
            seq: nmad.next_sequence_number(node, tag),
        };
        let mut stops: Vec<_> = nodes.iter().enumerate().map(stop).collect();
        if priorities.is_some() {
            tree.arrange(&mut stops, |stop| stop.priority);
        }

        let (root, body_len) = (nmad.core.rank, body.len());
        let (route, bytes) = (self.route(&stops), body_len as u32);
        let header = Header {
            body_len,
            root,
            seq: 0,
            stops,
        };
        let duty = self.take_on(tag, header, Role::InitialSend);
        let (cast, tree, tag) = (duty.cast, tree.shape, tag.value.into());
        self.emit(Event::Begun {
            cast,
            tree,
            route,
            bytes,
            tag,
        });

        let request = nmad.new_request(Purpose::Other(AWAITED), body);
        let (this, sent) = (self.clone(), request.clone());
        nmad.spawn(async move {
            this.serve_list(&duty, &sent.data).await;
            this.discharge(&duty);
            this.nmad.complete(&sent);
        });
        nmad.run_tasks().await;
        request
    }

    /// One send at a time: a node has one way out.
    pub(super) async fn serve_list(&self, duty: &Duty, body: &Data) {
        let (nmad, cast) = (&self.nmad, duty.cast);
        let Header {
            body_len,
            root,
            ref stops,
            ..
        } = duty.header;
        let tag = Tag {
            session: service_of(duty.tag.session),
            ..duty.tag
        };

        let parts = nmad.settings.tree.cut(stops.len());
        for (turn, part) in parts.into_iter().enumerate() {
            let Stop {
                node: to,
                priority,
                seq,
            } = stops[part.start];
            let stops = stops[part][1..].to_vec();
            let role = match (root == nmad.core.rank, turn) {
                (true, 0) => Role::InitialSend,
                (true, _) => Role::ForwardInitial,
                (false, _) => Role::ForwardRecv,
            };
            duty.role.set(role);
            let (route, bytes) = (self.route(&stops), body_len as u32);
            let send = nmad.next_request_id();
            self.emit(Event::Send {
                cast,
                send,
                to,
                role,
                route,
                bytes,
            });

            let header = Header {
                body_len,
                root,
                seq,
                stops,
            }
            .encode();
            let sent = nmad.call(to, tag, header, body, priority).await;
            nmad.wait(&sent).await;
        }
        if !stops.is_empty() {
            self.emit(Event::Served { cast });
        }
    }
}
