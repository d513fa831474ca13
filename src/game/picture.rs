//! What a game looks like at one moment, between two of its ticks.

use std::time::Duration;

use super::{Playthrough, Screen};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::images::Images;
use crate::level::Kind;
use crate::replay::actor;
use crate::scene::{Area, ArtCache, Dresser, Figure, Look, Offset, Picture, Viewport};
use crate::sim::Placed;

/// With more objects than this in view, each is a plain block.
const MOST_IN_DETAIL: usize = 3000;

impl Playthrough {
    /// The part of a tick that has passed since the last one.
    fn fraction(&self) -> f64 {
        if self.screen == Screen::Playing { self.input.metronome.fraction() } else { 1.0 }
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

    /// Has the images read, and read again once they are saved. Call it before each picture.
    /// `patience` is how long to wait for them.
    pub fn follow_images(&mut self, patience: Duration) {
        if let Some((files, file)) = self.campaign.as_ref().map(|it| (it.files(), Some(it.file())))
            && !self.art_cache.images.are_of(files, file)
        {
            self.art_cache = ArtCache::new(Images::new(files.clone(), file));
        }
        self.art_cache.images.follow(&self.host, &self.run.world().settings().art, patience);
    }

    /// The frame to show in `window`, letterboxed.
    pub fn picture(&self, window: Area, pixels_per_point: f32) -> Picture {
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
        if settings.art.layers.iter().any(|it| it.imported && it.has_art() && !it.invisible) {
            picture.plain_backdrop(settings.game.scenery);
        } else {
            picture.backdrop(settings.game.scenery, travel);
        }

        picture.pixels_per_point = pixels_per_point;
        let near = view.grown(view.size().map(|side| side / 4));
        if settings.art.is_empty() {
            self.draw_cast(&mut picture, &self.cast(near, Vec2::ZERO), None);
        } else {
            self.draw_art(&mut picture, view, near);
        }
        picture
    }

    /// What is in an area, in the painting order. What moves is moved by `nudge` too.
    fn cast(&self, area: Rect, nudge: Vec2) -> Vec<Figure<'_>> {
        let mut seen = self.run.overlapping(area);
        seen.sort_by_key(|placed| placed.kind.painting_depth());
        seen.into_iter().map(|placed| self.figure(placed, nudge)).collect()
    }

    fn figure<'a>(&self, placed: Placed<'a>, nudge: Vec2) -> Figure<'a> {
        let Placed { object, kind, rect, velocity, .. } = placed;
        let moves = kind.is_body() || velocity != Vec2::ZERO;
        let before = moves.then(|| self.previous.get(&placed.id)).flatten();
        let rect = before.map_or(rect, |before| self.between(before.rect, rect).moved(nudge));
        let actor = actor(&self.run, placed, !self.run.world().settings().art.is_empty());
        Figure { rect, ..Figure::live(&actor, object, self.run.status()) }
    }

    fn draw_art(&self, picture: &mut Picture, view: Rect, near: Rect) {
        // The level scrolls by whole pixels, so that its own do not ripple. What moves is spared
        // that, or a player whom the camera follows would tremble.
        let eye = view.center().map(|at| picture.in_whole_pixels(at));
        picture.view.center_on(eye);
        let world = self.run.world();
        let is_off = |key| self.run.get(&world.at(key).id).is_none();
        let mut dresser = Dresser::new(&self.art_cache, world, picture, picture.seconds, is_off);
        let near = near.union(view.grown(dresser.wardrobe.overhang()));
        let cast = self.cast(near, eye - view.center());
        dresser.plan(cast.iter().copied());
        let strata = dresser.wardrobe.by_stratum(cast, |it| dresser.wardrobe.stratum_of(it.object));
        for (layer, cast) in strata {
            layer.into_iter().for_each(|place| dresser.layer(picture, place));
            self.draw_cast(picture, &cast, Some(&dresser));
        }
    }

    fn draw_cast(&self, picture: &mut Picture, cast: &[Figure<'_>], dresser: Option<&Dresser<'_>>) {
        let look = if cast.len() > MOST_IN_DETAIL { Look::Blocks } else { Look::Game };
        let is_bare = |it: &Figure<'_>| {
            dresser.is_none_or(|dresser| dresser.wardrobe.outfit(it.object, it.kind).is_none())
        };
        for alike in cast.chunk_by(|a, b| a.kind == b.kind) {
            for figure in alike.iter().flat_map(|it| it.with_wrapped(self.run.world().settings())) {
                if !dresser.is_some_and(|dresser| dresser.wear(picture, figure)) {
                    picture.figure(figure, look);
                }
            }
            if alike[0].kind == Kind::Solid && look == Look::Game {
                let ground = cast.iter().filter(|it| matches!(it.kind, Kind::Solid | Kind::Slope));
                let rocks =
                    ground.filter(|it| it.velocity == Vec2::ZERO && it.object.is_bare_rock());
                picture.bury_seams(rocks.filter(|it| is_bare(it)).map(Figure::shape));
            }
        }
    }
}
