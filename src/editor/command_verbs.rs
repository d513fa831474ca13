//! When each command can be run, and which verbs it stands for.

use super::Editor;
use super::analyses::AnalysisVerb;
use super::commands::Command::{self, *};
use super::commands::{Start, Switch};
use super::document::{TakeId, Way};
use super::edit::{EditVerb, LayerVerb};
use super::fields::FieldVerb;
use super::files::{FileVerb, ImportVerb, Target};
use super::outbox::{Dialog, Request};
use super::playback::PlaybackVerb;
use super::preferences::Prefer;
use super::properties::Property;
use super::purpose::Purpose;
use super::tools::{TileTool, TileVerb, Tool, ToolVerb};
use super::tracing::Tracing;
use super::verbs::Verb;
use super::view::ViewVerb;
use crate::examples::EXAMPLES;
use crate::frames::Timeline;
use crate::geometry::{Axis, Fixed, Vec2};
use crate::level::Replay;
use crate::level::art::ArtLayer;
use crate::level::condition::{Demand, is_signal_name};
use crate::level::field::Field;
use crate::replay::Breakpoint;
use crate::solve::Verdict;

const ZOOM_STEP: f64 = 1.25;

impl Editor {
    pub fn can(&self, command: Command) -> bool {
        self.offers(command)
            && self.can_in_trace(command).unwrap_or_else(|| self.is_possible(command))
    }

    fn is_possible(&self, command: Command) -> bool {
        let (document, showing, selected) =
            (&self.document, self.playback(), self.selection().len());
        let is_midway = document.in_gesture() || self.fields.draft().is_some();
        match command {
            Undo => is_midway || document.next_label(Way::Undo).is_some(),
            Redo => document.next_label(Way::Redo).is_some(),
            Cut | Copy | Duplicate | Delete | Nudge { .. } | Mirror(_) | ChangeKind(_) => {
                selected > 0
            }
            SelectSameKind | FrameSelection | Show(Dialog::Repeat | Dialog::NameStamp) => {
                selected > 0
            }
            RevertTuning => self.files.folder().broken().next().is_some(),
            PublishOverrides | DropOverrides => self.settings().overrides().next().is_some(),
            AddPathPoint => document.selected().any(|object| !object.kind.is_body()),
            Rename => selected == 1 || document.selected_group().is_some(),
            ImportAgain => self.preferences.last_map().is_some(),
            Control(Start::Playhead | Start::Beginning) => self.world().first_body().is_some(),
            BreakOnContact | Ask(_) => {
                selected == 1
                    && self.world().player().is_some_and(|key| !self.selection().contains(key))
            }
            BreakOnSignal => self.signal_breakpoint().is_some(),
            Align(..) => selected > 1,
            Distribute(_) => selected > 2,
            Group => selected > 1,
            Ungroup => document.selected().any(|object| !object.group.is_empty()),
            FitBounds => self.world().len() > 0,
            Toggle(Switch::HeatMap) => document.has_tries(),
            SetArtView(_) | NextArtView => !self.settings().art.is_empty(),
            RemoveLayer => !document.chosen_layer().is_empty(),
            ShiftLayer { forwards } => {
                document.layer_after(document.chosen_layer(), forwards).is_some()
            }
            TurnStamp(_) => self.tools.tile_tool().is_some(),
            Control(Start::Pointer) | PlayGame(Start::Pointer) | Respawn => {
                self.world().player().is_some()
            }
            KeepTake => matches!(showing.shown_take(), TakeId::Loose(_)),
            ToOutcome => showing.timeline().is_some_and(|it| it.outcome.is_some()),
            Pin => {
                showing.pinned().is_some() || showing.timeline().is_some_and(Timeline::is_complete)
            }
            ClearLoop => showing.looped().is_some(),
            ClearBreakpoints => !document.breakpoints().is_empty(),
            UseRoute { .. } => matches!(self.solving().verdict(), Some(Verdict::Beatable(_))),
            SearchLonger => self.solving().may_search_longer(),
            _ => true,
        }
    }

