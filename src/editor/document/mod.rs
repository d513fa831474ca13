//! The level being edited, what is selected in it, and its history.

mod content;
mod groups;
mod history;
mod layers;
mod links;
mod naming;
mod scope;
mod selection;
mod sharing;
mod summary;
mod takes;

use std::rc::Rc;
use std::sync::Arc;

pub use content::{Change, Content, Renaming};
pub use history::Way;
use history::{History, UndoStep};
use naming::Namer;
pub use naming::is_generated;
pub use scope::ChangeScope;
pub use selection::Selection;
pub use sharing::{Destination, Restyling, Retuning};
pub use summary::Summary;
pub use takes::TakeId;

use crate::editor::memo::Memo;
use crate::explain::Wiring;
use crate::id::Id;
use crate::level::{Object, Replay, Settings};
use crate::replay::Breakpoint;
use crate::sim::{Key, ObjectChanges, World};

/// Counters that never go back, so that what is derived can be keyed by them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    /// Counts the levels that have been opened.
    pub opened: u64,
    /// Changes whenever the objects may have.
    pub objects: u64,
    /// The same, but not for their looks.
    pub cast: u64,
    /// Changes whenever a run may go otherwise.
    pub runs: u64,
    /// Counts every change, those within a gesture included.
    pub all: u64,
}

impl Revisions {
    fn count(&mut self, scope: ChangeScope, touches_objects: bool) {
        self.objects += u64::from(touches_objects);
        self.cast += u64::from(scope >= ChangeScope::Cast);
        self.runs += u64::from(scope >= ChangeScope::Runs);
        self.all += 1;
    }
}

pub struct Document {
    now: Content,
    selection: Selection,
    /// The layer that new objects go on.
    active_layer: String,
    /// The name of [`Self::art_layer`]. Undo may have taken that layer away.
    art_layer: Option<String>,
    tuning_target: Destination,
    /// What has been done to the tuning, or undone, and is still to be written to its file.
    retunings: Vec<Retuning>,
    art_destination: Destination,
    /// The same for the art file.
    restylings: Vec<Restyling>,
    history: History,
    /// What the file holds, and the history's state at that time if the two agree.
    saved: Content,
    saved_state: Option<u64>,
    /// The gesture under way: how to take back what it has changed so far.
    open: Option<UndoStep>,
    revisions: Revisions,
    namer: Namer,
    summary: Memo<(u64, Selection), Summary>,
    wiring: Memo<u64, Wiring>,
    groups: Memo<u64, groups::Groups>,
}

impl Document {
    /// `seed` decides the ids of new objects.
    pub(super) fn new(content: Content, seed: u64) -> Self {
        Self::opened(content, Revisions::default(), Namer::new(seed))
    }

    fn opened(content: Content, revisions: Revisions, namer: Namer) -> Self {
        let history = History::default();
        Self {
            saved: content.clone(),
            saved_state: Some(history.state()),
            now: content,
            selection: Selection::default(),
            active_layer: String::new(),
            art_layer: None,
            tuning_target: Destination::default(),
            retunings: Vec::new(),
            art_destination: Destination::default(),
            restylings: Vec::new(),
            history,
            open: None,
            revisions,
            namer,
            summary: Memo::default(),
            wiring: Memo::default(),
            groups: Memo::default(),
        }
    }

    /// Puts another level in the place of this one.
    pub(super) fn reopen(&mut self, content: Content) {
        self.revisions.count(ChangeScope::Cast, true);
        let revisions = Revisions { opened: self.revisions.opened + 1, ..self.revisions };
        let opened = Self::opened(content, revisions, self.namer.clone());
        *self = Self {
            tuning_target: self.tuning_target,
            art_destination: self.art_destination,
            ..opened
        };
    }

