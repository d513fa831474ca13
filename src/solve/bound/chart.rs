//! Which zones the player may get to from which.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::allowance::{Allowance, Halt};
use super::cast::Cast;
use super::flight::Abilities;
use super::space::{Door, Space};
use super::zones::{Zone, ZoneRole};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::sim::Key;
use crate::solve::scale::{nearest_part, point};

/// The work that a hop counts as, which keeps their memory in bounds.
const HOP_WORK: usize = 16;

/// The part of a zone that lies in one cell, or of several that adjoin there.
#[derive(Clone, Copy, Debug)]
pub struct ZonePiece {
    pub rect: Rect,
    pub role: ZoneRole,
    /// The objects at its left and right ends.
    pub keys: [Key; 2],
    cell: usize,
}

/// A flight that the bound allows.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub from: usize,
    /// The x of the first and the last door, unless both pieces are in one cell.
    pub doors: Option<[Fixed; 2]>,
    /// The way from the one to the other, sideways.
    pub between: Fixed,
    /// Whether it needs a dash, or the speed of a spring that would have to come from elsewhere.
    pub is_far_fetched: bool,
}

pub struct Chart {
    pub(super) cast: Cast,
    pub(super) space: Space,
    pub(super) abilities: Abilities,
    /// By cell.
    pub pieces: Vec<ZonePiece>,
    /// For each piece, the hops into it.
    pub hops: Vec<Vec<Hop>>,
    pub(super) start: usize,
    /// The pieces that the player may get to.
    pub(super) reached: Vec<bool>,
    /// Whether the model covers all that happens in this level.
    is_sound: bool,
    /// Whether the player is afloat in any piece.
    has_zones: bool,
    /// For each door, the piece whose flights last went through it.
    passed_from: Vec<usize>,
}

/// A flight that has just gone through a door.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    /// No sooner than this, in the bits of a float. Those of positive floats sort as they do.
    seconds: u64,
    door: usize,
    first_x: Fixed,
    between: Fixed,
}

impl Chart {
    pub(super) fn new(cast: Cast, space: Space, abilities: Abilities, is_sound: bool) -> Self {
        let (pieces, hops, start, reached, has_zones, passed_from) = Default::default();
        Self {
            cast,
            space,
            abilities,
            pieces,
            hops,
            start,
            reached,
            is_sound,
            has_zones,
            passed_from,
        }
    }

    pub(super) fn reached(&self) -> impl Iterator<Item = &ZonePiece> {
        self.pieces.iter().zip(&self.reached).filter(|(_, reached)| **reached).map(|(it, _)| it)
    }

    pub fn reaches_a_goal(&self) -> bool {
        self.reached().any(|piece| piece.role == ZoneRole::Goal)
    }

    pub(super) fn proves_unbeatable(&self) -> bool {
        self.is_sound && !self.reaches_a_goal()
    }

    /// About how many small steps it takes to go through it.
    pub fn size(&self) -> usize {
        HOP_WORK * self.pieces.len() + self.hops.iter().map(Vec::len).sum::<usize>()
    }

    /// The piece that is the player's start.
    pub fn start(&self) -> usize {
        self.start
    }

    /// Whether it charts only which cells are connected.
    pub fn is_all_air(&self) -> bool {
        self.pieces.last().is_some_and(|piece| piece.role == ZoneRole::Air)
    }

    /// The pieces that hold a position.
    pub fn pieces_at(&self, at: Vec2, mut visit: impl FnMut(usize)) {
        self.space.index.near(point(at), |cell, _| {
            let pieces = self.pieces_in(cell as usize);
            pieces.filter(|&piece| self.pieces[piece].rect.contains_point(at)).for_each(&mut visit);
        });
    }

    fn pieces_in(&self, cell: usize) -> Range<usize> {
        let first_in = |cell| self.pieces.partition_point(|piece| piece.cell < cell);
        first_in(cell)..first_in(cell + 1)
    }

