//! A whole run at a glance: where each body has been, and where it will go.

use super::{Figure, Ink, Look, Picture, Point, Role, Stage};
use crate::frames::{MarkKind, Timeline};
use crate::geometry::{Fixed, Vec2};
use crate::level::Kind;
use crate::sim::EventKind;

/// Ghosts on each side of the playhead, and the time between two of them.
const GHOSTS: u64 = 8;
const GHOSTS_PER_SECOND: u64 = 6;
/// Points closer together than this, on the screen, add nothing to a line.
const FINEST: f32 = 2.0;

const MOST_FORETOLD: usize = 300;

impl Picture {
    /// Faintly, what will be spawned later in the run, so that a trail
    /// bounces on something. What leaves at once would only pile up on its spawner.
    pub fn foretell(&mut self, stage: Stage<'_>, timeline: &Timeline) {
        let area = self.view.visible();
        let now = stage.frame.map_or(0, |frame| frame.tick);
        let coming = timeline.births.iter().filter(|it| it.tick > now && it.rect.touches(area));
        let figures = coming.filter_map(|birth| {
            let spawner = stage.world.get(birth.spawner)?;
            let figure = Figure {
                kind: spawner.acting_kind(),
                rect: birth.rect,
                ..Figure::as_drawn(spawner)
            };
            (spawner.velocity == Vec2::ZERO && stage.shows(spawner)).then_some(figure)
        });
        self.faded(0.35, |picture| {
            figures.take(MOST_FORETOLD).for_each(|figure| picture.figure(figure, Look::Game));
        });
    }
    /// The past is a solid line and the future a fainter one.
    pub fn trails(&mut self, stage: Stage<'_>, timeline: &Timeline, playhead: u64) {
        let is_hidden = |key| stage.world.get(key).is_some_and(|body| !stage.shows(body));
        for trail in timeline.trails.iter().rev().filter(|trail| !is_hidden(trail.key)) {
            let (past, future, width) = match trail.kind {
                Kind::Player => (Role::Past.faded(0.9), Role::Future.faded(0.9), 2.0),
                _ => (Role::Crate.faded(0.9), Role::Crate.faded(0.45), 1.5),
            };
            let now = trail.points.partition_point(|(tick, _)| *tick <= playhead);
            self.trail(
                timeline,
                trail.size,
                &trail.points[now.saturating_sub(1)..],
                width * 0.75,
                future,
            );
            self.trail(timeline, trail.size, &trail.points[..now], width, past);
        }
        self.ending(timeline);
    }

    /// A line through the middle of a body at each of those corners.
    pub fn trail(
        &mut self,
        timeline: &Timeline,
        size: Vec2,
        points: &[(u64, Vec2)],
        width: f32,
        ink: Ink,
    ) {
        let (half, widest_step) = (size.map(|side| side / 2), timeline.lap.map(|lap| lap / 2));
        let (frame, mut line, mut previous) =
            (self.frame(), Vec::<Point>::new(), None::<(u64, Vec2)>);
        for &(tick, corner) in points {
            let at = self.view.screen_from_world(corner + half);
            let jumped =
                previous.replace((tick, corner)).is_some_and(|(_, before): (u64, Vec2)| {
                    widest_step.is_some_and(|widest: Fixed| (corner.x - before.x).abs() > widest)
                        || timeline.placements.binary_search(&tick).is_ok()
                });
            let unseen = line
                .last()
                .is_some_and(|last| !super::Area::from_two_pos(*last, at).intersects(frame));
            if jumped || unseen {
                self.finish_line(&mut line, width, ink);
            }
            if line.last().is_none_or(|last| last.distance_sq(at) >= FINEST * FINEST) {
                line.push(at);
            }
        }
        self.finish_line(&mut line, width, ink);
    }

    fn finish_line(&mut self, line: &mut Vec<Point>, width: f32, ink: Ink) {
        if line.len() > 1 {
            self.line(line.as_slice(), width, ink);
        }
        line.clear();
    }

    /// Dots where things happened to the player, and a ring where the run ends.
    fn ending(&mut self, timeline: &Timeline) {
        let Some(trail) = timeline.player_trail() else { return };
        for mark in timeline.marks.iter().rev().take(2000) {
            let Some(rect) = trail.rect_at(mark.tick) else { continue };
            let at = self.view.area_of(rect).center();
            let radius = match mark.kind {
                MarkKind::Event(EventKind::Death | EventKind::Win) | MarkKind::Break(_) => 5.0,
                MarkKind::Event(EventKind::Leave) | MarkKind::Signal(_) | MarkKind::Mishap(_) => {
                    continue;
                }
                MarkKind::Event(_) | MarkKind::IgnoredJump | MarkKind::IgnoredDash => 2.5,
            };
            self.circle(at, radius + 1.0, Role::Field);
            self.circle(at, radius, Role::of_mark(mark.kind));
        }
    }

    /// The player at even times around the playhead: filled in the past, outlined in the future.
    pub fn ghosts(&mut self, timeline: &Timeline, playhead: u64) {
        let Some(trail) = timeline.player_trail() else { return };
        let spacing = (u64::from(timeline.tick_rate) / GHOSTS_PER_SECOND).max(1);
        let (nearest, mut last) = (playhead / spacing, None);
        for step in nearest.saturating_sub(GHOSTS - 1)..=nearest + GHOSTS {
            let (tick, rect) = (step * spacing, trail.rect_at(step * spacing));
            let Some(rect) = rect.filter(|rect| last.replace(*rect) != Some(*rect)) else {
                continue;
            };
            let area = self.view.area_of(rect);
            let strength = 1.0 - tick.abs_diff(playhead) as f32 / ((GHOSTS + 1) * spacing) as f32;
            if tick <= playhead {
                self.rounded(
                    area,
                    area.size().min_elem() * 0.28,
                    Role::Past.faded(0.25 * strength),
                );
            } else if tick <= timeline.recorded() {
                self.outline(area, 1.0, Role::Future.faded(0.7 * strength));
            }
        }
    }
}

impl Role {
    pub fn of_mark(kind: MarkKind) -> Self {
        match kind {
            MarkKind::Event(
                EventKind::Jump | EventKind::Bounce | EventKind::WallJump | EventKind::Dash,
            ) => Self::Velocity,
            MarkKind::Event(EventKind::Stomp) => Self::Enemy,
            MarkKind::Event(EventKind::Land) => Self::Normal,
            MarkKind::Event(EventKind::Enter | EventKind::Leave | EventKind::Collect) => {
                Self::Marker
            }
            MarkKind::Event(EventKind::Death | EventKind::Squeeze | EventKind::Fall) => Self::Bad,
            MarkKind::Event(EventKind::Win) => Self::Good,
            MarkKind::Event(EventKind::Checkpoint | EventKind::Respawn) => Self::Spawner,
            MarkKind::Event(EventKind::Crumble | EventKind::Break | EventKind::Return) => {
                Self::Sand
            }
            MarkKind::Event(EventKind::Hit | EventKind::Escape | EventKind::Wrap) => Self::Push,
            MarkKind::Signal(_) => Self::Marker,
            MarkKind::Mishap(_) => Self::Enemy,
            MarkKind::Break(_) => Self::Text,
            MarkKind::IgnoredJump | MarkKind::IgnoredDash => Self::Caution,
        }
    }
}
