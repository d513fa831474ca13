//! Where the player was found able to go.

use std::collections::HashSet;

use super::hashed::Set;
use super::mechanics::Mechanics;
use super::meter::{Meter, Stop};
use super::question::Aim;
use super::search::{GuidedSearch, SearchGuide};
use super::turn::TurnResult;
use super::verdict::Route;
use crate::geometry::{Covering, Fixed, Rect, Vec2};
use crate::host::pause;
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::sim::{Key, Run, World};

/// Exploring goes in rounds, each half as long as all before it, and the first of this many ticks.
const FIRST_ROUND: u64 = 100_000;
/// It ends with a round that touches nothing new and adds less than one part in so many to the area.
const SETTLED: usize = 100;
/// Or at this many squares, which take a moment to merge.
const MOST_SQUARES: usize = 300_000;
/// A marker that the route passes by gets a search of this many ticks, from a moment of the route.
const DETOUR: u64 = 30_000;
const MOST_DETOURS: usize = 24;
/// How many such moments are kept at most, and how many ticks apart at least.
const MOST_WAYSIDES: usize = 200;
const LEAST_SPACING: usize = 20;

/// What real runs have touched. The rest is not proved out of reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Rectangles that do not overlap, around where the player's body has been. Their edges lie on
    /// a grid that is finer than the player.
    pub area: Vec<Rect>,
    /// The goals and markers that no run touched, in the file's order.
    pub unreached: Vec<Id>,
    /// Whether exploring went on until it found next to nothing new, rather than being stopped.
    pub is_settled: bool,
}

struct Explorer {
    /// The side of a square of the grid, in millionths.
    side: i64,
    /// The columns and rows whose middles the player has covered.
    squares: Set<(i64, i64)>,
    /// The lines of the grid around each such cover, to spare a look at its squares.
    outlines: Set<(i64, i64, i64, i64)>,
    touched: HashSet<Key>,
}

