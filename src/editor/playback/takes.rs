//! The inputs that the timeline runs: a replay stored in the level, a take, or none.

use std::sync::LazyLock;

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

    pub fn loose_takes(&self) -> &[Replay] {
        &self.document.content().takes
    }

    pub fn take(&self, id: TakeId) -> Option<&Replay> {
        match id {
            TakeId::Idle => None,
            TakeId::Stored(index) => self.replays().get(index),
            TakeId::Loose(index) => self.loose_takes().get(index),
        }
    }

    /// If undo has removed it, the newest that is left.
    pub fn shown_take(&self) -> TakeId {
        let newest = self.loose_takes().len().checked_sub(1).map(TakeId::Loose);
        let shown = self.playback.shown;
        let candidates = [shown].into_iter().chain(newest).chain([TakeId::Stored(0)]);
        candidates
            .into_iter()
            .find(|id| *id == TakeId::Idle || self.take(*id).is_some())
            .unwrap_or_default()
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
        (self.playback.shown, self.playback.length, self.playback.looped) = (id, None, None);
        self.playback.invalidate();
    }

    pub(in crate::editor) fn show_first_take(&mut self) {
        self.show_take(if self.replays().is_empty() { TakeId::Idle } else { TakeId::Stored(0) });
    }

    fn is_name_free(&self, name: &str) -> bool {
        self.replays().iter().chain(self.loose_takes()).all(|take| take.name != name)
    }

    pub(in crate::editor) fn free_take_name(&self, stem: &str) -> String {
        (1..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| self.is_name_free(name))
            .unwrap_or_default()
    }

    /// Changes the list that `id` is in, as part of the gesture under way.
    fn preview_list(&mut self, id: TakeId, change: impl FnOnce(&mut Vec<Replay>, usize)) {
        let changed = |list: &[Replay], index| {
            let mut list = list.to_vec();
            change(&mut list, index);
            list.into()
        };
        match id {
            TakeId::Idle => {}
            TakeId::Stored(index) => self.preview(Change::Replays(changed(self.replays(), index))),
            TakeId::Loose(index) => self.preview(Change::Takes(changed(self.loose_takes(), index))),
        }
    }

    pub(in crate::editor) fn preview_take(&mut self, id: TakeId, change: impl FnOnce(&mut Replay)) {
        if self.take(id).is_some() {
            self.preview_list(id, |list, index| change(&mut list[index]));
        }
    }

    /// Adds a take as part of the gesture under way, and shows it.
    pub(in crate::editor) fn preview_new_take(&mut self, take: Replay, stored: bool) {
        let id = if stored {
            TakeId::Stored(self.replays().len())
        } else {
            TakeId::Loose(self.loose_takes().len())
        };
        self.preview_list(id, |list, _| list.push(take));
        self.playback.shown = id;
    }

    /// Changes the inputs on the timeline. If there are none, this makes a take.
    pub(in crate::editor) fn preview_script(&mut self, inputs: Script) {
        match self.shown_take() {
            _ if inputs == *self.script() => {}
            TakeId::Idle => {
                self.preview_new_take(Replay::new(self.free_take_name("take"), inputs), false)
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
        self.step("Keep a replay", |editor| {
            let (TakeId::Loose(_), Some(mut take)) = (id, editor.take(id).cloned()) else {
                return Ok(());
            };
            take.expect = judge(editor.world(), &take, || false).map(|verdict| verdict.status);
            editor.say(format!("Kept `{}` in the level as a test", take.name));
            editor.preview_list(id, |list, index| drop(list.remove(index)));
            editor.preview_new_take(take, true);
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
                editor.preview_list(id, |list, index| drop(list.remove(index)));
            }
            match (id, &mut editor.playback.shown) {
                (TakeId::Stored(gone), TakeId::Stored(shown))
                | (TakeId::Loose(gone), TakeId::Loose(shown))
                    if gone < *shown =>
                {
                    *shown -= 1
                }
                _ => {}
            }
            Ok(())
        });
    }
}
