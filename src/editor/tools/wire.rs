//! Drawing a wire, and clicking on one.

use super::{CanvasView, Modifiers, Tool, Tools, ToolsMut};
use crate::editor::edit::{Rewiring, WireEnd, can_signal};
use crate::explain::Wiring;
use crate::geometry::Vec2;
use crate::level::Kind;
use crate::scene::{Area, Curve, Offset, Picture, Point, Role, Stage, Wire};
use crate::sim::Key;

/// How far from a wire or a plug, in screen points, a press still takes it.
const GRAB: f32 = 7.0;
/// How far above a selected switch its plug is.
const PLUG_HEIGHT: f32 = 20.0;

impl CanvasView<'_> {
    fn stage(&self) -> Stage<'_> {
        Stage { world: self.world(), frame: None }
    }

    /// The one selected switch, and the handle from which the select tool draws a wire.
    fn plug(&self) -> Option<(Key, Point)> {
        let key = self.selection().single()?;
        let object = self.world().at(key);
        let is_switch = object.kind == Kind::Enemy || !object.logic_or_default().signal.is_empty();
        is_switch.then(|| {
            (key, self.viewport.area_of(object.rect).center_top() + Offset::UP * PLUG_HEIGHT)
        })
    }

    pub(super) fn plug_at(&self, at: Vec2) -> Option<Key> {
        let point = self.viewport.screen_from_world(at);
        self.plug().filter(|(_, place)| place.distance(point) <= GRAB).map(|(key, _)| key)
    }

    pub(super) fn wire_end_at(&self, at: Vec2) -> Option<Key> {
        self.objects_at(at).into_iter().find(|key| self.world().at(*key).kind != Kind::Player)
    }

    /// A switch is small, and often stands on a floor that would take the press.
    pub(super) fn wire_start_at(&self, at: Vec2) -> Option<Key> {
        let slack = self.viewport.units(GRAB);
        let near = self.objects_within(at, slack);
        near.into_iter()
            .find(|key| can_signal(self.world().at(*key)))
            .or_else(|| self.wire_end_at(at))
    }

    fn wire_at<'w>(&self, wiring: &'w Wiring, at: Vec2) -> Option<Wire<'w>> {
        let point = self.viewport.screen_from_world(at);
        let wires = self.stage().wires(wiring, self.viewport, |_| true).into_iter();
        let near = wires.map(|wire| (wire.curve.distance(point), wire)).filter(|it| it.0 <= GRAB);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, wire)| wire)
    }

    pub(super) fn draw_plug(&self, picture: &mut Picture) {
        let Some((key, place)) = self.plug() else { return };
        let role = Role::of_object(self.world().at(key));
        picture.line([place, place + Offset::DOWN * (PLUG_HEIGHT - 7.0)], 1.5, role);
        picture.circle(place, 6.0, role);
        for arm in [Offset::RIGHT, Offset::DOWN] {
            picture.line([place - arm * 3.5, place + arm * 3.5], 1.5, Role::Field);
        }
    }

    /// The wire that is being drawn, from that object to the pointer.
    pub(super) fn draw_loose_wire(&self, picture: &mut Picture, from: Key, at: Vec2) {
        let area_of = |key| self.viewport.area_of(self.world().at(key).rect);
        let target = self.wire_end_at(at).filter(|key| *key != from).map(area_of);
        let end = target.unwrap_or(Area::from_pos(self.viewport.screen_from_world(at)));
        target.into_iter().for_each(|area| picture.outline(area.expand(2.0), 2.0, Role::Selection));
        picture.wire(
            Curve::between(area_of(from), end),
            2.2,
            Role::of_object(self.world().at(from)),
            false,
        );
    }
}

impl Tools {
    /// What a press would take.
    pub(super) fn draw_wire_hover(&self, picture: &mut Picture, canvas: CanvasView<'_>, at: Vec2) {
        let end = canvas.wire_start_at(at).map(|key| canvas.world().at(key));
        match (end.filter(|it| can_signal(it)), canvas.wire_at(&canvas.wiring(), at)) {
            (Some(switch), _) => picture.outline(
                canvas.viewport.area_of(switch.rect).expand(2.0),
                2.0,
                Role::Selection,
            ),
            (None, Some(wire)) => {
                picture.wire(
                    wire.curve,
                    3.0,
                    if self.modifiers.alt || self.modifiers.shift {
                        Role::Bad
                    } else {
                        Role::Selection
                    },
                    false,
                );
                picture.name_wire(canvas.stage(), &wire);
            }
            (None, None) => {}
        }
    }
}

impl ToolsMut<'_> {
    /// A wire may be drawn from either of its ends.
    pub(super) fn finish_wire(&mut self, from: Option<Key>, at: Vec2) {
        let signals = |key| can_signal(self.edit.world().at(key));
        let (switch, target) = match (from, self.canvas().wire_end_at(at)) {
            (Some(from), Some(to)) if from != to && signals(from) => (from, to),
            (Some(from), Some(to)) if from != to && signals(to) => (to, from),
            _ => return self.edit.outbox.say(
                "A wire goes from a key, a lever, a plate, a coin or an enemy to another object",
            ),
        };
        self.edit.rewire(Rewiring::Connect { switch, target });
    }

    /// A click inverts a wire, or with Alt or Shift removes it. Elsewhere it selects.
    pub(super) fn click_wire(&mut self, pressed: Option<Key>, at: Vec2, modifiers: Modifiers) {
        let wiring = self.edit.wiring();
        let is_on_switch = pressed.is_some_and(|key| can_signal(self.edit.world().at(key)));
        let wire = self
            .canvas()
            .wire_at(&wiring, at)
            .filter(|_| self.tools.tool == Tool::Wire && !is_on_switch);
        let Some(Wire { signal, listener, .. }) = wire else { return self.edit.select(pressed) };
        let end =
            WireEnd { key: listener.key, influence: listener.influence, signal: signal.into() };
        self.edit.select([listener.key]);
        self.edit.rewire(match modifiers.alt || modifiers.shift {
            true => Rewiring::Remove(end),
            false => Rewiring::Invert(end),
        });
    }
}
