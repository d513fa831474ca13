//! The one way in which the level changes, and the plainest edits made through it.

use std::sync::Arc;

use super::document::{Change, Objects, Way};
use super::properties::Slider;
use super::{Editor, Selection};
use crate::geometry::{Rect, Vec2};
use crate::level::field::Field;
use crate::level::{Kind, Object, Settings, validate};
use crate::limits;
use crate::sim::Key;

/// Why an edit was not made.
pub type Refusal = String;

const ONE_PLAYER: &str = "A level has only one player";

/// A rule of the file format, in the words of the inspector.
fn refusal(invalid: validate::Invalid) -> Refusal {
    let mut text = invalid.cause.replace(" of `rect`", "").replace('`', "").replace('_', " ");
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}

impl Editor {
    /// Makes a valid change as part of the gesture under way.
    pub(super) fn preview(&mut self, change: Change) {
        // Whatever still shares the world would make the edit copy it.
        self.playback.invalidate();
        self.document.preview(change, &self.selection);
    }

    /// Ends the gesture under way as one undo step.
    pub fn commit(&mut self, label: &str) {
        self.document.commit(label, &self.selection);
        if self.slider == Slider::Held {
            self.slider = Slider::Free;
        }
    }

    /// Takes back the gesture under way, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        let had_gesture = self.gesture.take().is_some() | self.playback.lane_drag.take().is_some();
        if !self.document.in_gesture() {
            return had_gesture;
        }
        self.playback.invalidate();
        self.selection = self.document.cancel().unwrap_or_default();
        if self.slider == Slider::Held {
            self.slider = Slider::Cancelled;
        }
        true
    }

    /// Ends whatever is half done, before something else starts: typing is kept, a drag is not.
    pub(super) fn interrupt(&mut self) -> bool {
        self.finish_typing();
        self.cancel()
    }

    /// Undoes or redoes. During a drag it takes back the drag alone.
    pub(super) fn travel(&mut self, way: Way) {
        if self.interrupt() {
            return;
        }
        let Some(label) = self.document.next_label(way).map(str::to_lowercase) else { return };
        self.playback.invalidate();
        self.selection = self.document.travel(way).unwrap_or_default();
        self.reload_tuning();
        self.say(format!("{} {label}", if way == Way::Undo { "Undid" } else { "Redid" }));
    }

    /// Makes a whole undo step of an edit, or tells why it was refused.
    pub(super) fn step(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) {
        self.interrupt();
        match edit(self) {
            Ok(()) => self.commit(label),
            Err(refusal) => {
                self.cancel();
                self.warn(refusal);
            }
        }
    }

    /// Puts objects under their keys, which must be sorted. Keeping ids unique is up to the caller.
    pub(super) fn put(
        &mut self,
        objects: impl IntoIterator<Item = (Key, Option<Object>)>,
    ) -> Result<(), Refusal> {
        self.put_shared(
            objects.into_iter().map(|(key, object)| (key, object.map(Arc::new))).collect(),
        )
    }

    pub(super) fn put_shared(&mut self, objects: Objects) -> Result<(), Refusal> {
        let mut players = 0;
        for object in objects.iter().filter_map(|(_, object)| object.as_deref()) {
            validate::object(object).map_err(refusal)?;
            players += usize::from(object.kind == Kind::Player);
        }
        let locked = &self.settings().editor.locked;
        let mut old = objects
            .iter()
            .filter(|_| !locked.is_empty())
            .filter_map(|(key, _)| self.world().get(*key));
        if let Some(object) = old.find(|object| locked.contains(&object.layer)) {
            return Err(format!("{} is on a locked layer", object.id));
        }
        let is_changed = |key: &Key| objects.binary_search_by_key(key, |(key, _)| *key).is_ok();
        if players + usize::from(self.world().player().is_some_and(|key| !is_changed(&key))) > 1 {
            return Err(ONE_PLAYER.into());
        }
        let added =
            objects.iter().filter(|(key, it)| it.is_some() && self.world().get(*key).is_none());
        if self.world().len() + added.count() > limits::OBJECTS {
            return Err(validate::too_many_objects());
        }
        if !objects.is_empty() {
            self.preview(Change::Objects(objects));
        }
        Ok(())
    }

    /// Changes each selected object, starting from what it was before the gesture under way.
    pub(super) fn change_selected(
        &mut self,
        mut change: impl FnMut(&mut Object),
    ) -> Result<(), Refusal> {
        let changed = self.selection.iter().filter_map(|key| {
            let mut object = Object::clone(self.document.original(key)?);
            change(&mut object);
            Some((key, Some(Arc::new(object))))
        });
        self.put_shared(changed.collect())
    }

    pub(super) fn preview_settings(
        &mut self,
        change: impl FnOnce(&mut Settings),
    ) -> Result<(), Refusal> {
        let mut settings = self.settings().clone();
        change(&mut settings);
        validate::settings(&settings).map_err(refusal)?;
        if settings != *self.settings() {
            self.preview(Change::Settings(Box::new(settings)));
        }
        Ok(())
    }

    /// Changes the level's settings in one undo step.
    pub fn change_settings(&mut self, label: &str, change: impl FnOnce(&mut Settings)) {
        self.step(label, |editor| editor.preview_settings(change));
    }

    /// Changes the selected objects in one undo step.
    pub fn change_objects(&mut self, label: &str, change: impl FnMut(&mut Object)) {
        self.step(label, |editor| editor.change_selected(change));
    }

    /// Adds objects whose ids are free, and gives their keys.
    pub(super) fn add(&mut self, objects: Vec<Arc<Object>>) -> Result<Selection, Refusal> {
        let keys = self.world().next_key()..self.world().next_key() + objects.len() as Key;
        self.put_shared(keys.clone().zip(objects.into_iter().map(Some)).collect())?;
        Ok(keys.collect())
    }

    pub(super) fn selected(&self) -> impl Iterator<Item = &Object> + Clone {
        self.selection.iter().filter_map(|key| self.world().get(key)).map(Arc::as_ref)
    }

    pub(super) fn selection_bounds(&self) -> Option<Rect> {
        self.selected().map(|object| object.rect).reduce(Rect::union)
    }

    pub fn select(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.interrupt();
        self.selection = keys.into_iter().filter(|&key| self.world().get(key).is_some()).collect();
    }

    /// Selects the objects with these ids. A spawned object stands for its spawner.
    pub fn select_ids<'a>(&mut self, ids: impl IntoIterator<Item = &'a str>) {
        let keys =
            ids.into_iter().filter_map(|id| self.world().key_of(&self.world().object(id)?.id));
        let keys: Vec<_> = keys.collect();
        self.select(keys);
    }

    /// Selects each object that passes the test and is neither hidden nor locked.
    pub(super) fn select_where(&mut self, wanted: impl Fn(&Object) -> bool) {
        self.interrupt();
        let entries =
            self.world().entries().filter(|(_, object)| self.can_pick(object) && wanted(object));
        self.selection = entries.map(|(key, _)| key).collect();
    }

    pub(super) fn delete(&mut self) {
        self.step("Delete", |editor| {
            editor.put(editor.selection.clone().iter().map(|key| (key, None)))?;
            editor.selection = Selection::default();
            Ok(())
        });
    }

    pub(super) fn nudge(&mut self, by: Vec2) {
        self.change_objects("Nudge", |object| object.shift(by));
    }

    /// Adds a copy of the selection at each offset, leaving out the player.
    pub(super) fn add_copies(
        &mut self,
        offsets: impl Iterator<Item = Vec2>,
    ) -> Result<Selection, Refusal> {
        let originals: Vec<_> =
            self.selected().filter(|object| object.kind != Kind::Player).cloned().collect();
        if originals.len() < self.selection.len() {
            self.say(format!("{ONE_PLAYER}, so it was not copied"));
        }
        if originals.is_empty() {
            return Err(ONE_PLAYER.into());
        }
        let mut copies = Vec::new();
        for offset in offsets {
            if copies.len() + originals.len() > limits::OBJECTS {
                return Err(validate::too_many_objects());
            }
            for original in &originals {
                let mut copy = Object {
                    id: self.namer.fresh(original.kind, self.document.world()),
                    ..original.clone()
                };
                copy.shift(offset);
                copies.push(Arc::new(copy));
            }
        }
        self.add(copies)
    }

    /// The copy goes flush to the right, so that pressing again lays a row.
    pub(super) fn duplicate(&mut self) {
        self.step("Duplicate", |editor| {
            let Some(bounds) = editor.selection_bounds() else { return Ok(()) };
            editor.selection = editor.add_copies([Vec2::new(bounds.w, 0)].into_iter())?;
            Ok(())
        });
    }

    /// Adds that many copies of the selection, each `step` further on.
    pub fn repeat(&mut self, copies: u32, step: Vec2) {
        self.step("Repeat", |editor| {
            if step.length().to_f64() * f64::from(copies) > 3.0 * limits::COORDINATE.to_f64() {
                return Err(format!(
                    "The last copy would lie beyond ±{}",
                    limits::Grouped(limits::COORDINATE)
                ));
            }
            let added = editor
                .add_copies((1..=i64::from(copies)).map(|count| step.map(|it| it * count)))?;
            editor.selection = editor.selection.iter().chain(added.iter()).collect();
            Ok(())
        });
    }

    /// Keeps each object's id, place and those of its fields that the new kind has too.
    pub(super) fn change_kind(&mut self, kind: Kind) {
        self.change_objects("Change kind", |object| {
            object.kind = kind;
            Field::clear_foreign(object);
        });
    }

    /// Gives each selected object one more stop, to be dragged into place.
    pub(super) fn add_path_point(&mut self) {
        // Only that tool has handles.
        self.set_tool(super::Tool::Select);
        let cell = self.settings().editor.grid;
        self.change_objects("Add a path point", |object| {
            if !object.kind.is_body() {
                let last =
                    object.path_or_default().points.last().copied().unwrap_or(object.rect.corner());
                object.velocity = Vec2::ZERO;
                object
                    .path
                    .get_or_insert_default()
                    .points
                    .push(last + Vec2::new(object.rect.w + cell * 2, 0));
            }
        });
    }
}
