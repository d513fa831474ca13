//! All that a game can do to a run, and the text in which it is recorded.

mod action;
mod buttons;
mod parse;
mod script;

pub use action::{Action, ScreenRotation};
pub use buttons::Buttons;
pub use parse::ScriptError;
pub use script::Script;
