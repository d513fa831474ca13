//! The game's window, and what the editor's shares with it: the style, the painter and the keys.

pub mod clock;
pub mod game;
pub mod keys;
#[cfg(feature = "app")]
pub mod native;
pub mod painter;
pub mod textures;
pub mod theme;
