//! Removing, copying and renaming objects, and their paths and props.

use super::{Edit, GroupNamer, ONE_PLAYER, Objection, SignalNamer};
use crate::check::Fix;
use crate::editor::document::{Change, Renaming, Selection};
use crate::editor::outbox::Request;
use crate::editor::properties::{Owner, Property};
use crate::geometry::{Rect, Vec2};
use crate::input::Action;
use crate::level::{Kind, Object, Prop, Props, Replay, validate};
use crate::limits;
use crate::sim::Key;

impl Edit<'_> {
    pub(super) fn delete(&mut self) {
        self.step("Delete", |edit| {
            edit.put(edit.selection().clone().iter().map(|key| (key, None)))?;
            edit.select([]);
            Ok(())
        });
    }

    /// Adds a copy of the selection at each offset, leaving out the player.
    pub fn add_copies(
        &mut self,
        offsets: impl Iterator<Item = Vec2>,
    ) -> Result<Selection, Objection> {
        let originals: Vec<_> =
            self.selected().filter(|object| object.kind != Kind::Player).cloned().collect();
        if originals.len() < self.selection().len() {
            self.outbox.say(format!("{ONE_PLAYER}, so it was not copied"));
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
                let mut copy = Object { id: self.fresh_id_for(original), ..original.clone() };
                copy.shift(offset);
                copies.push(copy);
            }
        }
        let mut namer = GroupNamer::new(self);
        copies.chunks_mut(originals.len()).for_each(|copy| namer.regroup(copy));
        let mut signals = SignalNamer::new(self.wiring());
        copies.chunks_mut(originals.len()).for_each(|copy| signals.keep_apart(copy));
        self.add(copies)
    }

    /// The copy goes flush to the right, so that pressing again lays a row.
    pub(super) fn duplicate(&mut self) {
        self.step("Duplicate", |edit| {
            let Some(bounds) = edit.summary().bounds else { return Ok(()) };
            let copies = edit.add_copies([Vec2::new(bounds.w, 0)].into_iter())?;
            edit.document.select(copies);
            Ok(())
        });
    }

    pub(super) fn repeat(&mut self, copies: u32, step: Vec2) {
        self.step("Repeat", |edit| {
            if step.length().to_f64() * f64::from(copies) > 3.0 * limits::COORDINATE.to_f64() {
                return Err(format!(
                    "The last copy would lie beyond ±{}",
                    limits::Grouped(limits::COORDINATE)
                ));
            }
            let added =
                edit.add_copies((1..=i64::from(copies)).map(|count| step.map(|it| it * count)))?;
            edit.select(edit.selection().clone().iter().chain(added.iter()));
            Ok(())
        });
    }

    /// Breakpoints, and inputs that switch the object off and on, follow its new name.
    pub fn rename(&mut self, key: Key, id: &str) -> Result<(), Objection> {
        let Some(old) = self.world().get(key).cloned() else {
            return Ok(());
        };
        if id.is_empty() {
            return Err("An object needs an id".into());
        }
        if self.world().key_of(id).is_some_and(|other| other != key) {
            return Err(format!("Another object is called `{id}`"));
        }
        let renaming = Renaming { old: old.id.clone(), new: id.into() };
        let follow = |(tick, action): (u64, &Action)| match action {
            Action::Off(target) => (tick, Action::Off(renaming.follow(target, self.world()))),
            Action::On(target) => (tick, Action::On(renaming.follow(target, self.world()))),
            other => (tick, other.clone()),
        };
        let names_objects =
            |take: &Replay| take.inputs.actions().any(|(_, it)| it.target().is_some());
        let takes = (self.takes().filter(|(_, take)| names_objects(take)))
            .map(|(id, take)| (id, take.inputs.actions().map(follow).collect()));
        for (id, actions) in takes.collect::<Vec<_>>() {
            self.document.preview_take(id, |take| take.inputs.set_actions(actions));
        }
        self.document.preview(Change::Renamed(renaming));
        self.put([(key, Some(Object { id: id.into(), ..old }))])
    }

    /// Gives each selected object one more stop, to be dragged into place.
    pub(super) fn add_path_point(&mut self) {
        let cell = self.settings().editor.grid;
        self.change_objects("Add a path point", |object| {
            if object.acting_kind().can_travel() {
                let last =
                    object.path_or_default().points.last().copied().unwrap_or(object.rect.corner());
                let next = last + Vec2::new(object.rect.w + cell * 2, 0);
                object.velocity = Vec2::ZERO;
                object.path.get_or_insert_default().points.push(next);
            }
        });
    }

    /// Removing the last point removes the path.
    pub fn remove_path_point(&mut self, index: usize) {
        self.change_objects("Remove a path point", |object| {
            if let Some(path) = object.path.as_mut().filter(|path| index < path.points.len()) {
                path.points.remove(index);
            }
            object.path.take_if(|path| path.points.is_empty());
        });
    }

    pub(super) fn apply_fix(&mut self, fix: &Fix) {
        self.step(fix.label(), |edit| {
            let world = edit.world();
            let reshaped = |key, rect: Rect| {
                world.get(key).map(|it| (key, Some(Object { rect, ..it.clone() })))
            };
            let changes: Vec<_> = match fix {
                Fix::Resize(key, rect) => reshaped(*key, *rect).into_iter().collect(),
                Fix::Delete(keys) => keys.iter().map(|key| (*key, None)).collect(),
                Fix::MoveOut(key) => {
                    world.freed(*key).and_then(|rect| reshaped(*key, rect)).into_iter().collect()
                }
            };
            edit.put(changes)?;
            edit.select(edit.selection().clone().iter());
            Ok(())
        });
    }

    pub fn preview_props(
        &mut self,
        owner: Owner,
        change: impl Fn(&mut Props),
    ) -> Result<(), Objection> {
        match owner {
            Owner::Selection => self.change_selected(|object| change(&mut object.props)),
            Owner::Level => self.preview_settings(|settings| change(&mut settings.props)),
        }
    }

    pub fn rename_prop(&mut self, owner: Owner, old: &str, new: &str) -> Result<(), Objection> {
        if new.is_empty() {
            return Err("A prop needs a name".into());
        }
        if new != old && owner.prop_names(self).iter().any(|name| name == new) {
            return Err(format!("There is already a prop called `{new}`"));
        }
        self.preview_props(owner, |props| {
            let value = props.remove(old);
            props.extend(value.map(|value| (new.to_owned(), value)));
        })
    }

    pub(super) fn add_prop(&mut self, owner: Owner) {
        let (taken, mut names) =
            (owner.prop_names(self), (1..).map(|number| format!("prop{number}")));
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        self.step("Add a prop", |edit| {
            edit.preview_props(owner, |props| drop(props.insert(name.clone(), Prop::Int(0))))
        });
        self.outbox.request(Request::Focus(Property::PropName(owner, name)));
    }
}
