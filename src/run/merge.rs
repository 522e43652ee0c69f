//! Joins the workers' reports into one outcome, in a [pass](crate::trace::pace) that pauses.

use std::panic::Location;

use itertools::Itertools;

use super::build::Summary;
use super::share::Report;
use super::{Choices, Job, Order, Outcome, Schedule, deadlock};
use crate::machine::End;
use crate::trace::pace::pause_at;
use crate::trace::{Actor, Ending, Event, EventKind, Events, Finding, Listing, Names, Recording};

pub async fn merge(summary: &Summary, job: &Job, mut reports: Vec<Report>) -> Outcome {
    let cut_at = reports.iter().filter_map(|report| report.log.cut_at).min();
    let (last_turn, time) = reports
        .iter()
        .map(|report| report.log.latest)
        .max()
        .unwrap_or_default();
    let end = reports.iter_mut().find_map(|report| report.log.end.take());
    let mut names = Names::default();
    reports
        .iter_mut()
        .for_each(|report| names.merge(std::mem::take(&mut report.log.names)));

    let logs = reports.iter_mut().map(|report| &mut report.log.events);
    let mut events = Events::merged(logs.map(std::mem::take).collect()).await;
    // A core runs ahead to its next access, and so may have got past the moment at which the run ended.
    events.truncate(events.count_by(time));
    if let Some(cut) = cut_at {
        events.keep_before(cut).await;
    }
    let output = gather(
        &mut reports,
        |report| &mut report.log.output,
        |printed| printed.turn,
    )
    .await;
    let mut findings = gather(
        &mut reports,
        |report| &mut report.log.findings,
        |finding| finding.turn,
    )
    .await;

    let stuck = gather(
        &mut reports,
        |report| &mut report.stuck,
        |stuck| stuck.witness.core,
    )
    .await;
    if end == Some(End::Deadlock)
        && let Some(finding) =
            deadlock::explain(stuck, summary.chip.cores(), summary.naming, last_turn)
    {
        if job.record && cut_at.is_none() {
            let Finding {
                core,
                site,
                turn,
                kind,
                ..
            } = finding;
            let (listing, kind) = (Listing::at(Location::caller()), EventKind::Finding(kind));
            events.push(Event {
                time,
                duration_ns: 0,
                actor: Actor::Program,
                turn,
                core,
                site,
                listing,
                kind,
            });
        }
        findings.push(finding);
    }
    let ending = match end {
        Some(End::With(ending)) => ending,
        Some(End::Deadlock) => Ending::Halted,
        None => Ending::Stopped,
    };

    let mut notes = gather(
        &mut reports,
        |report| &mut report.log.notes,
        |note| note.core,
    )
    .await;
    notes.sort_by_key(|note| (note.site, note.core));
    notes.dedup_by_key(|note| note.site);
    // A program that was cut short had no chance to tidy up.
    notes.retain(|_| ending == Ending::Finished);

    let order = match &job.order {
        Order::Live => {
            let stints = gather(
                &mut reports,
                |report| &mut report.stints,
                |stint| stint.first,
            )
            .await;
            let mut choices = Choices::default();
            for (index, stint) in stints.iter().enumerate() {
                pause_at(index).await;
                choices.extend([(stint.choice, stint.turns)]);
            }
            Order::Replay(choices)
        }
        order => order.clone(),
    };
    let (chip, files, events_cut) = (
        summary.chip.clone(),
        summary.files.clone(),
        cut_at.is_some(),
    );
    Outcome {
        recording: Recording {
            chip,
            naming: summary.naming,
            eager_limit: job.settings.nmad.eager_limit,
            files,
            events,
            events_cut,
            names,
            output,
            received: reports
                .iter_mut()
                .flat_map(|report| std::mem::take(&mut report.log.received))
                .collect(),
            findings,
            notes,
            ending,
            time,
        },
        schedule: Schedule {
            settings: job.settings.clone().asking(job.asks_questions()),
            order,
        },
        warnings: summary.warnings.clone(),
        folder: reports
            .iter_mut()
            .find_map(|report| report.folder.take())
            .unwrap_or_default(),
        workers: reports.len(),
    }
}

/// One list from the reports' sorted ones. Items with equal keys come from one core, and keep its order.
async fn gather<T, K: Ord>(
    reports: &mut [Report],
    list: fn(&mut Report) -> &mut Vec<T>,
    key: fn(&T) -> K,
) -> Vec<T> {
    if let [only] = reports {
        return std::mem::take(list(only));
    }
    let lists: Vec<_> = reports
        .iter_mut()
        .map(|report| std::mem::take(list(report)))
        .collect();
    let mut all = Vec::with_capacity(lists.iter().map(Vec::len).sum::<usize>() + 1);
    for item in lists.into_iter().kmerge_by(|a, b| key(a) < key(b)) {
        pause_at(all.len()).await;
        all.push(item);
    }
    all
}
