//! The select tool: clicking, the marquee, moving, resizing, and dragging a path's points.

use super::snap::{Snapper, nearest_multiple};
use super::{Drag, Grip, Modifiers, Tool, ToolsMut};
use crate::editor::document::Selection;
use crate::editor::edit::{Edge, Objection};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::Object;
use crate::sim::Key;

pub struct Marquee {
    pub area: Option<Rect>,
    /// What stays selected whatever the marquee covers.
    kept: Selection,
}

pub struct Move {
    /// What was pressed on.
    pressed: Key,
    /// The selection from before the press.
    earlier: Selection,
    duplicates: bool,
    /// The objects as they were at the first move, the box around them, and how far they have come.
    objects: Vec<(Key, Object)>,
    start: Option<Rect>,
    moved: Vec2,
}

impl Move {
    pub fn label(&self) -> &'static str {
        if self.duplicates { "Duplicate" } else { "Move" }
    }
}

pub struct Resize {
    pub handle: Grip,
    start: Rect,
    now: Rect,
}

/// With Shift, only the axis along which the pointer has gone further.
fn free_axes(by: Vec2, modifiers: Modifiers) -> &'static [Axis] {
    match modifiers.shift {
        false => &Axis::BOTH,
        true if by.x.abs() >= by.y.abs() => &[Axis::X],
        true => &[Axis::Y],
    }
}

