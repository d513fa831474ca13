//! What the two searches, which take turns, have in common.

use super::verdict::Proof;
use crate::input::Buttons;

/// What one turn of a search came to.
pub enum TurnResult {
    Nothing,
    /// The buttons of each tick.
    Route(Vec<Buttons>),
    /// It cannot go on.
    Spent,
    Proof(Proof),
}
