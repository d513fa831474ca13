//! How groups show on the canvas: only while one of their members is selected or pointed at.

use std::collections::BTreeSet;

use super::CanvasView;
use crate::geometry::Rect;
use crate::scene::{Picture, Role};
use crate::sim::Key;

/// Of a larger selection, no groups are shown.
const MOST_SELECTED: usize = 2000;
const MOST_NAMED: usize = 12;

impl CanvasView<'_> {
    /// A frame around each group that has a selected member, with its name.
    pub(super) fn draw_selected_groups(&self, picture: &mut Picture) {
        let selected = self.selected().filter(|_| self.selection().len() <= MOST_SELECTED);
        let names: BTreeSet<_> = selected.map(|it| &it.group).filter(|it| !it.is_empty()).collect();
        for name in &names {
            let Some(area) = self.bounds_of(name).map(|it| self.viewport.area_of(it)) else {
                continue;
            };
            picture.dashed_outline(area.expand(3.0), Role::Selection.faded(0.55));
            if names.len() <= MOST_NAMED && !self.in_gesture() {
                picture.label(
                    area.expand(3.0),
                    1,
                    Role::Selection,
                    [name.chars().take(40).collect()],
                );
            }
        }
    }

    /// What a click on that object would select besides.
    pub(super) fn draw_group_of(&self, picture: &mut Picture, key: Key) {
        let name = &self.world().at(key).group;
        if let Some(bounds) = self.bounds_of(name).filter(|_| !self.selection().contains(key)) {
            picture.dashed_outline(
                self.viewport.area_of(bounds).expand(3.0),
                Role::Selection.faded(0.55),
            );
        }
    }

    fn bounds_of(&self, group: &str) -> Option<Rect> {
        let groups = (!group.is_empty()).then(|| self.groups())?;
        groups.get(group)?.iter().map(|key| self.world().at(*key).rect).reduce(Rect::union)
    }
}