    /// Charts these zones afresh, from the start among them. Says whether that has any room.
    pub(super) async fn flood(
        &mut self,
        zones: &[Zone],
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Halt> {
        self.lay_out(zones, allowance).await?;
        let is_start = |piece: &ZonePiece| matches!(piece.role, ZoneRole::Start(_));
        let Some(start) = self.pieces.iter().position(is_start) else { return Ok(false) };
        self.start = start;
        let mut pending = vec![self.start];
        self.reached[self.start] = true;
        while let Some(piece) = pending.pop() {
            allowance.rest().await?;
            let (landings, wraps_badly) = self.launch(piece, allowance)?;
            self.is_sound &= !wraps_badly;
            for landing in landings {
                if !std::mem::replace(&mut self.reached[landing], true) {
                    pending.push(landing);
                }
            }
        }
        Ok(true)
    }

    /// Charts these zones afresh, with the player anywhere among them. Says whether there are any.
    pub(super) async fn launch_all(
        &mut self,
        zones: &[Zone],
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Halt> {
        self.lay_out(zones, allowance).await?;
        self.reached.fill(true);
        for piece in 0..self.pieces.len() {
            allowance.rest().await?;
            self.launch(piece, allowance)?;
        }
        Ok(!self.pieces.is_empty())
    }

    async fn lay_out(&mut self, zones: &[Zone], allowance: &mut Allowance<'_>) -> Result<(), Halt> {
        self.pieces = cut(zones, &self.space, allowance).await?;
        self.has_zones = zones.iter().any(|zone| zone.role == ZoneRole::Afloat);
        self.reached = vec![false; self.pieces.len()];
        self.hops = vec![Vec::new(); self.pieces.len()];
        self.passed_from = vec![usize::MAX; self.space.doors.len()];
        Ok(())
    }

    /// Records the hops from one piece. Returns where they end, and whether any may wrap badly.
    pub(super) fn launch(
        &mut self,
        from: usize,
        allowance: &mut Allowance<'_>,
    ) -> Result<(Vec<usize>, bool), Halt> {
        let source = self.pieces[from];
        let (mut landings, mut wraps_badly) = (Vec::new(), false);
        if source.role.is_sought() {
            return Ok((landings, wraps_badly));
        }
        let flight = self.abilities.flight(source.role);
        let (dash, dashes) = (self.abilities.dash, self.abilities.dash.across > 0.0);
        let plain = match source.role {
            ZoneRole::Mover => Some(self.abilities.flight(ZoneRole::Ladder)),
            role => dashes.then(|| self.abilities.flight(role)),
        };
        let height = |y: Fixed| (y - source.rect.top()).to_f64();
        let (mut crossings, mut last) = (BinaryHeap::new(), None::<Crossing>);
        let (mut cell, mut here) = (source.cell, source.rect);
        loop {
            let (pieces, room) = (self.pieces_in(cell), &self.space.cells[cell]);
            allowance.charge(1 + pieces.len() + room.doors.len())?;
            wraps_badly |= room.wraps_badly;
            let has_ceiling = height(room.rect.top()) <= flight.highest();
            let sidestep = if has_ceiling { self.abilities.sidestep } else { 0.0 };
            // The way sideways to something in this cell, and the earliest arrival, if it is in time.
            let approach = |target: Rect| {
                let way = (-here.shared_length(target, Axis::X)).max(Fixed::ZERO);
                let speed = self.abilities.speeds[usize::from(target.x > here.x)];
                let since = last.map_or(0.0, |it| f64::from_bits(it.seconds));
                let seconds = since + (way.to_f64() - sidestep).max(0.0) / speed;
                let up = height(target.y);
                let is_in_time = seconds <= flight.latest_at(up)
                    || dashes && seconds - dash.across / speed <= flight.latest_at(up - dash.up);
                is_in_time.then_some((way, seconds))
            };
            for piece in pieces.clone().filter(|&piece| piece != from) {
                if let Some((_, seconds)) = approach(self.pieces[piece].rect) {
                    let is_far_fetched = plain.is_some_and(|it| {
                        seconds > it.latest_at(height(self.pieces[piece].rect.y))
                    });
                    let doors = last.map(|it| [it.first_x, here.x]);
                    let between = last.map_or(Fixed::ZERO, |it| it.between);
                    self.hops[piece].push(Hop { from, doors, between, is_far_fetched });
                    landings.push(piece);
                    allowance.charge(HOP_WORK)?;
                }
            }
            // The next cell's own air or water takes over from there.
            let floats_on = |it: &ZonePiece| {
                let is_the_same = source.role == it.role && source.keys == it.keys;
                it.role == ZoneRole::Afloat && (is_the_same || it.rect == room.rect)
            };
            let is_taken_over = last.is_some()
                && (source.role == ZoneRole::Air
                    || self.has_zones && self.pieces[pieces].iter().any(floats_on));
            for &door in room.doors.iter().filter(|_| !is_taken_over) {
                let Door { near_x, sill, .. } = self.space.doors[door];
                if let Some((way, seconds)) = approach(point(Vec2::new(near_x, sill))) {
                    crossings.push(Reverse(Crossing {
                        seconds: seconds.max(flight.earliest_at(height(sill))).to_bits(),
                        door,
                        first_x: last.map_or(near_x, |it| it.first_x),
                        between: last.map_or(Fixed::ZERO, |it| it.between + way),
                    }));
                }
            }
            let mut next = std::iter::from_fn(|| crossings.pop().map(|Reverse(crossing)| crossing));
            last = next.find(|it| std::mem::replace(&mut self.passed_from[it.door], from) != from);
            let Some(crossing) = last else { return Ok((landings, wraps_badly)) };
            let door = self.space.doors[crossing.door];
            (cell, here) = (door.into, point(Vec2::new(door.far_x, door.sill)));
        }
    }
}

/// Cuts the zones along the cells, and joins the pieces that adjoin, such as the tops of tiles.
async fn cut(
    zones: &[Zone],
    space: &Space,
    allowance: &mut Allowance<'_>,
) -> Result<Vec<ZonePiece>, Halt> {
    let mut pieces = Vec::new();
    for &Zone { rect, role, key } in zones {
        let before = pieces.len();
        space.index.near(rect, |cell, room| {
            let rect = nearest_part(room, rect);
            pieces.push(ZonePiece { rect, role, keys: [key; 2], cell: cell as usize });
        });
        allowance.spend(1 + 4 * (pieces.len() - before)).await?;
    }
    let row = |piece: &ZonePiece| (piece.cell, piece.role, piece.rect.y, piece.rect.h);
    pieces.sort_unstable_by_key(|piece| (row(piece), piece.rect.x, piece.rect.w, piece.keys));
    pieces.dedup_by(|next, kept| {
        let adjoins = row(next) == row(kept) && next.rect.x <= kept.rect.right();
        if adjoins && next.rect.right() > kept.rect.right() {
            (kept.rect, kept.keys[1]) = (kept.rect.union(next.rect), next.keys[1]);
        }
        adjoins
    });
    Ok(pieces)
}
