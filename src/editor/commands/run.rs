//! What each command does, and when it can.

use super::Command::{self, *};
use super::Start;
use crate::editor::document::Way;
use crate::editor::{Editor, Property, Request, TakeId, Target, Tool};
use crate::examples::EXAMPLES;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::replay::{Breakpoint, Timeline};
use crate::solve::Verdict;

const ZOOM_STEP: f64 = 1.25;

impl Editor {
    pub fn can(&self, command: Command) -> bool {
        let selected = self.selection.len();
        let is_midway = self.document.in_gesture() || self.draft.is_some();
        match command {
            Undo => is_midway || self.document.next_label(Way::Undo).is_some(),
            Redo => self.document.next_label(Way::Redo).is_some(),
            Cut | Copy | Duplicate | Delete | Nudge { .. } | Mirror(_) | ChangeKind(_) => {
                selected > 0
            }
            SelectSameKind | FrameSelection | Show(crate::editor::Dialog::Repeat) => selected > 0,
            AddPathPoint => self.selected().any(|object| !object.kind.is_body()),
            Rename => selected == 1,
            ImportAgain => self.preferences.last_map().is_some(),
            Control(Start::Playhead | Start::Beginning) => self.world().first_body().is_some(),
            BreakOnContact => {
                selected == 1
                    && self.world().player().is_some_and(|key| !self.selection.contains(key))
            }
            Align(..) => selected > 1,
            Distribute(_) => selected > 2,
            FitBounds => self.world().len() > 0,
            Control(Start::Pointer) | PlayGame(Start::Pointer) => self.world().player().is_some(),
            KeepTake => matches!(self.shown_take(), TakeId::Loose(_)),
            ToOutcome => self.timeline().and_then(Timeline::outcome).is_some(),
            Pin => self.pinned().is_some() || self.timeline().is_some_and(Timeline::is_complete),
            ClearLoop => self.looped().is_some(),
            ClearBreakpoints => !self.breakpoints().is_empty(),
            UseRoute { .. } => matches!(self.solution(), Some(Verdict::Beatable(_))),
            SearchLonger => matches!(self.solution(), Some(Verdict::Unknown(_))),
            _ => true,
        }
    }

