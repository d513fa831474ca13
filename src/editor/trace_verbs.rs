//! What the commands and the verbs come to while a trace is open. Nothing reaches its objects.

use super::Editor;
use super::commands::Command::{self, *};
use super::commands::{Platform, Switch};
use super::edit::EditVerb;
use super::files::{FileVerb, Target};
use super::outbox::Dialog;
use super::playback::PlaybackVerb;
use super::purpose::Purpose;
use super::tools::{Tool, ToolVerb};
use super::tracing::{TraceVerb, Tracing};
use super::verbs::Verb;
use crate::geometry::{Rect, Vec2};
use crate::scene::Stage;
use crate::sim::Key;
use crate::trace::TraceAxes;

/// How far from an object a click still takes it, in points.
const SLACK: f32 = 3.0;

fn is_for_traces_only(command: Command) -> bool {
    matches!(command, ToFinding { .. } | MakeLevel | Pick(Purpose::Compare))
}

fn is_for_both(command: Command) -> bool {
    use Switch::*;
    match command {
        New | OpenExample(_) | Quit | Escape => true,
        Pick(purpose) => purpose.opens(),
        Use(tool) => matches!(tool, Tool::Select | Tool::Ruler),
        FitLevel | FrameSelection | Zoom { .. } | ActualSize | SetTheme(_) | SetScale(_) => true,
        Toggle(Overlaps | Contacts | Pushes | Velocities | Numbers | Trail | Ghosts) => true,
        Toggle(switch) => matches!(switch, Camera | Grid | Sidebar),
        Show(dialog) => matches!(
            dialog,
            Dialog::Palette | Dialog::Keys | Dialog::Breakpoints | Dialog::OpenLink
        ),
        PlayPause | Step(_) | ToStart | ToEnd | ToMark { .. } | Faster(_) | Pin => true,
        LoopFrom | LoopTo | ClearLoop | BreakOnContact | BreakOnDeath | ClearBreakpoints => true,
        _ => false,
    }
}

impl Editor {
    pub fn tracing(&self) -> Option<&Tracing> {
        self.tracing.as_ref()
    }

    /// What turns Cholla's numbers into those that are shown.
    pub fn axes(&self) -> TraceAxes {
        self.tracing().map(Tracing::axes).unwrap_or_default()
    }

    /// Whether a command is for what is open, a level or a trace. The others are not shown.
    pub fn offers(&self, command: Command) -> bool {
        match self.tracing() {
            _ if !Platform::HERE.has(command) => false,
            Some(tracing) if command == Save => tracing.is_piped(),
            Some(_) => is_for_traces_only(command) || is_for_both(command),
            None => !is_for_traces_only(command),
        }
    }

