//! Random play that goes on from wherever it has got furthest, and so presses on the player's limits.

use std::collections::BTreeMap;

use cholla::{Buttons, Rect, Run, Status};
use proptest::prelude::*;

/// A few buttons, and for how many ticks they are held.
pub type Hold = (Buttons, u8);

pub fn hold() -> impl Strategy<Value = Hold> {
    (0..8, 0..10, 0..3, 0..8, prop_oneof![1..4_u8, 1..16_u8, 8..50_u8]).prop_map(
        |(way, vertical, jump, dash, ticks)| {
            let held = Buttons::RIGHT.when(way > 2)
                | Buttons::LEFT.when(way < 2)
                | Buttons::UP.when(vertical < 2)
                | Buttons::DOWN.when(vertical == 2)
                | Buttons::JUMP.when(jump > 0)
                | Buttons::DASH.when(dash == 0);
            (held, ticks)
        },
    )
}

/// Every place that the player lives to be in, when each of so many turns takes a state that was
/// the first of its kind, and plays some of the holds from there.
pub fn roam(start: Run, holds: &[Hold], turns: usize) -> Vec<Rect> {
    let cell = |it: Rect, side: f64| [it.x, it.y].map(|it| (it.to_f64() / side).floor() as i64);
    let (mut kinds, mut states, mut places) = (BTreeMap::new(), vec![start], Vec::new());
    let mut dice = holds.len();
    let mut roll = |sides: usize| {
        dice = dice.wrapping_mul(0x2545_f491).wrapping_add(0x9e37_79b9) % 0xffff_fffb;
        (dice >> 7) % sides
    };
    for _ in 0..turns {
        // The newer ones are further out.
        let mut run = states[roll(states.len()).max(roll(states.len()))].clone();
        for _ in 0..3 {
            let (held, ticks) = holds[roll(holds.len())];
            for _ in 0..ticks {
                run.step(held);
                let Some(me) = run.player().filter(|_| run.status() == Status::Running) else {
                    break;
                };
                places.push(me.rect);
                if me.grounded || me.velocity.y.to_f64() > 0.0 {
                    let bodies: Vec<_> = run
                        .moving()
                        .iter()
                        .filter(|it| it.kind.is_body())
                        .map(|it| cell(it.rect, 16.0))
                        .collect();
                    let kind = (
                        bodies,
                        me.grounded.then(|| cell(me.rect, 4.0)),
                        run.signals().map(|it| it.1).collect::<Vec<_>>(),
                    );
                    kinds.entry(kind).or_insert_with(|| states.push(run.clone()));
                }
            }
        }
    }
    places
}