    /// Puts other objects behind a trace's frames. The breakpoints stay, and the selection by its ids.
    pub(super) fn restage(&mut self, mut content: Content) {
        let ids: Vec<_> = self.selected().map(|object| object.id.clone()).collect();
        content.breakpoints = Arc::clone(self.breakpoints());
        self.reopen(content);
        self.selection = ids.iter().filter_map(|id| self.world().key_of(id)).collect();
    }

    /// Adds the objects for a trace's new bodies, which is no edit. Their ids must be new.
    pub(super) fn add_stand_ins(&mut self, objects: &[Object]) {
        let keys = self.world().next_key()..;
        self.now.world.edit(ObjectChanges::putting(keys, objects.to_vec()));
        self.revisions.count(ChangeScope::Cast, true);
    }

    pub fn content(&self) -> &Content {
        &self.now
    }

    pub fn world(&self) -> &World {
        &self.now.world
    }

    pub fn settings(&self) -> &Settings {
        self.world().settings()
    }

    /// The settings as the file has them.
    pub fn saved_settings(&self) -> &Settings {
        self.saved.world.settings()
    }

    pub fn tick_rate(&self) -> u64 {
        self.settings().physics.tick_rate.into()
    }

    pub fn breakpoints(&self) -> &Arc<[Breakpoint]> {
        &self.now.breakpoints
    }

    pub fn revisions(&self) -> Revisions {
        self.revisions
    }

    pub fn is_modified(&self) -> bool {
        self.saved_state != Some(self.history.state())
    }

    pub fn in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// What the gesture under way has reached, and so what taking it back would.
    pub fn gesture_scope(&self) -> ChangeScope {
        self.open.as_ref().map(|step| step.scope(&self.now)).unwrap_or_default()
    }

    /// What going that way would reach.
    pub fn next_scope(&self, way: Way) -> ChangeScope {
        self.history.next(way).map(|step| step.scope(&self.now)).unwrap_or_default()
    }

    /// What going that way would take back or do again.
    pub fn next_label(&self, way: Way) -> Option<&str> {
        self.history.next(way).map(|step| step.label.as_str())
    }

    /// The object as it was before the gesture under way.
    pub fn original(&self, key: Key) -> Option<&Object> {
        let replaced = self.open.as_ref().and_then(|step| step.replaced(key));
        replaced.unwrap_or_else(|| self.world().get(key))
    }

    /// Those that the gesture under way has changed or removed, as they were before it.
    pub fn replaced_objects(&self) -> impl Iterator<Item = (Key, &Object)> {
        self.open.iter().flat_map(UndoStep::replaced_objects)
    }

    /// The settings as they were before the gesture under way.
    pub fn original_settings(&self) -> &Settings {
        self.open.as_ref().and_then(UndoStep::replaced_settings).unwrap_or(self.settings())
    }

    pub fn tuning_target(&self) -> Destination {
        self.tuning_target
    }

    pub(super) fn aim_tuning(&mut self, target: Destination) {
        self.tuning_target = target;
    }

