//! The places of bodies on and beside each other, and how to keep them few.

use crate::geometry::{Fixed, Rect, Vec2};
use crate::solve::bound::chart::ZonePiece;
use crate::solve::bound::space::HAIR;
use crate::solve::bound::zones::{Zone, ZoneRole};
use crate::solve::scale::touching;

/// Joins the pieces of one kind and height that adjoin.
pub fn joined(pieces: impl Iterator<Item = ZonePiece>) -> Vec<ZonePiece> {
    let mut pieces: Vec<_> = pieces.collect();
    let owner = |it: &ZonePiece| Some(it.keys).filter(|_| it.role != ZoneRole::Ground);
    let row = |it: &ZonePiece| (it.role, owner(it), it.rect.y, it.rect.h);
    pieces.sort_unstable_by_key(|it| (row(it), it.rect.x, it.rect.w, it.keys));
    pieces.dedup_by(|next, kept| {
        let adjoins = row(next) == row(kept) && next.rect.x <= kept.rect.right() + HAIR;
        kept.rect = if adjoins { kept.rect.union(next.rect) } else { kept.rect };
        adjoins
    });
    // What one lift or one carried crate gives is taken as a single box, or the pieces would breed.
    let is_carried = |it: &ZonePiece| {
        it.role == ZoneRole::Mover || matches!(it.role, ZoneRole::OnCrate { is_carried: true, .. })
    };
    let mut kept = Vec::<ZonePiece>::new();
    for piece in pieces {
        let alike =
            kept.iter_mut().rev().take_while(|it| (it.role, it.keys) == (piece.role, piece.keys));
        let near = piece.rect.grown(Vec2::new(HAIR, HAIR));
        match alike.filter(|it| is_carried(it)).find(|it| it.rect.touches(near)) {
            Some(whole) => whole.rect = whole.rect.union(piece.rect),
            None => kept.push(piece),
        }
    }
    kept
}

/// Leaves out each brake that lies within one that acts on as many falls, and has the same cause.
pub fn without_spare_brakes(mut zones: Vec<Zone>) -> Vec<Zone> {
    zones.sort_by_key(|it| (it.key, it.role, -it.rect.w, -it.rect.h));
    let mut kept = Vec::<Zone>::new();
    for zone in zones {
        let is_brake = |it: &Zone| matches!(it.role, ZoneRole::Brake(_));
        let mut others = kept.iter().rev().take_while(|it| it.key == zone.key && is_brake(it));
        if !is_brake(&zone) || !others.any(|it| it.rect.contains(zone.rect)) {
            kept.push(zone);
        }
    }
    kept
}

/// Where a box of that `size` is on top of one of size `under` whose corner is in `corners`.
pub fn on_top(corners: Rect, under: Vec2, size: Vec2) -> Rect {
    let around = beside(corners, under, size);
    Rect { y: corners.y + under.y, h: corners.h, ..around }
}

/// The same for touching it on any side.
pub fn beside(corners: Rect, other: Vec2, size: Vec2) -> Rect {
    touching(Rect::at(corners.corner(), corners.size() + other), size)
}

/// With room for a pile of that size under it, or beside it.
pub fn piled(places: Rect, pile: Vec2) -> Rect {
    Rect { h: places.h + pile.y, ..places }.grown(Vec2::new(pile.x, 0))
}

/// The same for a pile whose top gets no higher than `summit`.
pub fn piled_up_to(places: Rect, pile: Vec2, summit: Fixed) -> Rect {
    piled(places, Vec2::new(pile.x, (summit - places.top()).clamp(Fixed::ZERO, pile.y)))
}
