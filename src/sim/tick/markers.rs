//! Reports bodies entering and leaving markers, and collects those that are worth points.

use super::Tick;
use crate::level::Kind;
use crate::sim::report::EventKind;

impl Tick<'_> {
    pub(super) fn cross_markers(&mut self) {
        if self.report.touches.is_empty() && self.state.inside.is_empty() {
            return;
        }
        let touches = self.report.touches.iter().filter(|touch| touch.other.kind == Kind::Marker);
        let mut met: Vec<_> = touches.map(|touch| (touch.body, touch.other.handle)).collect();
        let before = std::mem::take(&mut self.state.inside);
        met.extend(&before);
        met.sort_unstable_by_key(|&(body, marker)| (body, self.world.rank(marker)));
        met.dedup();
        for (body, marker) in met {
            if before.binary_search(&(body, marker)).is_err() {
                self.report.note(EventKind::Enter, body, Some(marker));
                let points = self.world.at(marker.key).points;
                if points != 0
                    && self.world.nature(body).vital
                    && self.state.ending.is_none()
                    && self.situation().thing(marker).is_some()
                {
                    self.state.tally.points += i64::from(points);
                    self.report.note(EventKind::Collect, body, Some(marker));
                    self.switch(marker, true);
                }
            }
            let me = &self.state.bodies[body];
            if me.is_present()
                && self
                    .situation()
                    .thing(marker)
                    .is_some_and(|it| self.situation().overlaps(me.rect, it))
            {
                self.state.inside.push((body, marker));
            } else {
                self.report.note(EventKind::Leave, body, Some(marker));
            }
        }
        self.state.inside.sort_unstable();
    }
}
