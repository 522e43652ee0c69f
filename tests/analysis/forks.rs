//! Choosing who goes next.

use underpass::analysis::{Depth, Grain, Story};
use underpass::run::{Build, Crossroads, Job, Junction, Move, Order};
use underpass::trace::{Actor, Ending, Event, EventKind, Recording};

use super::example;

/// A run, and a place in it.
struct Place {
    replay: Job,
    recording: Recording,
    position: usize,
}

impl Place {
    fn start(job: &Job) -> Self {
        let outcome = Build::new(job).unwrap().run(job).unwrap();
        Self {
            replay: job.replaying(&outcome),
            recording: outcome.recording,
            position: 0,
        }
    }

    fn survey(&self) -> Crossroads {
        let grain = Grain {
            layer: Story::new(&self.recording).layers[0],
            depth: Depth::Protocol,
        };
        let junction = Junction::new(&self.recording, self.position, grain);
        let build = Build::new(&self.replay).unwrap();
        junction.survey(&build, &self.replay).unwrap()
    }

    fn fork(&self, crossroads: &Crossroads, chosen: &Move) -> Place {
        let mut fork = Place::start(&crossroads.fork(&self.replay, chosen));
        fork.position = chosen.position_in(&fork.recording);
        fork
    }

    #[track_caller]
    fn choose(&self, words: &str) -> Place {
        let crossroads = self.survey();
        let chosen = crossroads.moves.iter().find(|it| told(it).contains(words));
        let chosen = chosen.unwrap_or_else(|| panic!("{:#?}", self.offers()));
        self.fork(&crossroads, chosen)
    }

    fn offers(&self) -> Vec<String> {
        self.survey().moves.iter().map(told).collect()
    }
}

fn told(chosen: &Move) -> String {
    chosen.intent.to_string()
}

/// What the actors have done that any other could notice, in the order of their turns.
fn deeds(events: impl Iterator<Item = Event>) -> Vec<Event> {
    let shown = |event: &Event| Grain::ANY_LAYER.shows(&event.kind);
    let mut deeds: Vec<_> = events.filter(shown).collect();
    deeds.sort_by_key(|event| event.turn);
    deeds
}

#[test]
fn a_core_that_would_only_poll_in_vain_is_waiting() {
    let start = Place::start(&example("gory-flags"));
    assert_eq!(start.offers(), ["Core 0 puts 32 B in core 1’s MPB"]);
    let waiting = start.survey().waiting;
    assert_eq!(waiting.len(), 1);
    assert_eq!((waiting[0].0.index(), waiting[0].1.line), (1, 19));

    let raised = start.choose("puts").choose("raises `full` in core 1’s MPB");
    assert!(
        raised
            .offers()
            .contains(&"Core 1 sees that `full` is up".to_owned())
    );
}

#[test]
fn a_put_that_goes_first_leaves_no_stale_line() {
    let start = Place::start(&example("stale-line"));
    assert!(start.recording.stdout().starts_with("At first: 0\n"));
    let fork = start.choose("Core 0 puts");
    assert!(fork.recording.stdout().starts_with("At first: 42\n"));
}

