//! A level's art, resolved into parts of images at places. It never reads an image.
//!
//! [`Wardrobe`] serves every view: the editor, the games, pictures, exports and [`Run::drawing`].
//!
//! [`Run::drawing`]: crate::Run::drawing

mod cutout;
mod drawing;
mod layers;
mod order;
mod skins;
mod slices;
mod slopes;
mod sprites;
mod wardrobe;
mod wearer;

pub use cutout::Cutout;
pub use drawing::Drawn;
#[cfg(feature = "formats")]
pub use {
    layers::{LayerView, Vacancies},
    order::{PAINTING_ORDER, Stratum},
    wardrobe::{Outfit, Wardrobe},
    wearer::{Stance, Wearer, places},
};

#[cfg(test)]
mod tests;
