//! Cut, copy and paste, as the lines of a level file.

use std::path::PathBuf;

use foldhash::HashSet;
use percent_encoding::percent_decode_str;

use super::edit::{Edit, GroupNamer, Objection, SignalNamer};
use super::outbox::Request;
use crate::formats::is_link;
use crate::geometry::{Rect, Vec2};
use crate::host::Storage;
use crate::id::Id;
use crate::level::text::{object_line, read_objects};
use crate::level::{Kind, Object};

/// What was last copied here, so that pasting it back needs no parsing.
#[derive(Default)]
pub struct Clipboard {
    text: String,
    objects: Vec<Object>,
}

/// An id that stands twice is left empty the second time.
fn parse(text: &str) -> Result<Vec<Object>, Objection> {
    let mut objects =
        read_objects(text).map_err(|error| format!("The clipboard holds no objects: {error}"))?;
    let mut ids = HashSet::default();
    for object in objects.iter_mut().filter(|object| !ids.insert(object.id.clone())) {
        object.id = Id::default();
    }
    Ok(objects)
}

/// File managers put a path or a `file://` address on the clipboard. Explorer quotes its paths.
pub fn copied_file(storage: &dyn Storage, text: &str) -> Option<PathBuf> {
    let line = text.trim().lines().next().filter(|line| line.len() < 4096)?;
    // On Windows a drive follows the third slash.
    let drive = line.strip_prefix("file:///").filter(|_| cfg!(windows));
    let path = match drive.or(line.strip_prefix("file://")) {
        Some(address) => PathBuf::from(&*percent_decode_str(address).decode_utf8().ok()?),
        None => PathBuf::from(line.trim_matches('"')),
    };
    (path.has_root() && storage.is_file(&path)).then_some(path)
}

impl Clipboard {
    /// An object that has a link among its props is still an object.
    pub fn takes_for_a_link(&self, text: &str) -> bool {
        text != self.text
            && is_link(text)
            && !read_objects(text).is_ok_and(|objects| !objects.is_empty())
    }

    pub fn copy(&mut self, edit: &mut Edit<'_>) {
        let objects: Vec<_> = edit.selected().cloned().collect();
        let text: String =
            objects.iter().flat_map(|object| [object_line(object), ",\n".into()]).collect();
        edit.outbox.say(format!("Copied {}", crate::limits::counted(objects.len(), "object")));
        edit.outbox.request(Request::Copy(text.clone()));
        *self = Self { text, objects };
    }

    /// Adds the objects in the text. `shift` says how far to move them, given the box around them.
    pub fn paste(&self, edit: &mut Edit<'_>, text: &str, shift: impl FnOnce(Rect) -> Vec2) {
        edit.step("Paste", |edit| {
            let objects = if text == self.text { self.objects.clone() } else { parse(text)? };
            place(edit, objects, shift)
        });
    }
}

/// Gives a new id to each object that has none, or has one that is taken.
fn name_apart(edit: &mut Edit<'_>, objects: &mut [Object]) {
    let is_free = |id: &str| !id.is_empty() && edit.world().key_of(id).is_none();
    let (kept, renamed): (Vec<_>, Vec<_>) = objects.iter_mut().partition(|it| is_free(&it.id));
    if !renamed.is_empty() {
        let kept: HashSet<_> = kept.iter().map(|object| object.id.as_str()).collect();
        for object in renamed {
            object.id = edit.fresh_id_besides(object, |id| kept.contains(id));
        }
    }
}

/// Adds objects that come from elsewhere, as part of the gesture under way, and selects them.
pub fn place(
    edit: &mut Edit<'_>,
    mut objects: Vec<Object>,
    shift: impl FnOnce(Rect) -> Vec2,
) -> Result<(), Objection> {
    let (mut has_player, count) = (edit.world().player().is_some(), objects.len());
    objects
        .retain(|object| object.kind != Kind::Player || !std::mem::replace(&mut has_player, true));
    if objects.len() < count {
        edit.outbox.say("A level has only one player, so it was not pasted");
    }
    let Some(shift) = objects.iter().map(|object| object.rect).reduce(Rect::union).map(shift)
    else {
        return Ok(());
    };
    name_apart(edit, &mut objects);
    for object in &mut objects {
        if !edit.can_pick(object) {
            edit.active_layer().clone_into(&mut object.layer);
        }
        object.shift(shift);
    }
    GroupNamer::new(edit).regroup(&mut objects);
    SignalNamer::new(edit.wiring()).keep_apart(&mut objects);
    let pasted = edit.add(objects)?;
    edit.set_selection(pasted);
    Ok(())
}
