//! The rows that overrule what lies at one point of a map.

use super::{Builder, Decision, MappingRow, Naming, RuleKey, RuleSubject, TileNumber};
use crate::geometry::Rect;

impl Builder<'_> {
    /// Notes a cell, if it is at the picked point.
    pub fn pick_cell(&mut self, cell: Rect, decision: Decision, tile: Option<TileNumber<'_>>) {
        if self.pick.is_some_and(|at| cell.contains_point(at)) {
            let own = tile.map(|tile| RuleKey { subject: RuleSubject::Tile, name: tile.key() });
            self.note_pick(own, decision);
        }
    }

    /// Puts the smallest object at the picked point before the cells.
    pub(super) fn pick_object(&mut self) {
        let Some(at) = self.pick else { return };
        let there = self.objects.iter().zip(&self.origins).filter(|(object, origin)| {
            origin.naming != Naming::ByPlace && object.rect.contains_point(at)
        });
        let Some((object, origin)) = there.min_by_key(|it| it.0.rect.exact_area()) else { return };
        let own = (origin.naming == Naming::Given)
            .then(|| RuleKey { subject: RuleSubject::Name, name: object.id.to_string() });
        let decision = Decision { choice: super::Choice::Kind(object.kind), ..origin.decision };
        let cells = std::mem::take(&mut self.picked);
        self.note_pick(own, decision);
        self.picked.extend(cells);
    }

    /// The thing's own key, and then that of what decided it.
    fn note_pick(&mut self, own: Option<RuleKey>, Decision { clue, choice, reason, .. }: Decision) {
        for key in own.into_iter().chain([self.mapper.clues[clue].key.clone()]) {
            if self.picked.iter().all(|row| row.key != key) {
                self.picked.push(MappingRow { key, choice, reason, count: 1 });
            }
        }
    }
}