impl Explorer {
    fn observe(&mut self, run: &Run) {
        if let Some(player) = run.player_rect().filter(|_| run.status() != Status::Dead) {
            let line = |edge: Fixed| (edge.millionths() + self.side / 2).div_euclid(self.side);
            let [left, bottom, right, top] =
                [player.x, player.y, player.right(), player.top()].map(line);
            if self.outlines.insert((left, bottom, right, top)) {
                self.squares.extend((left..right).flat_map(|x| (bottom..top).map(move |y| (x, y))));
            }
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

    /// The squares, merged.
    async fn area(&self) -> Vec<Rect> {
        let length = |squares: i64| Fixed::from_millionths(squares * self.side);
        let square = |&(x, y): &(i64, i64)| Rect::new(length(x), length(y), length(1), length(1));
        let squares: Vec<_> = self.squares.iter().map(square).collect();
        let mut covering = Covering::new(&squares, &[]);
        while covering.advance() {
            pause().await;
        }
        covering.finish()
    }

    /// A search from the start is slow to get to the far end of a long level, and the route is there.
    async fn make_detour(
        &mut self,
        mut search: GuidedSearch,
        marker: Key,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let end = meter.ticks() + DETOUR;
        while meter.ticks() < end && !self.touched.contains(&marker) {
            let mut observe = |run: &Run, tag| {
                self.observe(run);
                tag
            };
            if matches!(search.expand(meter, Some(&mut observe)).await?, TurnResult::Spent) {
                break;
            }
        }
        Ok(())
    }

    async fn explore(
        &mut self,
        start: &Run,
        route: Option<&Route>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        // What lies behind several doors is explored from where the route last changed a signal.
        let (mut run, mut starts) = (start.clone(), vec![start.clone()]);
        self.observe(&run);
        let (buttons, mut waysides) = (route.map(Route::buttons).unwrap_or_default(), Vec::new());
        let spacing = (buttons.len() / MOST_WAYSIDES).max(LEAST_SPACING);
        for (tick, held) in buttons.into_iter().enumerate() {
            waysides.extend((tick % spacing == 0).then(|| run.clone()));
            meter.step(&mut run, held).await?;
            self.observe(&run);
            let is_news = starts.iter().all(|earlier| signals(earlier) != signals(&run));
            if is_news && run.status() == Status::Running {
                starts.truncate(1);
                starts.push(run.clone());
            }
        }
        let mechanics = Mechanics::of(start.world());
        let search = |start: &Run| {
            GuidedSearch::new(start, &mechanics, Aim::Win, SearchGuide::aimless(start.world()))
        };
        let markers = start.world().entries().filter(|(_, it)| it.kind == Kind::Marker);
        let mut detours = 0..MOST_DETOURS;
        for (key, marker) in markers.filter(|_| !waysides.is_empty()) {
            if !self.touched.contains(&key)
                && detours.next().is_some()
                && let Some(detour) = before_nearest(&waysides, marker.rect).and_then(search)
            {
                self.make_detour(detour, key, meter).await?;
            }
        }
        let mut searches: Vec<_> = starts.iter().filter_map(search).collect();
        if searches.is_empty() {
            return Ok(true);
        }
        let began = meter.ticks();
        loop {
            let (squares, touched) = (self.squares.len(), self.touched.len());
            let end = meter.ticks()
                + (FIRST_ROUND * searches.len() as u64).max((meter.ticks() - began) / 2);
            for turn in (0..searches.len()).cycle() {
                if meter.ticks() >= end {
                    break;
                }
                let mut observe = |run: &Run, tag| {
                    self.observe(run);
                    tag
                };
                let result = searches[turn].expand(meter, Some(&mut observe)).await?;
                if matches!(result, TurnResult::Spent) || self.squares.len() > MOST_SQUARES {
                    return Ok(false);
                }
            }
            if self.touched.len() == touched && (self.squares.len() - squares) * SETTLED <= squares
            {
                return Ok(true);
            }
        }
    }
}

/// The moment before the one at which the player is nearest to `rect`.
fn before_nearest(moments: &[Run], rect: Rect) -> Option<&Run> {
    let distance = |run: &Run| run.player_rect().map(|it| (it.center() - rect.center()).length());
    let nearest = (0..moments.len()).min_by_key(|index| distance(&moments[*index]))?;
    moments.get(nearest.saturating_sub(1))
}

fn signals(run: &Run) -> Option<&[u32]> {
    run.state().logic.as_ref().map(|logic| &*logic.values)
}

/// Explores the level in all directions, and along a route if there is one. If the meter stops the
/// work, the result holds what was found until then.
pub async fn reach(world: &World, route: Option<&Route>, meter: &mut Meter) -> Reach {
    let start = world.start_with_seed(route.map_or(world.settings().seed, |route| route.seed));
    let size = start.player_rect().map_or(Vec2::new(1, 1), Rect::size);
    // A power of two, to line up with the level's own grid.
    let most = (size.x.min(size.y) / 2).max(size.x.max(size.y) / 16).max(Fixed::ONE / 64);
    let mut side = Fixed::whole(1 << 20).millionths();
    while side > most.millionths() {
        side /= 2;
    }
    let (squares, outlines, touched) = Default::default();
    let mut explorer = Explorer { side, squares, outlines, touched };
    let is_settled = explorer.explore(&start, route, meter).await.unwrap_or(false);

    let area = explorer.area().await;
    let sought =
        world.entries().filter(|(_, object)| matches!(object.kind, Kind::Goal | Kind::Marker));
    let unreached = sought.filter(|(key, _)| !explorer.touched.contains(key));
    Reach { area, unreached: unreached.map(|(_, object)| object.id.clone()).collect(), is_settled }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::finish_unless;

    #[test]
    fn merging_many_squares_pauses() {
        let squares = (0..300).flat_map(|x| (0..100).map(move |y| (x, y))).collect();
        let (outlines, touched) = Default::default();
        let explorer = Explorer { side: Fixed::ONE.millionths(), squares, outlines, touched };
        let mut pauses = 0;
        let area = finish_unless(explorer.area(), || {
            pauses += 1;
            false
        });
        assert_eq!(area, Some(vec![Rect::new(0, 0, 300, 100)]));
        assert!(pauses >= 30, "{pauses} pauses");
    }
}
