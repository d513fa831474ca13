//! Keeping what the art is drawn from in step with the document.

use std::time::Duration;

use super::Editor;
use crate::images::Images;
use crate::scene::ArtCache;

impl Editor {
    /// The level's images, and any other by its link from the level.
    pub fn images(&self) -> &Images {
        &self.art_cache.images
    }

    /// `patience` is how long to wait for images.
    pub(super) fn refresh_art_cache(&mut self, patience: Duration) {
        let (files, level) = self.document.content().link_origin();
        if !self.art_cache.images.are_of(files, level) {
            self.art_cache = ArtCache::new(Images::new(files.clone(), level));
        }
        self.art_cache.images.follow(&self.host, &self.document.settings().art, patience);
        let revisions = self.document.revisions();
        self.art_cache.revision = revisions.opened + revisions.objects;
        self.art_cache.unveiled = self.document.art_layer().map(|layer| layer.name.clone());
    }
}
