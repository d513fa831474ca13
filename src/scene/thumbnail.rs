//! A small picture of a level, drawn once and shown anywhere.

use super::{Area, Ink, Offset, Picture, Point, Shape, Stage, Viewport};
use crate::dress::PAINTING_ORDER;
use crate::geometry::{Fixed, Rect};
use crate::sim::World;

/// With more objects, each kind is drawn as a whole, so that a thumbnail has few shapes.
const MOST_ONE_BY_ONE: usize = 400;
/// Of a level that is longer than this many times its breadth, only the start is shown.
const LONGEST: i64 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Thumbnail {
    view: Viewport,
    shapes: Vec<Shape>,
}

impl Thumbnail {
    /// The level in its bounds. `size` is in points.
    pub fn of_level(world: &World, size: Offset) -> Self {
        let bounds = world.settings().bounds;
        let start = world.player().map_or(bounds, |key| world.at(key).rect).center();
        let part = bounds.size().map(|side| side.min(bounds.w.min(bounds.h) * LONGEST));
        let corner = (start - part.map(|side| side / 2))
            .zip(bounds.far_corner() - part, Fixed::min)
            .zip(bounds.corner(), Fixed::max);
        Self::of(world, Rect::at(corner, part), size, 2.0)
    }

    /// All of `area`, with `margin` points around it.
    pub fn of(world: &World, area: Rect, size: Offset, margin: f32) -> Self {
        let screen = Area::from_min_size(Point::ZERO, size);
        let mut picture = Picture::new(Viewport::fitting(area, screen, margin));
        if world.len() <= MOST_ONE_BY_ONE {
            picture.stage(Stage { world, frame: None });
        } else {
            let visible = picture.view.visible();
            for kind in PAINTING_ORDER {
                let shown =
                    world.objects().filter(|it| it.kind == kind && it.rect.touches(visible));
                picture.blocks(shown.map(|object| object.silhouette()), Ink::of_block(kind));
            }
        }
        Self { view: picture.view, shapes: picture.shapes }
    }

    /// With its top-left corner there. Shapes may reach beyond its size.
    pub fn at(&self, corner: Point) -> Picture {
        let by = corner.to_vec2();
        let mut picture = Picture { shapes: self.shapes.clone(), ..Picture::new(self.view) };
        picture.view.screen = self.view.screen.translate(by);
        for shape in &mut picture.shapes {
            match shape {
                Shape::Fill(area, _) | Shape::Gradient(area, _) | Shape::Rounded { area, .. } => {
                    *area = area.translate(by);
                }
                Shape::Patches(_, patches) => {
                    patches.iter_mut().for_each(|patch| patch.area = patch.area.translate(by));
                }
                Shape::Circle { center, .. } => *center += by,
                Shape::Polygon(points, _) | Shape::Line { points, .. } => {
                    points.iter_mut().for_each(|point| *point += by);
                }
            }
        }
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::world;

    #[test]
    fn a_crowded_level_makes_few_shapes_and_a_long_one_shows_its_start() {
        let tiles: String = (0..3000).map(|x| format!("Solid(rect: ({x}, 0, 1, 50)),")).collect();
        let mut world = world(&format!("{tiles} Player(rect: (2900, 50, 20, 20))"));
        let size = Offset::new(60.0, 40.0);
        assert_eq!(Thumbnail::of_level(&world, size).shapes.len(), 2);

        let mut settings = world.settings().clone();
        settings.bounds = Rect::new(0, 0, 3000, 100);
        world.set_settings(settings);
        let shown = Thumbnail::of_level(&world, size).at(Point::new(500.0, 70.0)).view;
        assert_eq!(
            shown.area_of(Rect::new(2700, 0, 300, 100)).x_range(),
            emath::Rangef::new(502.0, 558.0)
        );
    }
}
