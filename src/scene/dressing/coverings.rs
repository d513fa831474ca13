//! What each object wears, kept so that a view of very many need not look at each of them.

use std::sync::Arc;

use super::Dresser;
use crate::dress::{Outfit, Stratum};
use crate::level::art::{Art, ArtLayer};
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
    /// Of the level's objects, and of its images.
    revisions: (u64, u64),
    art: Arc<Art>,
    /// By key, for those that have been asked about.
    known: Vec<Option<(Stratum, ArtCovering)>>,
}

fn differ_only_in_tiles(a: &Art, b: &Art) -> bool {
    let is_alike =
        |(a, b): (&ArtLayer, &ArtLayer)| ArtLayer { rows: b.rows.clone(), ..a.clone() } == *b;
    (&a.shared, &a.own, a.layers.len()) == (&b.shared, &b.own, b.layers.len())
        && a.layers.iter().zip(&b.layers).all(is_alike)
}

impl CoveringCache {
    pub fn renew(&mut self, revisions: (u64, u64), art: &Arc<Art>) {
        let is_new_art = !Arc::ptr_eq(&self.art, art);
        if self.revisions != revisions || is_new_art && !differ_only_in_tiles(&self.art, art) {
            self.known.clear();
        } else if is_new_art {
            // A stroke can change only what the objects of a layer wear.
            for known in &mut self.known {
                known.take_if(|(stratum, _)| *stratum != Stratum::Middle);
            }
        }
        (self.revisions, self.art) = (revisions, Arc::clone(art));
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
