//! The outlines of objects, and of a tile's collision shapes wherever the tile is drawn.

use super::Walk;
use crate::formats::import::{Decision, MapOutline, MapThing};
use crate::formats::tiled::model::{MapObject, ObjectShape, PlacedTile};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Props;

/// The outlines of one object or tile that one decision covers.
pub struct DecidedOutlines<'a> {
    pub decision: Decision,
    pub outlines: Vec<MapOutline>,
    /// Of the first of its collision shapes.
    pub shape_class: &'a str,
}

impl MapObject {
    pub(super) fn size_or(&self, otherwise: Vec2) -> Vec2 {
        // A size overrides a template's only as a whole.
        let is_whole = [self.width, self.height].iter().all(|it| *it > Some(Fixed::ZERO));
        let sized = self.template.as_ref().filter(|_| !is_whole).map_or(self, |it| &it.object);
        Vec2 {
            x: sized.width.or(self.width).unwrap_or(otherwise.x),
            y: sized.height.or(self.height).unwrap_or(otherwise.y),
        }
    }

    /// From the object's own space, whose origin is its anchor, to its layer's.
    pub(super) fn put(&self, outline: MapOutline) -> MapOutline {
        let turned = match self.inherited(|it| it.rotation) {
            Some(degrees) if !degrees.is_zero() => outline.turned(degrees),
            _ => outline,
        };
        turned.placed(|point| point + self.position)
    }

    /// In its layer's space. It is not a tile object.
    pub(super) fn outline(&self) -> MapOutline {
        let size = self.size_or(Vec2::ZERO);
        let half = size.map(|side| side / 2);
        self.put(match self.inherited(|it| it.shape.as_ref()) {
            None | Some(ObjectShape::Text(_)) => {
                MapOutline::Upright(Rect::spanning(Vec2::ZERO, size))
            }
            Some(ObjectShape::Point) => MapOutline::Upright(Rect::default()),
            Some(ObjectShape::Polygon(points) | ObjectShape::Polyline(points))
                if points.is_empty() =>
            {
                MapOutline::Upright(Rect::default())
            }
            Some(ObjectShape::Ellipse) => MapOutline::rounded(size, half, "an ellipse"),
            Some(ObjectShape::Capsule) => {
                let radius = half.x.min(half.y);
                MapOutline::rounded(size, Vec2::new(radius, radius), "a capsule")
            }
            Some(ObjectShape::Polygon(points)) => MapOutline::Closed(points.clone(), "a polygon"),
            Some(ObjectShape::Polyline(points)) => MapOutline::Open(points.clone()),
        })
    }
}

/// `point`, as a box of size `from` is stretched to size `to`.
fn stretched(point: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let along = |at: Fixed, from: Fixed, to: Fixed| at.scaled(to.millionths(), from.millionths());
    Vec2 { x: along(point.x, from.x, to.x), y: along(point.y, from.y, to.y) }
}

/// How far from its place a tile is drawn when it is given that much `room`.
pub fn drawn_offset(tile: PlacedTile<'_>, natural: Vec2, room: Vec2) -> Vec2 {
    let size = fitted(tile, natural, Rect::at(Vec2::ZERO, room)).size();
    stretched(tile.tileset.map_or(Vec2::ZERO, |set| set.offset), natural, size)
}

impl Walk<'_> {
    /// What a tile becomes. Its image fills `drawn`, and without collision shapes it is `whole`.
    pub(super) fn tile_parts<'t>(
        &mut self,
        tile: PlacedTile<'t>,
        thing: MapThing<'_>,
        drawn: Rect,
        whole: Rect,
        subject: &dyn Fn() -> String,
    ) -> Vec<DecidedOutlines<'t>> {
        let size = tile.size(self.builder.tile);
        let (flipped_size, drawn) =
            (tile.transposed(size), fitted(tile, tile.transposed(size), drawn));
        let place = |point| {
            drawn.corner() + stretched(tile.flipped(point, size), flipped_size, drawn.size())
        };
        let mut parts = Vec::<DecidedOutlines<'_>>::new();
        for shape in tile.tile.iter().flat_map(|tile| &tile.shapes) {
            let outline = shape.outline().snapped().placed(place);
            if outline.extent().size() == Vec2::ZERO {
                let what = "a point among a tile's collision shapes was left out";
                self.builder.report.left_out(what, subject());
                continue;
            }
            let own = self
                .defaults(shape.class())
                .iter()
                .chain(shape.all_properties())
                .map(|it| (it.name.clone(), it.value.clone()));
            let props: Props = own.chain(thing.props.clone()).collect();
            let name = if thing.name.is_empty() { shape.name() } else { thing.name };
            let (form, shape_class) = (outline.form(), shape.class());
            let decision = self.builder.mapper.thing(MapThing {
                form,
                is_shape: true,
                props: &props,
                shape_class,
                name,
                ..thing
            });
            match parts.iter_mut().find(|part| part.decision.choice == decision.choice) {
                Some(part) => part.outlines.push(outline),
                None => {
                    parts.push(DecidedOutlines { decision, outlines: vec![outline], shape_class })
                }
            }
        }
        if parts.is_empty() {
            let (decision, outlines) =
                (self.builder.mapper.thing(thing), vec![MapOutline::Upright(whole)]);
            parts.push(DecidedOutlines { decision, outlines, shape_class: "" });
        }
        parts
    }
}

/// Where an image of that size goes within `room`.
pub fn fitted(tile: PlacedTile<'_>, size: Vec2, room: Rect) -> Rect {
    if !tile.tileset.is_some_and(|tileset| tileset.keeps_aspect) {
        return room;
    }
    let by_width = Vec2::new(room.w, size.y.scaled(room.w.millionths(), size.x.millionths()));
    let by_height = Vec2::new(size.x.scaled(room.h.millionths(), size.y.millionths()), room.h);
    let size = if by_width.y <= room.h { by_width } else { by_height };
    Rect::at(room.corner() + (room.size() - size).map(|spare| spare / 2), size)
}
