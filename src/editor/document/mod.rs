//! The level being edited, and its history.

mod content;
mod history;

use std::sync::Arc;

pub use content::{Change, Content, Objects, Renaming};
pub use history::Way;
use history::{History, Step};

use super::Selection;
use crate::level::{Object, Replay, Settings};
use crate::replay::Breakpoint;
use crate::sim::{Key, World};

pub struct Document {
    now: Content,
    history: History,
    /// What the file holds, and the history's state at that time if the two agree.
    saved: Content,
    saved_state: Option<u64>,
    /// The gesture under way: how to take back what it has changed so far.
    open: Option<Step>,
    revision: u64,
    object_revision: u64,
}

impl Document {
    pub fn new(content: Content) -> Self {
        let history = History::default();
        Self {
            saved: content.clone(),
            saved_state: Some(history.state()),
            now: content,
            history,
            open: None,
            revision: 0,
            object_revision: 0,
        }
    }

    pub fn content(&self) -> &Content {
        &self.now
    }

    pub fn world(&self) -> &World {
        &self.now.world
    }

    pub fn saved_settings(&self) -> &Settings {
        self.saved.world.settings()
    }

    /// Counts every change, those within a gesture included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes whenever the objects may have.
    pub fn object_revision(&self) -> u64 {
        self.object_revision
    }

    pub fn is_modified(&self) -> bool {
        self.saved_state != Some(self.history.state())
    }

    pub fn mark_saved(&mut self) {
        (self.saved, self.saved_state) = (self.now.clone(), Some(self.history.state()));
    }

    /// The file no longer holds any state of this document.
    pub fn mark_unsaved(&mut self) {
        self.saved_state = None;
    }

    /// Playing is no edit, so this leaves the history alone. Gives the take's place.
    pub fn add_take(&mut self, take: Option<Replay>) -> usize {
        self.now.takes = self.now.takes.iter().cloned().chain([take]).collect();
        self.now.takes.len() - 1
    }

    /// This is no edit either.
    pub fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        let others = self.now.breakpoints.iter().filter(|it| **it != breakpoint).cloned();
        let added = (!self.now.breakpoints.contains(&breakpoint)).then(|| breakpoint.clone());
        self.now.breakpoints = others.chain(added).collect();
    }

    /// Takes the values of a tuning file that has changed. That is no edit either.
    pub fn retune(&mut self, settings: Settings) {
        if !self.is_modified() {
            self.saved.world.set_settings(settings.clone());
        }
        self.now.world.set_settings(settings);
        self.revision += 1;
    }

    pub fn in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// The object as it was before the gesture under way.
    pub fn original(&self, key: Key) -> Option<&Arc<Object>> {
        match self.open.as_ref().and_then(|step| step.replaced(key)) {
            Some(before) => before.as_ref(),
            None => self.now.world.get(key),
        }
    }

    /// Makes a change as part of the gesture under way, starting one if there is none.
    pub fn preview(&mut self, change: Change, selection: &Selection) {
        self.object_revision +=
            u64::from(matches!(change, Change::Objects(_) | Change::Everything(_)));
        let undo = self.now.apply(change);
        self.open.get_or_insert_with(|| Step::new(selection.clone())).absorb(undo);
        self.revision += 1;
    }

    /// Ends the gesture as one undo step, or as none if it changed nothing.
    pub fn commit(&mut self, label: &str, selection: &Selection) {
        if let Some(mut step) = self.open.take() {
            step.forget_unchanged(&self.now);
            self.history.push(step, label, selection.clone());
        }
    }

    /// Takes back the gesture, and gives the selection from before it.
    pub fn cancel(&mut self) -> Option<Selection> {
        let mut step = self.open.take()?;
        (self.revision, self.object_revision) = (self.revision + 1, self.object_revision + 1);
        Some(step.flip(&mut self.now, Way::Undo))
    }

    /// What going that way would take back or do again.
    pub fn next_label(&self, way: Way) -> Option<&str> {
        self.history.next(way).map(|step| step.label.as_str())
    }

    /// Undoes or redoes one step, and gives the selection that goes with the result.
    pub fn travel(&mut self, way: Way) -> Option<Selection> {
        let selection = self.history.travel(way)?.flip(&mut self.now, way);
        (self.revision, self.object_revision) = (self.revision + 1, self.object_revision + 1);
        Some(selection)
    }
}
