//! Layers. A layer is a name that objects share. One that has tiles, a picture, a look or a place
//! in the order is also among the art. Hiding and locking are kept in the level.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Edit, Objection};
use crate::editor::outbox::{Dialog, Request};
use crate::editor::properties::Property;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{ArtLayer, LayerPicture};
use crate::level::{EditorData, Object, Settings};
use crate::limits;

pub enum LayerVerb {
    /// Adds a layer at the very back, with that image over all of the first view.
    AddPicture {
        image: String,
        size: (u32, u32),
    },
    Change(String, Box<dyn FnOnce(&mut ArtLayer)>),
    /// `beside` is another layer, or empty for the player.
    Restack {
        layer: String,
        beside: String,
        in_front: bool,
    },
    Shift {
        layer: String,
        forwards: bool,
    },
    Unstack(String),
    /// With its objects.
    Delete(String),
}

fn toggle(names: &mut BTreeSet<String>, name: &str) {
    if !names.remove(name) {
        names.insert(name.to_owned());
    }
}

/// The least rectangle of that shape which covers `view` from its bottom-left corner.
fn covering(view: Rect, (width, height): (u32, u32)) -> Rect {
    let [width, height] = [width, height].map(|side| i64::from(side.max(1)));
    let size = Vec2 { x: view.h.scaled(width, height), y: view.w.scaled(height, width) };
    Rect::at(view.corner(), size.zip(view.size(), Fixed::max).map(|it| it.min(limits::COORDINATE)))
}

impl Edit<'_> {
    pub(super) fn apply_to_layer(&mut self, verb: LayerVerb) {
        match verb {
            LayerVerb::AddPicture { image, size } => self.add_picture(image, size),
            LayerVerb::Change(layer, change) => {
                self.step("Change a layer", |edit| edit.preview_layer(&layer, change));
            }
            LayerVerb::Restack { layer, beside, in_front } => {
                self.restack(&layer, &beside, in_front)
            }
            LayerVerb::Shift { layer, forwards } => self.shift_layer(&layer, forwards),
            LayerVerb::Unstack(layer) => self.unstack(&layer),
            LayerVerb::Delete(layer) => self.delete_layer(&layer),
        }
    }

    pub(super) fn toggle_hidden(&mut self, layer: &str) {
        self.change_access("Hide or show a layer", |data| toggle(&mut data.hidden, layer));
    }

    pub(super) fn toggle_locked(&mut self, layer: &str) {
        self.change_access("Lock or unlock a layer", |data| toggle(&mut data.locked, layer));
    }

    fn change_access(&mut self, label: &str, change: impl FnOnce(&mut EditorData)) {
        self.step(label, |edit| {
            edit.preview_settings(|settings| change(&mut settings.editor))?;
            let within_reach =
                edit.selection().iter().filter(|&key| edit.can_pick(edit.world().at(key)));
            edit.select(within_reach.collect::<Vec<_>>());
            Ok(())
        });
    }

    fn has_layer(&self, name: &str) -> bool {
        !self.is_open(name)
            || self.active_layer() == name
            || self.settings().art.layer(name).is_some()
            || self.world().objects().any(|it| it.layer == name)
    }

    fn numbered_layer_name(&self, stem: &str) -> String {
        let mut names = (2..).map(|number| format!("{stem} {number}"));
        names.find(|name| !self.has_layer(name)).unwrap_or_default()
    }

    pub(super) fn free_layer_name(&self, wish: &str) -> String {
        if self.has_layer(wish) { self.numbered_layer_name(wish) } else { wish.to_owned() }
    }

    /// Starts drawing on a new layer. It is in the file once an object is on it.
    pub(super) fn add_layer(&mut self) {
        let name = self.numbered_layer_name("Layer");
        self.outbox.request(Request::Focus(Property::LayerName(name.clone())));
        self.document.draw_on(name);
    }

    fn add_picture(&mut self, image: String, size: (u32, u32)) {
        let stem = Path::new(&image).file_stem().and_then(|stem| stem.to_str());
        let name = self.free_layer_name(stem.unwrap_or("Picture"));
        let rect = covering(self.settings().first_view(), size);
        let picture =
            LayerPicture { image, size, rect, repeats: (false, false), see_through: None };
        let layer = ArtLayer { picture: Some(picture), ..ArtLayer::new(&name) };
        self.change_settings("Add a picture layer", |it| it.art_mut().layers.insert(0, layer));
        self.outbox.request(Request::Show(Dialog::Layers));
        self.choose_art_layer(Some(name));
    }

    /// Changes a layer's look, as part of the gesture under way. One that has no place in the order
    /// gets the one right behind the player.
    pub fn preview_layer(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut ArtLayer),
    ) -> Result<(), Objection> {
        self.preview_settings(|settings| {
            let layers = &mut settings.art_mut().layers;
            let place = layers.iter().position(|it| it.name == name).unwrap_or_else(|| {
                layers.push(ArtLayer::new(name));
                layers.len() - 1
            });
            change(&mut layers[place]);
        })
    }

    /// With the name of another layer, this merges the two.
    pub fn rename_layer(&mut self, old: &str, new: &str) -> Result<(), Objection> {
        let art = &self.settings().art;
        let merges = new.is_empty() || art.layer(new).is_some();
        match art.layer(old) {
            _ if old == new => return Ok(()),
            Some(layer) if layer.has_art() && new.is_empty() => {
                return Err("A layer of tiles or with a picture needs a name".into());
            }
            Some(layer) if layer.has_art() && merges => {
                return Err(format!("There is already a layer called `{new}`"));
            }
            Some(_) if merges => self.drop_from_art(old)?,
            Some(_) => self.preview_layer(old, |layer| new.clone_into(&mut layer.name))?,
            None => {}
        }
        self.preview_settings(|settings| {
            for names in [&mut settings.editor.hidden, &mut settings.editor.locked] {
                if names.remove(old) {
                    names.insert(new.to_owned());
                }
            }
        })?;
        let on_it = self.world().entries().filter(|(_, object)| object.layer == old);
        let moved = on_it
            .map(|(key, object)| (key, Some(Object { layer: new.to_owned(), ..object.clone() })));
        self.put(moved.collect::<Vec<_>>())?;
        self.document.follow_layer(old, new);
        Ok(())
    }

    fn drop_from_art(&mut self, layer: &str) -> Result<(), Objection> {
        self.preview_settings(|settings| settings.art_mut().layers.retain(|it| it.name != layer))
    }

    /// Its tiles and its picture go with it.
    fn remove_layer(&mut self, layer: &str) -> Result<(), Objection> {
        let Settings { art, editor, .. } = self.settings();
        if editor.locked.contains(layer) && art.layer(layer).is_some_and(ArtLayer::has_art) {
            return Err(format!("The layer `{layer}` is locked"));
        }
        self.drop_from_art(layer)?;
        self.preview_settings(|settings| {
            settings.editor.hidden.remove(layer);
            settings.editor.locked.remove(layer);
        })?;
        self.rename_layer(layer, "")
    }

    pub(super) fn dissolve_layer(&mut self, layer: &str) {
        self.step("Remove a layer", |edit| edit.remove_layer(layer));
    }

    fn delete_layer(&mut self, layer: &str) {
        self.step("Delete a layer", |edit| {
            let on_it = edit.world().entries().filter(|(_, object)| object.layer == layer);
            edit.put(on_it.map(|(key, _)| (key, None)).collect::<Vec<_>>())?;
            edit.select(edit.selection().keys().to_vec());
            edit.remove_layer(layer)
        });
    }
}
