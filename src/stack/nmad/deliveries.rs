//! Which caller a service hears next, where the schedule chooses.
//!
//! Each caller's oldest call is a question. Only rivals, whose order makes a difference, tell the
//! search to try them the other way round.

use std::collections::BTreeMap;

use super::rpc::Call;
use super::{Nmad, Pattern};
use crate::machine::{Hint, Offer, Question, QuestionId, Reply, Topic};
use crate::trace::Rank;

/// Whether two calls from different cores could end otherwise in the other order.
pub type Rivalry = Box<dyn Fn(&Call, &Call) -> bool>;

pub(super) struct Deliveries {
    rivalry: Rivalry,
    open: BTreeMap<Rank, Question>,
    made: Vec<(Call, QuestionId)>,
}

impl Deliveries {
    pub fn new(rivalry: Rivalry) -> Self {
        Self {
            rivalry,
            open: BTreeMap::new(),
            made: Vec::new(),
        }
    }

    pub async fn next(&mut self, nmad: &Nmad, anything: Pattern) -> Call {
        loop {
            for caller in Rank::all(nmad.core.cores()) {
                let from = Some(caller);
                let call = nmad.read_call(&Pattern { from, ..anything }).await;
                if let Some(call) = call.filter(|call| self.is_chosen(nmad, call)) {
                    return call;
                }
            }
            nmad.block_until_message().await;
        }
    }

    fn is_chosen(&mut self, nmad: &Nmad, call: &Call) -> bool {
        let (core, from) = (&nmad.core, call.envelope.from);
        let open = || core.open_question(call.envelope.origin.site, Topic::Delivery);
        let Some(question) = self.open.remove(&from).or_else(open) else {
            return true;
        };
        core.count_work(self.made.len() as u64);
        let is_rival = |old: &Call| old.envelope.from != from && (self.rivalry)(old, call);
        let rivals = self.made.iter().filter(|(old, _)| is_rival(old));
        let offer = Offer {
            replies: vec![Reply::Pick(from.0.into())],
            version: rivals.clone().count() as u32,
            may_grow: false,
        };
        if question.put(offer).is_none() {
            self.open.insert(from, question);
            return false;
        }
        rivals.for_each(|&(_, rival)| core.hint(Hint::Late(rival)));
        self.made.push((call.clone(), question.id));
        true
    }
}
