//! Which zones the player may get to from which.

use std::collections::BTreeSet;
use std::ops::Range;

use super::allowance::{Allowance, Halt};
use super::cast::Cast;
use super::envelope::length;
use super::flight::Abilities;
use super::launch::DoorLog;
use super::space::Space;
use super::zones::{Zone, ZoneRole};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::sim::Key;
use crate::solve::hashed::Map;
use crate::solve::scale::{nearest_part, point};

/// The work that a hop counts as, which keeps their memory in bounds.
pub(super) const HOP_WORK: usize = 16;

/// The part of a zone that lies in one cell, or of several that adjoin there.
#[derive(Clone, Copy, Debug)]
pub struct ZonePiece {
    pub rect: Rect,
    pub role: ZoneRole,
    /// The objects at its left and right ends.
    pub keys: [Key; 2],
    pub(super) cell: usize,
}

/// What a body is left with from its last launch, where a [`ZoneRole::Brake`] needs to know.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slowed {
    /// It gets no higher than this.
    pub highest: Fixed,
    /// It falls no faster than if it had fallen from here.
    fallen_from: Fixed,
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
    /// For each cell its first piece, and then the number of pieces.
    firsts: Vec<usize>,
    /// For each piece, the hops into it.
    pub hops: Vec<Vec<Hop>>,
    pub(super) start: usize,
    /// The pieces that the player may get to.
    pub(super) reached: Vec<bool>,
    /// For those of them that may not end a fall, if any piece is a brake.
    pub(super) slowed: Map<usize, Slowed>,
    /// Each is around the places from which a flight may clip the corner of one crate.
    pub(super) overhangs: Vec<Rect>,
    /// Whether the model covers all that happens in this level.
    pub(super) is_sound: bool,
    /// Whether the player is afloat in any piece.
    pub(super) has_zones: bool,
    /// The height from which each brake acts. Sorted.
    pub(super) brakes: Vec<Fixed>,
    /// How many have been followed, and for each door what the last to go through it left.
    pub(super) flights: usize,
    pub(super) door_logs: Vec<DoorLog>,
}

impl Chart {
    pub(super) fn new(cast: Cast, space: Space, abilities: Abilities, is_sound: bool) -> Self {
        let (pieces, hops, start, reached, slowed, overhangs) = Default::default();
        let (has_zones, brakes, flights, door_logs) = Default::default();
        let firsts = vec![0; space.cells.len() + 1];
        Self {
            cast,
            space,
            abilities,
            pieces,
            firsts,
            hops,
            start,
            reached,
            slowed,
            overhangs,
            is_sound,
            has_zones,
            brakes,
            flights,
            door_logs,
        }
    }

    pub(super) fn reached(&self) -> impl Iterator<Item = &ZonePiece> {
        self.pieces.iter().zip(&self.reached).filter(|(_, reached)| **reached).map(|(it, _)| it)
    }

    /// The same, with each brake cut down to the height that the body gets to in it.
    pub(super) fn reached_parts(&self) -> impl Iterator<Item = ZonePiece> {
        (0..self.pieces.len()).filter(|&piece| self.reached[piece]).map(|piece| self.part_of(piece))
    }

