//! Another game's run, as that game printed it. `docs/traces.md` gives the format.
//!
//! A [`TraceReader`] is fed bytes, and grows a [`Trace`]. All that it keeps is in Cholla's
//! coordinates, and a take's [`TraceAxes`] turn that back into the numbers that the game knows.

mod axes;
mod compare;
mod cursor;
mod exact;
mod findings;
mod keep;
mod levels;
mod read;
mod remake;
mod solids;
mod stills;
mod tick;
mod tripping;
mod write;
mod written_id;

#[cfg(test)]
#[cfg(feature = "app")]
mod tests;

pub use axes::TraceAxes;
pub use compare::{TakeParting, parting};
pub use cursor::TakeCursor;
pub use exact::{ExactMove, exact_move};
pub use findings::{Evidence, Shaking, TraceFinding};
pub use keep::{Dropped, LogLine, Trace, TraceFlaw, TraceTake, ValueSeries};
pub use read::{TraceOptions, TraceReader, VERSION};
pub use remake::{Estimate, RemadeLevel, remake};
pub use stills::{Stills, TraceHeader};
pub use tick::{
    BodyManner, TraceBody, TraceContact, TraceEvent, TraceTick, TraceValue, status_word,
};
pub use written_id::WrittenId;
