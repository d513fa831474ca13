//! The arithmetic of painting tiles: which cells a stroke covers, and what goes into them.

mod cells;
mod daub;
mod flood;
mod growth;
mod stamp;

pub use cells::{Lattice, TileBlock, TileCell};
pub use daub::Daub;
pub use growth::make_room;
pub use stamp::{TileStamp, Turning};
