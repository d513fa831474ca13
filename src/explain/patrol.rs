//! The ground that enemies cover when they are left alone. They are really walked over it.

use crate::geometry::{Axis, Fixed, Rect, Silhouette, Vec2};
use crate::input::Buttons;
use crate::sim::logic_state::Walker;
use crate::sim::{Key, Run, World};

/// One that has not come full circle after this many ticks is followed no further.
const LONGEST_WALK: u64 = 3600;
/// A step near a wall, in the air or on a lift costs many times a plain one. All the enemies share
/// this many, so that an edit stays within its frame.
const MOST_HARD_STEPS: usize = 6000;
const MOST_STRETCHES: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    pub enemy: Key,
    /// Each straight stretch that its feet pass over, in order. A level one has no height, and one
    /// on a slope is the diagonal of its box. One on a lift is where the lift is drawn.
    pub stretches: Vec<Silhouette>,
    /// Where it was when it fell out of the level or was squeezed.
    pub lost_at: Option<Rect>,
    heading: i64,
    /// The first stretch of the ground that it last landed on, and its turns there.
    landing: usize,
    turns: u32,
    is_aloft: bool,
}

/// The patrols of those walking enemies, in the level as it starts. The keys must be sorted.
pub fn patrols(world: &World, enemies: &[Key]) -> Vec<Patrol> {
    if enemies.is_empty() {
        return Vec::new();
    }
    let mut run = world.start_with_only(enemies);
    let setting_out = |&enemy| {
        let heading = world.at(enemy).logic_or_default().walk.signum();
        let (stretches, lost_at) = (Vec::new(), None);
        Patrol { enemy, stretches, lost_at, heading, landing: 0, turns: 0, is_aloft: true }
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
    /// Whether it has turned at both ends of its last ground.
    fn is_closed(&self) -> bool {
        self.turns >= 2
    }

    /// The two places where it turns for ever, if it comes to any.
    pub fn posts(&self) -> Option<[Vec2; 2]> {
        let ends = self.stretches[self.landing..].iter().flat_map(|it| it.surface());
        let (left, right) = (ends.clone().min_by_key(|it| it.x)?, ends.max_by_key(|it| it.x)?);
        self.is_closed().then_some([left, right])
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
        let was_aloft = std::mem::replace(&mut self.is_aloft, walker.ground.is_none());
        let Some(tread) = tread_of(run, walker) else { return };
        let continues = |it: &&mut Silhouette| {
            let is_along = it.rect.shares(tread.rect, Axis::X) || tread.uphill == 0;
            it.uphill == tread.uphill && it.rect.touches(tread.rect) && is_along
        };
        if let Some(known) = self.stretches[self.landing..].iter_mut().rfind(continues) {
            known.rect = known.rect.union(tread.rect);
            return;
        }
        if was_aloft {
            (self.landing, self.turns) = (self.stretches.len(), 0);
        }
        self.stretches.push(tread);
    }
}

/// The part of the ground that is under a walker.
fn tread_of(run: &Run, walker: &Walker) -> Option<Silhouette> {
    let (ground, rect) = (run.situation().thing(walker.ground?)?, walker.rect);
    if let Some(wedge) = ground.wedge() {
        let xs = [rect.x.max(ground.rect.x), rect.right().min(ground.rect.right())];
        let run_to = |x| wedge.run_of(Rect::at(Vec2 { x, y: rect.y }, Vec2::ZERO));
        let [from, to] = xs.map(|x| Vec2 { x, y: wedge.height_at(run_to(x)) });
        return Some(Silhouette { rect: Rect::spanning(from, to), uphill: wedge.uphill });
    }
    let back = match run.world().fixture_kind(ground.handle.key) {
        Some(_) => Vec2::ZERO,
        None => run.world().at(ground.handle.key).rect.corner() - ground.rect.corner(),
    };
    Some(Rect { h: Fixed::ZERO, ..rect.moved(back) }.into())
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
            assert_eq!(patrol.stretches, [Rect::new(0, 0, 160, 0).into()], "{fields}");
            assert!(patrol.is_closed());
        }
    }

    #[test]
    fn one_on_a_lift_is_shown_where_the_lift_is_drawn() {
        let lift = "Solid(rect: (0, -10, 100, 10), path: [(300, 200)])";
        let world = world(&format!("Enemy(rect: (40, 0, 20, 20)), {lift}"));
        assert_eq!(patrols(&world, &[0])[0].stretches, [Rect::new(0, 0, 100, 0).into()]);
    }

    #[test]
    fn a_patrol_follows_slopes_to_where_it_turns() {
        let hill = "Slope(rect: (200, 0, 90, 30)), Slope(rect: (290, 0, 60, 30), rises: Left),
            Solid(rect: (350, -10, 50, 10))";
        let patrol = patrol("", hill);
        assert_eq!(patrol.posts(), Some([Vec2::ZERO, Vec2::new(400, 0)]));
        assert_eq!(patrol.stretches.iter().map(|it| it.uphill).collect::<Vec<_>>(), [0, 1, -1, 0]);
    }

    #[test]
    fn one_that_walks_off_lands_below_or_is_lost() {
        let below = "Solid(rect: (-200, -110, 300, 10))";
        let patrol = patrol("turns_at_edges: false", below);
        assert_eq!(
            patrol.stretches.iter().map(|it| it.rect.y).collect::<Vec<_>>(),
            [0, -100].map(Fixed::whole)
        );
        assert!(patrol.lost_at.is_some());
    }
}
