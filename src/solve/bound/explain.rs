//! Puts into words why a chart reaches no goal. Nothing here decides the verdict.

use super::allowance::Allowance;
use super::chart::{Chart, ZonePiece};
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

/// Up to the next hundredth, without the margins that are too small to mean anything.
fn rounded_up(length: f64) -> Fixed {
    (((length - 0.001) * 100.0).ceil() / 100.0).into()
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
        let goals = self.world.entries().filter(|(_, object)| object.kind == Kind::Goal);
        let places = space.index.extent()?;
        let goals: Vec<_> = goals
            .flat_map(|(key, _)| zones::zones(self.world, &self.chart.cast, key, self.size, places))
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
        let beyond: Vec<_> = beyond.iter().rev().take(PIECES).map(|&piece| pieces[piece]).collect();
        let around = beyond.iter().map(|piece| piece.rect).reduce(Rect::union)?;
        let mut reached: Vec<_> =
            (0..pieces.len()).filter(|&piece| self.chart.reached[piece]).collect();
        if reached.len() > 1 {
            reached.retain(|&piece| piece != self.chart.start);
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
        let narrowest = self.narrowest_miss(&pairs).await;
        // A pair that is close enough, with something between, may be the better story.
        let blocked = pairs.iter().find(|(from, to)| self.miss(from, to).is_none());
        let past = blocked.and_then(|(from, to)| self.between(from, to));
        let is_cactus = |id: &Id| self.world.object(id).is_some_and(|it| it.kind == Kind::Cactus);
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
        let flight = self.chart.abilities.flight(source.role);
        let (rise, way) =
            (target.rect.y - source.rect.top(), gap(source.rect, target.rect, Axis::X));
        let speed = self.chart.abilities.speeds[usize::from(target.rect.x > source.rect.x)];
        let range = flight.latest_at(rise.to_f64().min(flight.highest())) * speed;
        let (too_high, too_far) = (rise.to_f64() - flight.highest(), way.to_f64() - range);
        let [from, to] = self.names(source, target);
        let proof = if too_high > 0.0 {
            let (rise, highest) = (rounded_up(rise.to_f64()), rounded_up(flight.highest()));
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
