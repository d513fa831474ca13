//! The list of objects and of layers, worked out once for each edit instead of for each frame.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::editor::document::Document;
use crate::editor::memo::Memo;
use crate::level::Object;
use crate::level::art::ArtLayer;
use crate::sim::Key;

/// Where a layer is drawn, from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayerDepth {
    InFront,
    WithPlayer,
    Behind,
}

impl LayerDepth {
    pub fn of(layer: Option<&ArtLayer>) -> Self {
        layer.map_or(Self::WithPlayer, |it| if it.front { Self::InFront } else { Self::Behind })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerRow {
    /// Empty for the objects that have no layer.
    pub name: String,
    pub depth: LayerDepth,
    pub objects: usize,
    pub hidden: bool,
    pub locked: bool,
}

#[derive(Default)]
pub struct Outline {
    search: String,
    matches: Memo<(u64, String), Vec<Key>>,
    layer_sizes: Memo<u64, BTreeMap<String, usize>>,
}

/// Every word must be in the id, the kind, the tag, the layer or the group, in any case.
fn matches(object: &Object, words: &[String]) -> bool {
    let texts =
        || [object.id.as_str(), object.kind.name(), &object.tag, &object.layer, &object.group];
    words.iter().all(|word| {
        texts().iter().any(|text| !text.is_empty() && text.to_lowercase().contains(word))
    })
}

/// During a drag a list stays as it was before it.
fn between_gestures<K: PartialEq, V>(
    memo: &Memo<K, V>,
    document: &Document,
    key: K,
    make: impl FnOnce() -> V,
) -> Rc<V> {
    memo.last().filter(|_| document.in_gesture()).unwrap_or_else(|| memo.get(key, make))
}

impl Outline {
    pub fn search(&self) -> &str {
        &self.search
    }

    pub(super) fn search_for(&mut self, words: String) {
        self.search = words;
    }

    /// The objects that the search finds.
    pub fn listed(&self, document: &Document) -> Rc<Vec<Key>> {
        between_gestures(
            &self.matches,
            document,
            (document.revisions().objects, self.search.clone()),
            || {
                let words: Vec<_> = self.search.split_whitespace().map(str::to_lowercase).collect();
                document
                    .world()
                    .entries()
                    .filter(|(_, it)| matches(it, &words))
                    .map(|(key, _)| key)
                    .collect()
            },
        )
    }

    /// Each layer that has art or objects, is hidden or locked, or is being drawn on, from the front.
    pub fn layers(&self, document: &Document) -> Vec<LayerRow> {
        let sizes =
            between_gestures(&self.layer_sizes, document, document.revisions().objects, || {
                let (objects, mut sizes): (Vec<_>, _) =
                    (document.world().objects().collect(), BTreeMap::new());
                for stretch in objects.chunk_by(|a, b| a.shares_layer_with(b)) {
                    *sizes.entry(stretch[0].layer.clone()).or_default() += stretch.len();
                }
                sizes
            });
        let (data, mut sizes) = (&document.settings().editor, BTreeMap::clone(&sizes));
        let named = data.hidden.iter().chain(&data.locked).map(String::as_str);
        for name in named.chain([document.active_layer(), ""]) {
            sizes.entry(name.to_owned()).or_default();
        }
        let row = |name: String, objects, layer| LayerRow {
            hidden: data.hidden.contains(&name),
            locked: data.locked.contains(&name),
            depth: LayerDepth::of(layer),
            name,
            objects,
        };
        let placed = document.settings().art.layers.iter().rev();
        let mut rows: Vec<_> = placed
            .map(|it| row(it.name.clone(), sizes.remove(&it.name).unwrap_or(0), Some(it)))
            .collect();
        rows.extend(sizes.into_iter().map(|(name, objects)| row(name, objects, None)));
        rows.sort_by_key(|row| row.depth);
        rows
    }
}
