//! Put, get and accumulate. The origin works out the
//! target's addresses and checks them against its region.

use std::rc::Rc;

use async_trait::async_trait;

use super::Window;
use crate::machine::Address;
use crate::stack::mpi::basic::{BASICS, Basic};
use crate::stack::mpi::datatype::Datatype;
use crate::stack::mpi::op::{BUILTINS, Builtin};
use crate::stack::mpi::operation::Operation;
use crate::stack::mpi::{Class, Mpi, Result};
use crate::stack::nmad::Data;
use crate::stack::nmad::onesided::{Combiner, Span};

pub struct Target<'a> {
    pub rank: usize,
    pub displacement: i64,
    pub layout: &'a Datatype,
}

pub enum Action {
    Put(Data),
    Get(Data),
    /// `old` receives what the target held before.
    Accumulate {
        operand: Data,
        op: Builtin,
        basic: &'static Basic,
        old: Option<Data>,
    },
    CompareAndSwap {
        new: Data,
        expected: Data,
        old: Data,
    },
}

/// No operation and type have this code.
const COMPARE_AND_SWAP: u64 = u64::MAX;

impl Mpi {
    pub async fn access(
        &self,
        window: &Window,
        target: Target<'_>,
        action: Action,
    ) -> Result<Rc<Operation>> {
        window.check_epoch(target.rank)?;
        let spans = window.spans(&target)?;
        let (end, core) = (&window.end, window.comm.group[target.rank]);
        let request = match action {
            Action::Put(source) => end.put(core, source, &spans, None).await,
            Action::Get(into) => end.get(core, into, &spans, None).await,
            Action::Accumulate {
                operand,
                op,
                basic,
                old,
            } => {
                end.update(core, operand, &spans, code_of(op, basic), old)
                    .await
            }
            Action::CompareAndSwap { new, expected, old } => {
                let operand = new.followed_by(&expected);
                end.update(core, operand, &spans, COMPARE_AND_SWAP, Some(old))
                    .await
            }
        };
        let access = window.awaiting(target.rank, "answer", request);
        let dealings = &mut window.targets.borrow_mut()[target.rank];
        dealings.accesses.push(access.clone());
        dealings.unconfirmed.get_or_insert(self.nmad.site());
        Ok(access)
    }
}

impl Window {
    fn check_epoch(&self, rank: usize) -> Result {
        let is_started = self
            .started
            .borrow()
            .as_ref()
            .is_some_and(|ranks| ranks.contains(&rank));
        if self.is_fenced.get() || is_started || self.targets.borrow()[rank].lock.is_some() {
            return Ok(());
        }
        Err(Class::RmaSync.because(format!(
            "no access epoch is open for rank {rank}. \
             Call `MPI_Win_fence`, `MPI_Win_lock` or `MPI_Win_start` first."
        )))
    }

    fn spans(
        &self,
        Target {
            rank,
            displacement,
            layout,
        }: &Target,
    ) -> Result<Vec<Span>> {
        let region = self.regions[*rank];
        let origin = i128::from(*displacement) * region.unit as i128;
        let [start, end] = [layout.true_bounds.start, layout.true_bounds.end]
            .map(|bound| origin + i128::from(bound));
        if layout.size > 0 && (start < 0 || end > region.size as i128) {
            return Err(Class::RmaRange.because(format!(
                "the access reaches bytes {start} to {} of rank {rank}'s window, which has {} bytes. \
                 A displacement counts in units of {} there.",
                end - 1, region.size, region.unit
            )));
        }
        let address = |offset| Address(region.base.0.wrapping_add_signed(origin as i64 + offset));
        Ok(layout
            .blocks
            .iter()
            .map(|block| Span::new(address(block.start), (block.end - block.start) as usize))
            .collect())
    }
}

fn code_of(op: Builtin, basic: &Basic) -> u64 {
    let op = BUILTINS.iter().position(|&(_, other)| other == op);
    let basic = BASICS.iter().position(|other| other == basic);
    (op.unwrap_or(0) << 8 | basic.unwrap_or(0)) as u64
}

/// Runs at the target, one update at a time: that is
/// what makes an accumulate atomic.
pub(super) struct Accumulator;

#[async_trait(?Send)]
impl Combiner for Accumulator {
    async fn combine(&self, code: u64, value: &mut [u8], operand: &[u8]) {
        if code != COMPARE_AND_SWAP {
            let ((_, op), basic) = (BUILTINS[code as usize >> 8], &BASICS[code as usize & 0xff]);
            op.fold(basic, value, operand);
        } else if let Some(new) = operand.strip_suffix(value) {
            value.copy_from_slice(new);
        }
    }

    fn commutes(&self, code: u64) -> bool {
        code != COMPARE_AND_SWAP && BUILTINS[code as usize >> 8].1 != Builtin::Replace
    }
}
