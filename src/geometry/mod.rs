//! Exact numbers, vectors and rectangles, and what happens when rectangles meet.

mod cut;
mod fixed;
mod fraction;
mod overlap;
mod rect;
#[cfg(feature = "solver")]
mod region;
mod silhouette;
mod sweep;
mod tuple;
mod vec2;
mod wedge;

pub(crate) use cut::{Cut, Passing, covered_size};
pub(crate) use fixed::div_round;
pub use fixed::{Fixed, ParseFixedError};
pub(crate) use fraction::Fraction;
pub use overlap::Overlap;
pub use rect::Rect;
#[cfg(feature = "solver")]
pub(crate) use region::Covering;
#[cfg(feature = "formats")]
pub(crate) use region::cover;
pub(crate) use silhouette::Silhouette;
pub(crate) use sweep::{Sweep, deepest_offset, sweep};
pub(crate) use vec2::Axis;
pub use vec2::Vec2;
pub(crate) use wedge::{Wedge, WedgeHit};
