//! Puts into words why a chart reaches no goal. Nothing here decides the verdict.

use super::allowance::Allowance;
use super::chart::{Chart, ZonePiece};
use super::envelope::length;
use super::zones::{self, ZoneRole};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::host::pause_every;
use crate::id::Id;
use crate::level::Kind;
use crate::sim::World;
use crate::solve::scale::{Scale, gap, nearest_part, point, touching};
use crate::solve::verdict::Proof;

/// How many pieces on either side of the divide are compared, and how many of their pairs traced.
const PIECES: usize = 500;
const PAIRS: usize = 2000;
/// How many pairs are traced between two pauses.
const TRACED_AT_ONCE: usize = 100;
/// Of how many sealed goals the nearest is named.
const GOALS: usize = 16;

struct Explainer<'a> {
    world: &'a World,
    chart: Chart,
    scale: Scale,
    size: Vec2,
}

pub(super) async fn explain(
    world: &World,
    chart: Chart,
    allowance: &mut Allowance<'_>,
) -> Option<Proof> {
    let size = world.at(world.player()?).rect.size();
    let mut explainer = Explainer { world, chart, scale: Scale::of(world), size };
    match explainer.sealed() {
        None => explainer.divide(allowance).await,
        sealed => sealed,
    }
}

/// Whether it is worth naming as a place to jump from or to.
fn is_footing(piece: &ZonePiece) -> bool {
    !piece.role.is_sought() && !matches!(piece.role, ZoneRole::Brake(_))
}

/// Up to the next hundredth, without the margins that are too small to mean anything.
fn rounded_up(units: f64) -> Fixed {
    (((units - 0.001) * 100.0).ceil() / 100.0).into()
}

