//! Saving into the text that a level came from, so that only what changed is rewritten.
//!
//! The old and the new value are both written out fresh and compared. Where they differ, the same
//! place in the user's text is edited. No comment is ever dropped.

mod lists;
mod splice;

use std::collections::HashMap;

use lists::depth_of_list;
use splice::Splicer;

use super::restamped;
use super::syntax::{Group, GroupItem, Span};
use crate::level::art::Kit;
use crate::level::field::Field;
use crate::level::version::version_for;
use crate::level::wire::{LevelFile, ReplayEntry, TuningFile, ids, inline, object_line};
use crate::level::{Kind, Object, Replay, Settings, Tuning};

/// One state of a level. An object keeps its position from one revision to the next: a removed one
/// leaves `None`, and new ones come last.
pub struct LevelParts<'a> {
    pub settings: &'a Settings,
    pub objects: Vec<Option<&'a Object>>,
    pub replays: &'a [Replay],
}

impl<'a> From<&'a crate::Level> for LevelParts<'a> {
    fn from(level: &'a crate::Level) -> Self {
        let objects = level.objects.iter().map(Some).collect();
        Self { settings: &level.settings, objects, replays: &level.replays }
    }
}

/// `text`, which reads as `old`, edited so that it reads as `new`.
pub fn patch(text: &str, old: &LevelParts<'_>, new: &LevelParts<'_>) -> String {
    let mut patcher = Patcher { text, splicer: Splicer::new(text) };
    if let Some(root) = Group::root(text) {
        let replays = root.field(text, "replays").and_then(|item| patcher.open(item));
        // A list that the text lacks is added as one of the fields.
        let new_header = header(new.settings, if replays.is_some() { &[] } else { new.replays });
        let old_file = LevelFile::new(UNSTAMPED, old.settings, Vec::<()>::new(), &[]);
        let old_header = inline(&old_file.naming_changes(old.settings, new.settings));
        patcher.fields(&root, &old_header, &new_header);
        if let Some(list) = root.field(text, "objects").and_then(|item| patcher.open(item)) {
            patcher.objects(&list, &old.objects, &new.objects);
        }
        if let Some(list) = replays {
            patcher.replays(&list, old.replays, new.replays);
        }
    }
    let version = version_for(new.settings, new.objects.iter().copied().flatten(), new.replays);
    restamped(patcher.splicer.finish(), version)
}

/// The text of a tuning file, which reads as `old`, edited so that it reads as `new`. A value that
/// is back at its default stays written out, beside its comment.
pub fn patch_tuning(text: &str, old: &Tuning, new: &Tuning) -> String {
    let mut patcher = Patcher { text, splicer: Splicer::new(text) };
    if let Some(root) = Group::root(text) {
        let [before, after] =
            [(old, new), (new, old)].map(|(it, other)| inline(&TuningFile::differing(it, other)));
        patcher.fields(&root, &before, &after);
    }
    patcher.splicer.finish()
}

/// The text of an art file, which reads as `old`, edited so that it reads as `new`.
pub fn patch_kit(text: &str, old: &Kit, new: &Kit) -> String {
    let mut patcher = Patcher { text, splicer: Splicer::new(text) };
    if let Some(root) = Group::root(text) {
        patcher.fields(&root, &inline(old), &inline(new));
    }
    patcher.splicer.finish()
}

/// The version of both headers that are compared. The text's own is set last, from all of it.
const UNSTAMPED: u32 = 0;

fn header(settings: &Settings, replays: &[Replay]) -> String {
    inline(&LevelFile::new(UNSTAMPED, settings, Vec::<()>::new(), replays))
}

/// A field of freshly written text.
struct FreshField<'a> {
    name: String,
    /// `name: value`
    whole: &'a str,
    value: &'a str,
}

fn fresh_fields(text: &str) -> Vec<FreshField<'_>> {
    let items = Group::root(text).map(|group| group.items).unwrap_or_default();
    let fields = items.into_iter().filter_map(|item| {
        let (whole, value) = (&text[item.start()..item.value.end], &text[item.value.clone()]);
        Some(FreshField { name: item.name(text)?.into_owned(), whole, value })
    });
    fields.collect()
}

struct Patcher<'a> {
    text: &'a str,
    splicer: Splicer<'a>,
}

