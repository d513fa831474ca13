//! The ground that enemies cover when they are left alone. They are really walked over it.

use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::sim::logic_state::Walker;
use crate::sim::{Key, Run, World};

/// One that has not come full circle after this many ticks is followed no further.
const LONGEST_WALK: u64 = 3600;
/// A step near a wall, in the air or on a lift costs many times a plain one. All the enemies share
/// this many, so that an edit stays within its frame.
const MOST_HARD_STEPS: usize = 6000;
const MOST_STRETCHES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    pub enemy: Key,
    /// Each level stretch that its feet pass over, in order, with no height. One on a lift is where
    /// the lift is drawn.
    pub stretches: Vec<Rect>,
    /// Where it was when it fell out of the level or was squeezed.
    pub lost_at: Option<Rect>,
    heading: i64,
    /// On the last stretch.
    turns: u32,
}

/// The patrols of those walking enemies, in the level as it starts. The keys must be sorted.
pub fn patrols(world: &World, enemies: &[Key]) -> Vec<Patrol> {
    if enemies.is_empty() {
        return Vec::new();
    }
    let mut run = world.start_with_only(enemies);
    let setting_out = |&enemy| {
        let heading = world.at(enemy).logic_or_default().walk.signum();
        Patrol { enemy, stretches: Vec::new(), lost_at: None, heading, turns: 0 }
    };
    let mut patrols: Vec<_> = enemies.iter().map(setting_out).collect();
    let mut hard_steps = 0;
    while run.tick() < LONGEST_WALK
        && hard_steps < MOST_HARD_STEPS
        && !patrols.iter().all(Patrol::is_known)
    {
        run.step(Buttons::NONE);
        hard_steps += run.state().walkers().filter(|walker| walker.beat.is_none()).count();
        let walkers = run.state().logic.iter().flat_map(|logic| &logic.walkers);
        for (patrol, walker) in patrols.iter_mut().zip(walkers).filter(|(it, _)| !it.is_known()) {
            patrol.follow(&run, walker);
        }
    }
    patrols
}

impl Patrol {
    /// Whether it has turned at both ends of its last stretch.
    pub fn is_closed(&self) -> bool {
        self.turns >= 2
    }

    fn is_known(&self) -> bool {
        let stands = self.heading == 0 && !self.stretches.is_empty();
        stands
            || self.is_closed()
            || self.lost_at.is_some()
            || self.stretches.len() >= MOST_STRETCHES
    }

    fn follow(&mut self, run: &Run, walker: &Walker) {
        self.lost_at = walker.off.then_some(walker.rect);
        let heading = walker.velocity.x.signum();
        self.turns += u32::from(std::mem::replace(&mut self.heading, heading) != heading);
        let Some(ground) = walker.ground else { return };
        let carried = match run.world().fixture_kind(ground.key) {
            Some(_) => None,
            None => run.situation().place_of(ground),
        };
        let back = carried
            .map_or(Vec2::ZERO, |now| run.world().at(ground.key).rect.corner() - now.corner());
        let feet = Rect { h: Fixed::ZERO, ..walker.rect.moved(back) };
        match self.stretches.last_mut() {
            Some(last) if last.touches(feet) => *last = last.union(feet),
            _ => {
                self.stretches.push(feet);
                self.turns = 0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::world;

    fn patrol(fields: &str, more: &str) -> Patrol {
        let ledge = "Solid(rect: (0, -10, 100, 10)), Solid(rect: (100, -10, 100, 10))";
        let enemy = format!("Enemy(rect: (90, 20, 20, 20), {fields})");
        patrols(&world(&format!("{enemy}, {ledge}, Player(rect: (50, 0, 9, 9)), {more}")), &[0])
            .remove(0)
    }

    #[test]
    fn a_patrol_goes_from_an_edge_to_a_wall_whatever_the_enemy_waits_for() {
        for fields in ["", "sight: 1", r#"moves_when: "red""#, r#"when: "red""#] {
            let patrol = patrol(fields, "Solid(rect: (160, 0, 10, 50))");
            assert_eq!(patrol.stretches, [Rect::new(0, 0, 160, 0)], "{fields}");
            assert!(patrol.is_closed());
        }
    }

    #[test]
    fn one_on_a_lift_is_shown_where_the_lift_is_drawn() {
        let lift = "Solid(rect: (0, -10, 100, 10), path: [(300, 200)])";
        let world = world(&format!("Enemy(rect: (40, 0, 20, 20)), {lift}"));
        assert_eq!(patrols(&world, &[0])[0].stretches, [Rect::new(0, 0, 100, 0)]);
    }

    #[test]
    fn one_that_walks_off_lands_below_or_is_lost() {
        let below = "Solid(rect: (-200, -110, 300, 10))";
        let patrol = patrol("turns_at_edges: false", below);
        assert_eq!(
            patrol.stretches.iter().map(|it| it.y).collect::<Vec<_>>(),
            [0, -100].map(Fixed::whole)
        );
        assert!(patrol.lost_at.is_some());
    }
}
