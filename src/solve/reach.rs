//! Where the player was found able to go.

use std::collections::HashSet;

use super::search::{Guide, Search};
use super::{Aim, Finding, Meter, Route, Stop};
use crate::geometry::{Fixed, Rect, Vec2, cover};
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::sim::{Key, Run, World};

/// Exploring ends once it has found nothing new for this many ticks, and for a third of its time.
const QUIET: u64 = 150_000;
/// Or at this many different positions.
const MOST_POSITIONS: usize = 200_000;

/// What real runs have touched. The rest is not proved out of reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Rectangles that do not overlap, around where the player's body has been. Their edges lie on
    /// a grid of at most half the player's size.
    pub area: Vec<Rect>,
    /// The goals and markers that no run touched, in the file's order.
    pub unreached: Vec<Id>,
    /// Whether exploring went on until it found nothing new, rather than being stopped.
    pub is_settled: bool,
}

struct Explorer {
    /// The side of a square of the grid, in millionths.
    side: i64,
    /// The first and last columns and rows whose middles the player has covered.
    positions: HashSet<[i64; 4]>,
    touched: HashSet<Key>,
}

impl Explorer {
    fn observe(&mut self, run: &Run) {
        if let Some(player) = run.player_rect().filter(|_| run.status() != Status::Dead) {
            let line = |edge: Fixed| (edge.millionths() + self.side / 2).div_euclid(self.side);
            self.positions.insert([player.x, player.y, player.right(), player.top()].map(line));
        }
        let touches = run.coverage().into_iter().map(|touch| touch.other);
        let markers = touches.filter(|other| other.kind == Kind::Marker);
        self.touched.extend(markers.map(|marker| marker.handle.key));
        if run.status() == Status::Won {
            let goals = run.coverage().into_iter().filter(|touch| touch.other.kind == Kind::Goal);
            self.touched.extend(goals.map(|goal| goal.other.handle.key));
            self.touched.extend(run.outcome().and_then(|it| run.world().key_of(&it.object?)));
        }
    }

    fn finds(&self) -> usize {
        self.positions.len() + self.touched.len()
    }

    fn explore(
        &mut self,
        start: &Run,
        route: Option<&Route>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let mut run = start.clone();
        self.observe(&run);
        for held in route.map(Route::buttons).unwrap_or_default() {
            meter.step(&mut run, held)?;
            self.observe(&run);
        }
        let Some(mut search) = Search::new(start, Aim::Win, Guide::aimless(start.world())) else {
            return Ok(true);
        };
        let (began, mut last_find) = (meter.ticks(), meter.ticks());
        while meter.ticks() - last_find < QUIET.max((last_find - began) / 2) {
            let before = self.finds();
            if matches!(search.expand(meter, Some(&mut |run| self.observe(run)))?, Finding::Spent) {
                break;
            } else if self.positions.len() > MOST_POSITIONS {
                return Ok(false);
            } else if self.finds() > before {
                last_find = meter.ticks();
            }
        }
        Ok(true)
    }
}

/// Explores the level in all directions, and along a route if there is one. If the meter stops the
/// work, the result holds what was found until then.
pub fn reach(world: &World, route: Option<&Route>, meter: &mut Meter<'_>) -> Reach {
    let start = world.start_with_seed(route.map_or(world.settings().seed, |route| route.seed));
    let size = start.player_rect().map_or(Vec2::new(1, 1), Rect::size);
    // A power of two, to line up with the level's own grid.
    let mut side = Fixed::whole(1 << 20).millionths();
    while side > (size.x.min(size.y).millionths() / 2).max(Fixed::ONE.millionths() / 64) {
        side /= 2;
    }
    let mut explorer = Explorer { side, positions: HashSet::new(), touched: HashSet::new() };
    let is_settled = explorer.explore(&start, route, meter).unwrap_or(false);

    let squares = explorer.positions.iter().map(|lines| {
        let [left, bottom, right, top] = lines.map(|line| Fixed::from_millionths(line * side));
        Rect { x: left, y: bottom, w: right - left, h: top - bottom }
    });
    let sought =
        world.entries().filter(|(_, object)| matches!(object.kind, Kind::Goal | Kind::Marker));
    let unreached = sought.filter(|(key, _)| !explorer.touched.contains(key));
    Reach {
        area: cover(&squares.collect::<Vec<_>>(), &[]),
        unreached: unreached.map(|(_, object)| object.id.clone()).collect(),
        is_settled,
    }
}
