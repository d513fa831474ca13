//! What each kind looks like. Kinds differ by shape as well as by colour.

mod dye;
mod enemy;
mod fragile;
mod ground;
mod switches;
mod zone;

use emath::{pos2, vec2};

use super::picture::steps;
use super::{Area, Ink, Offset, Picture, Piece, Role};
use crate::dress::{Stance, Wearer};
use crate::explain::Posture;
use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::level::{Kind, Object};

/// Below this many points on its longer side, an object is a plain block.
const SMALLEST_DETAIL: f32 = 7.0;
/// Of a zone that is drawn as a block.
const ZONE_OPACITY: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// With each hit box visible.
    Editor,
    Game,
    /// Plain blocks, for a view of very many objects.
    Blocks,
}

/// One object, ready to draw.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub kind: Kind,
    pub rect: Rect,
    pub object: &'a Object,
    pub velocity: Vec2,
    pub dead: bool,
    /// A crate's, as swapping has left it.
    pub priority: i32,
    pub posture: Posture,
    /// `None` for one that is as it was before the run.
    pub stance: Option<Stance>,
}

impl<'a> Figure<'a> {
    pub fn as_drawn(object: &'a Object) -> Self {
        Self {
            kind: object.kind,
            rect: object.rect,
            object,
            velocity: Vec2::ZERO,
            dead: false,
            priority: object.priority,
            posture: Posture::Plain,
            stance: None,
        }
    }

    pub fn wearer(&self) -> Wearer<'a> {
        let Self { object, kind, rect, velocity, .. } = *self;
        let is_active = self.posture == Posture::Active;
        let stance = self.stance.unwrap_or_else(|| Stance { is_active, ..Stance::at_rest(object) });
        Wearer { object, kind, rect, velocity, stance }
    }

    pub fn shape(&self) -> Silhouette {
        Silhouette { rect: self.rect, ..self.object.silhouette() }
    }

    fn role(&self) -> Role {
        match self.object.logic_or_default() {
            logic if self.kind == Kind::Marker && !logic.signal.is_empty() => {
                Role::of_signal(&logic.signal)
            }
            _ if self.kind == Kind::Zone => Role::of_object(self.object),
            _ => Role::of_kind(self.kind),
        }
    }

    /// However small a key or a door is, it keeps its colour.
    fn block_ink(&self) -> Ink {
        let is_special = self.object.logic.is_some() || self.object.terrain.is_some();
        match self.kind {
            Kind::Zone => self.role().faded(ZONE_OPACITY),
            kind if is_special && kind == self.object.kind => Role::of_object(self.object).into(),
            _ => Ink::of_block(self.kind),
        }
    }
}

impl Role {
    pub fn of_kind(kind: Kind) -> Self {
        match kind {
            Kind::Player => Self::Player,
            Kind::Solid | Kind::Slope => Self::Rock,
            Kind::Zone => Self::Water,
            Kind::Ladder => Self::Wood,
            Kind::Rung => Self::Plank,
            Kind::Cactus => Self::Cactus,
            Kind::Enemy => Self::Enemy,
            Kind::Crate => Self::Crate,
            Kind::Goal => Self::Goal,
            Kind::Checkpoint => Self::Lamp,
            Kind::Marker => Self::Marker,
            Kind::Spawner => Self::Spawner,
        }
    }
}

impl Ink {
    /// For an object that is drawn without detail. Zones let what is under them show.
    pub fn of_block(kind: Kind) -> Self {
        Role::of_kind(kind).faded(match kind {
            Kind::Marker | Kind::Spawner => 0.45,
            Kind::Zone => ZONE_OPACITY,
            _ => 1.0,
        })
    }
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

    fn units(&self, units: i32) -> f32 {
        self.view.points(units.into())
    }

    fn rock(&mut self, area: Area) {
        self.fill(area, Role::Rock);
        let (course, shown) = (self.units(16), area.intersect(self.frame()));
        if course >= 6.0 {
            // Strata, broken at uneven lengths so that they read as stone.
            for y in steps(area.top(), shown.y_range(), course)
                .filter(|y| *y > area.top() + course / 2.0)
            {
                let row = ((y - area.top()) / course).round();
                for x in steps(
                    area.left() + self.treadmill + (row * 2.3 % 5.0) * course,
                    shown.x_range(),
                    5.0 * course,
                ) {
                    let seam =
                        Area::from_min_size(pos2(x, y), vec2((1.5 + row % 3.0) * course, 1.0));
                    self.fill(seam.intersect(area), Role::RockShade.faded(0.55));
                }
            }
        }
        self.outline(area, 1.0, Role::RockShade);
        let crust = area.with_max_y(area.top() + self.crust(area));
        self.fill(crust, Role::RockTop);
        let treadmill = self.treadmill;
        for x in steps(treadmill, shown.x_range(), 2.5 * course).filter(|_| treadmill != 0.0) {
            self.fill(
                Area::from_x_y_ranges(x..=x + course / 3.0, crust.y_range()).intersect(crust),
                Role::Rock,
            );
        }
    }

