//! The order of the layers, in front of the player and behind it.

use super::Edit;
use crate::level::art::ArtLayer;

impl Edit<'_> {
    /// Puts a layer right next to another. One that has no place of its own stands for the player.
    pub(super) fn restack(&mut self, name: &str, beside: &str, in_front: bool) {
        if name.is_empty() || name == beside {
            return;
        }
        self.change_settings("Reorder the layers", |settings| {
            let layers = &mut settings.art_mut().layers;
            let old = layers.extract_if(.., |it| it.name == name).next();
            layers.sort_by_key(|it| it.front);
            let (place, front) = match layers.iter().position(|it| it.name == beside) {
                Some(at) => (at + usize::from(in_front), layers[at].front),
                None => (layers.partition_point(|it| !it.front), in_front),
            };
            layers.insert(place, ArtLayer { front, ..old.unwrap_or_else(|| ArtLayer::new(name)) });
        });
    }

    /// Moves a layer past the next one, or past the player.
    pub(super) fn shift_layer(&mut self, name: &str, forwards: bool) {
        if let Some(next) = self.layer_after(name, forwards).map(str::to_owned) {
            self.restack(name, &next, forwards);
        }
    }

    /// Takes a layer of objects out of the order, and so puts it with the player.
    pub(super) fn unstack(&mut self, name: &str) {
        self.change_settings("Put a layer with the player", |settings| {
            settings.art_mut().layers.retain(|it| it.name != name || it.has_art());
        });
    }
}
