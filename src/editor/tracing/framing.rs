//! Where the view goes in a trace. Sizes go by the watched body, since any unit may be in use.

use super::TracingMut;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::trace::TraceTake;

/// A running game's body is at least this many points across at first.
const SMALLEST_BODY: f32 = 14.0;

fn around(rect: Rect, margin: Fixed) -> Rect {
    rect.grown(Vec2::new(margin, margin))
}

fn breadth(rect: Rect) -> Fixed {
    rect.w.max(rect.h)
}

impl TracingMut<'_> {
    fn watched_rect(&self) -> Option<Rect> {
        let (tick, _) = self.playback.showing().recorded()?.cursor.shown()?;
        tick.body(self.tracing.watched()?)?.rect
    }

    pub(super) fn frame_the_start(&mut self, take: &TraceTake) {
        let Some(body) = take.lead().map(|lead| lead.rect) else { return };
        let all = self.playback.document.settings().bounds.union(around(body, breadth(body) * 4));
        self.playback.view.fit(all);
        if self.playback.view.viewport().points(breadth(body)) < SMALLEST_BODY {
            self.playback.view.fit(around(body, breadth(body) * 8));
        }
    }

    pub(super) fn fit_all(&mut self) {
        let bounds = self.playback.document.settings().bounds;
        // A body that has fallen out of the world would leave all else a speck.
        let near = around(bounds, breadth(bounds) / 2);
        let trail = self.playback.showing().timeline().and_then(|it| it.trails.first());
        let way =
            trail.iter().flat_map(|it| it.points.iter().map(|(_, at)| Rect::at(*at, it.size)));
        let has_stills = self.tracing.digest.has_solids;
        let all = way.filter(|it| !has_stills || near.contains(*it)).fold(bounds, Rect::union);
        self.playback.view.fit(all);
    }

    pub(super) fn close_in_on(&mut self, area: Rect) {
        let cell = self.tracing.cell;
        let margin = (breadth(area) / 4).max(breadth(area).min(cell * 2) * 3 / 2).max(cell);
        self.playback.view.fit(around(area, margin));
    }

    pub(super) fn frame_selection(&mut self) {
        let shown = self.playback.showing().recorded().and_then(|run| run.cursor.shown());
        let now = |id: &str| shown?.0.body(id)?.rect;
        let rects = self.playback.document.selected().map(|it| now(&it.id).unwrap_or(it.rect));
        if let Some(area) = rects.reduce(Rect::union).or_else(|| self.watched_rect()) {
            self.close_in_on(area);
        }
    }

    /// The view rests until the body nears its edge.
    pub(super) fn keep_body_in_view(&mut self) {
        let Some(body) = self.watched_rect().filter(|_| self.tracing.grab.is_none()) else {
            return;
        };
        let viewport = self.playback.view.viewport();
        let (at, screen) = (viewport.area_of(body).center(), viewport.screen);
        let shows_all = viewport.visible().contains(self.playback.document.settings().bounds);
        if !(shows_all && screen.contains(at)) {
            self.playback.view.pan_into_view(at);
        }
    }
}
