//! A multicast arrives. The node takes the whole body and
//! serves its list, whether or not its program has asked.

use std::rc::Rc;

use super::header::Header;
use super::{Duty, Multicast};
use crate::stack::nmad::order::Claim;
use crate::stack::nmad::rpc::Call;
use crate::stack::nmad::{Data, Envelope, Request, Tag};
use crate::trace::{MulticastEvent as Event, Role};

impl Multicast {
    pub(super) async fn on_header(self: &Rc<Self>, session: u32, call: Call) {
        let nmad = &self.nmad;
        let Some(header) = Header::decode(&call.start) else {
            return nmad.refuse_call(&call).await;
        };
        let Envelope {
            from, tag, origin, ..
        } = call.envelope;
        let (root, size, skip) = (header.root, header.body_len, header.bytes());

        // To the program it is a message from the root.
        let tag = Tag { session, ..tag };
        let envelope = Envelope {
            from: root,
            tag,
            size,
            origin,
        };
        let claim = nmad.present(envelope, header.seq).await;
        let receive = claim.receive.get().cloned();
        let role = if receive.is_some() {
            Role::UserRecv
        } else {
            Role::Pending
        };

        let (route, bytes) = (self.route(&header.stops), size as u32);
        let duty = self.take_on(tag, header, role);
        let (cast, send) = (duty.cast, origin.request);
        self.emit(Event::Arrived {
            cast,
            send,
            from,
            root,
            role,
            route,
            bytes,
            in_call_only: !nmad.settings.background,
        });

        let body = match &receive {
            Some(receive) => self.buffer_of(receive, envelope).await,
            None => nmad.allocate(size).await,
        };
        let landing = nmad.land(&call, skip, &body).await;

        // The service is free for the next header at once.
        let this = self.clone();
        nmad.spawn(async move {
            this.nmad.wait(&landing).await;
            this.emit(Event::Landed { cast });
            match receive {
                Some(receive) => this.relay_in_place(&duty, &body, &receive).await,
                None => this.relay_from_copy(duty, body, claim, envelope).await,
            }
        });
    }

    /// The sends read the program's buffer, so the receive
    /// must not complete before they have.
    async fn relay_in_place(&self, duty: &Duty, body: &Data, receive: &Request) {
        self.serve_list(duty, body).await;
        self.deliver(duty, receive, false);
    }

    /// The sends read temporary memory, so the program gets
    /// its copy as soon as it asks.
    async fn relay_from_copy(
        self: &Rc<Self>,
        duty: Rc<Duty>,
        body: Data,
        claim: Rc<Claim>,
        envelope: Envelope,
    ) {
        let (this, late, kept) = (self.clone(), duty.clone(), body.clone());
        self.nmad.spawn(async move {
            this.nmad.wait(&claim.matched).await;
            let Some(receive) = claim.receive.get() else {
                return;
            };
            let buffer = this.buffer_of(receive, envelope).await;
            this.nmad.copy(&kept, &buffer).await;
            this.deliver(&late, receive, true);
        });
        self.serve_list(&duty, &body).await;
        duty.role.set(Role::Pending);
    }

    async fn buffer_of(&self, receive: &Request, envelope: Envelope) -> Data {
        let buffer = match self.unwatch(receive) {
            Some(watcher) => watcher.place_for(envelope.size).await,
            None => receive.data.clone(),
        };
        if buffer.len() < envelope.size {
            self.nmad.refuse_too_long(receive, &buffer, envelope).await;
        }
        buffer.slice(0, envelope.size)
    }

    #[track_caller]
    fn deliver(&self, duty: &Duty, receive: &Request, copied: bool) {
        let (cast, root) = (duty.cast, duty.header.root);
        let bytes = duty.header.body_len as u32;
        self.emit(Event::Delivered {
            cast,
            root,
            bytes,
            copied,
        });
        self.discharge(duty);
        self.nmad.complete(receive);
    }
}
