//! Switches and what they act on, each in the colour of its signal.

use std::f32::consts::TAU;

use emath::{pos2, vec2};

use super::part;
use crate::scene::{Area, Offset, Picture, Point, Role};

/// The largest area of that width for its height which stands in the middle of `area`'s floor.
pub(super) fn standing(area: Area, aspect: f32) -> Area {
    let width = area.width().min(area.height() * aspect);
    let corner = pos2(area.center().x - width / 2.0, area.bottom() - width / aspect);
    Area::from_min_size(corner, vec2(width, width / aspect))
}

impl Picture {
    pub(in crate::scene) fn ring(&mut self, center: Point, radius: f32, width: f32, role: Role) {
        let at = |step: u8| center + Offset::angled(f32::from(step) * TAU / 20.0) * radius;
        self.line((0..=21).map(at).collect::<Vec<_>>(), width, role);
    }

    /// It lies along the longer side, or across a square.
    pub(super) fn key(&mut self, area: Area, role: Role) {
        let (short, long) = (area.size().min_elem(), area.size().max_elem());
        let along = match area.aspect_ratio() {
            ..0.75 => Offset::DOWN * long.min(2.0 * short),
            1.33.. => Offset::RIGHT * long.min(2.0 * short),
            _ => Offset::splat(0.8 * short),
        };
        let at = |u: f32, v: f32| area.center() + along * u - along.rot90() * v;
        let length = along.length();
        // The darker rim keeps it apart from any sky.
        for (width, role) in [(0.17 * length, Role::Shadow), (0.11 * length, role)] {
            self.ring(at(-0.27, 0.0), 0.17 * length, width, role);
            self.line([at(-0.1, 0.0), at(0.48, 0.0)], width, role);
            for (u, depth) in [(0.42, 0.22), (0.24, 0.18)] {
                self.line([at(u, 0.0), at(u, depth)], width, role);
            }
        }
    }

    /// It leans to the left until it is active.
    pub(super) fn lever(&mut self, area: Area, role: Role, is_active: bool) {
        let area = standing(area, 1.0);
        let (side, pivot) = (area.width(), area.lerp_inside([0.5, 0.85]));
        let knob = area.lerp_inside([if is_active { 0.8 } else { 0.2 }, 0.22]);
        self.line([pivot, knob], (0.1 * side).max(1.0), Role::Steel);
        if is_active {
            self.circle(knob, 0.32 * side, role.faded(0.3));
        }
        self.circle(knob, 0.18 * side, role);
        let base = [[0.3, 0.7], [0.7, 0.7], [0.88, 1.0], [0.12, 1.0]];
        self.polygon(base.map(|corner| area.lerp_inside(corner)), Role::SteelShade);
        self.circle(pivot, 0.08 * side, if is_active { role } else { Role::Steel });
    }

    /// A pad that sinks into its base while it is active.
    pub(super) fn plate(&mut self, area: Area, role: Role, is_active: bool) {
        let area = area.with_min_y(area.bottom() - area.height().min(area.width() * 0.4));
        if is_active {
            let glow = part(area, [0.1, 0.9], [-0.8, 0.6]);
            self.shapes
                .push(crate::scene::Shape::Gradient(glow, [role.faded(0.0), role.faded(0.5)]));
        }
        let pad = part(area, [0.1, 0.9], [if is_active { 0.45 } else { 0.0 }, 0.9]);
        self.rounded(pad, area.height() * 0.25, role);
        self.fill(part(area, [0.0, 1.0], [0.68, 1.0]), Role::SteelShade);
    }

    /// Boards in a frame, with a lock for each signal.
    pub(super) fn door(&mut self, area: Area, roles: &[Role]) {
        let (role, side) = (roles.first().copied().unwrap_or(Role::Steel), area.size().min_elem());
        let frame = (side * 0.12).clamp(1.0, 8.0);
        self.fill(area, role);
        self.fill(area.shrink(frame), Role::Shadow.faded(0.35));
        for x in self.spread(area, (side / 3.0).max(4.0)) {
            let board = Area::from_x_y_ranges(x - 0.5..=x + 0.5, area.shrink(frame).y_range());
            self.fill(board, Role::Shadow.faded(0.25));
        }
        for (center, radius, role) in studs(area, roles, (side * 0.36).min(self.units(14))) {
            self.circle(center, radius * 1.15, Role::Shadow.faded(0.7));
            self.circle(center, radius, role);
            self.circle(center - vec2(0.0, 0.2 * radius), 0.3 * radius, Role::Shadow);
            let slot = [(0.0, -0.3), (0.28, 0.6), (-0.28, 0.6)];
            self.polygon(slot.map(|(x, y)| center + vec2(x, y) * radius), Role::Shadow);
        }
    }

    /// A solid that a signal brings in: a row of panes.
    pub(super) fn bridge(&mut self, area: Area, role: Role) {
        let side = area.size().min_elem().min(self.units(32)).max(4.0);
        self.fill(area, role);
        for x in self.spread(area, side) {
            let rows = area.shrink(0.22 * side).y_range();
            let pane = Area::from_x_y_ranges(x - 0.28 * side..=x + 0.28 * side, rows);
            self.fill(pane.intersect(area), Role::Shadow.faded(0.35));
        }
    }

    /// A solid that a signal moves: a barred gate if it is upright, or else a lift.
    pub(super) fn machine(&mut self, area: Area, role: Role) {
        let edge = (area.size().min_elem() * 0.22).clamp(1.0, 8.0);
        self.fill(area, Role::SteelShade);
        if area.height() > area.width() {
            for x in self.spread(area, (2.0 * edge).max(4.0)) {
                let bar = Area::from_x_y_ranges(x - edge * 0.4..=x + edge * 0.4, area.y_range());
                self.fill(bar.intersect(area), Role::Steel);
            }
            self.fill(area.with_min_y(area.bottom() - edge), role);
        }
        self.fill(area.with_max_y(area.top() + edge), role);
    }

    /// A lamp for each signal, on something whose own look says nothing of them.
    pub(super) fn lamps(&mut self, area: Area, roles: &[Role]) {
        let radius = (area.size().min_elem() * 0.22).clamp(2.0, 5.0);
        for (center, radius, role) in studs(area, roles, radius) {
            self.circle(center, radius + 1.2, Role::Shadow);
            self.circle(center, radius, role);
        }
    }
}

/// The middle and the radius of one disc for each role, in a row along the longer side.
fn studs(area: Area, roles: &[Role], radius: f32) -> impl Iterator<Item = (Point, f32, Role)> {
    let count = roles.len() as f32;
    let radius = radius.min(area.size().max_elem() / (2.6 * count));
    let step =
        if area.width() > area.height() { Offset::RIGHT } else { Offset::DOWN } * radius * 2.6;
    let first = area.center() - step * (count - 1.0) / 2.0;
    (0_u8..).zip(roles).map(move |(index, role)| (first + step * f32::from(index), radius, *role))
}
