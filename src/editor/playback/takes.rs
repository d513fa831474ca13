//! Choosing, adding, keeping and deleting the inputs that the timeline runs.

use std::time::Duration;

use super::transport::Follow;
use super::{Playback, PlaybackMut};
use crate::editor::document::{Change, Document, TakeId};
use crate::host::finish_unless;
use crate::input::Script;
use crate::level::{Replay, Status};
use crate::replay::judge;

impl Playback {
    /// Changes the inputs on the timeline, as part of the gesture under way. If there are none, this
    /// makes a take.
    pub(in crate::editor) fn preview_script(&mut self, document: &mut Document, inputs: Script) {
        match self.of(document).shown_take() {
            _ if inputs == *self.of(document).script() => {}
            TakeId::Idle => {
                let take = Replay::new(document.free_take_name("take"), inputs);
                self.shown = TakeId::Loose(document.add_take(None));
                document.put_take(self.shown, Some(take));
            }
            shown => document.preview_take(shown, |take| take.inputs = inputs),
        }
    }
}

impl PlaybackMut<'_> {
    pub(super) fn show_take(&mut self, id: TakeId) {
        (self.playback.shown, self.playback.looped) = (id, None);
        let ticks = self.showing().script().ticks();
        self.playback.length.take_if(|length| *length < ticks);
    }

    /// Puts a run on the timeline, under a free name. That is no edit, and leaves no undo step.
    fn add_take(&mut self, stem: &str, take: Replay) {
        let take = Replay { name: self.document.free_take_name(stem), expect: None, ..take };
        let place = self.document.add_take(Some(take));
        self.show_take(TakeId::Loose(place));
    }

    pub(super) fn add_played(&mut self, take: Replay) {
        (self.playback.playhead, self.playback.follow) =
            (take.inputs.ticks(), Some(Follow::Reveal));
        self.add_take("take", take);
    }

    /// Stores a replay in the level, ends the undo step, and shows the replay.
    fn store(&mut self, label: &str, replay: Replay) {
        self.playback.shown = TakeId::Stored(self.document.replays().len());
        self.document.put_take(self.playback.shown, Some(replay));
        self.document.commit(label);
    }

    pub(super) fn keep_take(&mut self, id: TakeId) {
        const PATIENCE: Duration = Duration::from_secs(1);
        let (TakeId::Loose(_), Some(mut take)) = (id, self.document.take(id).cloned()) else {
            return;
        };
        take.expect = Some(Status::Running);
        let watch = self.host.stopwatch();
        let judgement =
            finish_unless(judge(self.document.world(), &take), || watch.elapsed() > PATIENCE);
        take.expect = judgement.as_ref().map(|it| it.status);
        self.outbox.say(match judgement {
            Some(it) if it.is_doomed() => {
                format!("Kept {}, but it proves little: it is {it}", take.name)
            }
            Some(_) => format!("Kept {} in the level as a test", take.name),
            None => {
                format!("Kept {} in the level. Choose how it must end under Replays", take.name)
            }
        });
        self.document.put_take(id, None);
        self.store("Keep a replay", take);
    }

    pub(super) fn use_route(&mut self, route: Replay, keep: bool) {
        let known =
            self.document.takes().filter(|(id, _)| !keep || matches!(id, TakeId::Stored(_)));
        let same = known
            .rev()
            .find(|(_, it)| it.inputs == route.inputs && it.seed.is_none())
            .map(|(id, _)| id);
        match same {
            Some(id) => self.show_take(id),
            None if !keep => self.add_take(&route.name.clone(), route),
            None => {
                let name = self.document.free_take_name(&route.name);
                self.outbox.say(format!("Kept {name} in the level as a test"));
                self.store("Keep the route", Replay { name, ..route });
            }
        }
    }

    pub(super) fn replace_inputs(&mut self, replay: usize, inputs: Script) {
        let id = TakeId::Stored(replay);
        let Some(take) = self.document.take(id) else { return };
        self.outbox.say(format!("Gave {} the solver's route", take.name));
        self.document.preview_take(id, |take| take.inputs = inputs);
        self.document.commit("Solve a replay again");
        self.show_take(id);
    }

    pub(super) fn delete_tries(&mut self) {
        let kept = self.document.replays().iter().filter(|it| !it.is_try()).cloned().collect();
        if let TakeId::Stored(shown) = &mut self.playback.shown {
            *shown -= self.document.tries().filter(|(place, _)| place < shown).count();
        }
        self.document.preview(Change::Replays(kept));
        self.document.commit("Delete the tries");
    }

    pub(super) fn delete_take(&mut self, id: TakeId) {
        if self.document.take(id).is_some() {
            self.document.put_take(id, None);
        }
        if let (TakeId::Stored(gone), TakeId::Stored(shown)) = (id, &mut self.playback.shown) {
            *shown -= usize::from(gone < *shown);
        }
        self.document.commit("Delete a replay");
    }
}
