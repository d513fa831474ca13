//! Layers. A layer is a name that objects share; hiding and locking are kept in the level.

use std::collections::BTreeSet;

use super::edit::Refusal;
use super::{Editor, Property, Request};
use crate::level::{EditorData, Object};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Empty for the objects that have no layer.
    pub name: String,
    pub objects: usize,
    pub hidden: bool,
    pub locked: bool,
}

fn toggle(names: &mut BTreeSet<String>, name: &str) {
    if !names.remove(name) {
        names.insert(name.to_owned());
    }
}

impl Editor {
    /// Whether a click on the canvas can reach it.
    pub(super) fn can_pick(&self, object: &Object) -> bool {
        self.is_open(&object.layer)
    }

    pub(super) fn is_open(&self, layer: &str) -> bool {
        let EditorData { hidden, locked, .. } = &self.settings().editor;
        !hidden.contains(layer) && !locked.contains(layer)
    }

    pub fn toggle_hidden(&mut self, layer: &str) {
        self.change_layer("Hide or show a layer", |data| toggle(&mut data.hidden, layer));
    }

    pub fn toggle_locked(&mut self, layer: &str) {
        self.change_layer("Lock or unlock a layer", |data| toggle(&mut data.locked, layer));
    }

    fn change_layer(&mut self, label: &str, change: impl FnOnce(&mut EditorData)) {
        self.step(label, |editor| {
            editor.preview_settings(|settings| change(&mut settings.editor))?;
            editor.selection = editor
                .selection
                .iter()
                .filter(|&key| editor.can_pick(editor.world().at(key)))
                .collect();
            Ok(())
        });
    }

    /// Starts drawing on a new layer. It is in the file once an object is on it.
    pub(super) fn add_layer(&mut self) {
        let is_taken = |name: &String| self.layers().iter().any(|layer| layer.name == *name);
        self.active_layer = (2..)
            .map(|number| format!("Layer {number}"))
            .find(|name| !is_taken(name))
            .unwrap_or_default();
        self.requests.push(Request::Focus(Property::LayerName(self.active_layer.clone())));
    }

    /// With the name of another layer, this merges the two.
    pub(super) fn rename_layer(&mut self, old: &str, new: &str) -> Result<(), Refusal> {
        self.preview_settings(|settings| {
            for names in [&mut settings.editor.hidden, &mut settings.editor.locked] {
                if names.remove(old) {
                    names.insert(new.to_owned());
                }
            }
        })?;
        if self.active_layer == old {
            new.clone_into(&mut self.active_layer);
        }
        let on_it = self.world().entries().filter(|(_, object)| object.layer == old);
        let moved = on_it.map(|(key, object)| {
            (key, Some(Object { layer: new.to_owned(), ..Object::clone(object) }))
        });
        self.put(moved.collect::<Vec<_>>())
    }

    /// Its objects go to the default layer.
    pub fn dissolve_layer(&mut self, layer: &str) {
        self.step("Remove a layer", |editor| {
            editor.preview_settings(|settings| {
                settings.editor.hidden.remove(layer);
                settings.editor.locked.remove(layer);
            })?;
            editor.rename_layer(layer, "")
        });
    }

    pub fn select_layer(&mut self, layer: &str) {
        self.select_where(|object| object.layer == layer);
    }

    pub fn move_selection_to_layer(&mut self, layer: &str) {
        self.change_objects("Move to a layer", |object| layer.clone_into(&mut object.layer));
    }
}
