//! What a game looks like at one moment, between two of its ticks.

use super::{Playthrough, Screen};
use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::level::Kind;
use crate::replay::actor;
use crate::scene::{Area, Figure, Look, Offset, Picture, Viewport};

/// With more objects than this in view, each is a plain block.
const MOST_IN_DETAIL: usize = 3000;

impl Playthrough {
    /// The part of a tick that has passed since the last one.
    fn fraction(&self) -> f64 {
        if self.screen == Screen::Playing { self.hands.metronome.fraction() } else { 1.0 }
    }

    /// A wrap or a `place` is a cut, not a glide across the screen.
    fn between(&self, before: Rect, now: Rect) -> Rect {
        let (by, view) = (now.corner() - before.corner(), self.run.view());
        let is_glide = by.x.abs() < view.w / 2 && by.y.abs() < view.h / 2;
        if is_glide { before.moved(by.map(|it| it * Fixed::from(self.fraction()))) } else { now }
    }

    fn seconds_shown(&self) -> f64 {
        let rate = self.run.world().settings().physics.tick_rate;
        (self.previous.tick() as f64 + self.fraction()) / f64::from(rate)
    }

    /// A player who cannot run seems to, as fast as spawned things come at it. In units.
    fn distance_run_on_the_spot(&self) -> f64 {
        let (world, settings) = (self.run.world(), self.run.world().settings());
        let speed = world.spawners().next().map_or(Fixed::ZERO, |key| -world.at(key).velocity.x);
        if settings.movement.run_speed.is_zero() {
            speed.to_f64() * self.seconds_shown()
        } else {
            0.0
        }
    }

    /// The frame to show in `window`, letterboxed.
    pub fn picture(&self, window: Area) -> Picture {
        let (settings, view) =
            (self.run.world().settings(), self.between(self.previous.view(), self.run.view()));
        let screen = Viewport::fitting(view, window, 0.0).area_of(view);
        let mut picture = Picture::new(Viewport::fitting(view, screen, 0.0));
        picture.treadmill = -(self.distance_run_on_the_spot() * picture.view.scale()) as f32;
        (picture.seconds, picture.max_slope) = (self.seconds_shown(), settings.physics.max_slope);
        let moved = view.corner() - settings.first_view().corner();
        let travel = Offset::new(
            picture.view.points(moved.x) - picture.treadmill,
            picture.view.points(moved.y),
        );
        picture.backdrop(settings.game.scenery, travel);

        let mut seen = self.run.overlapping(view.grown(view.size().map(|side| side / 4)));
        seen.sort_by_key(|placed| Figure::depth(placed.kind));
        let look = if seen.len() > MOST_IN_DETAIL { Look::Blocks } else { Look::Game };
        for alike in seen.chunk_by(|a, b| a.kind == b.kind) {
            for placed in alike {
                let moves = placed.kind.is_body() || placed.velocity != Vec2::ZERO;
                let before = moves.then(|| self.previous.get(&placed.id)).flatten();
                let rect =
                    before.map_or(placed.rect, |before| self.between(before.rect, placed.rect));
                let figure = Figure {
                    rect,
                    ..Figure::live(
                        &actor(&self.run, placed.clone()),
                        placed.object,
                        self.run.status(),
                    )
                };
                picture.figure(figure, look);
                picture.across_the_seam(figure, look, settings);
            }
            if alike[0].kind == Kind::Solid && look == Look::Game {
                let ground = seen.iter().filter(|it| matches!(it.kind, Kind::Solid | Kind::Slope));
                let rocks = ground.filter(|it| it.velocity == Vec2::ZERO && it.object.is_plain());
                picture.bury_seams(
                    rocks.map(|it| Silhouette { rect: it.rect, ..it.object.silhouette() }),
                );
            }
        }
        picture
    }
}