impl ToolsMut<'_> {
    pub(super) fn press_to_select(&mut self, at: Vec2, modifiers: Modifiers) -> Drag {
        if let Some(index) = self.canvas().path_point_at(at) {
            return Drag::PathPoint(index);
        }
        if let (Some(handle), Some(start)) =
            (self.canvas().handle_at(at), self.edit.summary().bounds)
        {
            return Drag::Resize(Resize { handle, start, now: start });
        }
        let (under, earlier) = (self.canvas().objects_at(at), self.edit.selection().clone());
        // What was picked from beneath can be dragged, though something else lies on top of it.
        let chosen = under.iter().find(|&&key| earlier.contains(key) && !modifiers.shift);
        let Some(&pressed) = chosen.or(under.first()) else {
            return Drag::Marquee(Marquee {
                area: None,
                kept: if modifiers.shift { earlier } else { Selection::default() },
            });
        };
        if !earlier.contains(pressed) {
            let (kept, group) = (earlier.iter(), self.edit.with_their_groups([pressed]));
            self.edit.select(kept.filter(|_| modifiers.shift).chain(group.iter()));
        }
        Drag::Move(Move {
            pressed,
            earlier,
            duplicates: modifiers.alt,
            objects: Vec::new(),
            start: None,
            moved: Vec2::ZERO,
        })
    }

    /// Gives the tick that was clicked on, if the click was on a trail.
    pub(super) fn click_to_select(
        &mut self,
        at: Vec2,
        modifiers: Modifiers,
        action: &Drag,
    ) -> Option<u64> {
        let under = self.canvas().objects_at(at);
        // Ctrl reaches into a group.
        let reached = |key: Key| match modifiers.ctrl {
            true => Selection::from_iter([key]),
            false => self.edit.with_their_groups([key]),
        };
        let selection = match action {
            Drag::Move(Move { pressed, earlier, .. }) if modifiers.shift => {
                let clicked = reached(*pressed);
                let added = clicked.iter().filter(|_| !earlier.contains(*pressed));
                earlier.iter().filter(|key| !clicked.contains(*key)).chain(added).collect()
            }
            Drag::Move(Move { earlier, .. }) if modifiers.alt => {
                let beneath = under
                    .iter()
                    .position(|&key| earlier.contains(key))
                    .map_or(1, |place| place + 1);
                under.get(beneath).or(under.first()).copied().into_iter().collect()
            }
            Drag::Marquee(Marquee { kept, .. }) => match self.canvas().trail_tick_at(at) {
                Some(tick) => return Some(tick),
                None => kept.clone(),
            },
            _ => under.first().copied().map(reached).unwrap_or_default(),
        };
        self.edit.set_selection(selection);
        None
    }

    /// A right click selects what it is on, unless that is selected already.
    pub(super) fn select_for_menu(&mut self, at: Vec2) {
        let under = self.canvas().objects_at(at);
        let is_amid =
            under.is_empty() && self.edit.summary().bounds.is_some_and(|it| it.contains_point(at));
        if !is_amid && !under.iter().any(|&key| self.edit.selection().contains(key)) {
            self.edit.set_selection(self.edit.with_their_groups(under.first().copied()));
        }
    }

    /// A double click selects one member of a group.
    pub(super) fn select_member(&mut self, at: Vec2) {
        let top = self.canvas().objects_at(at).first().copied();
        if self.tools.tool == Tool::Select
            && top.is_some_and(|key| !self.edit.world().at(key).group.is_empty())
        {
            self.edit.select(top);
        }
    }

    pub(super) fn drag_marquee(&mut self, marquee: &mut Marquee, from: Vec2, to: Vec2) {
        let area = Rect::spanning(from, to);
        if marquee.area.replace(area) == Some(area) {
            return;
        }
        let mut keys = Vec::new();
        self.edit.world().index().near(area, |key, _| {
            let is_picked = self.edit.can_pick(self.edit.world().at(key));
            keys.extend((is_picked && self.canvas().is_met(key, area)).then_some(key))
        });
        self.edit.select(self.edit.with_their_groups(keys).iter().chain(marquee.kept.iter()));
    }

    /// `by` kept to the free axes, and snapped.
    fn snapped_move(
        &self,
        rect: Rect,
        by: Vec2,
        modifiers: Modifiers,
        snapper: &mut Snapper,
    ) -> Vec2 {
        let axes = free_axes(by, modifiers);
        let by = axes.iter().fold(Vec2::ZERO, |kept, &axis| kept + Vec2::along(axis, by.on(axis)));
        // An axis that the pointer has hardly moved along stays as it is, even off the grid.
        let is_moved =
            |axis: &Axis| self.view.viewport().points(by.on(*axis).abs()) > super::CLICK_SLOP;
        let axes: Vec<_> = axes.iter().copied().filter(is_moved).collect();
        let snapped = by + self.canvas().snap(rect.moved(by), &axes, snapper);
        axes.iter().fold(Vec2::ZERO, |kept, &axis| kept + Vec2::along(axis, snapped.on(axis)))
    }

    pub(super) fn drag_to_move(
        &mut self,
        moving: &mut Move,
        by: Vec2,
        modifiers: Modifiers,
        snapper: &mut Snapper,
    ) -> Result<(), Objection> {
        if moving.start.is_none() {
            if moving.duplicates {
                let copies = self.edit.add_copies([Vec2::ZERO].into_iter())?;
                self.edit.set_selection(copies);
            }
            let objects = self
                .edit
                .selection()
                .iter()
                .filter_map(|key| Some((key, self.edit.world().get(key)?.clone())));
            (moving.objects, moving.start) = (objects.collect(), self.edit.summary().bounds);
        }
        let Some(bounds) = moving.start else { return Ok(()) };
        let by = self.snapped_move(bounds, by, modifiers, snapper);
        if std::mem::replace(&mut moving.moved, by) == by {
            return Ok(());
        }
        self.edit.put(moving.objects.iter().map(|(key, start)| {
            let mut object = start.clone();
            object.shift(by);
            (*key, Some(object))
        }))
    }

    pub(super) fn drag_to_resize(
        &mut self,
        resize: &mut Resize,
        by: Vec2,
        snapper: &mut Snapper,
    ) -> Result<(), Objection> {
        let (start, handle) = (resize.start, resize.handle);
        let grabbed = Vec2 { x: handle.x.of(start, Axis::X), y: handle.y.of(start, Axis::Y) } + by;
        let axes: Vec<_> =
            Axis::BOTH.into_iter().filter(|&axis| handle.edge(axis) != Edge::Middle).collect();
        let target = grabbed + self.canvas().snap(Rect::at(grabbed, Vec2::ZERO), &axes, snapper);
        let (mut low, mut high) = (start.corner(), start.far_corner());
        for axis in axes {
            // An edge stops short of its opposite, so nothing ever shrinks to nothing.
            let least = snapper.step.min(start.size().on(axis));
            match handle.edge(axis) {
                Edge::Low if target.on(axis) < high.on(axis) => *low.on_mut(axis) = target.on(axis),
                Edge::Low => *low.on_mut(axis) = high.on(axis) - least,
                _ if target.on(axis) > low.on(axis) => *high.on_mut(axis) = target.on(axis),
                _ => *high.on_mut(axis) = low.on(axis) + least,
            }
        }
        let now = Rect::spanning(low, high);
        if std::mem::replace(&mut resize.now, now) == now {
            return Ok(());
        }
        // Edges are mapped, not sizes, so that what was flush stays flush.
        let map = |point: Vec2| {
            let on = |axis| {
                now.low(axis)
                    + (point.on(axis) - start.low(axis)).scaled(
                        now.size().on(axis).millionths(),
                        start.size().on(axis).millionths(),
                    )
            };
            // The box's own edges are snapped already. Those within it end on round numbers too.
            let round = |axis| match on(axis) {
                edge if edge == now.low(axis) || edge == now.high(axis) => edge,
                edge => nearest_multiple(edge, snapper.step.min(Fixed::ONE)),
            };
            Vec2 { x: round(Axis::X), y: round(Axis::Y) }
        };
        self.edit.change_selected(|object| {
            let (corner, far) = (map(object.rect.corner()), map(object.rect.far_corner()));
            object.shift(corner - object.rect.corner());
            object.rect = Rect::at(
                corner,
                (far - corner).map(|side| {
                    if side > Fixed::ZERO { side } else { snapper.step.min(Fixed::ONE) }
                }),
            );
        })
    }

    pub(super) fn drag_path_point(
        &mut self,
        index: usize,
        by: Vec2,
        modifiers: Modifiers,
        snapper: &mut Snapper,
    ) -> Result<(), Objection> {
        let Some(original) = self.edit.selection().single().and_then(|key| self.edit.original(key))
        else {
            return Ok(());
        };
        let stop = Rect::at(original.path_or_default().points[index], original.rect.size());
        let mut corner = stop.corner() + self.snapped_move(stop, by, modifiers, snapper);
        // A lift is most often meant to go straight up or along.
        for axis in Axis::BOTH.into_iter().filter(|_| !modifiers.ctrl) {
            if self.view.viewport().points((corner - original.rect.corner()).on(axis).abs()) < 8.0 {
                *corner.on_mut(axis) = original.rect.low(axis);
            }
        }
        self.edit.change_selected(|object| {
            object.path.iter_mut().for_each(|path| path.points[index] = corner)
        })
    }
}
