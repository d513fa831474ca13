//! Which layer is being worked on, and which can be.

use super::Document;
use crate::level::art::ArtLayer;
use crate::level::{EditorData, Object};

impl Document {
    pub fn active_layer(&self) -> &str {
        &self.active_layer
    }

    /// The layer of tiles or the picture that is being worked on.
    pub fn art_layer(&self) -> Option<&ArtLayer> {
        self.settings().art.layer(self.art_layer.as_ref()?)
    }

    /// The one that is lit in the list, and that commands act on.
    pub fn chosen_layer(&self) -> &str {
        self.art_layer().map_or(&self.active_layer, |layer| &layer.name)
    }

    /// Whether a click on the canvas can reach what is on that layer.
    pub fn is_open(&self, layer: &str) -> bool {
        let EditorData { hidden, locked, .. } = &self.settings().editor;
        !hidden.contains(layer) && !locked.contains(layer)
    }

    pub fn can_pick(&self, object: &Object) -> bool {
        self.is_open(&object.layer)
    }

    /// What a layer would pass on its way forwards or backwards. Empty stands for the player.
    pub fn layer_after(&self, name: &str, forwards: bool) -> Option<&str> {
        let layers = &self.settings().art.layers;
        let Some(place) = layers.iter().position(|it| it.name == name) else {
            return (!name.is_empty()).then_some("");
        };
        let front = layers[place].front;
        let next = match forwards {
            true => layers[place + 1..].iter().find(|it| it.front == front),
            false => layers[..place].iter().rfind(|it| it.front == front),
        };
        next.map(|layer| &*layer.name).or((front != forwards).then_some(""))
    }

    pub(in crate::editor) fn draw_on(&mut self, layer: String) {
        (self.active_layer, self.art_layer) = (layer, None);
    }

    pub(in crate::editor) fn choose_art_layer(&mut self, layer: Option<String>) {
        self.art_layer = layer;
    }

    /// Goes on working on a layer that has got another name.
    pub(in crate::editor) fn follow_layer(&mut self, old: &str, new: &str) {
        let names = self.art_layer.iter_mut().chain([&mut self.active_layer]);
        names.filter(|name| *name == old).for_each(|name| new.clone_into(name));
    }
}