fn gather() -> Job {
    let mut job = Job::new(
        "any.c",
        r#"#include <stdio.h>
        #include <mpi.h>
        int main(int argc, char **argv) {
          int me, got;
          MPI_Init(&argc, &argv);
          MPI_Comm_rank(MPI_COMM_WORLD, &me);
          if (me) MPI_Send(&me, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
          else for (int i = 0; i < 2; i++) {
            MPI_Recv(&got, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            printf("%d", got);
          }
          MPI_Finalize();
        }"#,
    );
    job.settings.cores = 3;
    job
}

#[test]
fn a_wildcard_that_asks_offers_each_sender() {
    let mut job = gather();
    job.settings.set("answers", "chosen").unwrap();
    let mut place = Place::start(&job);
    let offers_both = |place: &Place| {
        let offers = place.offers();
        offers
            .iter()
            .filter(|offer| offer.contains("receives"))
            .count()
            == 2
    };
    while !offers_both(&place) {
        place.position += 1;
    }
    let fork = place.choose("receives the message from rank 2");
    assert_eq!(fork.recording.stdout(), "21");
    assert!(
        place
            .survey()
            .waiting
            .iter()
            .all(|(core, _)| core.index() != 0)
    );
}

#[test]
fn the_frame_that_arrives_first_wins_a_wildcard() {
    let start = Place::start(&gather());
    let both_sent = start
        .choose("Rank 1 sends 4 B to rank 0")
        .choose("Rank 2")
        .choose("Rank 0 posts a receive");
    let first = |rank| both_sent.choose(&format!("Network delivers rank {rank}’s frame"));
    assert_eq!(first(1).recording.stdout(), "12");
    assert_eq!(first(2).recording.stdout(), "21");
    first(2).choose("Rank 0 receives the message from rank 2");
}

#[test]
fn a_fork_of_a_seeded_run_keeps_its_date() {
    let mut job = Job::new(
        "date.c",
        "#include <stdio.h>\n#include <time.h>\nint main(void) { printf(\"%ld \", time(0)); }",
    );
    let unseeded = Place::start(&job).recording.stdout();
    job.order = Order::Seeded(7);
    let start = Place::start(&job);
    assert_ne!(start.recording.stdout(), unseeded);
    assert_eq!(
        start.choose("1 prints").recording.stdout(),
        start.recording.stdout()
    );
}

/// Walks through a run by arbitrary choices, and tries every move on the way.
fn walk(id: &str, order: Order, hardware_moves: bool) {
    let job = Job {
        order,
        ..example(id)
    };
    let mut place = Place::start(&job);
    place.position = place.recording.events.len() / 4;
    let mut saw_hardware = false;
    for round in 0..8 {
        let context = format!("{id}, {:?}, round {round}", job.order);
        let crossroads = place.survey();
        let past = deeds(place.recording.events.range(..place.position));
        let mut forks = Vec::new();
        for chosen in &crossroads.moves {
            let fork = place.fork(&crossroads, chosen);
            let events = &fork.recording.events;
            assert_eq!(fork.recording.ending, Ending::Finished, "{context}");
            assert_eq!(events.at(fork.position - 1), chosen.event, "{context}");
            let all = deeds(events.iter());
            assert!(past.iter().all(|deed| all.contains(deed)), "{context}");

            let history = past.last().map_or(0, |deed| deed.turn);
            let actor = |event: &Event| (event.core, event.actor == Actor::Hardware);
            let before_it = deeds(events.range(..fork.position));
            let mut new = before_it
                .iter()
                .filter(|&&deed| place.recording.events.iter().all(|old| old != deed));
            assert!(chosen.event.turn > history, "{context}");
            assert!(
                new.all(|deed| actor(deed) == actor(&chosen.event)),
                "{context}"
            );
            saw_hardware |= chosen.event.actor == Actor::Hardware;
            forks.push(fork);
        }
        let taken = |chosen: &&Move| crossroads.taken_in(&place.recording, chosen).is_some();
        assert!(
            crossroads.moves.iter().filter(taken).count() <= 1,
            "{context}"
        );
        if forks.is_empty() {
            let mut rest = place.recording.events.range(place.position..);
            assert!(
                !rest.any(|event| event.kind == EventKind::Print),
                "{context}"
            );
            break;
        }
        place = forks.swap_remove(round * 5 % forks.len());
    }
    assert!(saw_hardware || !hardware_moves, "{id}");
}

#[test]
fn every_move_keeps_the_past_and_comes_next_in_its_fork() {
    for (id, has_hardware) in [("ring", false), ("cell-ring", true), ("mpi-pi", true)] {
        walk(id, Order::ByTime, has_hardware);
        walk(id, Order::Seeded(3), false);
        walk(id, Order::Live, false);
    }
}

#[test]
fn a_core_that_only_starts_a_transfer_of_the_librarys_is_offered() {
    let mut job = example("cell-ring");
    job.settings.cores = 2;
    let mut place = Place::start(&job);
    let is_print = |event: Event| event.kind == EventKind::Print;
    for position in 0..place.recording.events.iter().position(is_print).unwrap() {
        place.position = position;
        assert_ne!(place.offers(), [""; 0], "{position}");
    }
}

#[test]
fn following_the_run_needs_no_fork() {
    let mut place = Place::start(&example("ping-pong"));
    for _ in 0..20 {
        let crossroads = place.survey();
        let mut moves = crossroads.moves.iter();
        let next = moves.find_map(|chosen| crossroads.taken_in(&place.recording, chosen));
        assert!(next > Some(place.position), "{:?}", place.offers());
        place.position = next.unwrap();
    }
}

#[test]
fn nobody_moves_after_the_end() {
    let mut place = Place::start(&example("ping-pong"));
    place.position = place.recording.events.len();
    assert_eq!(place.offers(), [""; 0]);
    assert_eq!(place.survey().waiting, []);
}
