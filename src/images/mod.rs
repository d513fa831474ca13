//! The pixels of a level's art: decoded, kept by name, and drawn onto one another.

mod bitmap;
mod decode;
mod following;
mod held;
mod patch;
mod placeholder;
mod raster;
mod shelf;

pub use bitmap::{Bitmap, Pixel};
pub use decode::{ImageFlaw, read_image};
pub use patch::Patch;
pub use raster::Shrinking;
pub use shelf::Images;

#[cfg(test)]
mod tests;
