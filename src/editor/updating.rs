//! The one place where verbs are carried out. It hands each part what that needs.

use std::time::Duration;

use super::Editor;
use super::clipboard::copied_file;
use super::commands::Command;
use super::document::TakeId;
use super::edit::{ArtVerb, Edit, EditVerb, LayerVerb};
use super::ends::Ends;
use super::fields::FieldVerb;
use super::files::{FileVerb, FilesMut};
use super::kit::KitEntry;
use super::new_image::{ImageUse, LookSort, NewImage, NewLook};
use super::outbox::Request;
use super::playback::{Playback, PlaybackMut, PlaybackVerb};
use super::purpose::Purpose;
use super::tools::{TileVerb, ToolVerb, ToolsMut};
use super::tracing::TracingMut;
use super::verbs::Verb;
use super::view::ViewVerb;
use crate::geometry::Vec2;
use crate::level::Replay;

impl Editor {
    /// Carries out what was asked for, and brings all that follows from the level up to date. Work
    /// that takes longer than a frame goes on in the background. Says whether anything was asked.
    pub fn update(&mut self) -> bool {
        self.update_waiting(Duration::ZERO)
    }

    /// Like [`Self::update`], but waits for the background work.
    pub fn settle(&mut self) {
        self.update_waiting(Duration::from_secs(3600));
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        self.outbox.take_requests()
    }

    /// `patience` is how long to wait for each report of a job.
    fn update_waiting(&mut self, patience: Duration) -> bool {
        let verbs = self.asked.take();
        let was_asked = !verbs.is_empty();
        verbs.into_iter().for_each(|verb| self.apply(verb));

        let is_dragging = self.tools.is_dragging();
        let is_busy = is_dragging || self.fields.draft().is_some();
        let (was_tracing, opened) = (self.tracing.is_some(), self.document.revisions().opened);
        self.files_mut().refresh(is_busy, patience);
        // A trace is left when the job ends that saves it, or makes a level of it.
        if was_tracing && self.document.revisions().opened != opened {
            self.start_afresh();
        }
        self.tools_mut().keep_tool_and_layer_together();
        self.refresh_art_cache(patience);
        if is_dragging {
            self.playback_mut().hold_view_still();
        }
        self.tracing_mut().iter_mut().for_each(|tracing| tracing.refresh(patience));
        self.playback_mut().refresh(patience);
        if self.tracing.is_none() {
            let Self { analyses, host, document, art_cache, preferences, .. } = self;
            analyses.refresh(host, document, &art_cache.images, preferences, patience);
        }
        was_asked
    }

