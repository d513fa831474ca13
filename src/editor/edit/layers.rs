//! Layers. A layer is a name that objects share; hiding and locking are kept in the level.

use std::collections::BTreeSet;

use super::{Edit, Objection};
use crate::editor::outbox::Request;
use crate::editor::properties::Property;
use crate::level::{EditorData, Object};

fn toggle(names: &mut BTreeSet<String>, name: &str) {
    if !names.remove(name) {
        names.insert(name.to_owned());
    }
}

impl Edit<'_> {
    pub(super) fn toggle_hidden(&mut self, layer: &str) {
        self.change_layer("Hide or show a layer", |data| toggle(&mut data.hidden, layer));
    }

    pub(super) fn toggle_locked(&mut self, layer: &str) {
        self.change_layer("Lock or unlock a layer", |data| toggle(&mut data.locked, layer));
    }

    fn change_layer(&mut self, label: &str, change: impl FnOnce(&mut EditorData)) {
        self.step(label, |edit| {
            edit.preview_settings(|settings| change(&mut settings.editor))?;
            let within_reach =
                edit.selection().iter().filter(|&key| edit.can_pick(edit.world().at(key)));
            edit.select(within_reach.collect::<Vec<_>>());
            Ok(())
        });
    }

    /// Starts drawing on a new layer. It is in the file once an object is on it.
    pub(super) fn add_layer(&mut self) {
        let is_taken = |name: &String| {
            !self.is_open(name)
                || self.active_layer() == name
                || self.world().objects().any(|it| it.layer == *name)
        };
        let name = (2..)
            .map(|number| format!("Layer {number}"))
            .find(|name| !is_taken(name))
            .unwrap_or_default();
        self.outbox.request(Request::Focus(Property::LayerName(name.clone())));
        self.document.draw_on(name);
    }

    /// With the name of another layer, this merges the two.
    pub fn rename_layer(&mut self, old: &str, new: &str) -> Result<(), Objection> {
        self.preview_settings(|settings| {
            for names in [&mut settings.editor.hidden, &mut settings.editor.locked] {
                if names.remove(old) {
                    names.insert(new.to_owned());
                }
            }
        })?;
        if self.active_layer() == old {
            self.document.draw_on(new.to_owned());
        }
        let on_it = self.world().entries().filter(|(_, object)| object.layer == old);
        let moved = on_it.map(|(key, object)| {
            (key, Some(Object { layer: new.to_owned(), ..Object::clone(object) }))
        });
        self.put(moved.collect::<Vec<_>>())
    }

    pub(super) fn dissolve_layer(&mut self, layer: &str) {
        self.step("Remove a layer", |edit| {
            edit.preview_settings(|settings| {
                settings.editor.hidden.remove(layer);
                settings.editor.locked.remove(layer);
            })?;
            edit.rename_layer(layer, "")
        });
    }
}
