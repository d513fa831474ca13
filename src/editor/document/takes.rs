//! The replays that are stored in the level, and the takes that are not.

use super::{Change, Document};
use crate::input::Script;
use crate::level::Replay;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TakeId {
    /// Nothing is pressed.
    #[default]
    Idle,
    Stored(usize),
    /// One that is not in the file.
    Loose(usize),
}

impl Document {
    pub fn replays(&self) -> &[Replay] {
        &self.now.replays
    }

    /// The stored replays that are testers' tries, each with its place.
    pub fn tries(&self) -> impl Iterator<Item = (usize, &Replay)> {
        self.replays().iter().enumerate().filter(|(_, replay)| replay.is_try())
    }

    pub fn has_tries(&self) -> bool {
        self.tries().next().is_some()
    }

    /// What the solver runs before it searches. Hundreds of tries would use up its time.
    pub(in crate::editor) fn hints(&self) -> Vec<Script> {
        self.replays().iter().filter(|it| !it.is_try()).map(|it| it.inputs.clone()).collect()
    }

    /// The stored replays, and then the takes.
    pub fn takes(&self) -> impl DoubleEndedIterator<Item = (TakeId, &Replay)> {
        let stored =
            self.replays().iter().enumerate().map(|(index, take)| (TakeId::Stored(index), take));
        let loose = self.now.takes.iter().enumerate();
        stored.chain(loose.filter_map(|(index, take)| Some((TakeId::Loose(index), take.as_ref()?))))
    }

    pub fn take(&self, id: TakeId) -> Option<&Replay> {
        match id {
            TakeId::Idle => None,
            TakeId::Stored(index) => self.replays().get(index),
            TakeId::Loose(index) => self.now.takes.get(index)?.as_ref(),
        }
    }

    pub fn has_take_named(&self, name: &str) -> bool {
        self.takes().any(|(_, take)| take.name == name)
    }

    pub fn free_take_name(&self, stem: &str) -> String {
        let mut names = (1..).map(|number| format!("{stem} {number}"));
        names.find(|name| !self.has_take_named(name)).unwrap_or_default()
    }

    /// Replaces, adds or with `None` removes a take, as part of the gesture under way.
    pub(in crate::editor) fn put_take(&mut self, id: TakeId, take: Option<Replay>) {
        match id {
            TakeId::Idle => {}
            TakeId::Stored(index) => {
                let mut replays = self.replays().to_vec();
                replays.splice(index..replays.len().min(index + 1), take);
                self.preview(Change::Replays(replays.into()));
            }
            TakeId::Loose(index) => {
                let mut takes = self.now.takes.to_vec();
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
}
