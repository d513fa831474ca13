//! What is drawn over what.

use super::wardrobe::Wardrobe;
use crate::level::{Kind, Object};

/// The kinds within one layer, from the back. Small and moving things come last, to be on top.
pub const PAINTING_ORDER: [Kind; Kind::ALL.len()] = [
    Kind::Spawner,
    Kind::Zone,
    Kind::Solid,
    Kind::Slope,
    Kind::Ladder,
    Kind::Rung,
    Kind::Marker,
    Kind::Checkpoint,
    Kind::Goal,
    Kind::Cactus,
    Kind::Crate,
    Kind::Enemy,
    Kind::Player,
];

impl Kind {
    /// Its place in [`PAINTING_ORDER`].
    pub(crate) fn painting_depth(self) -> usize {
        PAINTING_ORDER.iter().position(|it| *it == self).unwrap_or_default()
    }
}

/// A depth in the picture, in order from the back. A layer goes by its place in the level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stratum {
    Behind(usize),
    /// The player, and the objects whose layer has no place.
    Middle,
    InFront(usize),
}

impl Stratum {
    pub fn layer(self) -> Option<usize> {
        match self {
            Self::Behind(layer) | Self::InFront(layer) => Some(layer),
            Self::Middle => None,
        }
    }
}

impl Wardrobe<'_> {
    fn stratum_at(&self, place: usize) -> Stratum {
        let is_in_front = self.world.settings().art.layers[place].front;
        if is_in_front { Stratum::InFront(place) } else { Stratum::Behind(place) }
    }

    /// From the back.
    pub fn strata(&self) -> Vec<Stratum> {
        let layers = (0..self.world.settings().art.layers.len()).map(|at| self.stratum_at(at));
        let mut strata: Vec<_> = layers.chain([Stratum::Middle]).collect();
        strata.sort_unstable();
        strata
    }

    /// Deals `things` out to the strata, from the back. Each stratum comes with the place of the
    /// layer that is drawn before its things, which keep their order.
    pub fn by_stratum<T>(
        &self,
        things: impl IntoIterator<Item = T>,
        stratum_of: impl Fn(&T) -> Stratum,
    ) -> Vec<(Option<usize>, Vec<T>)> {
        let strata = self.strata();
        let mut dealt: Vec<_> = strata.iter().map(|it| (it.layer(), Vec::new())).collect();
        for thing in things {
            if let Ok(place) = strata.binary_search(&stratum_of(&thing)) {
                dealt[place].1.push(thing);
            }
        }
        dealt
    }

    pub fn stratum_of(&self, object: &Object) -> Stratum {
        let place = self.place_of(object).filter(|_| object.kind != Kind::Player);
        place.map_or(Stratum::Middle, |place| self.stratum_at(place))
    }
}
