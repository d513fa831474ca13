//! Showing a run between its last two ticks.

use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_transform::components::{GlobalTransform, Transform};

use crate::{Clock, ObjectRect, Objects, Run};

/// What the level's camera shows, between ticks. It is on the run's entity, in that one's space.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct View(pub Rect);

/// Keeps a camera on the centre of the [`View`] of that run's entity. Its `z` is left alone.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct FollowsView(#[entities] pub Entity);

/// A move in one tick.
#[derive(Clone, Copy)]
pub struct Glide {
    pub from: cholla::Rect,
    pub to: cholla::Rect,
}

impl Glide {
    pub fn still(rect: cholla::Rect) -> Self {
        Self { from: rect, to: rect }
    }

    pub fn lag(self, fraction: f32) -> Vec2 {
        Vec2::from((self.from.corner() - self.to.corner()).to_f32()) * (1.0 - fraction)
    }

    pub fn at(self, fraction: f32) -> Rect {
        let (Rect { min, max }, lag) = (corners(self.to), self.lag(fraction));
        Rect { min: min + lag, max: max + lag }
    }
}

pub fn corners(rect: cholla::Rect) -> Rect {
    let [x, y, w, h] = rect.to_f32();
    Rect::new(x, y, x + w, y + h)
}

/// The depth, the rotation and the scale are the game's.
pub fn put(transform: Mut<'_, Transform>, point: Vec2) {
    let translation = point.extend(transform.translation.z);
    transform.map_unchanged(|it| &mut it.translation).set_if_neq(translation);
}

pub fn glide(
    mut runs: Query<(&Run, &Clock, &mut Objects, &mut View)>,
    mut transforms: Query<&mut Transform, With<ObjectRect>>,
) {
    for (run, clock, mut objects, mut view) in &mut runs {
        // Time goes on after a replay, but no tick follows its last.
        let fraction = if run.has_played() { 1.0 } else { clock.fraction() };
        objects.bypass_change_detection().fraction = fraction;
        for &(entity, glide) in &objects.glides {
            if let Ok(transform) = transforms.get_mut(entity) {
                put(transform, glide.at(fraction).center());
            }
        }
        if let Some(glide) = objects.view {
            view.set_if_neq(View(glide.at(fraction)));
        }
    }
}

pub fn follow_views(
    views: Query<(&View, &GlobalTransform)>,
    mut cameras: Query<(&FollowsView, &mut Transform)>,
) {
    for (&FollowsView(run), transform) in &mut cameras {
        if let Ok((View(view), root)) = views.get(run) {
            put(transform, root.transform_point(view.center().extend(0.0)).truncate());
        }
    }
}
