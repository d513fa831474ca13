//! The one way in which objects and settings change: validated, and as one undo step.

mod arrange;
mod art;
mod conditions;
mod groups;
mod layers;
mod objects;
mod passing;
mod settings;
mod signals;
mod stacking;
mod tiles;
mod tuning;
mod verb;
mod wires;
mod worn_tiles;

use std::ops::Deref;

pub use arrange::Edge;
pub use art::ArtVerb;
pub use conditions::AnyOrAll;
pub use groups::GroupNamer;
pub use layers::LayerVerb;
pub use signals::{COIN, SignalNamer};
pub use verb::EditVerb;
pub use wires::{Rewiring, WireEnd, can_signal};

use crate::editor::document::{Change, ChangeScope, Content, Document, Selection, Way};
use crate::editor::outbox::Outbox;
use crate::editor::playback::Playback;
use crate::level::{Kind, Object, Replay, Settings, validate};
use crate::limits;
use crate::sim::{Key, ObjectChanges};

/// Why an edit was not made.
pub type Objection = String;

const ONE_PLAYER: &str = "A level has only one player";

/// The document, open for changes.
pub(super) struct Edit<'a> {
    document: &'a mut Document,
    playback: &'a mut Playback,
    pub outbox: &'a mut Outbox,
}

impl<'a> Edit<'a> {
    pub fn new(
        document: &'a mut Document,
        playback: &'a mut Playback,
        outbox: &'a mut Outbox,
    ) -> Self {
        Self { document, playback, outbox }
    }
}

impl Deref for Edit<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document
    }
}

/// A rule of the file format, in the words of the inspector.
fn objection(invalid: validate::Invalid) -> Objection {
    // A condition is quoted as it was typed.
    capitalized(match invalid.cause.find("bad condition") {
        Some(start) => invalid.cause[start..].to_owned(),
        None => invalid.cause.replace(" of `rect`", "").replace('`', "").replace('_', " "),
    })
}

pub fn capitalized(mut text: String) -> Objection {
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}

