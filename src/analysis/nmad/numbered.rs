//! Every message and wrap so far. A core numbers its own in order, so each is found without a search.

use rpds::Vector;

use super::{Message, MessageId, Wrap, WrapId};
use crate::trace::Rank;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Wraps(Vec<Vector<Wrap>>);

impl Wraps {
    pub fn new(cores: usize) -> Self {
        Self(vec![Vector::new(); cores])
    }

    pub fn add(&mut self, wrap: Wrap) {
        self.0[wrap.id.core.index()].push_back_mut(wrap);
    }

    pub fn get(&self, id: WrapId) -> Option<&Wrap> {
        self.0[id.core.index()].get((id.number as usize).checked_sub(1)?)
    }

    pub fn get_mut(&mut self, id: WrapId) -> Option<&mut Wrap> {
        self.0[id.core.index()].get_mut((id.number as usize).checked_sub(1)?)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Messages(Vec<Sends>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Sends {
    in_order: Vector<Message>,
    /// For each request up to the latest send, how many sends had a lower number.
    earlier: Vector<usize>,
}

impl Sends {
    fn place_of(&self, request: u32) -> Option<usize> {
        let place = *self.earlier.get(request as usize)?;
        (self.in_order[place].id.request == request).then_some(place)
    }
}

impl Messages {
    pub fn new(cores: usize) -> Self {
        Self(vec![Sends::default(); cores])
    }

    pub fn add(&mut self, message: Message) {
        let sends = &mut self.0[message.id.from.index()];
        while sends.earlier.len() <= message.id.request as usize {
            sends.earlier.push_back_mut(sends.in_order.len());
        }
        sends.in_order.push_back_mut(message);
    }

    pub fn get(&self, id: MessageId) -> Option<&Message> {
        let sends = &self.0[id.from.index()];
        sends.in_order.get(sends.place_of(id.request)?)
    }

    pub fn get_mut(&mut self, id: MessageId) -> Option<&mut Message> {
        let sends = &mut self.0[id.from.index()];
        sends.in_order.get_mut(sends.place_of(id.request)?)
    }

    /// The page of `size` with the latest send up to `request`.
    pub fn page(&self, from: Rank, request: Option<u32>, size: usize) -> Vec<&Message> {
        let Sends { in_order, earlier } = &self.0[from.index()];
        let up_to = request.and_then(|request| earlier.get(request as usize + 1).copied());
        let Some(latest) = up_to.unwrap_or(in_order.len()).checked_sub(1) else {
            return Vec::new();
        };
        let page = (latest / size * size..).take(size);
        page.map_while(|place| in_order.get(place)).collect()
    }
}