    /// For a command that stands for a state, whether that state holds.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let breakpoints = self.document.breakpoints();
        Some(match command {
            Use(tool) => self.tools.tool() == tool,
            PaintTiles => self.tools.tile_tool().is_some(),
            Toggle(switch) => *switch.flag(&mut self.preferences.clone()),
            SetArtView(art_view) => self.preferences.art_view == art_view,
            SetTheme(theme) => self.preferences.theme == theme,
            SetScale(scale) => self.preferences.scale == scale,
            Pin => match self.tracing() {
                Some(tracing) => tracing.comparison().is_some(),
                None => self.playback().pinned().is_some(),
            },
            BreakOnContact => self.contact_breakpoint().is_some_and(|it| breakpoints.contains(&it)),
            BreakOnSignal => self.signal_breakpoint().is_some_and(|it| breakpoints.contains(&it)),
            BreakOnDeath => breakpoints.contains(&Breakpoint::Death),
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
        Some(Breakpoint::Contact(self.world().get(self.selection().single()?)?.id.clone()))
    }

    /// Where the selected switch's signal comes on, or where the selected object's condition turns.
    fn signal_breakpoint(&self) -> Option<Breakpoint> {
        let logic = self.world().get(self.selection().single()?)?.logic_or_default();
        if is_signal_name(&logic.signal) {
            return Some(Breakpoint::on_signal(&logic.signal));
        }
        // A door's condition holds from the start, so it is the signal that is waited for.
        let condition = logic.motion().or(logic.presence())?;
        let off = condition.terms().find(|term| term.demand == Demand::Off);
        Some(
            off.map(|term| Breakpoint::on_signal(&term.signal))
                .unwrap_or(Breakpoint::Signal(condition)),
        )
    }

    pub(super) fn why_not(command: Command) -> String {
        let label = command.item().map_or("That", |item| item.label.trim_end_matches('…'));
        match command {
            Undo | Redo => format!("There is nothing to {}", label.to_lowercase()),
            Control(_) | PlayGame(_) | Respawn => {
                "The level has no player. Press P, and click to place one".into()
            }
            Ask(_) => "Select one object other than the player, in a level that has one".into(),
            SetArtView(_) | NextArtView => "The level has no art yet. Drop an image on it".into(),
            Toggle(Switch::HeatMap) => {
                "The level has no tries yet. Drop a tester's file on it".into()
            }
            ToFinding { .. } => "There are no findings".into(),
            RemoveLayer | ShiftLayer { .. } => format!("{label}: choose another layer in the list"),
            Ungroup => "Ungroup: nothing that is selected is in a group".into(),
            Align(..) | Distribute(_) | Group => format!("{label}: select more objects first"),
            Cut | Copy | Duplicate | Delete | Nudge { .. } | Mirror(_) | Show(_) => {
                format!("{label}: nothing is selected")
            }
            _ => format!("{label}: not possible just now"),
        }
    }

    /// What a command comes to, as things stand.
    pub(super) fn verbs_of(&self, command: Command) -> Vec<Verb> {
        fn one(verb: impl Into<Verb>) -> Vec<Verb> {
            vec![verb.into()]
        }
        fn each<V: Into<Verb>>(verbs: impl IntoIterator<Item = V>) -> Vec<Verb> {
            verbs.into_iter().map(Into::into).collect()
        }
        if let Some(verb) = self.verb_in_trace(command) {
            return one(verb);
        }
        let (showing, playhead) = (self.playback(), self.playback().playhead());
        let open = |target| FileVerb::Open(target);
        let layer = || self.document.chosen_layer().to_owned();
        match command {
            New => one(open(Target::New)),
            Pick(purpose) => one(FileVerb::Pick(purpose)),
            OpenExample(index) => each(EXAMPLES.get(index).map(|it| open(Target::Example(*it)))),
            Save => one(FileVerb::Save),
            CopyLink => one(Verb::CopyLink),
            ImportAgain => each(
                self.preferences
                    .last_map()
                    .map(|map| FileVerb::Import(ImportVerb::Start(map.into()))),
            ),
            PublishOverrides => {
                one(EditVerb::PublishOverrides(self.settings().overrides().collect()))
            }
            DropOverrides => one(EditVerb::DropOverrides(self.settings().overrides().collect())),
            RevertTuning => each(
                self.files.folder().tuning_before().cloned().map(Box::new).map(EditVerb::Retune),
            ),
            Quit => one(open(Target::Quit)),

            // During a drag they take back the drag alone.
            Undo | Redo if self.is_dragging() => one(Verb::CancelDrag),
            Undo => one(EditVerb::Travel(Way::Undo)),
            Redo => one(EditVerb::Travel(Way::Redo)),
            Cut => vec![Verb::CancelDrag, Verb::Copy, EditVerb::Delete.into()],
            Copy => one(Verb::Copy),
            Paste => one(Request::Paste),
            Duplicate => one(EditVerb::Duplicate),
            Delete => one(EditVerb::Delete),
            Rename => one(Request::Focus(match self.selection().single() {
                Some(key) => Property::Id(key),
                None => Property::Field(Field::Group, Axis::X),
            })),
            SelectAll => one(EditVerb::SelectAll),
            SelectSameKind => one(EditVerb::SelectSameKind),
            InvertSelection => one(EditVerb::InvertSelection),
            Escape => self.escape(),
            Nudge { x, y, cell } => {
                let step = if cell { self.settings().editor.grid } else { Fixed::ONE };
                one(EditVerb::Nudge(Vec2::new(step * i64::from(x), step * i64::from(y))))
            }
            Align(axis, edge) => one(EditVerb::Align(axis, edge)),
            Distribute(axis) => one(EditVerb::Distribute(axis)),
            Mirror(axis) => one(EditVerb::Mirror(axis)),
            Group => one(EditVerb::Group),
            Ungroup => one(EditVerb::Ungroup),
            ChangeKind(kind) => one(EditVerb::ChangeKind(kind)),
            // Only that tool has handles.
            AddPathPoint => vec![ToolVerb::Use(Tool::Select).into(), EditVerb::AddPathPoint.into()],
            AddLayer => one(EditVerb::AddLayer),
            AddTileLayer | PaintTiles | Use(Tool::Tiles(_)) if self.lacks_tiles() => {
                one(FileVerb::Pick(Purpose::Art))
            }
            AddTileLayer => one(TileVerb::AddLayer),
            ShiftLayer { forwards } => {
                one(EditVerb::Layer(LayerVerb::Shift { layer: layer(), forwards }))
            }
            RemoveLayer => one(EditVerb::DissolveLayer(layer())),
            PaintTiles => one(ToolVerb::Use(Tool::Tiles(TileTool::Brush))),
            TurnStamp(turning) => one(TileVerb::Turn(turning)),
            FitBounds => one(EditVerb::FitBounds),
            Use(tool) => one(ToolVerb::Use(tool)),

            FitLevel => one(ViewVerb::FitLevel),
            FrameSelection => each(self.document.summary().bounds.map(ViewVerb::Frame)),
            Zoom { closer } => one(self.zoom(if closer { ZOOM_STEP } else { ZOOM_STEP.recip() })),
            ActualSize => one(self.zoom(self.viewport().scale().recip())),
            Toggle(switch) => one(Prefer::that(move |it| *switch.flag(it) ^= true)),
            SetArtView(art_view) => one(Prefer::that(move |it| it.art_view = art_view)),
            NextArtView => one(Prefer::that(|it| it.art_view = it.art_view.next())),
            SetTheme(theme) => one(Prefer::that(move |it| it.theme = theme)),
            SetScale(scale) => one(Prefer::that(move |it| it.scale = scale)),
            Show(dialog) => one(Request::Show(dialog)),

            PlayPause => one(PlaybackVerb::PlayPause),
            Step(ticks) => one(PlaybackVerb::Seek(playhead.saturating_add_signed(ticks.into()))),
            ToStart => one(PlaybackVerb::Seek(0)),
            ToEnd => one(PlaybackVerb::Seek(showing.length())),
            ToMark { forwards } => {
                let marks = showing.timeline().into_iter().flat_map(|it| &it.marks);
                let findings = self.tracing().into_iter().flat_map(Tracing::findings);
                let ticks = marks.map(|mark| mark.tick).chain(findings.map(|it| it.tick));
                one(PlaybackVerb::Seek(match forwards {
                    true => ticks.filter(|tick| *tick > playhead).min().unwrap_or(playhead),
                    false => ticks.filter(|tick| *tick < playhead).max().unwrap_or(0),
                }))
            }
            ToFinding { .. } | MakeLevel => Vec::new(),
            ToOutcome => each(
                showing
                    .timeline()
                    .and_then(|it| it.outcome.clone())
                    .map(|end| Verb::GoTo(end.tick, Some(end.object.unwrap_or(end.body)))),
            ),
            Faster(faster) => one(PlaybackVerb::SetSpeed(
                showing.speed_index().saturating_add_signed(if faster { 1 } else { -1 }),
            )),
            LoopFrom => one(PlaybackVerb::SetLoop(Some(
                playhead..showing.looped().map_or(showing.length(), |it| it.end),
            ))),
            LoopTo => one(PlaybackVerb::SetLoop(Some(
                showing.looped().map_or(0, |it| it.start)..playhead,
            ))),
            ClearLoop => one(PlaybackVerb::SetLoop(None)),
            Control(Start::Playhead) => one(PlaybackVerb::TakeControl),
            Control(start) => one(PlaybackVerb::TakeControlAfresh(self.corner_for(start))),
            PlayGame(start) => {
                vec![
                    Verb::CancelDrag,
                    PlaybackVerb::GiveControlBack.into(),
                    Request::Play(self.corner_for(start)).into(),
                ]
            }
            Respawn => one(PlaybackVerb::Respawn),
            KeepTake => one(PlaybackVerb::KeepTake(showing.shown_take())),
            Pin => one(PlaybackVerb::TogglePin),
            UseRoute { keep } => match self.solving().verdict() {
                Some(Verdict::Beatable(found)) => {
                    let route = Replay {
                        expect: Some(found.status),
                        ..Replay::new("route", found.inputs.clone())
                    };
                    one(PlaybackVerb::UseRoute { route, keep })
                }
                _ => Vec::new(),
            },
            SearchLonger => one(AnalysisVerb::SearchLonger),
            Ask(kind) => {
                let object = self.document.selected().next();
                one(AnalysisVerb::Ask(object.map(|object| (kind, object.id.clone()))))
            }
            BreakOnContact => each(self.contact_breakpoint().map(PlaybackVerb::ToggleBreakpoint)),
            BreakOnSignal => each(self.signal_breakpoint().map(PlaybackVerb::ToggleBreakpoint)),
            BreakOnDeath => one(PlaybackVerb::ToggleBreakpoint(Breakpoint::Death)),
            ClearBreakpoints => each(
                self.document.breakpoints().iter().cloned().map(PlaybackVerb::ToggleBreakpoint),
            ),
        }
    }

    fn lacks_tiles(&self) -> bool {
        let art = &self.settings().art;
        art.kits().all(|kit| kit.sheets.is_empty()) && !art.layers.iter().any(ArtLayer::holds_tiles)
    }

    /// Where the player's corner would be, were it put at the pointer.
    fn corner_for(&self, start: Start) -> Option<Vec2> {
        let player = self.world().player().filter(|_| start == Start::Pointer)?;
        let corner =
            self.tools.last_pointer() - self.world().at(player).rect.size().map(|side| side / 2);
        Some(corner.map(|it| Fixed::whole(it.round()).within(crate::limits::COORDINATE)))
    }

    fn zoom(&self, factor: f64) -> ViewVerb {
        let at = self.tools.pointer().map(|at| self.viewport().screen_from_world(at));
        ViewVerb::Zoom { at: at.unwrap_or(self.viewport().screen.center()), factor }
    }

    fn is_dragging(&self) -> bool {
        let is_typing = self.fields.draft().is_some();
        self.tools.is_dragging()
            || self.playback().is_editing_lane()
            || (self.document.in_gesture() && !is_typing)
    }

    /// Each press lets go of one thing.
    fn escape(&self) -> Vec<Verb> {
        vec![if self.fields.draft().is_some() {
            FieldVerb::Discard.into()
        } else if self.is_dragging() {
            Verb::CancelDrag
        } else if self.playback().is_driving() {
            PlaybackVerb::GiveControlBack.into()
        } else if self.tools.tool() != Tool::Select {
            ToolVerb::Use(Tool::Select).into()
        } else if self.document.art_layer().is_some() {
            EditVerb::DrawOn(self.document.active_layer().to_owned()).into()
        } else if self.tools.has_measure() {
            ToolVerb::ClearMeasure.into()
        } else if self.query().question().is_some() {
            AnalysisVerb::Ask(None).into()
        } else if self.playback().phase().is_some() {
            PlaybackVerb::ShowPhase(None).into()
        } else {
            EditVerb::Select(Vec::new()).into()
        }]
    }
}
