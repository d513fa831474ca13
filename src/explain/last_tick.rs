//! What a run's last tick did, for plots, marks and breakpoints.

use crate::geometry::{Rect, Vec2};
use crate::level::Kind;
use crate::sim::situation::Thing;
use crate::sim::{EventKind, Key, Run};

/// A body's numbers at the end of a tick, for a plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyReading {
    pub corner: Vec2,
    pub velocity: Vec2,
    /// The greatest percentage of it that any one thing covered during the tick.
    pub overlap: f32,
    /// The longest push of its contacts, in units.
    pub push: f32,
}

pub fn reading(run: &Run, key: Key) -> Option<BodyReading> {
    let index = run.situation().body_under(key)?;
    let resting = run.resting_report([index].into_iter());
    let touches = run.report().touches.iter().chain(&resting.touches).filter(|it| it.body == index);
    let pressings = run.report().pressings.iter().chain(&resting.pressings);
    let sides = pressings.flat_map(|it| [(it.a, it.push()), (it.b, it.counter_push)]);
    let pushes = sides.filter(|(thing, _)| thing.handle.key == key).map(|(_, push)| push.length());
    Some(BodyReading {
        corner: run.state().bodies[index].rect.corner(),
        velocity: run.state().bodies[index].velocity,
        overlap: touches.map(|it| it.peak.percent() as f32).fold(0.0, f32::max),
        push: pushes.max().unwrap_or_default().to_f32(),
    })
}

/// Whether the player pressed on that object or overlapped it during the last tick, or at
/// tick 0 overlaps it. A spawner's id stands for all that it makes.
pub fn player_met(run: &Run, id: &str) -> bool {
    let Some(wanted) = run.world().handle_of(id) else { return false };
    let is_it = |thing: &Thing| {
        thing.handle == wanted || (wanted.serial == 0 && thing.handle.key == wanted.key)
    };
    let pressed = |a: &Thing, b: &Thing| a.kind == Kind::Player && is_it(b);
    run.report().pressings.iter().any(|it| pressed(&it.a, &it.b) || pressed(&it.b, &it.a))
        || run.coverage().iter().any(|it| is_it(&it.other))
}

/// Each object that was spawned in the last tick, by its spawner.
pub fn newly_spawned(run: &Run) -> impl Iterator<Item = (Key, Rect)> {
    run.state().spawners.iter().flat_map(|spawner| {
        let new = spawner.alive.iter().rev().take_while(|it| it.born == run.state().tick);
        new.map(|spawned| (spawner.key, spawned.rect))
    })
}

/// What has come of the latest press of Jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpPress {
    /// The last tick used it, for a jump or to drop through a rung.
    Used,
    /// It waits for a landing.
    Buffered,
    /// Nothing more will come of it.
    Spent,
}

pub fn jump_press(run: &Run) -> JumpPress {
    if run.state().pilot.buffered > 0 {
        JumpPress::Buffered
    } else if run.report().log.dropped
        || run.event_kinds().any(|kind| matches!(kind, EventKind::Jump | EventKind::WallJump))
    {
        JumpPress::Used
    } else {
        JumpPress::Spent
    }
}

/// Gives each kind its name and each name its kind from one list, which must be complete.
macro_rules! event_names {
    ($($kind:ident => $name:literal,)*) => {
        impl EventKind {
            #[cfg(feature = "app")]
            pub(crate) const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }
    };
}

event_names! {
    Escape => "escape",
    Jump => "jump",
    Hit => "hit",
    Land => "land",
    Bounce => "bounce",
    Wrap => "wrap",
    Enter => "enter",
    Collect => "collect",
    Leave => "leave",
    Squeeze => "squeeze",
    Fall => "fall",
    Death => "death",
    Win => "win",
    Stomp => "stomp",
    Crumble => "crumble",
    Break => "break",
    Return => "return",
    Checkpoint => "checkpoint",
    Respawn => "respawn",
    WallJump => "wall_jump",
    Dash => "dash",
}