    fn crust(&self, rock: Area) -> f32 {
        self.units(4).clamp(1.5, 12.0).min(rock.height() / 2.0)
    }

    /// A crate that drives has an arrow, which is bold while its priority is above zero.
    fn drive(&mut self, area: Area, figure: Figure<'_>) {
        let Some(way) =
            figure.object.drive.map(|drive| drive.signum() as f32).filter(|way| *way != 0.0)
        else {
            return;
        };
        let (side, is_strong) = (area.size().min_elem(), figure.priority > 0);
        let (radius, plate) =
            if is_strong { (0.36 * side, Role::Scarf) } else { (0.22 * side, Role::CrateShade) };
        let at = |x: f32, y: f32| area.center() + vec2(x * way, y) * radius;
        self.circle(area.center(), radius, plate);
        self.polygon(
            [at(0.65, 0.0), at(-0.35, 0.55), at(-0.35, -0.55)],
            Role::Cloud.faded(if is_strong { 1.0 } else { 0.5 }),
        );
    }

    fn ladder(&mut self, area: Area) {
        let rail = (area.width() * 0.13).min(self.units(6)).max(1.0);
        let inner = area.shrink2(vec2(rail / 2.0, 0.0));
        let spacing = (area.width() * 0.45).min(self.units(24)).max(4.0);
        for y in steps(area.top(), area.intersect(self.frame()).y_range(), spacing) {
            let step = Area::from_x_y_ranges(inner.x_range(), y..=y + rail * 0.8);
            self.fill(step.intersect(area), Role::Wood.faded(0.85));
        }
        self.fill(inner.with_max_x(inner.left() + rail), Role::Wood);
        self.fill(inner.with_min_x(inner.right() - rail), Role::Wood);
    }

    /// Draws the bar along a rung's top, and gives the room below it.
    fn bar(&mut self, area: Area, role: Role) -> Area {
        let bar = area.with_max_y(area.top() + (area.height() * 0.4).min(self.units(20)).max(1.5));
        self.rounded(bar.intersect(self.frame()), bar.height() / 2.0, role);
        let depth = (area.bottom() - bar.bottom()).min(bar.height() * 2.0);
        Area::from_min_size(bar.left_bottom(), vec2(area.width(), depth))
    }

    /// The middles of as many equal stretches, each about `pitch` wide, as fill `area`.
    fn spread(&self, area: Area, pitch: f32) -> impl Iterator<Item = f32> + use<> {
        let pitch = area.width() / (area.width() / pitch).round().max(1.0);
        let starts = steps(area.left(), area.intersect(self.frame()).x_range(), pitch);
        starts.map(move |x| x + pitch / 2.0).filter(move |x| area.x_range().contains(*x))
    }

    /// A bar on short, open struts: solid from above only.
    fn rung(&mut self, area: Area) {
        let below = self.bar(area, Role::Plank);
        let half = (below.height() * 0.25).min(below.width() / 2.0);
        for x in self.spread(below, below.height() * 3.0).filter(|_| below.height() >= 2.0) {
            self.fill(
                Area::from_x_y_ranges(x - half..=x + half, below.y_range()),
                Role::Plank.faded(0.55),
            );
        }
    }

    /// A pad on upright coils. Nothing about it is pointed, since it does no harm.
    fn spring(&mut self, area: Area) {
        const TURNS: u8 = 3;
        let below = self.bar(area, Role::Spring);
        let (turn, half) =
            (below.height() / f32::from(TURNS), below.height().min(below.width()) / 2.0);
        for x in self.spread(below, below.height() * 4.0).filter(|_| below.height() >= 2.0) {
            let coil = Area::from_x_y_ranges(x - half..=x + half, below.y_range());
            self.fill(coil.shrink2(vec2(half * 0.6, 0.0)), Role::Spring.faded(0.35));
            for bottom in (1..=TURNS).map(|count| coil.top() + turn * f32::from(count)) {
                let ring = coil.with_min_y(bottom - turn * 0.6).with_max_y(bottom);
                self.rounded(ring, turn, Role::Spring);
            }
        }
    }

    /// A wide cactus is a row of plants.
    fn cacti(&mut self, area: Area) {
        let count = (area.width() / area.height().max(5.0)).round().max(1.0);
        let pitch = area.width() / count;
        let plants = steps(area.left(), area.intersect(self.frame()).x_range(), pitch);
        for x in plants.filter(|x| *x > area.left() - 0.5 && x + pitch < area.right() + 0.5) {
            self.cactus(Area::from_x_y_ranges(x..=x + pitch, area.y_range()));
        }
    }

