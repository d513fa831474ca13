//! Undo steps. Each holds only what it changed.

use std::mem::discriminant;

use super::content::{Change, Content};
use super::scope::ChangeScope;
use super::selection::Selection;
use super::sharing::{Restyling, Retuning, differ_only_in_shared_values};
use crate::level::{Object, Settings};
use crate::sim::{Key, ObjectChanges};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Undo,
    Redo,
}

pub struct UndoStep {
    pub label: String,
    /// What takes the step back, or after an undo what does it again. At most one of each variant.
    changes: Vec<Change>,
    /// Before and after.
    selections: [Selection; 2],
    /// Names the state of the file after this step.
    state: u64,
    /// What the step did to the tuning file.
    pub retuning: Option<Retuning>,
    /// What it did to the art file.
    pub restyling: Option<Restyling>,
}

impl UndoStep {
    pub fn new(selection: Selection) -> Self {
        Self {
            label: String::new(),
            changes: Vec::new(),
            selections: [selection.clone(), selection],
            state: 0,
            retuning: None,
            restyling: None,
        }
    }

    fn objects(&self) -> Option<&ObjectChanges> {
        self.changes.iter().find_map(|change| match change {
            Change::Objects(objects) => Some(objects),
            _ => None,
        })
    }

    /// What was under `key` before this step, if the step touched it.
    pub fn replaced(&self, key: Key) -> Option<Option<&Object>> {
        self.objects()?.get(key)
    }

    /// Each object that this step has changed or removed, as it was before.
    pub fn replaced_objects(&self) -> impl Iterator<Item = (Key, &Object)> {
        let objects = self.objects().into_iter().flat_map(ObjectChanges::iter);
        objects.filter_map(|(key, before)| Some((key, before?)))
    }

    /// The settings from before this step, if it touched them.
    pub fn replaced_settings(&self) -> Option<&Settings> {
        self.changes.iter().find_map(|change| match change {
            Change::Settings(before) => Some(&**before),
            _ => None,
        })
    }

    /// What flipping it would reach.
    pub fn scope(&self, now: &Content) -> ChangeScope {
        self.changes.iter().map(|change| change.scope(now)).max().unwrap_or_default()
    }

    pub fn touches_objects(&self) -> bool {
        self.changes.iter().any(Change::touches_objects)
    }

    /// Whether the level's own file is another after this step, which has left those settings.
    fn alters_file(&self, settings: &Settings) -> bool {
        self.changes.iter().any(|change| match change {
            Change::Takes(_) => false,
            Change::Settings(before) => !differ_only_in_shared_values(before, settings),
            _ => true,
        })
    }

    /// Adds how to take back one more change. Of two values for one thing, the first is kept.
    pub fn absorb(&mut self, undo: Change) {
        let earlier =
            self.changes.iter_mut().find(|change| discriminant(*change) == discriminant(&undo));
        match (earlier, undo) {
            (Some(Change::Objects(earlier)), Change::Objects(later)) => earlier.fill_from(later),
            (Some(_), _) => {}
            (None, undo) => self.changes.push(undo),
        }
    }

    pub fn forget_unchanged(&mut self, now: &Content) {
        self.changes.retain_mut(|change| match change {
            Change::Objects(objects) => {
                objects.forget_unchanged(&now.world);
                !objects.is_empty()
            }
            Change::Settings(before) => **before != *now.world.settings(),
            Change::Replays(before) => *before != now.replays,
            Change::Takes(before) => !now.takes.starts_with(before),
            Change::Renamed(renaming) | Change::SignalRenamed(renaming) => {
                renaming.old != renaming.new
            }
            Change::Everything(_) => true,
        });
    }

    /// Applies the step's changes, keeping their opposites. Gives the selection to go with that.
    pub fn flip(&mut self, content: &mut Content, way: Way) -> Selection {
        self.changes = self.changes.drain(..).rev().map(|change| content.apply(change)).collect();
        self.selections[way as usize].clone()
    }
}

#[derive(Default)]
pub struct History {
    steps: Vec<UndoStep>,
    /// How many of the steps are done. The rest can be redone.
    done: usize,
    states_made: u64,
}

impl History {
    /// Equal only where the file would be the same.
    pub fn state(&self) -> u64 {
        self.steps[..self.done].last().map_or(0, |step| step.state)
    }

    /// `selection` and `settings` are those that the step has left.
    pub fn push(
        &mut self,
        mut step: UndoStep,
        label: &str,
        selection: Selection,
        settings: &Settings,
    ) {
        if step.changes.is_empty() {
            return;
        }
        self.states_made += 1;
        step.state = match step.alters_file(settings) {
            true => self.state_restored_by(&step, settings).unwrap_or(self.states_made),
            false => self.state(),
        };
        (step.label, step.selections[1]) = (label.to_owned(), selection);
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
    }

    /// The earlier state that a run of steps on the settings alone has come back to, as when an
    /// override is made and then dropped. A change of art ends the run, or each stroke would be
    /// compared with all before it.
    fn state_restored_by(&self, last: &UndoStep, settings: &Settings) -> Option<u64> {
        let only_settings = |step: &UndoStep| match &step.changes[..] {
            [Change::Settings(before)] => before.art == settings.art,
            _ => false,
        };
        let is_same = |it: &Settings| it == settings || differ_only_in_shared_values(it, settings);
        let earlier = self.steps[..self.done].iter().enumerate().rev();
        let mut run = earlier.take_while(|(_, step)| only_settings(step) && only_settings(last));
        let (index, _) = run.find(|(_, step)| step.replaced_settings().is_some_and(is_same))?;
        Some(self.steps[..index].last().map_or(0, |step| step.state))
    }

    fn next_index(&self, way: Way) -> Option<usize> {
        self.done
            .checked_sub(usize::from(way == Way::Undo))
            .filter(|index| *index < self.steps.len())
    }

    pub fn next(&self, way: Way) -> Option<&UndoStep> {
        self.steps.get(self.next_index(way)?)
    }

    /// Counts the next step as undone or redone, and gives it to be flipped.
    pub fn travel(&mut self, way: Way) -> Option<&mut UndoStep> {
        let index = self.next_index(way)?;
        self.done = index + usize::from(way == Way::Redo);
        self.steps.get_mut(index)
    }
}
