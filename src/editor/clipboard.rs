//! Cut, copy and paste, as the lines of a level file.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;
use percent_encoding::percent_decode_str;

use super::edit::Refusal;
use super::{Editor, Request};
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::level::text::{object_line, read_objects};
use crate::level::{Kind, Object};

/// What was last copied here, so that pasting it back needs no parsing.
#[derive(Default)]
pub struct Clipboard {
    text: String,
    objects: Vec<Arc<Object>>,
}

/// An id that stands twice is left empty the second time.
fn parse(text: &str) -> Result<Vec<Arc<Object>>, Refusal> {
    let mut objects =
        read_objects(text).map_err(|error| format!("The clipboard holds no objects: {error}"))?;
    let mut ids = HashSet::default();
    for object in objects.iter_mut().filter(|object| !ids.insert(object.id.clone())) {
        object.id = Id::default();
    }
    Ok(objects.into_iter().map(Arc::new).collect())
}

/// File managers put a path or a `file://` address on the clipboard.
fn copied_file(text: &str) -> Option<PathBuf> {
    let line = text.trim().lines().next().filter(|line| line.len() < 4096)?;
    let path = match line.strip_prefix("file://") {
        Some(address) => PathBuf::from(&*percent_decode_str(address).decode_utf8().ok()?),
        None => PathBuf::from(line),
    };
    (path.is_absolute() && path.is_file()).then_some(path)
}

impl Editor {
    pub(super) fn copy(&mut self) {
        let objects: Vec<_> =
            self.selection.iter().filter_map(|key| self.world().get(key)).cloned().collect();
        let text: String =
            objects.iter().flat_map(|object| [object_line(object), ",\n".into()]).collect();
        self.say(format!("Copied {}", crate::limits::counted(objects.len(), "object")));
        self.requests.push(Request::Copy(text.clone()));
        self.clipboard = Clipboard { text, objects };
    }

    /// Adds the objects in the text: at the pointer if it is over the canvas, else where they were.
    /// A file that was copied in a file manager counts as dropped.
    pub fn paste(&mut self, text: &str) {
        if let Some(path) = copied_file(text) {
            return self.file_dropped(path);
        }
        self.step("Paste", |editor| {
            let is_own = text == editor.clipboard.text;
            let mut objects = if is_own { editor.clipboard.objects.clone() } else { parse(text)? };
            let (mut has_player, count) = (editor.world().player().is_some(), objects.len());
            objects.retain(|object| {
                object.kind != Kind::Player || !std::mem::replace(&mut has_player, true)
            });
            if objects.len() < count {
                editor.say("A level has only one player, so it was not pasted");
            }
            let Some(bounds) = objects.iter().map(|object| object.rect).reduce(Rect::union) else {
                return Ok(());
            };
            let shift = editor
                .pointer()
                .map_or(Vec2::ZERO, |pointer| editor.whole_cells(pointer - bounds.center()));
            let world = editor.document.world();
            let needs_id: Vec<_> = objects
                .iter()
                .map(|it| it.id.is_empty() || world.key_of(&it.id).is_some())
                .collect();
            for (object, needs_id) in objects.iter_mut().map(Arc::make_mut).zip(needs_id) {
                if needs_id {
                    object.id = editor.namer.fresh(object.kind, editor.document.world());
                }
                if !editor.can_pick(object) {
                    object.layer.clone_from(&editor.active_layer);
                }
                object.shift(shift);
            }
            editor.selection = editor.add(objects)?;
            Ok(())
        });
    }
}
