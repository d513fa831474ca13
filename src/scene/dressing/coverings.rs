//! What each object wears, kept so that a view of very many need not look at each of them.

use super::Dresser;
use crate::dress::{Outfit, Stratum};
use crate::level::{Color, Kind, Object};
use crate::scene::{Role, Theme};
use crate::sim::{Key, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArtCovering {
    /// It has its built-in drawing.
    Bare,
    Unseen,
    /// Tiles that stay where they are, and that its layer draws.
    Painted,
    /// Art that is drawn for it, with its colour from far away.
    Worn(Color),
}

#[derive(Default)]
pub struct CoveringCache {
    /// Of the level, and of its images.
    revisions: (u64, u64),
    /// By key, for those that have been asked about.
    known: Vec<Option<(Stratum, ArtCovering)>>,
}

impl CoveringCache {
    pub fn renew(&mut self, revisions: (u64, u64)) {
        if std::mem::replace(&mut self.revisions, revisions) != revisions {
            self.known.clear();
        }
    }

    pub fn of(&mut self, key: Key, world: &World, dresser: &Dresser<'_>) -> (Stratum, ArtCovering) {
        let slot = key as usize;
        if self.known.len() <= slot {
            self.known.resize(slot + 1, None);
        }
        *self.known[slot]
            .get_or_insert_with(|| dresser.covering_of(world.at(key), world.at(key).kind))
    }
}

impl Dresser<'_> {
    pub(super) fn covering_of(&self, object: &Object, kind: Kind) -> (Stratum, ArtCovering) {
        let covering = match self.wardrobe.outfit(object, kind) {
            None => ArtCovering::Bare,
            Some(Outfit::Unseen) => ArtCovering::Unseen,
            Some(Outfit::Tiles(_)) if !object.may_move() => ArtCovering::Painted,
            Some(outfit) => ArtCovering::Worn(match self.wardrobe.sample(object, outfit) {
                Some(sample) => self.hue(&sample),
                None => {
                    let [red, green, blue] = Role::of_kind(kind).rgb(Theme::Dark);
                    Color([red, green, blue, u8::MAX])
                }
            }),
        };
        (self.wardrobe.stratum_of(object), covering)
    }
}