impl Explainer<'_> {
    /// If no goal lies in the cells that are connected with the start.
    fn sealed(&self) -> Option<Proof> {
        let space = &self.chart.space;
        let mut rooms = space.cells_at(self.chart.pieces[self.chart.start].rect);
        let mut seen = vec![false; space.cells.len()];
        let mut next = 0;
        while let Some(&cell) = rooms.get(next) {
            let neighbours = space.cells[cell].doors.iter().map(|&door| space.doors[door].into);
            rooms.extend(neighbours.filter(|&cell| !std::mem::replace(&mut seen[cell], true)));
            (seen[cell], next) = (true, next + 1);
        }
        let goals = self.world.entries().filter(|(key, _)| self.chart.cast.seeks(self.world, *key));
        let places = space.index.extent()?;
        let goals: Vec<_> = goals
            .flat_map(|(key, _)| zones::zones(self.world, &self.chart.cast, key, self.size, places))
            .filter(|zone| zone.role == ZoneRole::Goal)
            .collect();
        if goals.iter().any(|goal| space.cells_at(goal.rect).iter().any(|&cell| seen[cell])) {
            return None;
        }
        let pairs = goals
            .iter()
            .take(GOALS)
            .flat_map(|goal| rooms.iter().map(move |&cell| (goal, space.cells[cell].rect)));
        let distance = |(goal, room): &(&zones::Zone, Rect)| self.scale.distance(goal.rect, *room);
        let (goal, room) = pairs.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let from = nearest_part(room, goal.rect).center();
        let by = self.in_the_way(from, nearest_part(goal.rect, point(from)).corner());
        Some(Proof::Sealed { goal: self.world.at(goal.key).id.clone(), by })
    }

    /// The pieces that are not reached, but from which a goal may be.
    async fn beyond(&mut self, allowance: &mut Allowance<'_>) -> Vec<usize> {
        let chart = &mut self.chart;
        let unreached: Vec<_> =
            (0..chart.pieces.len()).filter(|&piece| !chart.reached[piece]).collect();
        // If this is cut short, the reason names a wider gap than it need have.
        for &piece in &unreached {
            if allowance.rest().await.and_then(|()| chart.launch(piece, allowance)).is_err() {
                break;
            }
        }
        let mut leads: Vec<_> =
            chart.pieces.iter().map(|piece| piece.role == ZoneRole::Goal).collect();
        let mut beyond: Vec<_> = unreached.into_iter().filter(|&piece| leads[piece]).collect();
        let mut next = 0;
        while let Some(&piece) = beyond.get(next) {
            let sources = chart.hops[piece].iter().map(|hop| hop.from);
            beyond.extend(sources.filter(|&from| !std::mem::replace(&mut leads[from], true)));
            next += 1;
        }
        beyond
    }

    /// The narrowest miss between what is reached and what leads to a goal.
    async fn divide(&mut self, allowance: &mut Allowance<'_>) -> Option<Proof> {
        let beyond = self.beyond(allowance).await;
        let pieces = &self.chart.pieces;
        // Those furthest from the goal are likely to be nearest to the divide.
        let beyond = beyond.iter().rev().map(|&piece| pieces[piece]);
        let beyond = beyond.filter(|it| is_footing(it) || it.role == ZoneRole::Goal);
        let mut beyond: Vec<_> = beyond.take(PIECES).collect();
        let around = beyond.iter().map(|piece| piece.rect).reduce(Rect::union)?;
        let mut reached: Vec<_> = (0..pieces.len())
            .filter(|&it| self.chart.reached[it] && is_footing(&pieces[it]))
            .collect();
        // What is on the way there may be the next that is missed, though it does not lead on.
        let distance = |piece: &ZonePiece| self.scale.distance(piece.rect, around);
        let nearest = reached.iter().map(|&it| distance(&pieces[it])).fold(f64::INFINITY, f64::min);
        let unreached = pieces.iter().zip(&self.chart.reached).filter(|(_, reached)| !**reached);
        let on_the_way =
            unreached.map(|(it, _)| it).filter(|it| is_footing(it) && distance(it) < nearest);
        let mut on_the_way: Vec<_> =
            on_the_way.filter(|it| !around.contains(it.rect)).copied().collect();
        on_the_way.sort_by_cached_key(|it| std::cmp::Reverse(distance(it).to_bits()));
        beyond.extend(on_the_way.into_iter().take(PIECES / 10));
        if reached.len() > 1 {
            let is_on_scenery = |piece: &usize| self.world.player() != Some(pieces[*piece].keys[0]);
            match reached.iter().any(is_on_scenery) {
                true => reached.retain(is_on_scenery),
                false => reached.retain(|&piece| piece != self.chart.start),
            }
        }
        reached
            .sort_by_cached_key(|&piece| self.scale.distance(pieces[piece].rect, around).to_bits());

        let pairs = reached
            .iter()
            .take(PIECES)
            .flat_map(|&from| beyond.iter().map(move |to| (&pieces[from], to)));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by_cached_key(|(from, to)| self.scale.distance(from.rect, to.rect).to_bits());
        pairs.truncate(PAIRS);
        let mut near_enough = pairs.iter().filter(|(from, to)| self.miss(from, to).is_none());
        if let Some(proof) =
            near_enough.by_ref().take(TRACED_AT_ONCE).find_map(|(from, to)| self.roofed(from, to))
        {
            return Some(proof);
        }
        let narrowest = self.narrowest_miss(&pairs).await;
        // A pair that is close enough, with something between, may be the better story.
        let blocked = pairs.iter().find(|(from, to)| self.miss(from, to).is_none());
        let past = blocked.and_then(|(from, to)| self.between(from, to));
        let is_cactus = |id: &Id| {
            let key = self.world.key_of(id);
            key.is_some_and(|it| {
                self.world.at(it).kind == Kind::Cactus || self.chart.cast.avoids(it)
            })
        };
        match narrowest {
            Some(proof) if !past.as_ref().is_some_and(is_cactus) => Some(proof),
            _ => {
                let (from, to) = blocked.or(pairs.first())?;
                let (past, [from, to]) = (self.between(from, to), self.names(from, to));
                Some(Proof::OutOfReach { from, to, past })
            }
        }
    }

    /// The first of the narrowest misses with nothing in the way. Tracing a way costs far more than
    /// measuring a miss, so it comes second.
    async fn narrowest_miss(&self, pairs: &[(&ZonePiece, &ZonePiece)]) -> Option<Proof> {
        let misses =
            pairs.iter().filter_map(|&(from, to)| Some((self.miss(from, to)?.0, from, to)));
        let mut misses: Vec<_> = misses.collect();
        misses.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (index, (_, from, to)) in misses.into_iter().enumerate() {
            pause_every(TRACED_AT_ONCE, index).await;
            if self.between(from, to).is_none() {
                return self.miss(from, to).map(|(_, proof)| proof);
            }
        }
        None
    }

    /// By how many units a flight through empty space falls short, if it does.
    fn miss(&self, source: &ZonePiece, target: &ZonePiece) -> Option<(f64, Proof)> {
        let (abilities, role) = (&self.chart.abilities, source.role);
        let highest = abilities.highest(role);
        let (rise, way) =
            (target.rect.y - source.rect.top(), gap(source.rect, target.rect, Axis::X));
        let speed = self.chart.abilities.speeds[usize::from(target.rect.x > source.rect.x)];
        let times = abilities.flights(role).map(|it| it.latest_at(rise.to_f64().min(highest)));
        let range = times.fold(0.0, f64::max) * speed;
        let (too_high, too_far) = (rise.to_f64() - highest, way.to_f64() - range);
        let [from, to] = self.names(source, target);
        let proof = if too_high > 0.0 {
            let (rise, highest) = (rounded_up(rise.to_f64()), rounded_up(highest));
            Proof::Height { from, to, rise, highest }
        } else if too_far > 0.0 {
            let [width, longest] =
                [way.to_f64(), range].map(|it| rounded_up(it + self.size.x.to_f64()));
            Proof::Gap { from, to, width, longest }
        } else {
            return None;
        };
        Some((too_high.max(0.0) + too_far.max(0.0), proof))
    }

    /// If nothing stands between two pieces, but something hangs within a jump's height of the way.
    fn roofed(&self, source: &ZonePiece, target: &ZonePiece) -> Option<Proof> {
        let exit = nearest_part(source.rect, target.rect);
        let way = exit.union(nearest_part(target.rect, exit));
        let top = source.rect.top() + length(self.chart.abilities.highest(source.role));
        let air = Rect { y: way.top(), h: (top - way.top()).max(Fixed::ZERO), ..way };
        let mut roofs = Vec::new();
        self.world.index().near(touching(air, self.size).moved(self.size), |key, _| {
            let obstacles = zones::obstacles(self.world, &self.chart.cast, key, self.size, air);
            let overhead = obstacles.into_iter().filter(|it| it.touches(air) && it.y > air.y);
            roofs.extend(overhead.map(|it| (it.y, &self.world.at(key).id)));
        });
        let (_, roof) =
            roofs.into_iter().min().filter(|_| self.between(source, target).is_none())?;
        let [from, to] = self.names(source, target);
        Some(Proof::Roof { from, to, roof: roof.clone() })
    }

    /// The objects at the ends that face each other.
    fn names(&self, from: &ZonePiece, to: &ZonePiece) -> [Id; 2] {
        let rightwards = to.rect.center().x > from.rect.center().x;
        [from.keys[usize::from(rightwards)], to.keys[usize::from(!rightwards)]]
            .map(|key| self.world.at(key).id.clone())
    }

    fn between(&self, from: &ZonePiece, to: &ZonePiece) -> Option<Id> {
        let from = nearest_part(from.rect, to.rect).center();
        self.in_the_way(from, nearest_part(to.rect, point(from)).corner())
    }

    /// The first obstacle on the way up and across, or across and down.
    fn in_the_way(&self, from: Vec2, to: Vec2) -> Option<Id> {
        let turn =
            if to.y > from.y { Vec2 { x: from.x, y: to.y } } else { Vec2 { x: to.x, y: from.y } };
        [(from, turn), (turn, to)].into_iter().find_map(|(start, end)| {
            let (leg, mut met) = (Rect::spanning(start, end), Vec::new());
            let area = touching(leg, self.size).moved(self.size);
            let seam = self.world.seam().into_iter();
            let sources =
                seam.flat_map(|seam| seam.laps(area).map(move |lap| seam.source(area, lap)));
            for area in sources.chain([area]) {
                self.world.index().near(area, |key, _| {
                    for obstacle in
                        zones::obstacles(self.world, &self.chart.cast, key, self.size, leg)
                    {
                        let distance = self.scale.distance(obstacle, point(start)).to_bits();
                        let id = &self.world.at(key).id;
                        met.extend(obstacle.touches(leg).then_some((distance, id)));
                    }
                });
            }
            met.into_iter().min().map(|(_, id)| id.clone())
        })
    }
}
