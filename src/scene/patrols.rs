//! Where enemies walk, and how far they see.

use emath::vec2;

use super::{Area, Picture, Role, Stage};
use crate::explain::{Patrol, Posture};
use crate::geometry::{Rect, Vec2};
use crate::level::Kind;
use crate::sim::Key;
use crate::sim::rules::walks;

/// With more enemies than this around, only the selected ones show where they walk and look.
const MOST_SHOWN: usize = 48;

impl Stage<'_> {
    /// The walking enemies that start in `area` or near it, and whose patrols are worth drawing. Sorted.
    pub fn patrollers(&self, area: Rect, is_selected: impl Fn(Key) -> bool) -> Vec<Key> {
        let mut keys = Vec::new();
        if self.world.switchboard().has_enemies {
            self.world.ever_near(area.grown(area.size().map(|side| side / 2)), |key| {
                let object = self.world.at(key);
                keys.extend(
                    (object.kind == Kind::Enemy && walks(object) && self.shows(object))
                        .then_some(key),
                );
            });
        }
        if keys.len() > MOST_SHOWN {
            keys.retain(|key| is_selected(*key));
        }
        keys.sort_unstable();
        keys.truncate(MOST_SHOWN);
        keys
    }
}

impl Picture {
    /// A band on the ground, with a post at each end where the enemy turns.
    pub fn patrol(&mut self, patrol: &Patrol, is_selected: bool) {
        let ink = Role::Enemy.faded(if is_selected { 1.0 } else { 0.6 });
        let view = self.view;
        let above = |at: Vec2| view.screen_from_world(at) - vec2(0.0, 1.5);
        for stretch in &patrol.stretches {
            self.line(stretch.surface().map(above), 3.0, ink);
        }
        for foot in patrol.posts().into_iter().flatten().map(above) {
            self.line([foot - vec2(0.0, 1.5), foot - vec2(0.0, 8.5)], 2.0, ink);
        }
        let Some(lost) = patrol.lost_at.map(|rect| self.view.area_of(rect)) else { return };
        if let Some(last) = patrol.stretches.last().map(|it| view.area_of(it.rect)) {
            self.dashed_line([last.clamp(lost.center()), lost.center()], 1.0, ink);
        }
        self.dashed_outline(lost, ink);
        self.label(lost, 2, Role::Enemy, ["Lost here".into()]);
    }

    /// How near the player must come to each enemy that waits. Sight reaches all the way up and
    /// down, which a selected enemy shows.
    pub fn sights(&mut self, stage: Stage<'_>, selected: Option<Key>) {
        let waiting = stage.live(self.view.visible()).filter(|it| it.posture == Posture::Waiting);
        let waiting: Vec<_> = waiting.take(MOST_SHOWN + 1).collect();
        for enemy in waiting.iter().filter(|_| waiting.len() <= MOST_SHOWN) {
            let Some(seen) = self.seen_by(stage, enemy.key, enemy.rect) else { continue };
            let ink = Role::Enemy.faded(0.45);
            self.dashed_line([seen.left_center(), seen.right_center()], 1.0, ink);
            for x in [seen.left(), seen.right()] {
                self.fill(Area::from_x_y_ranges(x - 0.5..=x + 0.5, seen.y_range()), ink);
            }
        }
        let enemy = selected.filter(|key| stage.world.at(*key).kind == Kind::Enemy);
        if let Some(seen) = enemy.and_then(|key| self.seen_by(stage, key, stage.world.at(key).rect))
        {
            let band = Area::from_x_y_ranges(seen.x_range(), self.frame().y_range());
            self.fill(band, Role::Enemy.faded(0.07));
            self.dashed_outline(band, Role::Enemy.faded(0.7));
            self.label(seen.with_max_x(seen.left() + 1.0), 5, Role::Enemy, ["Sight".into()]);
        }
    }

    fn seen_by(&self, stage: Stage<'_>, enemy: Key, rect: Rect) -> Option<Area> {
        let sight = stage.world.at(enemy).logic_or_default().sight?;
        Some(self.view.area_of(rect.grown(Vec2::new(sight, 0))))
    }
}
