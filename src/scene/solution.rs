//! What the solver found: where the player can go, and how hard each jump is.

use super::debugging::apart;
use super::{Picture, Role};
use crate::frames::Timeline;
use crate::sim::World;
use crate::solve::{Difficulty, Jump, Reach};

const MOST_MARKED: usize = 500;

impl Role {
    pub fn of_difficulty(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Good,
            Difficulty::Fair => Self::Caution,
            Difficulty::Tight => Self::Accent,
            Difficulty::FramePerfect => Self::Bad,
        }
    }
}

impl Picture {
    pub fn reach(&mut self, reach: &Reach, world: &World) {
        for area in &reach.area {
            self.fill(self.view.area_of(*area), Role::Good.faded(0.13));
        }
        let unreached = reach.unreached.iter().filter_map(|id| world.object(id));
        let visible = self.view.visible();
        for object in unreached.filter(|object| object.rect.touches(visible)).take(MOST_MARKED) {
            let area = self.view.area_of(object.rect).expand(3.0);
            self.outline(area, 2.0, Role::Bad);
            self.label(area, 7, Role::Bad, ["Not reached".into()]);
        }
    }

    /// The solver's route, with the time that each of its jumps allows.
    pub fn jump_windows(&mut self, route: &Timeline, jumps: &[Jump], playhead: u64) {
        for trail in route.trails.iter().take(1) {
            self.trail(route, trail.size, &trail.points, 1.5, Role::Good.faded(0.55));
        }
        for jump in apart(jumps, playhead, |jump| (jump.tick, jump.place)) {
            let (area, role) =
                (self.view.area_of(jump.place), Role::of_difficulty(jump.difficulty()));
            self.dashed_outline(area, role);
            self.circle(area.center_bottom(), 4.5, role);
            self.label(area, 7, role, [jump.to_string()]);
        }
    }
}
