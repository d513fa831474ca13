use foldhash::HashMap;

use super::Cutout;
use super::wearer::Wearer;
use crate::geometry::{Rect, Vec2};
use crate::level::art::{ArtLayer, Sheet, Skin, Sprite};
use crate::level::{Color, Kind, Object};
use crate::sim::World;

/// What an object is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outfit<'a> {
    Skin(&'a Skin, &'a Sheet),
    Sprite(&'a Sprite, &'a Sheet),
    /// The tiles of its own layer that lie where it starts. They go where it goes.
    Tiles(&'a ArtLayer),
    /// Nothing: its layer is invisible.
    Unseen,
}

/// A level's art at one moment, with its names looked up. It is made anew for each frame.
pub struct Wardrobe<'a> {
    pub(super) world: &'a World,
    /// The time in the run, by which frames change.
    pub(super) seconds: f64,
    pub(super) sheets: HashMap<&'a str, &'a Sheet>,
    /// The place of each layer in the level's list.
    pub(super) layers: HashMap<&'a str, usize>,
    by_name: HashMap<&'a str, Outfit<'a>>,
    by_tag: HashMap<&'a str, Outfit<'a>>,
    by_kind: [Option<Outfit<'a>>; Kind::ALL.len()],
}

impl<'a> Wardrobe<'a> {
    pub fn new(world: &'a World, seconds: f64) -> Self {
        let art = &*world.settings().art;
        let sheets = art.kits().flat_map(|kit| &kit.sheets);
        let sheets: HashMap<_, _> = sheets.map(|sheet| (&*sheet.name, sheet)).collect();
        let mut looks = Vec::new();
        for kit in art.kits() {
            looks.extend(kit.skins.iter().filter_map(|it| {
                Some((&*it.name, it.kind, "", Outfit::Skin(it, sheets.get(&*it.sheet)?)))
            }));
            looks.extend(kit.sprites.iter().filter_map(|it| {
                Some((&*it.name, it.kind, &*it.tag, Outfit::Sprite(it, sheets.get(&*it.sheet)?)))
            }));
        }
        let by_name: HashMap<_, _> = looks.iter().map(|(name, .., it)| (*name, *it)).collect();
        let (mut by_tag, mut by_kind) = (HashMap::default(), [None; _]);
        // The later of two wins, and one that a namesake has replaced counts for nothing.
        for (_, kind, tag, outfit) in looks.into_iter().filter(|it| by_name[it.0] == it.3) {
            match kind {
                _ if !tag.is_empty() => drop(by_tag.insert(tag, outfit)),
                Some(kind) => by_kind[kind as usize] = Some(outfit),
                None => {}
            }
        }
        let layers = art.layers.iter().enumerate().map(|(at, layer)| (&*layer.name, at)).collect();
        Self { world, seconds, sheets, layers, by_name, by_tag, by_kind }
    }

    /// The layer that orders an object, if the art has one of that name.
    pub fn layer_of(&self, object: &Object) -> Option<&'a ArtLayer> {
        Some(&self.world.settings().art.layers[self.place_of(object)?])
    }

    pub(super) fn place_of(&self, object: &Object) -> Option<usize> {
        (!object.layer.is_empty()).then(|| self.layers.get(&*object.layer).copied())?
    }

    /// What an object wears, or what a spawner makes if `kind` is not the object's own.
    pub fn outfit(&self, object: &Object, kind: Kind) -> Option<Outfit<'a>> {
        let (layer, look) = (self.layer_of(object), &object.appearance_or_default().look);
        let named = |among: &HashMap<&str, Outfit<'a>>, name: &str| {
            (!name.is_empty()).then(|| among.get(name).copied())?
        };
        if layer.is_some_and(|layer| layer.invisible) {
            return Some(Outfit::Unseen);
        }
        if kind == Kind::Spawner {
            return None;
        }
        named(&self.by_name, look)
            .or_else(|| {
                let paints = |layer: &&ArtLayer| kind == object.kind && layer.paints(object.rect);
                layer.filter(paints).map(Outfit::Tiles)
            })
            .or_else(|| named(&self.by_tag, &object.tag))
            .or_else(|| self.of_kind(object, kind))
    }

    /// A door, ice and the like keep their own drawings, which say what they are.
    fn of_kind(&self, object: &Object, kind: Kind) -> Option<Outfit<'a>> {
        let of = |kind: Kind| self.by_kind[kind as usize];
        match kind {
            Kind::Solid | Kind::Slope | Kind::Rung if !object.is_plain() => None,
            Kind::Slope => of(kind).or(of(Kind::Solid).filter(|it| matches!(it, Outfit::Skin(..)))),
            _ => of(kind),
        }
    }

    fn tint_of(&self, object: &Object) -> Color {
        let of_layer = self.layer_of(object).map_or(Color::WHITE, ArtLayer::color);
        object.color().map_or(of_layer, |own| own.times(of_layer))
    }

    /// The one tile that stands for a skin or a sprite from far away.
    #[cfg(feature = "formats")]
    pub fn sample(&self, object: &Object, outfit: Outfit<'a>) -> Option<Cutout<'a>> {
        let (sheet, index) = match outfit {
            Outfit::Skin(skin, sheet) => {
                (sheet, skin.tile(crate::level::art::Joins::ALL, sheet.columns()))
            }
            Outfit::Sprite(sprite, sheet) => (sheet, sprite.idle.first().copied().unwrap_or(0)),
            Outfit::Tiles(_) | Outfit::Unseen => return None,
        };
        Some(Cutout { tint: self.tint_of(object), ..Cutout::of(sheet, index, object.rect) })
    }

    /// Gives `draw` what shows of it in `area`. With no outfit it gives nothing, and says `false`.
    pub fn dress(&self, wearer: &Wearer<'_>, area: Rect, draw: &mut dyn FnMut(Cutout<'a>)) -> bool {
        let Some(outfit) = self.outfit(wearer.object, wearer.kind) else { return false };
        let tint = self.tint_of(wearer.object);
        let draw = &mut |cutout: Cutout<'a>| {
            if cutout.rect.overlaps(area) {
                draw(Cutout { tint, ..cutout });
            }
        };
        match outfit {
            Outfit::Skin(skin, sheet) if wearer.kind == Kind::Slope => {
                self.cover_slope(wearer, (skin, sheet), area, draw);
            }
            Outfit::Skin(skin, sheet) => self.cover(wearer, (skin, sheet), area, draw),
            Outfit::Sprite(sprite, sheet) => draw(self.frame(wearer, sprite, sheet)),
            Outfit::Tiles(layer) => self.carry_tiles(wearer, layer, area, draw),
            Outfit::Unseen => {}
        }
        true
    }

    /// How far a sprite may stick out of its box. What is that near a view may show in it.
    pub fn overhang(&self) -> Vec2 {
        let reaches = self.by_name.values().filter_map(|outfit| match outfit {
            Outfit::Sprite(sprite, sheet) => {
                let size = sprite.size.unwrap_or_else(|| sheet.tile_size());
                Some(sprite.offset.map(|by| by.abs() + size.x.max(size.y)))
            }
            _ => None,
        });
        reaches.fold(Vec2::ZERO, |most, reach| most.zip(reach, Ord::max))
    }
}
