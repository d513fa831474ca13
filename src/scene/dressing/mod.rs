//! A level's art as shapes.

mod dresser;
mod editing;

use serde::{Deserialize, Serialize};

pub use dresser::Dresser;

use crate::images::Images;

/// What shows of a level that has art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attire {
    Art,
    Boxes,
    /// The art, with the outline of each hit box.
    #[default]
    Both,
}

/// All that drawing art keeps from one frame to the next.
#[derive(Default)]
pub struct Studio {
    pub images: Images,
}

impl Studio {
    pub fn new(images: Images) -> Self {
        Self { images }
    }
}