    /// The oldest first.
    pub(super) fn take_retunings(&mut self) -> Vec<Retuning> {
        std::mem::take(&mut self.retunings)
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn selected(&self) -> impl Iterator<Item = &Object> + Clone {
        self.selection.iter().filter_map(|key| self.world().get(key))
    }

    pub fn is_selected(&self, id: &Id) -> bool {
        self.world().key_of(id).is_some_and(|key| self.selection.contains(key))
    }

    pub fn summary(&self) -> Rc<Summary> {
        self.summary
            .get((self.revisions.objects, self.selection.clone()), || Summary::of(self.selected()))
    }

    pub fn wiring(&self) -> Rc<Wiring> {
        self.wiring.get(self.revisions.objects, || Wiring::of(self.world()))
    }

    /// Every key must stand for an object.
    pub(super) fn select(&mut self, selection: Selection) {
        self.selection = selection;
    }

    /// An id that the level does not have, that has not been given before, and that is not kept
    /// for something else.
    pub(super) fn fresh_id(&mut self, stem: &str, is_kept: impl Fn(&str) -> bool) -> Id {
        self.namer.fresh(stem, |id| self.now.world.key_of(id).is_some() || is_kept(id))
    }

    pub(super) fn mark_saved(&mut self) {
        (self.saved, self.saved_state) = (self.now.clone(), Some(self.history.state()));
    }

    /// The file no longer holds any state of this document.
    pub(super) fn mark_unsaved(&mut self) {
        self.saved_state = None;
    }

    /// Playing is no edit, so this leaves the history alone. Gives the take's place.
    pub(super) fn add_take(&mut self, take: Option<Replay>) -> usize {
        self.now.takes = self.now.takes.iter().cloned().chain([take]).collect();
        self.now.takes.len() - 1
    }

    /// This is no edit either.
    pub(super) fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        let others = self.now.breakpoints.iter().filter(|it| **it != breakpoint).cloned();
        let added = (!self.now.breakpoints.contains(&breakpoint)).then(|| breakpoint.clone());
        self.now.breakpoints = others.chain(added).collect();
    }

    /// Takes the values of a shared file that has changed. That is no edit either, so the saved
    /// settings follow too.
    pub(super) fn retune(&mut self, settings: Settings) {
        let mut saved = self.saved_settings().clone();
        match (&saved.tuning, &settings.tuning) {
            _ if !self.is_modified() || saved == *self.settings() => saved = settings.clone(),
            (Some(old), Some(new)) if old.file == new.file => saved.inherit_from(new.clone()),
            _ => {}
        }
        self.saved.world.set_settings(saved);
        self.take_settings(settings);
    }

    /// Takes settings that are no step of the history, and that no file holds.
    pub(super) fn keep_unsaved(&mut self, settings: Settings) {
        self.take_settings(settings);
        self.mark_unsaved();
    }

    fn take_settings(&mut self, settings: Settings) {
        self.revisions.count(ChangeScope::between(self.settings(), &settings), false);
        self.now.world.set_settings(settings);
    }

    /// Makes a change as part of the gesture under way, starting one if there is none.
    pub(super) fn preview(&mut self, change: Change) {
        self.revisions.count(change.scope(&self.now), change.touches_objects());
        let undo = self.now.apply(change);
        self.open.get_or_insert_with(|| UndoStep::new(self.selection.clone())).absorb(undo);
    }

    /// Ends the gesture as one undo step, or as none if it changed nothing.
    pub(super) fn commit(&mut self, label: &str) {
        if let Some(mut step) = self.open.take() {
            step.forget_unchanged(&self.now);
            let settings = self.now.world.settings();
            step.retuning = step.replaced_settings().and_then(|it| Retuning::between(it, settings));
            self.retunings.extend(step.retuning.clone());
            step.restyling =
                step.replaced_settings().and_then(|it| Restyling::between(it, settings));
            self.restylings.extend(step.restyling.clone());
            self.history.push(step, label, self.selection.clone(), settings);
        }
    }

    /// Takes back the gesture.
    pub(super) fn cancel(&mut self) {
        if let Some(mut step) = self.open.take() {
            self.revisions.count(step.scope(&self.now), step.touches_objects());
            self.selection = step.flip(&mut self.now, Way::Undo);
        }
    }

    /// Undoes or redoes one step.
    pub(super) fn travel(&mut self, way: Way) {
        if let Some(step) = self.history.travel(way) {
            let (retuning, restyling) = (step.retuning.clone(), step.restyling.clone());
            let is_undone = way == Way::Undo;
            self.retunings.extend(retuning.map(|it| if is_undone { it.reversed() } else { it }));
            self.restylings.extend(restyling.map(|it| if is_undone { it.reversed() } else { it }));
            self.revisions.count(step.scope(&self.now), step.touches_objects());
            self.selection = step.flip(&mut self.now, way);
        }
    }
}
