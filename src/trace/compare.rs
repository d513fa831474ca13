//! Where two takes part, as before and after a fix.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::keep::TraceTake;
use super::tick::TraceTick;
use crate::geometry::{Fixed, Rect};
use crate::id::Id;

#[derive(Clone, Debug, PartialEq)]
pub struct TakeParting {
    pub tick: u64,
    pub body: Id,
    /// In each take. It is `None` where the body is missing, or not made of numbers.
    pub rects: [Option<Rect>; 2],
}

/// The first of those ticks at which a body differs by more than `slack` units. Only ticks that
/// both takes have count. A long take can be compared a stretch at a time.
pub fn parting(
    takes: [&TraceTake; 2],
    ticks: RangeInclusive<u64>,
    slack: Fixed,
) -> Option<TakeParting> {
    let [ours, theirs] = takes.map(|take| take.ticks_from(*ticks.start()));
    let mut theirs = theirs.peekable();
    ours.take_while(|tick| tick.tick <= *ticks.end()).find_map(|ours| {
        while theirs.next_if(|theirs| theirs.tick < ours.tick).is_some() {}
        difference(&ours, &theirs.next_if(|theirs| theirs.tick == ours.tick)?, slack)
    })
}

fn difference(ours: &TraceTick, theirs: &TraceTick, slack: Fixed) -> Option<TakeParting> {
    if ours.bodies == theirs.bodies {
        return None;
    }
    let mut places: HashMap<&Id, [Option<Rect>; 2]> = HashMap::default();
    for (side, tick) in [ours, theirs].into_iter().enumerate() {
        tick.bodies.iter().for_each(|it| places.entry(&it.id).or_default()[side] = it.rect);
    }
    let differs = |rects: &[Option<Rect>; 2]| match *rects {
        [Some(a), Some(b)] => {
            [a.x - b.x, a.y - b.y, a.w - b.w, a.h - b.h].into_iter().any(|gap| gap.abs() > slack)
        }
        [a, b] => a != b,
    };
    let body = ours.bodies.iter().chain(&theirs.bodies).find(|it| differs(&places[&it.id]))?;
    Some(TakeParting { tick: ours.tick, body: body.id.clone(), rects: places[&body.id] })
}
