//! Moves bodies through one tick, all at once and without ever overlapping.
//!
//! A body with nothing in its way just moves ([`flight`], [`tread`]). Of the others, those that could meet
//! during the tick ([`reach`]) form an island ([`grouping`]). An island advances from one impact to
//! the next ([`slide`]), and at each one [`press`] decides who gives way. Slopes take part in that
//! as lifts and walls that follow the body ([`incline`]).
//!
//! Enemies on foot block nothing, so each moves first and by itself ([`walk`]). Bodies then meet
//! them as they meet objects in motion ([`parade`]).

mod beat;
mod carry;
mod corner;
mod flight;
mod grouping;
mod impact;
mod incline;
mod island;
mod member;
mod obstacle;
mod parade;
mod part;
mod passage;
mod press;
mod pressing;
mod reach;
mod sense;
mod settle;
mod slide;
mod squeeze;
mod surroundings;
mod survey;
mod tread;
mod walk;

pub use impact::{Impact, Normal};
pub use island::{Island, Pair};
pub use member::{Fate, Intent, IslandMember, LadderHold};
#[cfg(feature = "formats")]
pub use obstacle::Blocks;
pub use obstacle::{Obstacle, Peak};
pub use pressing::Pressing;
pub use reach::{Planner, Setting};
pub use slide::Resolver;

use crate::geometry::Rect;

/// Side by side is no meeting, but lying on top is: it makes one the other's ground.
#[inline]
pub fn may_meet(a: Rect, b: Rect) -> bool {
    b.x < a.right() && a.x < b.right() && a.y <= b.top() && b.y <= a.top()
}