    pub(super) fn apply(&mut self, verb: impl Into<Verb>) {
        let Some(verb) = self.sift_for_trace(verb.into()) else { return };
        let opened = self.document.revisions().opened;
        self.end(self.ends(&verb));
        match verb {
            Verb::Command(command) if self.can(command) => {
                self.verbs_of(command).into_iter().for_each(|verb| self.apply(verb));
            }
            Verb::Command(command) if !self.offers(command) => {
                self.outbox.say(self.why_not_offered())
            }
            Verb::Command(command) => self.outbox.say(Self::why_not(command)),
            Verb::Edit(verb) => self.edit().apply(verb),
            Verb::Tool(verb) => self.use_tool(verb),
            Verb::Tiles(verb) => self.tools_mut().apply_to_tiles(verb),
            Verb::Field(verb) => {
                let Self { fields, document, playback, outbox, .. } = self;
                fields.apply(verb, &mut Edit::new(document, playback, outbox));
            }
            Verb::Playback(verb) => self.playback_mut().apply(verb),
            Verb::Trace(verb) => {
                if let Some(mut tracing) = self.tracing_mut() {
                    tracing.apply(verb);
                }
            }
            Verb::File(verb) => {
                self.files_mut().apply(verb);
                if self.document.revisions().opened != opened {
                    self.start_afresh();
                }
            }
            Verb::View(verb) => self.view.apply(verb, &self.document),
            Verb::Analysis(verb) => self.analyses.apply(verb, &self.document),
            Verb::Prefer(change) => self.preferences.apply(change),
            Verb::Request(request) => self.outbox.request(request),
            Verb::Copy => {
                let Self { clipboard, document, playback, outbox, .. } = self;
                clipboard.copy(&mut Edit::new(document, playback, outbox));
            }
            Verb::CopyLink => self.copy_link(),
            Verb::Paste(text) if self.clipboard.takes_for_a_link(&text) => {
                self.apply(FileVerb::OpenLink(text))
            }
            Verb::Paste(text) => self.paste(&text),
            Verb::AddImage(image) => self.add_image(*image),
            Verb::TakeStamp(objects) => self.tools.take_stamp(objects),
            Verb::CancelDrag => {}
            Verb::GoTo(tick, object) => {
                self.apply(PlaybackVerb::GoTo(tick));
                object.into_iter().for_each(|id| self.apply(EditVerb::SelectIds(vec![id])));
            }
            Verb::GoToWarning(warning) => {
                self.apply(EditVerb::Select(warning.objects.into_iter().take(1).collect()));
                self.apply(PlaybackVerb::Seek(0));
                self.apply(ViewVerb::Reveal(warning.area));
            }
            Verb::GoToEndOf(replay) => {
                let Some(judgement) = self.problems().judgement(replay).cloned() else { return };
                let end = judgement.outcome.or(judgement.late_death);
                let tick = end.as_ref().map_or(judgement.tick, |end| end.tick);
                self.apply(PlaybackVerb::ShowTake(TakeId::Stored(replay)));
                self.apply(Verb::GoTo(tick, end.map(|end| end.object.unwrap_or(end.body))));
            }
            Verb::GoToDeath(death) => {
                self.apply(PlaybackVerb::ShowTake(TakeId::Stored(death.replay)));
                self.apply(PlaybackVerb::GoTo(death.tick));
            }
            Verb::GoToTrap(trap) => {
                let Some(trap) = self.solving().traps().get(trap) else { return };
                let (end, route) = (trap.inputs.ticks(), Replay::new("trap", trap.inputs.clone()));
                self.apply(PlaybackVerb::UseRoute { route, keep: false });
                self.apply(Verb::GoTo(end, None));
            }
            Verb::SolveAgain(replay) => {
                let Some(route) = self.cure_for(replay) else { return };
                self.apply(PlaybackVerb::ReplaceInputs(replay, route.inputs.clone()));
            }
            Verb::Say(text) => self.outbox.say(text),
            Verb::Warn(text) => self.outbox.warn(text),
            Verb::Hush => self.outbox.hush(),
        }
        self.tools_mut().keep_tool_and_layer_together();
        self.files_mut().write_shared_files();
    }

    fn ends(&self, verb: &Verb) -> Ends {
        match verb {
            Verb::Command(Command::Escape | Command::Undo | Command::Redo) => Ends::Nothing,
            Verb::Command(_) => Ends::Typing,
            Verb::Edit(_)
            | Verb::Paste(_)
            | Verb::AddImage(_)
            | Verb::TakeStamp(_)
            | Verb::CancelDrag => Ends::Dragging,
            Verb::Tool(verb) => verb.ends(),
            Verb::Tiles(TileVerb::Turn(_)) => Ends::Nothing,
            Verb::Tiles(_) => Ends::Dragging,
            Verb::Field(verb) => self.fields.ends(verb),
            Verb::Playback(verb) => verb.ends(),
            Verb::File(verb) => verb.ends(),
            Verb::View(_)
            | Verb::Trace(_)
            | Verb::Analysis(_)
            | Verb::Prefer(_)
            | Verb::Request(_)
            | Verb::Copy
            | Verb::CopyLink
            | Verb::GoTo(..)
            | Verb::GoToWarning(_)
            | Verb::GoToEndOf(_)
            | Verb::GoToDeath(_)
            | Verb::GoToTrap(_)
            | Verb::SolveAgain(_)
            | Verb::Say(_)
            | Verb::Warn(_)
            | Verb::Hush => Ends::Nothing,
        }
    }