impl Patcher<'_> {
    fn open(&self, item: &GroupItem) -> Option<Group> {
        Group::within(self.text, item.value.clone())
    }

    /// Edits a struct or a map. Fields that are the same in `old` and `new` are not looked at.
    fn fields(&mut self, group: &Group, old: &str, new: &str) {
        let kind = Kind::ALL.into_iter().find(|kind| new.starts_with(kind.name()));
        let (old, new) = (fresh_fields(old), fresh_fields(new));
        let old_values: HashMap<_, _> =
            old.iter().map(|field| (&*field.name, field.value)).collect();
        let mut written: HashMap<_, _> = (group.items.iter().enumerate())
            .filter_map(|(index, item)| Some((item.name(self.text)?, index)))
            .collect();
        let (mut added, mut removed, mut following) = (Vec::new(), Vec::new(), group.items.len());
        // Backwards, because a new field goes just before the next one that the text has.
        for field in new.iter().rev() {
            let old_value = old_values.get(&*field.name).copied();
            let list_depth = depth_of_list(field.whole);
            match written.remove(&*field.name) {
                Some(index) => {
                    let item = &group.items[index];
                    match list_depth.zip(self.open(item)) {
                        Some((depth, list)) => self.list(&list, old_value, field.value, depth),
                        None => self.value(item.value.clone(), old_value, field.value),
                    }
                    following = index;
                }
                None if old_value == Some(field.value) => {}
                None if let Some(depth) = list_depth => {
                    added.push((following, self.splicer.spread(field.whole, depth)));
                }
                // Not by its name, which a prop may have too.
                None if field.whole.starts_with("replays:") => {
                    added.push((following, self.splicer.list_field(group, field.whole)));
                }
                None => added.push((following, field.whole.to_owned())),
            }
        }
        added.reverse();
        // What is left is back at its default, or was always written out at its default.
        for field in &old {
            let Some(index) = written.remove(&*field.name) else { continue };
            let spelled_out = self.open(&group.items[index]).filter(|inner| {
                let changed = fresh_fields(field.value);
                let is_other = |item: &GroupItem| {
                    item.name(self.text).is_none_or(|name| changed.iter().all(|it| it.name != name))
                };
                let is_whole = matches!(&*field.name, "image" | "picture");
                !changed.is_empty() && inner.items.iter().any(is_other) && !is_whole
            });
            match spelled_out {
                Some(inner) => self.fields(&inner, field.value, "()"),
                None => removed.push(index),
            }
        }
        // A default that is written out may stay, unless the object's new kind lacks that field.
        let is_foreign =
            |name| Field::named(name).zip(kind).is_some_and(|(it, kind)| !it.suits(kind));
        removed.extend(written.iter().filter(|(name, _)| is_foreign(name)).map(|(_, index)| index));
        self.splicer.edit_items(group, removed, added);
    }

    fn value(&mut self, span: Span, old: Option<&str>, new: &str) {
        if old == Some(new) {
            return;
        }
        let (Some(group), Some(fresh)) = (Group::within(self.text, span.clone()), Group::root(new))
        else {
            return self.splicer.replace(span, new);
        };
        let name = group.name.clone().filter(|name| &self.text[name.clone()] != "Some");
        if group.name.is_some() && name.is_none() {
            return self.splicer.replace(span, new);
        }
        if let (Some(name), Some(fresh_name)) = (name, fresh.name.clone()) {
            self.splicer.replace(name, &new[fresh_name]);
        }
        if fresh.items.iter().any(|item| item.key.is_some()) {
            return self.fields(&group, old.unwrap_or("()"), new);
        }
        if fresh.items.len() != group.items.len() || new.contains('"') {
            return self.splicer.replace(span, new);
        }
        let old_items = old.and_then(Group::root).map(|group| group.items).unwrap_or_default();
        for (index, (item, fresh)) in group.items.iter().zip(fresh.items).enumerate() {
            let old = old.zip(old_items.get(index)).map(|(old, item)| &old[item.value.clone()]);
            self.value(item.value.clone(), old, &new[fresh.value]);
        }
    }

    fn objects(&mut self, list: &Group, old: &[Option<&Object>], new: &[Option<&Object>]) {
        if old == new {
            return;
        }
        let mut removed = Vec::new();
        for (index, (item, old)) in list.items.iter().zip(old).enumerate() {
            let (Some(old), Some(new)) = (old, new.get(index).copied().flatten()) else {
                removed.push(index);
                continue;
            };
            // A twin's number depends on its twins, so it is pinned once any object changes.
            if *old != new || new.id.contains('~') {
                self.object(item, old, new);
            }
        }
        let fresh = new.iter().skip(list.items.len()).flatten();
        let added = fresh.map(|object| (list.items.len(), object_line(object))).collect();
        self.splicer.edit_list(list, removed, added);
    }

    fn object(&mut self, item: &GroupItem, old: &Object, new: &Object) {
        let mut old = old.clone();
        let unnamed = self.open(item).is_some_and(|group| group.field(self.text, "id").is_none());
        if unnamed {
            // The id is written only if leaving it out would now give another.
            old.id = ids::derived(new).into();
        } else if old.id == ids::derived(&old).as_str() && old.id == new.id {
            // The text may say `id: ""`, which derives an id too.
            old.id = crate::Id::default();
        }
        self.value(item.value.clone(), Some(&object_line(&old)), &object_line(new));
    }

    fn replays(&mut self, list: &Group, old: &[Replay], new: &[Replay]) {
        let line = |replay: &Replay| inline(&ReplayEntry::from(replay));
        let (mut removed, mut rest) = (Vec::new(), new);
        for (index, (item, replay)) in list.items.iter().zip(old).enumerate() {
            let more_were_there = old.len() - index > rest.len();
            match rest.split_first() {
                Some((next, others)) if next.name == replay.name || !more_were_there => {
                    self.value(item.value.clone(), Some(&line(replay)), &line(next));
                    rest = others;
                }
                _ => removed.push(index),
            }
        }
        let added = rest.iter().map(|replay| (list.items.len(), line(replay))).collect();
        self.splicer.edit_list(list, removed, added);
    }
}
