//! Editing the inputs by dragging in the timeline's lanes.

use std::ops::Range;

use super::{Playback, PlaybackMut};
use crate::geometry::{Fixed, Vec2};
use crate::input::{Action, Buttons, Script};

pub const LANES: [(Buttons, &str); 7] = [
    (Buttons::LEFT, "Left"),
    (Buttons::RIGHT, "Right"),
    (Buttons::UP, "Up"),
    (Buttons::DOWN, "Down"),
    (Buttons::JUMP, "Jump"),
    (Buttons::DASH, "Dash"),
    (Buttons::SWAP, "Swap"),
];

/// What a drag does. Each range is the press that it started on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LaneEdit {
    Draw(Buttons),
    /// A click erases the whole press.
    Erase(Buttons),
    Move(Buttons, Range<u64>),
    StretchStart(Buttons, Range<u64>),
    StretchEnd(Buttons, Range<u64>),
    /// Sets the tilt's x to the drag's value.
    Tilt,
    LevelTilt,
}

pub struct LaneDrag {
    edit: LaneEdit,
    from: u64,
    before: Script,
}

/// Each tick at which the accelerometer's reading is set, with that reading.
pub fn tilt_steps(script: &Script) -> impl DoubleEndedIterator<Item = (u64, Vec2)> {
    script.actions().filter_map(|(tick, action)| {
        if let Action::Tilt(tilt) = action { Some((tick, *tilt)) } else { None }
    })
}

/// Changes the reading over those ticks, and leaves it as it was before and after them.
fn set_tilt(script: &mut Script, ticks: Range<u64>, change: impl Fn(Vec2) -> Vec2) {
    let at =
        |tick| tilt_steps(script).rfind(|(at, _)| *at <= tick).map_or(Vec2::ZERO, |(_, tilt)| tilt);
    let (before, during, after) = (at(ticks.start - 1), change(at(ticks.start)), at(ticks.end));
    let is_replaced = |tick, action: &Action| {
        matches!(action, Action::Tilt(_)) && (ticks.start..=ticks.end).contains(&tick)
    };
    let kept = script.actions().filter(|(tick, action)| !is_replaced(*tick, action));
    let mut actions: Vec<_> = kept.map(|(tick, action)| (tick, action.clone())).collect();
    actions.extend((during != before).then_some((ticks.start, Action::Tilt(during))));
    actions.extend((after != during).then_some((ticks.end, Action::Tilt(after))));
    script.set_actions(actions);
}

impl LaneDrag {
    fn script_at(&self, to: u64, value: Fixed) -> Script {
        let (mut script, swept) = (self.before.clone(), self.from.min(to)..self.from.max(to) + 1);
        let shifted = |tick: u64| (tick + to).saturating_sub(self.from).max(1);
        let mut replace = |button, old: &Range<u64>, new| {
            script.set_button(button, old.clone(), false);
            script.set_button(button, new, true);
        };
        match &self.edit {
            LaneEdit::Draw(button) => script.set_button(*button, swept, true),
            LaneEdit::Erase(button) => {
                let clicked = script
                    .presses(*button)
                    .into_iter()
                    .find(|press| to == self.from && press.contains(&to));
                script.set_button(*button, clicked.unwrap_or(swept), false);
            }
            LaneEdit::Move(button, press) => {
                let start = shifted(press.start);
                replace(*button, press, start..start + press.end - press.start);
            }
            LaneEdit::StretchStart(button, press) => {
                replace(*button, press, shifted(press.start).min(press.end - 1)..press.end)
            }
            LaneEdit::StretchEnd(button, press) => {
                replace(*button, press, press.start..shifted(press.end).max(press.start + 1))
            }
            LaneEdit::Tilt => set_tilt(&mut script, swept, |tilt| Vec2 { x: value, ..tilt }),
            LaneEdit::LevelTilt => set_tilt(&mut script, swept, |_| Vec2::ZERO),
        }
        script
    }
}

/// The first tick with inputs is 1.
fn input_tick(tick: u64) -> u64 {
    tick.clamp(1, crate::limits::TICKS / 2)
}

impl Playback {
    /// Forgets a drag in a lane, and says whether there was one.
    pub(in crate::editor) fn drop_drag(&mut self) -> bool {
        self.lane_drag.take().is_some()
    }
}

impl PlaybackMut<'_> {
    pub(super) fn press_lane(&mut self, edit: LaneEdit, tick: u64) {
        let before = self.showing().script().clone();
        self.playback.lane_drag = Some(LaneDrag { edit, from: input_tick(tick), before });
    }

    pub(super) fn drag_lane(&mut self, tick: u64, value: Fixed) {
        if let Some(drag) = &self.playback.lane_drag {
            self.playback.preview_script(self.document, drag.script_at(input_tick(tick), value));
        }
    }

    pub(super) fn release_lane(&mut self) {
        if self.playback.drop_drag() {
            self.document.commit("Edit the inputs");
        }
    }
}
