//! Random schedules, for what a search has no budget to cover.

use super::lab::{Cut, Lab};
use super::trial::Trial;
use crate::machine::{Answer, OpenQuestion, Reply};
use crate::run::choices::{Choice, scramble};
use crate::run::turns::Turns;
use crate::run::{Order, Settings};

/// How many schedules look for lines of output that change places.
const LOOKS_AT_LINE_ORDER: u64 = 6;

/// Goes on until something stops it.
pub async fn search(lab: &Lab<'_>, passes: &[Settings]) -> Cut {
    lab.meter.turn_random();
    let mut seed = 0;
    loop {
        let mut settings = passes[seed as usize % passes.len()].clone();
        let round = seed / passes.len() as u64;
        let ran = if lab.build.linked.hides_the_chip() && round % 4 != 3 {
            settings.chosen_answers = true;
            answer_at_random(lab, &settings, seed).await
        } else {
            move_at_random(lab, &settings, seed).await
        };
        match ran {
            Ok(finished) if finished => lab.meter.count_schedule(),
            Ok(_) => {}
            Err(cut) => return cut,
        }
        seed += 1;
    }
}

/// Printing commutes with all else, so the search itself may see the lines in one order only.
pub async fn look_at_line_order(lab: &Lab<'_>, settings: &Settings) -> Result<(), Cut> {
    for seed in (0..LOOKS_AT_LINE_ORDER).take_while(|_| lab.line_order_is_open()) {
        match move_at_random(lab, settings, seed).await {
            Err(Cut::Spent | Cut::Stopped | Cut::Doubt(_)) => break,
            ran => ran?,
        };
    }
    Ok(())
}

fn one_of<T: Copy>(options: &[T], seed: u64, draw: usize) -> Option<T> {
    let place = scramble(seed, draw as u32).checked_rem(options.len() as u64)?;
    Some(options[place as usize])
}

async fn answer_at_random(lab: &Lab<'_>, settings: &Settings, seed: u64) -> Result<bool, Cut> {
    let mut trial = Trial::new(lab, settings, Order::ByTime, false)?;
    let mut given = Vec::new();
    let mut run = async || {
        while let Some(mut choice) = trial.next_choice() {
            if matches!(choice, Choice::Answer(_)) {
                let due = trial.board().due_questions();
                let answers = due.iter().flat_map(OpenQuestion::answers);
                let open: Vec<Answer> = answers.filter(|it| it.reply != Reply::StillNot).collect();
                if let Some(answer) = one_of(&open, seed, given.len()) {
                    given.push(answer);
                    choice = Choice::Answer(answer);
                }
            }
            trial.take(choice).await?;
        }
        Ok(())
    };
    let ran = run().await;
    trial.judge(ran, || Order::Answers(given)).await
}

/// Stints are of one length in a run, and of very different ones across runs: some mistakes need
/// fine interleaving, and others that one actor gets far ahead.
async fn move_at_random(lab: &Lab<'_>, settings: &Settings, seed: u64) -> Result<bool, Cut> {
    let mut trial = Trial::new(lab, settings, Order::ByTime, false)?;
    let (mut turns, mut last) = (Turns::default(), None);
    let usual_stint = 1 << (scramble(seed, 0) % 8);
    let mut run = async || {
        while !trial.board().has_ended() {
            let actors: Vec<_> = trial.actors().collect();
            let goes_on = !scramble(!seed, turns.len() as u32).is_multiple_of(usual_stint);
            let same = last.filter(|last| goes_on && actors.contains(last));
            last = same.or_else(|| one_of(&actors, seed, turns.len() + 1));
            let Some(choice) = last else { break };
            turns.push(choice);
            trial.take(choice).await?;
        }
        Ok(())
    };
    let ran = run().await;
    trial.judge(ran, || turns.order()).await
}
