//! The list of objects and of layers, worked out once for each edit instead of for each frame.

use std::collections::BTreeMap;

use super::{Editor, Layer};
use crate::level::Object;
use crate::sim::Key;

#[derive(Default)]
pub struct Outline {
    search: String,
    /// The revision that the lists were made at. A new search clears it.
    revision: Option<u64>,
    matches: Vec<Key>,
    layer_sizes: BTreeMap<String, usize>,
}

/// Every word must be in the id, the kind, the tag or the layer, in any case.
fn matches(object: &Object, words: &[String]) -> bool {
    let texts = || [object.id.as_str(), object.kind.name(), &object.tag, &object.layer];
    words.iter().all(|word| {
        texts().iter().any(|text| !text.is_empty() && text.to_lowercase().contains(word))
    })
}

impl Editor {
    pub fn search(&self) -> &str {
        &self.outline.search
    }

    pub fn set_search(&mut self, search: String) {
        (self.outline.search, self.outline.revision) = (search, None);
    }

    /// The objects that the search finds. During a drag the list is that from before it.
    pub fn listed(&self) -> &[Key] {
        &self.outline.matches
    }

    /// Each layer that has objects, is hidden or locked, or is being drawn on.
    pub fn layers(&self) -> Vec<Layer> {
        let (data, mut sizes) = (&self.settings().editor, self.outline.layer_sizes.clone());
        for name in
            data.hidden.iter().chain(&data.locked).chain([&self.active_layer, &String::new()])
        {
            sizes.entry(name.clone()).or_default();
        }
        let layer = |(name, objects)| Layer {
            hidden: data.hidden.contains(&name),
            locked: data.locked.contains(&name),
            name,
            objects,
        };
        sizes.into_iter().map(layer).collect()
    }

    pub(super) fn refresh_outline(&mut self) {
        let (revision, outline) = (Some(self.document.object_revision()), &mut self.outline);
        if self.document.in_gesture() || outline.revision == revision {
            return;
        }
        let words: Vec<_> = outline.search.split_whitespace().map(str::to_lowercase).collect();
        let objects: Vec<_> = self.document.world().entries().collect();
        outline.revision = revision;
        outline.matches =
            objects.iter().filter(|(_, it)| matches(it, &words)).map(|(key, _)| *key).collect();
        outline.layer_sizes.clear();
        for stretch in objects.chunk_by(|(_, a), (_, b)| a.shares_layer_with(b)) {
            *outline.layer_sizes.entry(stretch[0].1.layer.clone()).or_default() += stretch.len();
        }
    }
}
