//! Looking for collision bugs, tick by tick. A false alarm costs more than a miss.

mod examiner;
mod finding;
mod inside;
mod jitter;
mod says;
mod scenery;
mod snag;
mod tunnel;

pub(super) use examiner::Examiner;
pub(super) use finding::FindingList;
pub use finding::{Evidence, Shaking, TraceFinding};
