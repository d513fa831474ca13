//! What a game is to draw.

use super::Cutout;
use super::wardrobe::Wardrobe;
use super::wearer::{Wearer, places};
use crate::geometry::{Rect, Vec2};
use crate::level::Color;
use crate::sim::{Placed, Run, World};

/// No frame can draw more, and a far view of a large map would fill the memory.
const MOST_DRAWN: usize = 1_000_000;

/// One thing to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Drawn<'a> {
    /// A tile, a sprite, a picture or a piece of a skin.
    Image(Cutout<'a>),
    /// An area in one colour, such as a map's background.
    Fill(Rect, Color),
    /// An object that has no art, which the game draws in its own way.
    Object(Placed<'a>),
}

fn add_image<'a>(drawing: &mut Vec<Drawn<'a>>, cutout: Cutout<'a>) {
    if drawing.len() < MOST_DRAWN {
        drawing.push(Drawn::Image(cutout));
    }
}

impl World {
    /// The file of each image that the level's art uses, relative to the level's folder.
    pub fn images(&self) -> Vec<&str> {
        let mut images: Vec<_> = self.settings().art.images().collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    /// Why the level's art file could not be read, with the place. The level is then undressed.
    pub fn art_flaw(&self) -> Option<&str> {
        self.settings().art.shared.as_ref()?.flaw.as_deref()
    }
}

impl Run {
    /// What shows in `view` now, from the back to the front: layers, skins and sprites, with their
    /// parallax and frames worked out, and the objects that have no art. Once it has a million
    /// things, it adds no more images.
    ///
    /// ```
    /// use cholla::{Drawn, Level, Rect, World};
    ///
    /// let text = r#"(
    ///     version: 2,
    ///     bounds: (0, 0, 99, 99),
    ///     sheets: [(name: "rock", image: "rock.png", size: (48, 48), tile: (16, 16))],
    ///     skins: [(name: "ground", kind: Solid, sheet: "rock", layout: Nine)],
    ///     objects: [Solid(rect: (16, 16, 48, 32))],
    /// )"#;
    /// let run = World::new(Level::from_ron(text)?)?.start();
    /// let drawing = run.drawing(run.view());
    /// assert_eq!(drawing.len(), 6);
    /// assert!(matches!(drawing[1], Drawn::Image(top) if top.source == Rect::new(16, 0, 16, 16)));
    /// # Ok::<(), cholla::LevelError>(())
    /// ```
    pub fn drawing(&self, view: Rect) -> Vec<Drawn<'_>> {
        self.drawing_shifted(view, |_| Vec2::ZERO)
    }

    /// The same with each object and its art moved by `shift`, for a game that draws between ticks.
    pub fn drawing_shifted<'a>(
        &'a self,
        view: Rect,
        shift: impl Fn(&Placed<'a>) -> Vec2,
    ) -> Vec<Drawn<'a>> {
        let (world, rate) = (self.world(), self.world().settings().physics.tick_rate);
        let wardrobe = Wardrobe::new(world, self.tick() as f64 / f64::from(rate));
        let vacancies = wardrobe.vacancies(view, |key| self.get(&world.at(key).id).is_none());
        let near = self.overlapping(view.grown(wardrobe.overhang())).into_iter();
        let at_each_place = |placed: Placed<'a>| {
            let places = places(placed.kind, placed.rect, world.settings());
            places.map(move |rect| Placed { rect, ..placed.clone() })
        };
        let mut cast: Vec<_> = near.flat_map(at_each_place).collect();
        cast.sort_by_key(|it| it.kind.painting_depth());
        let mut drawing = Vec::new();
        for (layer, cast) in wardrobe.by_stratum(cast, |it| wardrobe.stratum_of(it.object)) {
            let layer = layer.map(|place| wardrobe.layer(place, Some(view.center())));
            if let Some(layer) = layer.filter(|it| !it.layer.invisible) {
                let fill = view.intersection(world.settings().bounds).zip(layer.layer.fill);
                drawing.extend(
                    fill.map(|(area, it)| Drawn::Fill(area, it.times(layer.layer.color()))),
                );
                let draw = &mut |cutout| add_image(&mut drawing, cutout);
                layer.picture(view, draw);
                layer.tiles(view, &vacancies, draw);
            }
            for placed in cast {
                let (has_room, by) = (drawing.len() < MOST_DRAWN, shift(&placed));
                let draw = &mut |cutout: Cutout<'a>| {
                    add_image(&mut drawing, Cutout { rect: cutout.rect.moved(by), ..cutout });
                };
                let is_dressed = has_room
                    && wardrobe.dress(&Wearer::placed(self, &placed), view.moved(-by), draw);
                let rect = placed.rect.moved(by);
                if !is_dressed && rect.overlaps(view) {
                    drawing.push(Drawn::Object(Placed { rect, ..placed }));
                }
            }
        }
        drawing
    }
}