    /// What only slows a fall gives no height.
    pub(super) fn part_of(&self, piece: usize) -> ZonePiece {
        let mut part = self.pieces[piece];
        if let Some(Slowed { highest, .. }) = self.slowed.get(&piece) {
            part.rect.h = (*highest - part.rect.y).clamp(Fixed::ZERO, part.rect.h);
        }
        part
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

    pub(super) fn pieces_in(&self, cell: usize) -> Range<usize> {
        self.firsts[cell]..self.firsts[cell + 1]
    }

    /// Charts these zones afresh, from the start among them. Says whether that has any room.
    /// With `ends_at_goal`, the rest is left uncharted once a goal is reached.
    pub(super) async fn flood(
        &mut self,
        zones: &[Zone],
        ends_at_goal: bool,
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Halt> {
        self.lay_out(zones, allowance).await?;
        let is_start = |piece: &ZonePiece| matches!(piece.role, ZoneRole::Start(_));
        let Some(start) = self.pieces.iter().position(is_start) else { return Ok(false) };
        self.start = start;
        let (mut pending, mut slowed) = (vec![self.start], BTreeSet::new());
        self.reached[self.start] = true;
        // Brakes come last, and from the top down, so that few have to be left a second time.
        while let Some(piece) = pending.pop().or_else(|| slowed.pop_last().map(|(_, it)| it)) {
            allowance.rest().await?;
            let (landings, wraps_badly) = self.launch(piece, allowance)?;
            self.is_sound &= !wraps_badly;
            for landing in landings {
                match (self.arrive(piece, landing), self.pieces[landing]) {
                    (true, ZonePiece { role: ZoneRole::Brake(_), rect, .. }) => {
                        slowed.insert((rect.top(), landing));
                    }
                    (true, _) => pending.push(landing),
                    (false, _) => {}
                }
                if ends_at_goal && self.pieces[landing].role == ZoneRole::Goal {
                    return Ok(true);
                }
            }
        }
        Ok(true)
    }

    /// What a body is left with as it leaves a piece that it has got to.
    fn leaving(&self, piece: usize) -> Slowed {
        let (ZonePiece { rect, role, .. }, came) = (self.pieces[piece], self.slowed.get(&piece));
        let highest = rect.top() + length(self.abilities.highest(role));
        match (role, came) {
            (ZoneRole::Brake(_), Some(came)) => *came,
            // Its speed came from before the chart.
            _ if piece == self.start && role.may_keep_a_fall() => {
                Slowed { highest, fallen_from: length(f64::INFINITY) }
            }
            _ => Slowed {
                highest,
                fallen_from: came.map_or(highest, |it| it.fallen_from.max(highest)),
            },
        }
    }

    /// No fall is faster than one from this height.
    pub(super) fn highest_fall(&self) -> Fixed {
        let places = (0..self.pieces.len())
            .filter(|&it| self.reached[it] && !self.pieces[it].role.is_sought());
        places
            .map(|piece| self.leaving(piece).fallen_from)
            .max()
            .unwrap_or(length(f64::NEG_INFINITY))
    }

    /// Says whether a hop gets anywhere new.
    fn arrive(&mut self, from: usize, landing: usize) -> bool {
        let role = self.pieces[landing].role;
        if self.brakes.is_empty() || !role.may_keep_a_fall() || role.is_sought() {
            return !std::mem::replace(&mut self.reached[landing], true);
        }
        let mut new = self.leaving(from);
        match role {
            ZoneRole::Brake(least) if new.fallen_from < least => return false,
            ZoneRole::Brake(_) => {
                let own = self.pieces[landing].rect.top() + length(self.abilities.highest(role));
                new.highest = new.highest.min(own);
            }
            _ => new.highest = length(f64::INFINITY),
        }
        // All that matters of the fall is which brakes it is high enough for.
        let passed = self.brakes.partition_point(|least| *least <= new.fallen_from);
        new.fallen_from = self.brakes[..passed].last().copied().unwrap_or(new.fallen_from);
        let old = self.slowed.get(&landing).copied();
        let both = old.map_or(new, |old| Slowed {
            highest: old.highest.max(new.highest),
            fallen_from: old.fallen_from.max(new.fallen_from),
        });
        self.reached[landing] = true;
        self.slowed.insert(landing, both) != Some(both)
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
        let mut first = 0;
        for (cell, slot) in self.firsts.iter_mut().enumerate() {
            first += self.pieces[first..].iter().take_while(|it| it.cell < cell).count();
            *slot = first;
        }
        self.has_zones = zones.iter().any(|zone| zone.role == ZoneRole::Afloat);
        self.reached = vec![false; self.pieces.len()];
        self.hops = vec![Vec::new(); self.pieces.len()];
        let least = |zone: &Zone| match zone.role {
            ZoneRole::Brake(least) => Some(least),
            _ => None,
        };
        self.brakes = zones.iter().filter_map(least).collect();
        self.brakes.sort_unstable();
        self.slowed.clear();
        self.door_logs.resize(self.space.doors.len(), DoorLog::default());
        Ok(())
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
        let is_its_own =
            matches!(next.role, ZoneRole::Mover | ZoneRole::Sleeper) && next.keys != kept.keys;
        let adjoins = row(next) == row(kept) && next.rect.x <= kept.rect.right() && !is_its_own;
        if adjoins && next.rect.right() > kept.rect.right() {
            (kept.rect, kept.keys[1]) = (kept.rect.union(next.rect), next.keys[1]);
        }
        adjoins
    });
    Ok(pieces)
}
