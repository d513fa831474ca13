//! The arithmetic of painting tiles: which cells a stroke covers, and what goes into them.

mod cells;
mod flood;
mod growth;
mod paint_area;
mod stamp;

pub use cells::{LayerCells, TileBlock, TileCell};
pub use growth::make_room;
pub use paint_area::PaintArea;
pub use stamp::{TileStamp, Turning};