impl Edit<'_> {
    /// Leaves out keys that stand for nothing.
    pub fn select(&mut self, keys: impl IntoIterator<Item = Key>) {
        let present = keys.into_iter().filter(|&key| self.world().get(key).is_some()).collect();
        self.document.select(present);
    }

    /// Selects each object that passes the test and is neither hidden nor locked.
    fn select_where(&mut self, wanted: impl Fn(Key, &Object) -> bool) {
        let entries =
            self.world().entries().filter(|(key, it)| self.can_pick(it) && wanted(*key, it));
        let selection = entries.map(|(key, _)| key).collect();
        self.document.select(selection);
    }

    /// Makes a whole undo step of an edit, or tells why it was refused.
    pub fn step(&mut self, label: &str, edit: impl FnOnce(&mut Self) -> Result<(), Objection>) {
        match edit(self).and_then(|()| self.carry_worn_tiles()) {
            Ok(()) => self.document.commit(label),
            Err(objection) => {
                self.cancel();
                self.outbox.warn(objection);
            }
        }
    }

    /// Ends the gesture under way as one undo step.
    pub fn commit(&mut self, label: &str) {
        self.step(label, |_| Ok(()));
    }

    /// Takes back the gesture under way, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        let had_gesture = self.in_gesture();
        if had_gesture {
            self.make_way_for(self.gesture_scope());
            self.document.cancel();
        }
        had_gesture
    }

    /// Stops the run before a change that outdates it.
    fn make_way_for(&mut self, scope: ChangeScope) {
        if scope > ChangeScope::Looks {
            self.playback.release_world();
        }
    }

    fn travel(&mut self, way: Way) {
        let Some(label) = self.next_label(way).map(str::to_lowercase) else { return };
        self.make_way_for(self.next_scope(way));
        self.document.travel(way);
        self.outbox.say(format!("{} {label}", if way == Way::Undo { "Undid" } else { "Redid" }));
    }

    /// Takes another version of the level as one undo step. The takes stay, and the selection too.
    pub fn replace_content(&mut self, label: &str, content: Content) {
        let selection = self.selected().filter_map(|it| content.world.key_of(&it.id)).collect();
        self.document.preview(Change::Everything(content));
        self.document.select(selection);
        self.document.commit(label);
    }

    /// Gives the level other stored replays, as one undo step.
    pub fn replace_replays(&mut self, label: &str, replays: Vec<Replay>) {
        self.document.preview(Change::Replays(replays.into()));
        self.document.commit(label);
    }

    /// Puts objects under their keys, which must be sorted, as part of the gesture under way.
    /// Keeping ids unique is up to the caller.
    pub fn put(
        &mut self,
        objects: impl IntoIterator<Item = (Key, Option<Object>)>,
    ) -> Result<(), Objection> {
        self.put_changes(objects.into_iter().collect())
    }

    fn put_changes(&mut self, objects: ObjectChanges) -> Result<(), Objection> {
        let mut players = 0;
        for object in objects.iter().filter_map(|(_, object)| object) {
            validate::object(object).map_err(objection)?;
            players += usize::from(object.kind == Kind::Player);
        }
        let locked = &self.settings().editor.locked;
        let old = || objects.iter().filter_map(|(key, _)| self.world().get(key));
        if !locked.is_empty()
            && let Some(object) = old().find(|object| locked.contains(&object.layer))
        {
            return Err(format!("{} is on a locked layer", object.id));
        }
        let keeps_player = self.world().player().is_some_and(|key| objects.get(key).is_none());
        if players + usize::from(keeps_player) > 1 {
            return Err(ONE_PLAYER.into());
        }
        let added =
            objects.iter().filter(|(key, it)| it.is_some() && self.world().get(*key).is_none());
        if self.world().len() + added.count() > limits::OBJECTS {
            return Err(validate::too_many_objects());
        }
        if !objects.is_empty() {
            let change = Change::Objects(objects);
            self.make_way_for(change.scope(self.content()));
            self.document.preview(change);
        }
        Ok(())
    }

    /// Adds objects whose ids are free, and gives their keys.
    pub fn add(&mut self, objects: Vec<Object>) -> Result<Selection, Objection> {
        let keys = self.world().next_key()..self.world().next_key() + objects.len() as Key;
        self.put_changes(ObjectChanges::putting(keys.clone(), objects))?;
        Ok(keys.collect())
    }

    /// Changes each selected object, starting from what it was before the gesture under way.
    pub fn change_selected(
        &mut self,
        mut change: impl FnMut(&mut Object),
    ) -> Result<(), Objection> {
        let count = self.selection().len();
        let (mut keys, mut objects) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for key in self.selection().iter() {
            if let Some(original) = self.original(key) {
                keys.push(key);
                change(objects.push_mut(original.clone()));
            }
        }
        self.put_changes(ObjectChanges::putting(keys, objects))
    }

    /// Changes the selected objects in one undo step.
    pub fn change_objects(&mut self, label: &str, change: impl FnMut(&mut Object)) {
        self.step(label, |edit| edit.change_selected(change));
    }

    pub fn preview_settings(
        &mut self,
        change: impl FnOnce(&mut Settings),
    ) -> Result<(), Objection> {
        let mut settings = self.settings().clone();
        change(&mut settings);
        self.share_changes(&mut settings);
        self.put_settings(settings)
    }

    fn put_settings(&mut self, settings: Settings) -> Result<(), Objection> {
        validate::settings(&settings).map_err(objection)?;
        settings.art.shared.iter().try_for_each(|it| validate::kit(&it.kit)).map_err(objection)?;
        if settings != *self.settings() {
            self.document.preview(Change::Settings(Box::new(settings)));
        }
        Ok(())
    }

    /// Changes the level's settings in one undo step.
    pub fn change_settings(&mut self, label: &str, change: impl FnOnce(&mut Settings)) {
        self.step(label, |edit| edit.preview_settings(change));
    }
}
