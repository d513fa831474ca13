//! Keeping what the art is drawn from in step with the document.

use std::time::Duration;

use super::Editor;
use crate::images::Images;
use crate::scene::Studio;

impl Editor {
    /// The level's images, and any other by its link from the level.
    pub fn images(&self) -> &Images {
        &self.studio.images
    }

    /// `patience` is how long to wait for images.
    pub(super) fn refresh_studio(&mut self, patience: Duration) {
        let (files, level) = self.document.content().link_origin();
        if !self.studio.images.are_of(files, level) {
            self.studio = Studio::new(Images::new(files.clone(), level));
        }
        self.studio.images.follow(&self.host, &self.document.settings().art, patience);
        let revisions = self.document.revisions();
        self.studio.revision = revisions.opened + revisions.objects;
        self.studio.unveiled = self.document.art_layer().map(|layer| layer.name.clone());
    }
}