    fn cactus(&mut self, area: Area) {
        let radius = area.width() * 0.2;
        for (x, y) in [
            ([0.0, 0.24], [0.28, 0.68]),
            ([0.0, 0.5], [0.54, 0.7]),
            ([0.76, 1.0], [0.16, 0.54]),
            ([0.5, 1.0], [0.4, 0.56]),
            ([0.32, 0.68], [0.0, 1.0]),
        ] {
            self.rounded(part(area, x, y), radius, Role::Cactus);
        }
        self.fill(part(area, [0.32, 0.68], [0.7, 1.0]), Role::Cactus);
        if area.width() >= 12.0 {
            for x in [0.42, 0.55] {
                self.fill(part(area, [x, x + 0.035], [0.12, 1.0]), Role::CactusShade);
            }
            self.circle(area.lerp_inside([0.88, 0.16]), area.width() * 0.08, Role::Bloom);
        }
    }

    fn wooden_crate(&mut self, area: Area) {
        let plank = (area.size().min_elem() * 0.1).max(1.0);
        let inner = area.shrink(plank);
        self.fill(area, Role::Crate);
        self.line([inner.left_top(), inner.right_bottom()], plank, Role::CrateShade.faded(0.6));
        self.line([inner.right_top(), inner.left_bottom()], plank, Role::CrateShade.faded(0.6));
        self.outline(area, plank, Role::CrateShade);
    }

    fn player(&mut self, area: Area, velocity: Vec2, dead: bool) {
        let side = area.size().min_elem();
        self.rounded(area, side * 0.28, if dead { Role::Bad } else { Role::Player });
        self.fill(part(area, [0.0, 1.0], [0.6, 0.72]), Role::Scarf);
        let gaze = vec2(velocity.x.signum() as f32 * 0.12, -velocity.y.signum() as f32 * 0.05);
        for x in [0.33, 0.67] {
            let (eye, radius) = (area.lerp_inside(vec2(x, 0.35) + gaze), side * 0.095);
            if dead {
                for slant in [vec2(radius, radius), vec2(radius, -radius)] {
                    self.line(
                        [eye - slant, eye + slant],
                        (radius * 0.6).max(1.0),
                        Role::PlayerFace,
                    );
                }
            } else {
                self.circle(eye, radius, Role::PlayerFace);
            }
        }
    }

    fn flag(&mut self, area: Area) {
        let width = area.width().min(area.height());
        let area = Area::from_center_size(area.center(), vec2(width, area.height()));
        let pole = part(area, [0.12, 0.22], [0.0, 1.0]);
        self.fill(pole, Role::Player);
        let (top, drop) = (pole.right_top(), (width * 0.7).min(area.height() * 0.55));
        self.polygon(
            [top, pos2(area.right(), top.y + drop / 2.0), top + vec2(0.0, drop)],
            Role::Goal,
        );
    }

    /// A checkpoint is a lantern on a post.
    fn lantern(&mut self, area: Area, is_lit: bool) {
        let area = switches::standing(area, (area.aspect_ratio()).clamp(0.25, 0.6));
        let (width, middle) = (area.width(), area.center().x);
        let at = |x: f32, y: f32| pos2(middle + x * width, area.top() + y * width);
        let glass = Area::from_two_pos(at(-0.24, 0.22), at(0.24, 0.72));
        if is_lit {
            self.circle(glass.center(), width * 0.75, Role::Lamp.faded(0.14));
            self.circle(glass.center(), width * 0.5, Role::Lamp.faded(0.25));
        }
        self.fill(part(area, [0.44, 0.56], [0.2, 1.0]), Role::Steel);
        self.fill(part(area, [0.25, 0.75], [0.93, 1.0]), Role::Steel);
        self.fill(glass, if is_lit { Role::Lamp } else { Role::SteelShade });
        self.outline(glass, (width * 0.06).max(1.0), Role::Steel);
        self.polygon([at(0.0, 0.0), at(0.38, 0.24), at(-0.38, 0.24)], Role::Steel);
    }

    /// Its rim has the colour of its signal, unless that is its own.
    fn coin(&mut self, area: Area, signal: Option<Role>) {
        let radius = area.size().min_elem() / 2.0;
        let rim = signal.filter(|role| *role != Role::Yellow).unwrap_or(Role::CoinShade);
        self.circle(area.center(), radius, rim);
        self.circle(area.center(), radius * 0.8, Role::Coin);
        let slot = Area::from_center_size(area.center(), vec2(0.22, 0.9) * radius);
        self.rounded(slot, radius, Role::CoinShade);
    }

    fn diamond(&mut self, area: Area, role: Role) {
        let radius = (area.size().min_elem() * 0.3).min(7.0);
        let corners = [Offset::UP, Offset::RIGHT, Offset::DOWN, Offset::LEFT];
        self.polygon(corners.map(|corner| area.center() + corner * radius), role.faded(0.85));
    }
}

#[cfg(test)]
mod tests;