    fn end(&mut self, ends: Ends) {
        if ends >= Ends::Typing {
            self.apply(FieldVerb::Finish);
        }
        if ends >= Ends::Dragging {
            self.tools.drop_drag();
            self.playback.drop_drag();
            self.fields.drop_drag();
            self.tracing.iter_mut().for_each(|tracing| _ = tracing.let_go());
            self.edit().cancel();
        }
        if ends >= Ends::Driving {
            self.apply(PlaybackVerb::GiveControlBack);
        }
    }

    /// For a level that has just been opened.
    fn start_afresh(&mut self) {
        self.playback = Playback::new(&self.document);
        (self.fields, self.analyses) = Default::default();
        self.tools.start_afresh();
        self.apply(ViewVerb::FitLevel);
        match self.files.take_linked_playhead() {
            Some(playhead) => self.arrive_at(playhead),
            None => self.files_mut().admit_waiting_tries(),
        }
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::new(&mut self.document, &mut self.playback, &mut self.outbox)
    }

    fn playback_mut(&mut self) -> PlaybackMut<'_> {
        let Self { playback, document, view, outbox, host, .. } = self;
        PlaybackMut { playback, document, view, outbox, host }
    }

    fn tracing_mut(&mut self) -> Option<TracingMut<'_>> {
        let Self { tracing, playback, document, view, outbox, host, .. } = self;
        let playback = PlaybackMut { playback, document, view, outbox, host };
        Some(TracingMut { tracing: tracing.as_mut()?, playback })
    }

    fn files_mut(&mut self) -> FilesMut<'_> {
        let Self { files, tracing, document, playback, outbox, preferences, host, .. } = self;
        FilesMut { files, tracing, edit: Edit::new(document, playback, outbox), preferences, host }
    }

    fn tools_mut(&mut self) -> ToolsMut<'_> {
        let Self { tools, document, playback, outbox, view, preferences, .. } = self;
        ToolsMut { tools, edit: Edit::new(document, playback, outbox), view, preferences }
    }

    fn use_tool(&mut self, verb: ToolVerb) {
        if matches!(verb, ToolVerb::Press(..)) {
            self.apply(PlaybackVerb::ShowPhase(None));
        }
        let death = self.death_clicked_by(&verb);
        match (self.tools_mut().apply(verb), death) {
            (_, Some(death)) => self.apply(Verb::GoToDeath(death)),
            (Some(tick), None) => self.apply(PlaybackVerb::Seek(tick)),
            (None, None) => {}
        }
    }

    fn add_image(&mut self, image: NewImage) {
        let sheet = image.sheet_in(&self.document, &*self.host.storage);
        let NewImage { path, used_as, layout, at, audience, .. } = image;
        let look = |sheet, cut| ArtVerb::AddLook(Box::new(sheet), NewLook { cut, at, audience });
        match used_as {
            ImageUse::Skin => self.apply(look(sheet, LookSort::Skin(layout))),
            ImageUse::Sprite => self.apply(look(sheet, LookSort::Sprite)),
            ImageUse::Tiles => {
                let name = sheet.name.clone();
                self.apply(ArtVerb::Put("Add a sheet", Box::new(KitEntry::Sheet(sheet))));
                // Or else the reason for its refusal stays on show.
                if self.settings().art.sheet(&name).is_some() {
                    self.apply(TileVerb::PaintWith(name));
                }
            }
            ImageUse::Picture => {
                let (image, size) = (sheet.image, sheet.size);
                self.apply(EditVerb::Layer(LayerVerb::AddPicture { image, size }));
            }
            ImageUse::Reference => self.apply(FileVerb::Picked(Purpose::Image, Some(path))),
        }
    }

    fn paste(&mut self, text: &str) {
        if let Some(path) = copied_file(&*self.host.storage, text) {
            return self.apply(FileVerb::Dropped(path));
        }
        let (pointer, snapper) = (self.tools.pointer(), self.canvas().snapper(Default::default()));
        let Self { clipboard, document, playback, outbox, .. } = self;
        clipboard.paste(&mut Edit::new(document, playback, outbox), text, |bounds| {
            pointer.map_or(Vec2::ZERO, |pointer| snapper.whole_steps(pointer - bounds.center()))
        });
    }
}