    /// For a command that stands for a state, whether that state holds.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Use(tool) => self.tool == tool,
            Toggle(switch) => *switch.flag(&mut self.preferences.clone()),
            SetTheme(theme) => self.preferences.theme == theme,
            SetScale(scale) => self.preferences.scale == scale,
            Pin => self.pinned().is_some(),
            BreakOnContact => {
                self.contact_breakpoint().is_some_and(|it| self.breakpoints().contains(&it))
            }
            BreakOnDeath => self.breakpoints().contains(&Breakpoint::Death),
            _ => return None,
        })
    }

    /// What Undo or Redo would act on.
    pub fn detail(&self, command: Command) -> Option<String> {
        let way = match command {
            Undo => Way::Undo,
            Redo => Way::Redo,
            _ => return None,
        };
        self.document.next_label(way).map(str::to_lowercase)
    }

    fn contact_breakpoint(&self) -> Option<Breakpoint> {
        Some(Breakpoint::Contact(self.world().get(self.selection.single()?)?.id.clone()))
    }

    fn why_not(&self, command: Command) -> String {
        let label = command.item().map_or("That", |item| item.label.trim_end_matches('…'));
        match command {
            Undo | Redo => format!("There is nothing to {}", label.to_lowercase()),
            Control(_) | PlayGame(_) => {
                "The level has no player. Press P, and click to place one".into()
            }
            Align(..) | Distribute(_) => format!("{label}: select more objects first"),
            Cut | Copy | Duplicate | Delete | Nudge { .. } | Mirror(_) | Show(_) => {
                format!("{label}: nothing is selected")
            }
            _ => format!("{label}: not possible just now"),
        }
    }

    /// A command that cannot be run says so, and does nothing.
    pub fn run(&mut self, command: Command) {
        if !matches!(command, Escape | Undo | Redo) {
            self.finish_typing();
        }
        if !self.can(command) {
            return self.say(self.why_not(command));
        }
        match command {
            New => self.open(Target::New),
            Pick(purpose) => self.pick(purpose),
            OpenExample(index) => {
                if let Some(it) = EXAMPLES.get(index) {
                    self.open(Target::Example(*it));
                }
            }
            Save => self.save(),
            ImportAgain => {
                if let Some(map) = self.preferences.last_map().map(ToOwned::to_owned) {
                    self.start_import(&map);
                }
            }
            Quit => self.open(Target::Quit),

            Undo => self.travel(Way::Undo),
            Redo => self.travel(Way::Redo),
            Cut => {
                self.interrupt();
                self.copy();
                self.delete();
            }
            Copy => self.copy(),
            Paste => self.requests.push(Request::Paste),
            Duplicate => self.duplicate(),
            Delete => self.delete(),
            Rename => self
                .requests
                .extend(self.selection.single().map(|key| Request::Focus(Property::Id(key)))),
            SelectAll => self.select_where(|_| true),
            SelectSameKind => {
                let kinds: std::collections::BTreeSet<_> =
                    self.selected().map(|object| object.kind).collect();
                self.select_where(|object| kinds.contains(&object.kind));
            }
            InvertSelection => {
                let before = self.selection.clone();
                self.select_where(|_| true);
                self.selection =
                    self.selection.iter().filter(|&key| !before.contains(key)).collect();
            }
            Escape => self.escape(),
            Nudge { x, y, cell } => {
                let step = if cell { self.settings().editor.grid } else { Fixed::ONE };
                self.nudge(Vec2::new(step * i64::from(x), step * i64::from(y)));
            }
            Align(axis, edge) => self.align(axis, edge),
            Distribute(axis) => self.distribute(axis),
            Mirror(axis) => self.mirror(axis),
            ChangeKind(kind) => self.change_kind(kind),
            AddPathPoint => self.add_path_point(),
            AddLayer => self.add_layer(),
            FitBounds => {
                let all = self.world().objects().map(|object| object.rect).reduce(Rect::union);
                self.change_settings("Fit the bounds", |settings| {
                    settings.bounds = all.unwrap_or(settings.bounds)
                });
            }
            Use(tool) => self.set_tool(tool),

            FitLevel => self.fit_level(),
            FrameSelection => {
                if let Some(bounds) = self.selection_bounds() {
                    self.frame(bounds);
                }
            }
            Zoom { closer } => self.zoom(if closer { ZOOM_STEP } else { ZOOM_STEP.recip() }),
            ActualSize => self.zoom(self.viewport.scale().recip()),
            Toggle(switch) => *switch.flag(&mut self.preferences) ^= true,
            SetTheme(theme) => self.preferences.theme = theme,
            SetScale(scale) => self.preferences.scale = scale,
            Show(dialog) => self.requests.push(Request::Show(dialog)),

            PlayPause => self.toggle_playing(),
            Step(ticks) => self.seek(self.playhead().saturating_add_signed(ticks.into())),
            ToStart => self.seek(0),
            ToEnd => self.seek(self.length()),
            ToMark { forwards } => self.seek_mark(forwards),
            ToOutcome => self.go_to_outcome(),
            Faster(faster) => self.shift_speed(if faster { 1 } else { -1 }),
            LoopFrom => self
                .set_loop(Some(self.playhead()..self.looped().map_or(self.length(), |it| it.end))),
            LoopTo => self.set_loop(Some(self.looped().map_or(0, |it| it.start)..self.playhead())),
            ClearLoop => self.set_loop(None),
            Control(start) => {
                self.interrupt();
                match start {
                    Start::Playhead => self.take_control(),
                    _ => self.take_control_afresh(self.corner_for(start)),
                }
            }
            PlayGame(start) => {
                self.release_control();
                self.interrupt();
                self.requests.push(Request::Play(self.corner_for(start)));
            }
            KeepTake => self.keep_take(self.shown_take()),
            Pin => self.toggle_pin(),
            UseRoute { keep } => self.use_route(keep),
            SearchLonger => self.search_longer(),
            BreakOnContact => {
                if let Some(it) = self.contact_breakpoint() {
                    self.toggle_breakpoint(it);
                }
            }
            BreakOnDeath => self.toggle_breakpoint(Breakpoint::Death),
            ClearBreakpoints => {
                self.breakpoints().to_vec().into_iter().for_each(|it| self.toggle_breakpoint(it))
            }
        }
    }

    fn corner_for(&self, start: Start) -> Option<Vec2> {
        self.corner_at_pointer().filter(|_| start == Start::Pointer)
    }

    fn zoom(&mut self, factor: f64) {
        let at = self.pointer().map(|at| self.viewport.screen_from_world(at));
        self.zoom_at(at.unwrap_or(self.viewport.screen.center()), factor);
    }

    /// Each press lets go of one thing.
    fn escape(&mut self) {
        let was_typing = self.draft.take().is_some();
        if self.cancel() || was_typing {
            return;
        }
        if self.is_driving() {
            self.release_control();
        } else if self.tool != Tool::Select {
            self.set_tool(Tool::Select);
        } else if self.measure.is_some() {
            self.measure = None;
        } else if self.phase().is_some() {
            self.show_phase(None);
        } else {
            self.select([]);
        }
    }
}
