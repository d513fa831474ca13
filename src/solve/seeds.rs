//! One question for many seeds, within one budget.

use super::{Meter, Question, Stop, Verdict, decide};
use crate::sim::World;

/// The verdicts for `count` seeds in a row, from the question's own. Routes are not tidied.
///
/// Each seed gets an equal part of what is left of the budget, so that a hard one cannot starve the
/// others. Those that stay unknown are tried again while that gives them more.
pub fn solve_seeds(
    world: &World,
    question: &Question,
    count: u32,
    meter: &mut Meter<'_>,
) -> Vec<(u64, Verdict)> {
    let first = question.seed_in(world);
    let untried = Verdict::Unknown(super::Effort::new(question.aim));
    let mut verdicts: Vec<_> =
        (0..count).map(|offset| (first.wrapping_add(offset.into()), untried.clone())).collect();
    // With very many seeds, a fair part would be too small to settle any.
    let mut most_parts = 256;
    while most_parts > 0 {
        let is_open =
            |verdict: &Verdict| matches!(verdict, Verdict::Unknown(it) if it.stop == Stop::Budget);
        let mut open = verdicts.iter().filter(|(_, verdict)| is_open(verdict)).count() as u32;
        for (seed, verdict) in verdicts.iter_mut().filter(|(_, verdict)| is_open(verdict)) {
            if meter.poll().is_err() {
                break;
            }
            let question = Question { seed: Some(*seed), ..question.clone() };
            let new = meter.share(open.min(most_parts), |meter| decide(world, &question, meter));
            match (&*verdict, &new) {
                (Verdict::Unknown(before), Verdict::Unknown(now)) if now.ticks < before.ticks => {}
                _ => *verdict = new,
            }
            open -= 1;
        }
        most_parts /= 16;
    }
    verdicts
}
