//! One question for many seeds, within one budget.

use super::inquiry::decide;
use super::meter::{Meter, Stop};
use super::question::Question;
use super::verdict::{Effort, Verdict};
use crate::sim::World;

/// The verdicts for `count` seeds in a row, from the question's own. Routes are not tidied.
///
/// Each seed gets an equal part of what is left of the budget, so that a hard one cannot starve the
/// others. Those that stay unknown are tried again while that gives them more.
pub async fn solve_seeds(
    world: &World,
    question: &Question,
    count: u32,
    meter: &mut Meter,
) -> Vec<(u64, Verdict)> {
    solve_each_seed(world, question, count, meter, |_, _| ()).await
}

impl Question {
    /// That many seeds in a row from its own, each with the verdict of one that has not been tried.
    pub(super) fn untried_seeds(&self, world: &World, count: u32) -> Vec<(u64, Verdict)> {
        let (first, untried) = (self.seed_in(world), Verdict::Unknown(Effort::new(self.aim)));
        (0..count).map(|offset| (first.wrapping_add(offset.into()), untried.clone())).collect()
    }
}

/// As [`solve_seeds`], and tells `learnt` each new verdict with its place in the row.
pub async fn solve_each_seed(
    world: &World,
    question: &Question,
    count: u32,
    meter: &mut Meter,
    mut learnt: impl FnMut(usize, &Verdict),
) -> Vec<(u64, Verdict)> {
    let mut verdicts = question.untried_seeds(world, count);
    // With very many seeds, a fair part would be too small to settle any.
    let mut most_parts = 256;
    while most_parts > 0 {
        let is_open =
            |verdict: &Verdict| matches!(verdict, Verdict::Unknown(it) if it.stop == Stop::Budget);
        let mut open = verdicts.iter().filter(|(_, verdict)| is_open(verdict)).count() as u32;
        for (place, (seed, verdict)) in
            verdicts.iter_mut().enumerate().filter(|(_, it)| is_open(&it.1))
        {
            if meter.poll().await.is_err() {
                break;
            }
            let question = Question { seed: Some(*seed), ..question.clone() };
            let new = decide(world, &question, &mut meter.share(open.min(most_parts))).await;
            match (&*verdict, &new) {
                (Verdict::Unknown(before), Verdict::Unknown(now)) if now.ticks < before.ticks => {}
                _ => *verdict = new,
            }
            learnt(place, verdict);
            open -= 1;
        }
        most_parts /= 16;
    }
    verdicts
}
