//! The inputs that the timeline runs: a replay stored in the level, a take, or none.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::editor::Editor;
use crate::editor::document::Change;
use crate::editor::edit::Refusal;
use crate::input::Script;
use crate::level::{Replay, Status};
use crate::replay::judge;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TakeId {
    /// Nothing is pressed.
    #[default]
    Idle,
    Stored(usize),
    /// One that was played in this sitting, and is not in the file.
    Loose(usize),
}

impl Editor {
    pub fn replays(&self) -> &[Replay] {
        &self.document.content().replays
    }

    /// The stored replays, and then the takes.
    pub fn takes(&self) -> impl DoubleEndedIterator<Item = (TakeId, &Replay)> {
        let stored =
            self.replays().iter().enumerate().map(|(index, take)| (TakeId::Stored(index), take));
        let loose = self.document.content().takes.iter().enumerate();
        stored.chain(loose.filter_map(|(index, take)| Some((TakeId::Loose(index), take.as_ref()?))))
    }

    pub fn take(&self, id: TakeId) -> Option<&Replay> {
        match id {
            TakeId::Idle => None,
            TakeId::Stored(index) => self.replays().get(index),
            TakeId::Loose(index) => self.document.content().takes.get(index)?.as_ref(),
        }
    }

    /// If that has been deleted, the last that is left.
    pub fn shown_take(&self) -> TakeId {
        match self.playback.shown {
            shown if shown == TakeId::Idle || self.take(shown).is_some() => shown,
            _ => self.takes().next_back().map_or(TakeId::Idle, |(id, _)| id),
        }
    }

    /// The inputs on the timeline.
    pub fn script(&self) -> &Script {
        static IDLE: LazyLock<Script> = LazyLock::new(Script::default);
        let driven = self.playback.driver.as_ref().map(|driver| &driver.take);
        driven.or(self.take(self.shown_take())).map_or(&IDLE, |take| &take.inputs)
    }

    pub(in crate::editor) fn seed(&self) -> u64 {
        self.take(self.shown_take()).and_then(|take| take.seed).unwrap_or(self.settings().seed)
    }

    pub fn show_take(&mut self, id: TakeId) {
        self.release_control();
        self.finish_typing();
        (self.playback.shown, self.playback.looped) = (id, None);
        let ticks = self.script().ticks();
        self.playback.length.take_if(|length| *length < ticks);
        self.playback.invalidate();
    }

    pub(in crate::editor) fn show_first_take(&mut self) {
        self.show_take(if self.replays().is_empty() { TakeId::Idle } else { TakeId::Stored(0) });
    }

    fn is_name_free(&self, name: &str) -> bool {
        self.takes().all(|(_, take)| take.name != name)
    }

    pub(in crate::editor) fn free_take_name(&self, stem: &str) -> String {
        (1..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| self.is_name_free(name))
            .unwrap_or_default()
    }

    /// Replaces, adds or with `None` removes a take, as part of the gesture under way.
    fn put_take(&mut self, id: TakeId, take: Option<Replay>) {
        match id {
            TakeId::Idle => {}
            TakeId::Stored(index) => {
                let mut replays = self.replays().to_vec();
                replays.splice(index..replays.len().min(index + 1), take);
                self.preview(Change::Replays(replays.into()));
            }
            TakeId::Loose(index) => {
                let mut takes = self.document.content().takes.to_vec();
                takes[index] = take;
                self.preview(Change::Takes(takes.into()));
            }
        }
    }

    pub(in crate::editor) fn preview_take(&mut self, id: TakeId, change: impl FnOnce(&mut Replay)) {
        if let Some(mut take) = self.take(id).cloned() {
            change(&mut take);
            self.put_take(id, Some(take));
        }
    }

    /// Stores a replay in the level as part of the gesture under way, and shows it.
    pub(in crate::editor) fn preview_new_replay(&mut self, replay: Replay) {
        self.playback.shown = TakeId::Stored(self.replays().len());
        self.put_take(self.playback.shown, Some(replay));
    }

    /// Puts a run on the timeline, under a free name. That is no edit, and leaves no undo step.
    pub fn add_take(&mut self, stem: &str, take: Replay) {
        let take = Replay { name: self.free_take_name(stem), expect: None, ..take };
        let place = self.document.add_take(Some(take));
        self.show_take(TakeId::Loose(place));
    }

    /// Changes the inputs on the timeline. If there are none, this makes a take.
    pub(in crate::editor) fn preview_script(&mut self, inputs: Script) {
        match self.shown_take() {
            _ if inputs == *self.script() => {}
            TakeId::Idle => {
                let take = Replay::new(self.free_take_name("take"), inputs);
                self.playback.shown = TakeId::Loose(self.document.add_take(None));
                self.put_take(self.playback.shown, Some(take));
            }
            shown => self.preview_take(shown, |take| take.inputs = inputs),
        }
    }

    pub(in crate::editor) fn rename_take(&mut self, id: TakeId, name: &str) -> Result<(), Refusal> {
        if name.is_empty() {
            return Err("A replay needs a name".into());
        }
        if !self.is_name_free(name) && self.take(id).is_some_and(|take| take.name != name) {
            return Err(format!("There is already a replay called `{name}`"));
        }
        self.preview_take(id, |take| name.clone_into(&mut take.name));
        Ok(())
    }

    /// Moves a take into the level, expecting it to end as it does now.
    pub fn keep_take(&mut self, id: TakeId) {
        const PATIENCE: Duration = Duration::from_secs(1);
        self.step("Keep a replay", |editor| {
            let (TakeId::Loose(_), Some(mut take)) = (id, editor.take(id).cloned()) else {
                return Ok(());
            };
            let started = Instant::now();
            take.expect = Some(Status::Running);
            let verdict = judge(editor.world(), &take, || started.elapsed() > PATIENCE);
            take.expect = verdict.as_ref().map(|verdict| verdict.status);
            editor.say(match verdict {
                Some(verdict) if verdict.is_doomed() => {
                    format!("Kept {}, but it proves little: it is {verdict}", take.name)
                }
                Some(_) => format!("Kept {} in the level as a test", take.name),
                None => {
                    format!("Kept {} in the level. Choose how it must end under Replays", take.name)
                }
            });
            editor.put_take(id, None);
            editor.preview_new_replay(take);
            Ok(())
        });
    }

    pub fn expect(&mut self, replay: usize, status: Option<Status>) {
        self.step("Change an expectation", |editor| {
            editor.preview_take(TakeId::Stored(replay), |take| take.expect = status);
            Ok(())
        });
    }

    pub fn delete_take(&mut self, id: TakeId) {
        self.release_control();
        self.step("Delete a replay", |editor| {
            if editor.take(id).is_some() {
                editor.put_take(id, None);
            }
            if let (TakeId::Stored(gone), TakeId::Stored(shown)) = (id, &mut editor.playback.shown)
            {
                *shown -= usize::from(gone < *shown);
            }
            Ok(())
        });
    }
}
