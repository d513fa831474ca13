//! What each kind looks like. Kinds differ by shape as well as by colour.

mod dye;
mod enemy;
mod figure;
mod fragile;
mod ground;
mod rungs;
mod switches;
mod things;
mod zone;

pub use figure::Figure;

use super::picture::steps;
use super::{Area, Offset, Picture, Piece, Role};
use crate::explain::Posture;
use crate::geometry::Fixed;
use crate::level::Kind;

/// Below this many points on its longer side, an object is a plain block.
const SMALLEST_DETAIL: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// With each hit box visible.
    Editor,
    Game,
    /// Plain blocks, for a view of very many objects.
    Blocks,
}

/// The part of `area` between those fractions of its width and of its height from the top.
fn part(area: Area, x: [f32; 2], y: [f32; 2]) -> Area {
    Area { min: area.lerp_inside([x[0], y[0]]), max: area.lerp_inside([x[1], y[1]]) }
}

impl Picture {
    /// Its built-in drawing, in its own colour if it has one.
    pub fn figure(&mut self, figure: Figure<'_>, look: Look) {
        let first = self.shapes.len();
        self.built_in(figure, look);
        if let Some(color) = figure.object.color() {
            figure.dye(&mut self.shapes[first..], color);
        }
    }

    /// Over art, the cracks of what is about to give way.
    pub(super) fn crumbling(&mut self, figure: Figure<'_>) {
        if matches!(figure.posture, Posture::Crumbling(_)) {
            self.cracks(self.view.area_of(figure.rect), figure.posture);
        }
    }

    fn built_in(&mut self, figure: Figure<'_>, look: Look) {
        let area = self.view.area_of(figure.rect);
        // However far the view is zoomed out, nothing vanishes.
        let area = Area { max: area.max.max(area.min + Offset::splat(1.0)), ..area };
        if look == Look::Blocks || area.size().max_elem() < SMALLEST_DETAIL {
            return match figure.kind == Kind::Slope && area.size().min_elem() >= 2.0 {
                true => self.fill_shape(figure.shape(), figure.block_ink()),
                false => self.fill(area, figure.block_ink()),
            };
        }
        // Most of what is drawn is plain ground.
        if figure.kind == Kind::Solid && figure.object.is_plain() {
            return self.rock(area);
        }
        let (role, logic) = (figure.role(), figure.object.logic_or_default());
        // Dashes would drown a small key.
        let is_zone = matches!(figure.kind, Kind::Spawner | Kind::Zone)
            || (figure.kind == Kind::Marker && logic.signal.is_empty());
        if look == Look::Editor && !matches!(figure.kind, Kind::Solid | Kind::Slope | Kind::Crate) {
            self.fill(area, role.faded(if figure.kind == Kind::Zone { 0.02 } else { 0.1 }));
            if is_zone {
                self.dashed_outline(area, role.faded(0.9));
            } else {
                self.outline(area, 1.0, role.faded(0.45));
            }
        }
        let (heeded, is_active) =
            (Role::heeded_by(figure.object), figure.posture == Posture::Active);
        let (piece, terrain) = (Piece::of(figure.object), figure.object.terrain_or_default());
        match figure.kind {
            Kind::Solid => match (piece, heeded.first()) {
                (Some(Piece::Door), _) => return self.door(area, &heeded),
                (Some(Piece::Breakable), _) => self.bricks(area),
                (Some(Piece::Ice | Piece::Belt), _) => {
                    self.fill(area, Role::of_object(figure.object))
                }
                (Some(_), _) => self.sandstone(area),
                (None, Some(role)) if logic.when.is_empty() => self.machine(area, *role),
                (None, Some(role)) => self.bridge(area, *role),
                (None, None) => self.rock(area),
            },
            Kind::Ladder => self.ladder(area),
            Kind::Rung if figure.object.bounce > Fixed::ZERO => self.spring(area),
            Kind::Rung => self.rung(area),
            Kind::Cactus => self.cacti(area),
            Kind::Enemy => self.enemy(area, figure),
            Kind::Crate => {
                self.wooden_crate(area);
                self.drive(area, figure);
            }
            Kind::Player => self.player(area, figure.velocity, figure.dead),
            Kind::Goal => self.flag(area),
            Kind::Checkpoint => self.lantern(area, is_active),
            Kind::Marker => match piece {
                Some(Piece::Key) => self.key(area, role),
                Some(Piece::Lever) => self.lever(area, role, is_active),
                Some(Piece::Plate) => self.plate(area, role, is_active),
                Some(_) => self.coin(area, (!logic.signal.is_empty()).then_some(role)),
                None => self.diamond(area, Role::Marker),
            },
            Kind::Spawner => self.diamond(area, Role::Spawner),
            Kind::Slope => self.slope(area, figure.shape(), terrain),
            Kind::Zone => self.zone(area, figure.object),
        }
        if matches!(figure.kind, Kind::Solid | Kind::Rung) {
            self.coating(area, 0, terrain);
        }
        if logic.crumbles.is_some() && figure.kind != Kind::Spawner {
            self.cracks(area, figure.posture);
        }
        self.lamps(area, &heeded);
    }

    /// The middles of as many equal stretches, each about `pitch` wide, as fill `area`.
    fn spread(&self, area: Area, pitch: f32) -> impl Iterator<Item = f32> + use<> {
        let pitch = area.width() / (area.width() / pitch).round().max(1.0);
        let starts = steps(area.left(), area.intersect(self.frame()).x_range(), pitch);
        starts.map(move |x| x + pitch / 2.0).filter(move |x| area.x_range().contains(*x))
    }

    fn units(&self, units: i32) -> f32 {
        self.view.points(units.into())
    }
}

#[cfg(test)]
mod tests;
