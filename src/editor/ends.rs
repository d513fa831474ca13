//! What must be over before a verb is carried out. Each verb says, and the editor sees to it.

/// Each also ends what the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ends {
    Nothing,
    /// What was typed is applied.
    Typing,
    /// A drag is taken back.
    Dragging,
    /// Control of the player is given back, and what was played becomes a take.
    Driving,
}
