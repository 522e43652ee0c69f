//! Joins what each blocked core says into one finding: the wait-for graph, its cycle, and advice.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use crate::machine::{Cause, Stuck, Whom};
use crate::trace::{Finding, FindingKind, Naming, Rank, Turn, Wait, WaitGraph};

/// A longer cycle is not spelt out.
const SPELT_OUT: usize = 4;

pub fn explain(stuck: Vec<Stuck>, cores: usize, naming: Naming, turn: Turn) -> Option<Finding> {
    let waits: Vec<_> = stuck.iter().map(|one| wait(one, &stuck, cores)).collect();
    let blocked = || stuck.iter().filter(|one| !one.waits_in(Cause::Leaving));
    let ended: Vec<_> = Rank::all(cores)
        .filter(|&core| blocked().all(|one| one.witness.core != core))
        .collect();
    let cycles = waits
        .iter()
        .filter_map(|wait| cycle_from(wait.core, &waits));
    let cycle = cycles.min_by_key(Vec::len).unwrap_or_default();

    let left_by = |wait: &Wait| -> Vec<Rank> {
        let gone = wait.on.iter().filter(|core| ended.contains(core));
        gone.copied().collect()
    };
    // A core at a barrier only waits for the cores where the trouble is.
    let (first, wait) = stuck.iter().zip(&waits).min_by_key(|(one, wait)| {
        (
            one.waits_in(Cause::Leaving),
            one.waits_in(Cause::Barrier),
            !one.waits_in(Cause::StaleCache),
            !cycle.contains(&wait.core),
            left_by(wait).is_empty(),
        )
    })?;
    let (who, waiting) = (naming.title_of(wait.core), cores - ended.len());
    let (noun, plural) = (naming.noun(), naming.plural());
    let message = match (&cycle[..], &left_by(wait)[..]) {
        _ if first.waits_in(Cause::StaleCache) => format!("{who} {}.", first.witness.doing),
        ([_, ..], _) => spell_out(&cycle, naming),
        (_, [gone]) => format!(
            "{who} waits for {}, which has come to its end.",
            naming.name_of(*gone)
        ),
        (_, gone @ [_, ..]) => format!(
            "{who} waits for {plural} {}, which have come to their end.",
            gone.iter().join(", ")
        ),
        _ if waiting <= 1 => format!("{who} waits for ever: no other {noun} is left to wake it."),
        _ if ended.is_empty() => format!("All {cores} {plural} wait, so none can wake another."),
        _ => format!("{waiting} {plural} wait for ever: every other {noun} has ended."),
    };
    let (core, site) = (wait.core, wait.site);
    let advice = advise(first, &stuck, &cycle);
    Some(Finding {
        kind: FindingKind::Deadlock,
        core,
        site,
        turn,
        message,
        witnesses: stuck.into_iter().map(|one| one.witness).collect(),
        graph: Some(WaitGraph {
            waits,
            ended,
            cycle,
            advice,
        }),
    })
}

fn wait(one: &Stuck, all: &[Stuck], cores: usize) -> Wait {
    let me = one.witness.core;
    let (mut on, mut on_any) = (Vec::new(), Vec::new());
    for reason in &one.reasons {
        let choice: Vec<_> = match &reason.whom {
            Whom::Nobody => continue,
            Whom::One(core) => vec![*core],
            Whom::AllOf(cores) => {
                on.extend(cores);
                continue;
            }
            Whom::HolderOf(lock) => {
                let holders = all.iter().filter(|other| other.holds.contains(lock));
                on.extend(holders.map(|holder| holder.witness.core));
                continue;
            }
            Whom::AnyOf(cores) => cores.iter().copied().filter(|&core| core != me).collect(),
            Whom::Anybody => Rank::all(cores).filter(|&core| core != me).collect(),
        };
        match choice[..] {
            [only] => on.push(only),
            _ => on_any.extend(choice),
        }
    }
    on_any.retain(|core| !on.contains(core));
    let tidy = |cores: Vec<Rank>| cores.into_iter().sorted().dedup().collect();
    Wait {
        core: me,
        site: one.witness.site,
        on: tidy(on),
        on_any: tidy(on_any),
        near_miss: one.reasons.iter().find_map(|reason| reason.near_miss),
    }
}

/// The shortest way from `start` back to it, breadth first.
fn cycle_from(start: Rank, waits: &[Wait]) -> Option<Vec<Rank>> {
    let (mut reached_from, mut queue) = (BTreeMap::new(), VecDeque::from([start]));
    while let Some(core) = queue.pop_front() {
        let own = waits.iter().filter(|wait| wait.core == core);
        for &next in own.flat_map(|wait| &wait.on) {
            if next == start {
                let back = std::iter::successors(Some(core), |at| reached_from.get(at).copied());
                return Some(back.collect_vec().into_iter().rev().collect());
            }
            reached_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                core
            });
        }
    }
    None
}

fn spell_out(cycle: &[Rank], naming: Naming) -> String {
    let (who, name) = (naming.title_of(cycle[0]), |&core: &Rank| {
        naming.name_of(core)
    });
    let chain = |cores: &[Rank]| cores.iter().map(name).join(", which waits for ");
    let first = name(&cycle[0]);
    match cycle.len() {
        1 => format!("{who} waits for itself."),
        ..=SPELT_OUT => format!(
            "{who} waits for {}, which waits for {first}. Nobody in this cycle can go first.",
            chain(&cycle[1..])
        ),
        len => format!(
            "{who} waits for {}, and so on round a cycle of {len}, back to {first}.",
            chain(&cycle[1..3])
        ),
    }
}

fn advise(first: &Stuck, all: &[Stuck], cycle: &[Rank]) -> String {
    let mut reasons = all.iter().flat_map(|one| &one.reasons);
    if let Some(miss) = reasons.find_map(|reason| reason.near_miss) {
        return format!(
            "A message has come that differs only in its {}. Make the send and the receive agree.",
            miss.differs_in
        );
    }
    let all_in_cycle = |cause| {
        let mut members = all.iter().filter(|one| cycle.contains(&one.witness.core));
        cycle.len() > 1 && members.all(|one| one.waits_in(cause))
    };
    let cause = first.reasons.first().map(|reason| reason.cause);
    match cause.unwrap_or(Cause::Flag) {
        _ if first.waits_in(Cause::StaleCache) => {
            "Call `RC_cache_invalidate` before each read, or wait on an RCCE flag."
        }
        _ if all_in_cycle(Cause::Send) => {
            "Everyone in the cycle is sending, so none has reached a receive. Let one receive \
             first, or start the sends without blocking and wait for them after the receives."
        }
        _ if all_in_cycle(Cause::Receive) => {
            "Everyone in the cycle is receiving, so none has reached a send. Let one send first, \
             or start the receives without blocking."
        }
        Cause::Send => "Give each send a receive that is reached, on every path.",
        Cause::Receive => "Give each receive a send that is reached, and compare the two counts.",
        Cause::Collective | Cause::Barrier | Cause::Leaving => {
            "Every member must make the same collective calls in the same order. \
             Is one inside an `if`?"
        }
        Cause::Lock => "Release each lock on every path, and take several in one agreed order.",
        Cause::Epoch => "Pair each `MPI_Win_start` with a post, and each wait with a complete.",
        Cause::Flag | Cause::StaleCache => {
            "Find the write that should end this wait. Is it reached, does it go to the memory \
             that is polled, and can it be undone before it is seen?"
        }
        Cause::Mailbox => "Read each word that is written to a mailbox, and no more than those.",
        Cause::Request => "Wait only for what has been started, and can still finish.",
    }
    .to_owned()
}
