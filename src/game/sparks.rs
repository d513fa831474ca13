//! What a game shows of a tick's events.

use std::time::Duration;

use crate::geometry::Rect;
use crate::sim::{Event, EventKind, Run};

const MOST_IN_A_TICK: usize = 8;
pub const SPARK_LIFE: Duration = Duration::from_millis(700);

/// Something that just happened at a place, for a puff of dust or a number that floats up.
#[derive(Clone, Copy, Debug)]
pub struct Spark {
    pub kind: EventKind,
    pub at: Rect,
    pub points: i32,
    pub age: Duration,
}

pub fn of_last_tick(run: &Run) -> impl Iterator<Item = Spark> {
    let spark = |Event { kind, body, object }| {
        let other = object.as_ref().and_then(|id| run.world().object(id));
        let scores = matches!(kind, EventKind::Collect | EventKind::Stomp);
        let at = match kind {
            EventKind::Crumble | EventKind::Break | EventKind::Checkpoint => {
                run.situation().place_of(run.world().handle_of(object.as_ref()?)?)?
            }
            _ => run.get(&body)?.rect,
        };
        let points = other.filter(|_| scores).map_or(0, |it| it.points);
        Some(Spark { kind, at, points, age: Duration::ZERO })
    };
    run.events().into_iter().filter_map(spark).take(MOST_IN_A_TICK)
}
