//! Choosing the start and the goals among all that might be one.

use foldhash::HashSet;

use super::notion::Likelihood;
use super::{Builder, MappingReason, THINGS_AT_ONCE, quoted};
use crate::geometry::Rect;
use crate::host::pause_every;
use crate::level::Kind;
use crate::level::field::Field;

/// One door or flag may be drawn in this many pieces.
const MOST_PIECES: usize = 16;

impl Builder<'_> {
    /// Those that lose become markers.
    pub async fn elect(&mut self) {
        let gates: HashSet<_> = self.switches().await.into_iter().map(|[_, gate]| gate).collect();
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for (index, object) in self.objects.iter().enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            match object.kind {
                Kind::Player => starts.push(index),
                Kind::Goal => goals.push(index),
                _ => {}
            }
        }
        let mut winners = self.likeliest(&starts, Likelihood::Certain, None);
        for &loser in winners.iter().skip(1) {
            let object = &self.objects[loser];
            let name = if object.id.is_empty() { &*object.layer } else { &*object.id };
            self.report.approximated("a player after the first became a marker", quoted(name));
        }
        winners.truncate(1);
        self.demote_losers(&starts, &winners).await;

        let start = winners.first().map(|index| self.objects[*index].rect);
        let is_gate = |index: &usize| {
            gates.contains(index) && self.origins[*index].decision.likelihood == Likelihood::Door
        };
        let open: Vec<_> = goals.iter().copied().filter(|index| !is_gate(index)).collect();
        let winners = self.likeliest(&open, Likelihood::Named, start);
        self.demote_losers(&goals, &winners).await;
    }

    /// No claim counts for more than `best`. A door at the `start` is the way in.
    fn likeliest(&self, all: &[usize], best: Likelihood, start: Option<Rect>) -> Vec<usize> {
        let rank = |index: &usize| self.origins[*index].decision.likelihood.max(best);
        let rect = |index: &usize| self.objects[*index].rect;
        let mut ranked = all.to_vec();
        ranked.sort_by_key(rank);
        let is_one = |pieces: &[usize]| {
            let joined = |all: Rect, next: Rect| all.touches(next).then(|| all.union(next));
            let mut rects = pieces.iter().map(rect);
            pieces.len() <= MOST_PIECES
                && rects.next().and_then(|first| rects.try_fold(first, joined)).is_some()
        };
        let winners = ranked.chunk_by(|a, b| rank(a) == rank(b)).find_map(|equals| {
            if rank(&equals[0]) < Likelihood::Hinted || is_one(equals) {
                return Some(equals.to_vec());
            }
            let entrance = start?.grown(self.tile);
            let away = equals.iter().copied().filter(|index| !rect(index).overlaps(entrance));
            Some(away.collect::<Vec<_>>()).filter(|away| is_one(away))
        });
        winners.unwrap_or_default()
    }

    /// `winners` are in order.
    async fn demote_losers(&mut self, all: &[usize], winners: &[usize]) {
        let row = |index: &usize| {
            let decision = self.origins[*index].decision;
            (decision.clue, decision.reason)
        };
        let mut settled: HashSet<_> = winners.iter().map(row).collect();
        for (count, index) in all.iter().enumerate() {
            pause_every(THINGS_AT_ONCE, count).await;
            let (object, decision) = (&mut self.objects[*index], self.origins[*index].decision);
            if winners.binary_search(index).is_err() {
                object.kind = Kind::Marker;
                if settled.insert((decision.clue, decision.reason)) {
                    self.mapper.recount_as_markers(decision, MappingReason::Outranked);
                }
            }
            Field::clear_foreign(object);
        }
    }
}
