//! What the canvas shows of a trace.

use super::Editor;
use super::tracing::{Comparison, Tracing};
use crate::explain::Meeting;
use crate::frames::Timeline;
use crate::geometry::Vec2;
use crate::id::Id;
use crate::scene::{Collisions, FoundOverlap, Overlays, Picture, Role, Stage};
use crate::trace::{Evidence, TraceFinding};

/// A trail reaches this many seconds from the playhead. An hour's would cover everything.
const TRAIL_SECONDS: u64 = 10;

impl Editor {
    pub(super) fn trace_picture(&self, tracing: &Tracing) -> Picture {
        let (frame, showing) = (self.frame(), self.playback());
        let stage = Stage { world: self.world(), frame: Option::as_ref(&frame) };
        let (mut picture, mut show) = (Picture::new(self.viewport()), self.preferences.overlays);
        let Some(frame) = stage.frame else { return picture };
        let is_paused = !showing.is_playing() && !tracing.is_following();
        let finding = tracing.finding_at(frame.tick);
        // At the tick that shows a finding best, little else is drawn. An overlap is the whole of one.
        let staged = finding.filter(|it| is_paused && it.best_tick() == frame.tick);
        if staged.is_some() {
            show =
                Overlays { velocities: false, ghosts: false, overlaps: true, pushes: true, ..show };
        }
        if show.grid {
            picture.grid(self.settings().editor.grid);
        }
        picture.stage(stage);
        if let Some(timeline) = showing.timeline() {
            if show.ghosts {
                picture.ghosts(timeline, frame.tick);
            }
            if show.trail {
                draw_way(&mut picture, timeline, frame.tick, [Role::Past, Role::Future]);
            }
        }
        picture.player_on_top(stage);
        if let Some(comparison) = tracing.comparison().filter(|it| !it.is_with_itself()) {
            self.draw_pinned(&mut picture, comparison);
        }
        if show.camera && frame.view.exact_area() > 0 {
            picture.camera(frame.view);
        }
        match finding {
            Some(finding) => {
                let way = showing.timeline().and_then(|it| it.trails.first());
                let way = way.filter(|_| Some(&finding.body) == tracing.watched());
                picture.finding(finding, frame, way);
            }
            None => picture.finding_places(tracing.findings()),
        }
        let is_of_a_solid = finding.is_some_and(|it| it.object.is_some());
        let exact = tracing.exact_move().filter(|it| it.jostler.is_none() || is_of_a_solid);
        if let Some(exact) = exact.filter(|_| is_paused) {
            picture.exact_move(exact, tracing.axes(), tracing.tolerance());
        }
        let collisions = self.telling_collisions(tracing, staged);
        picture.collisions(&collisions, show, |id| self.document.is_selected(id));
        self.draw_trace_selection(&mut picture, stage);
        self.tools.draw_plans(&mut picture, self.canvas());
        picture
    }

    /// The selection's, and those of the finding that is shown. With none shown, it is all but the
    /// slight ones, since many engines let their bodies rest a little inside each other.
    fn telling_collisions(&self, tracing: &Tracing, finding: Option<&TraceFinding>) -> Collisions {
        let mut found = Collisions::clone(&self.collisions());
        let is_selected = |pair: [&Id; 2]| pair.iter().any(|id| self.document.is_selected(id));
        found.overlaps.retain(|FoundOverlap { meeting: Meeting { a, b, overlap, .. }, .. }| {
            let is_own = |it: &TraceFinding| {
                [a, b].contains(&&it.body)
                    && it.object.as_ref().is_some_and(|id| [a, b].contains(&id))
            };
            is_selected([a, b])
                || finding.map_or(overlap.push.length() > tracing.tolerance(), is_own)
        });
        let is_slight =
            |push: Vec2| push != Vec2::ZERO && push.length() < tracing.tolerance() / 100;
        found.contacts.retain(|it| {
            let is_snag = |finding: &TraceFinding| {
                finding.body == it.a && matches!(finding.evidence, Evidence::Snag { .. })
            };
            is_selected([&it.a, &it.b]) || finding.map_or(!is_slight(it.push), is_snag)
        });
        found
    }

    fn draw_pinned(&self, picture: &mut Picture, comparison: &Comparison) {
        let (showing, playhead) = (self.playback(), self.playback().playhead());
        if let Some(timeline) = showing.pinned() {
            draw_way(picture, timeline, playhead, [Role::Pinned; 2]);
        }
        let shown = showing.recorded().and_then(|run| run.pinned.as_ref()?.shown());
        for body in shown.iter().flat_map(|(tick, _)| &tick.bodies).filter_map(|it| it.silhouette())
        {
            picture.outline_shape(body, 1.5, Role::Pinned);
        }
        if let Some(parting) = comparison.parting()
            && let Some(body) = parting.rects.into_iter().flatten().next()
        {
            let body = picture.view.area_of(body);
            picture.circle(body.center(), 5.0, Role::Pinned);
            picture.label(
                body,
                8,
                Role::Pinned,
                [format!("The runs part at tick {}", parting.tick)],
            );
        }
    }

    fn draw_trace_selection(&self, picture: &mut Picture, stage: Stage<'_>) {
        let actors = || stage.frame.into_iter().flat_map(|frame| &frame.actors);
        for actor in actors().filter(|actor| self.document.is_selected(&actor.id)) {
            picture.outline(picture.view.area_of(actor.rect).expand(1.5), 1.5, Role::Selection);
        }
        for still in self.document.selected().filter(|object| !object.may_move()) {
            picture.outline_shape(still.silhouette(), 1.5, Role::Selection);
        }
        if let Some(id) = self.view.pointed_at() {
            let still = || self.world().object(id).filter(|it| !it.may_move()).map(|it| it.rect);
            if let Some(rect) = stage.frame.and_then(|frame| frame.found).or_else(still) {
                picture.spotlight(rect, id);
            }
        }
    }
}

/// In one colour up to the playhead, and more faintly in another after it.
fn draw_way(picture: &mut Picture, timeline: &Timeline, playhead: u64, roles: [Role; 2]) {
    let Some(trail) = timeline.trails.first() else { return };
    let reach = TRAIL_SECONDS * u64::from(timeline.tick_rate);
    let [from, now, to] =
        [playhead.saturating_sub(reach), playhead, playhead.saturating_add(reach)]
            .map(|edge| trail.points.partition_point(|(tick, _)| *tick <= edge));
    let [past, future] =
        [from..now, now..to].map(|it| &trail.points[it.start.saturating_sub(1)..it.end]);
    picture.trail(timeline, trail.size, future, 1.2, roles[1].faded(0.7));
    picture.trail(timeline, trail.size, past, 1.8, roles[0].faded(0.8));
}