    pub(super) fn why_not_offered(&self) -> &'static str {
        match self.tracing() {
            Some(_) => "That is for levels, and this is a recording. Make a level from it to edit",
            None => "That is for the traces of other games. File > Open opens one",
        }
    }

    /// For the commands that a trace judges otherwise than a level.
    pub(super) fn can_in_trace(&self, command: Command) -> Option<bool> {
        let tracing = self.tracing()?;
        Some(match command {
            Save => tracing.digest().ticks > 0,
            Pin => tracing.digest().ticks > 0 || tracing.comparison().is_some(),
            MakeLevel | FrameSelection => tracing.watched().is_some(),
            ToFinding { forwards } => {
                tracing.finding_beyond(self.playback().playhead(), forwards).is_some()
            }
            BreakOnContact => self
                .selection()
                .single()
                .is_some_and(|it| Some(it) != self.playback().watched_body()),
            _ => return None,
        })
    }

    /// For the commands that mean something else in a trace.
    pub(super) fn verb_in_trace(&self, command: Command) -> Option<Verb> {
        let tracing = self.tracing()?;
        Some(Verb::Trace(match command {
            MakeLevel => return Some(FileVerb::Open(Target::LevelOfTrace).into()),
            FitLevel => TraceVerb::FitAll,
            FrameSelection => TraceVerb::FrameSelection,
            PlayPause if tracing.is_following() => TraceVerb::Hold,
            ToEnd => TraceVerb::CatchUp,
            Pin => TraceVerb::TogglePin,
            ToFinding { forwards } => {
                let finding = tracing.finding_beyond(self.playback().playhead(), forwards)?;
                TraceVerb::GoToFinding(Box::new(finding.clone()))
            }
            _ => return None,
        }))
    }

    /// Gives the verb back if it is to be carried out as it is for a level.
    pub(super) fn sift_for_trace(&mut self, verb: Verb) -> Option<Verb> {
        use PlaybackVerb::*;
        if self.tracing.is_none() {
            return Some(verb);
        }
        match verb {
            Verb::Playback(Seek(_) | GoTo(_) | PlayPause) => self.apply(TraceVerb::Hold),
            Verb::Playback(Advance(..) | SetSpeed(_) | SetLoop(_)) => {}
            Verb::Playback(ToggleBreakpoint(_) | ShowPlots(_)) => {}
            Verb::Edit(EditVerb::Select(ref keys)) => self.watch_first_body(keys),
            Verb::Edit(EditVerb::SelectIds(ids)) => {
                let keys = ids.iter().filter_map(|id| self.world().key_of(id));
                return self.sift_for_trace(EditVerb::Select(keys.collect()).into());
            }
            Verb::Tool(ToolVerb::Use(Tool::Select | Tool::Ruler)) => {}
            Verb::Tool(ToolVerb::Hover(..) | ToolVerb::ClearMeasure) => {}
            Verb::Tool(ToolVerb::Press(..) | ToolVerb::Drag(..) | ToolVerb::Release(..))
                if self.tools.tool() == Tool::Ruler => {}
            Verb::Tool(verb) => return self.pointer_in_trace(verb),
            Verb::Paste(ref text) if self.clipboard.takes_for_a_link(text) => {}
            Verb::Command(_) | Verb::Trace(_) | Verb::File(_) | Verb::View(_) => {}
            Verb::Prefer(_) | Verb::Request(_) | Verb::CancelDrag | Verb::Warn(_) | Verb::Hush => {}
            _ => return None,
        }
        Some(verb)
    }

    fn watch_first_body(&mut self, keys: &[Key]) {
        let first_body = self.world().len() - self.tracing().map_or(0, Tracing::cast_size);
        if let Some(key) = keys.iter().find(|key| **key as usize >= first_body) {
            self.apply(TraceVerb::Watch(self.world().at(*key).id.clone()));
        }
    }

    /// A drag pans. A click selects, or goes to the tick at which the trail passes there.
    fn pointer_in_trace(&mut self, verb: ToolVerb) -> Option<Verb> {
        let at = match verb {
            ToolVerb::Press(at, _) => return Some(TraceVerb::Grab(at).into()),
            ToolVerb::Drag(to, _) => return Some(TraceVerb::Pull(to).into()),
            ToolVerb::Release(..) => self.tracing.as_mut()?.let_go()?,
            ToolVerb::SelectForMenu(at) => at,
            _ => return None,
        };
        let key = self.key_in_trace_at(at);
        self.sift_for_trace(match self.canvas().trail_tick_at(at).filter(|_| key.is_none()) {
            Some(tick) => PlaybackVerb::Seek(tick).into(),
            None => EditVerb::Select(key.into_iter().collect()).into(),
        })
    }

    /// A body where it is now, before what stands still, and a small thing before a large one.
    fn key_in_trace_at(&self, at: Vec2) -> Option<Key> {
        let (frame, slack) = (self.frame(), self.viewport().units(SLACK));
        let area = Rect::at(at, Vec2::ZERO).grown(Vec2::new(slack, slack));
        let stage = Stage { world: self.world(), frame: Option::as_ref(&frame) };
        let mut found: Vec<_> = stage.live(area).map(|it| (false, it.rect, it.key)).collect();
        self.world().index().near(area, |key, rect| {
            found.extend((!self.world().at(key).may_move()).then_some((true, rect, key)));
        });
        let best = found.into_iter().min_by_key(|it| (it.0, it.1.exact_area(), it.2));
        best.map(|(.., key)| key)
    }
}
