//! The shortest move that frees a box from every solid and body.
//!
//! A [`search`] tries the nearest place of a [`region`], and cuts out whatever blocks it. In a pile
//! each body would cut through the whole pile anew, so bodies of like size share a [`room`]. Only if a
//! slope is in the place that it finds does the slower [`slanted`] search take over.

mod region;
mod room;
mod search;
mod slanted;

use std::collections::BTreeMap;

use super::situation::{Situation, Thing};
use crate::geometry::{Fixed, Rect, Vec2};
use room::Room;
use search::EscapeSearch;

/// A search that needs more places than this is in a pile.
const PLACES_ALONE: usize = 32;

/// Sizes of one class are within a factor of 1.5 of each other, on each axis.
type SizeClass = [u32; 2];

fn class_of(size: Vec2) -> SizeClass {
    [size.x, size.y].map(|side| i128::from(side.millionths()).pow(2).ilog2())
}

/// The move that frees something which is in no pile, or `None` if it is free.
pub fn way_out_alone(situation: Situation<'_>, me: Thing) -> Option<Vec2> {
    situation.obstacle_at(me.handle, me.rect)?;
    clear_of_slopes(situation, me, EscapeSearch::new(situation, me).alone(usize::MAX)?)
}

/// `way` is the shortest move that frees it from the boxes.
fn clear_of_slopes(situation: Situation<'_>, me: Thing, way: Vec2) -> Option<Vec2> {
    let is_clear = situation.world.catalog().census.slopes == 0
        || situation.obstacle_at(me.handle, me.rect.moved(way)).is_none();
    if is_clear { Some(way) } else { slanted::way_out(situation, me) }
}

/// The escapes of several bodies, one after the other. Between them, nothing else may move.
pub struct Escape<'a> {
    bodies: &'a [usize],
    rooms: BTreeMap<SizeClass, Room>,
    /// The places that bodies have left since there has been a room, and their images.
    departures: Vec<Rect>,
    /// Around where the bodies were when the first room was made.
    around: Option<Rect>,
}

impl<'a> Escape<'a> {
    /// For these bodies and no others.
    pub fn of(bodies: &'a [usize]) -> Self {
        Self { bodies, rooms: BTreeMap::new(), departures: Vec::new(), around: None }
    }

    /// The move that frees the body, or `None` if it is free.
    pub fn way_out(&mut self, situation: Situation<'_>, body: usize) -> Option<Vec2> {
        let me = situation.body(body);
        situation.obstacle_at(me.handle, me.rect)?;
        clear_of_slopes(situation, me, self.way_out_of_boxes(situation, me)?)
    }

    fn way_out_of_boxes(&mut self, situation: Situation<'_>, me: Thing) -> Option<Vec2> {
        self.note_departure(situation, me.rect);
        let class = class_of(me.rect.size());
        if !self.rooms.contains_key(&class) {
            if let Some(way) = EscapeSearch::new(situation, me).alone(PLACES_ALONE) {
                return Some(way);
            }
            self.open_room(situation, class, me.rect.size());
        }
        let room = self.rooms.get_mut(&class)?;
        let freed = room.catch_up(&self.departures);
        EscapeSearch::new(situation, me).in_room(room, freed)
    }

    fn open_room(&mut self, situation: Situation<'_>, class: SizeClass, size: Vec2) {
        let rects = self.bodies.iter().map(|&body| situation.body(body).rect);
        let sizes = rects.clone().map(Rect::size).filter(|size| class_of(*size) == class);
        let least = sizes.fold(size, |least, size| least.zip(size, Fixed::min));
        self.rooms.insert(class, Room::new(least, &self.departures));
        self.around = self.around.or_else(|| rects.reduce(Rect::union));
    }

    fn note_departure(&mut self, situation: Situation<'_>, rect: Rect) {
        let Some(around) = self.around else { return };
        self.departures.push(rect);
        if let Some(seam) = situation.world.seam() {
            // No escape is longer than a lap.
            let laps = seam.laps_between(rect, around.grown(Vec2::new(seam.width(), 0)));
            self.departures.extend(laps.map(|lap| rect.moved(lap)));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::level::{Kind, Level, Object, Sides};
    use crate::sim::world::World;
    use crate::testing::{seeded, small_rect};

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn sharing_a_room_changes_no_way_out(
            crates in vec((small_rect(), any::<bool>()), 20..70),
            solids in vec(small_rect(), 0..4),
            sides in select(&[Sides::Walls, Sides::Open, Sides::Wrap]),
        ) {
            let mut level = Level::new(Rect::new(-30, -900, 70, 999));
            level.settings.physics.sides = sides;
            let crates = crates.into_iter().map(|(rect, is_usual)| {
                (Kind::Crate, if is_usual { Rect::at(rect.corner(), Vec2::new(9, 9)) } else { rect })
            });
            let all = crates.chain(solids.into_iter().map(|rect| (Kind::Solid, rect)));
            level.objects = all.enumerate().map(|(n, (kind, rect))| Object::new(kind, format!("o{n}"), rect)).collect();
            let world = World::new(level).unwrap();
            let mut state = world.start().state;
            let bodies: Vec<_> = (0..state.bodies.len()).collect();
            let mut escape = Escape::of(&bodies);
            for &body in &bodies {
                let body_index = (0..).zip(state.bodies.iter().map(|body| body.rect)).collect();
                let situation = Situation { world: &world, state: &state, body_index: &body_index };
                let alone = EscapeSearch::new(situation, situation.body(body)).alone(usize::MAX);
                let way = escape.way_out(situation, body).unwrap_or_default();
                prop_assert_eq!(Some(way), alone);
                state.bodies[body].rect = state.bodies[body].rect.moved(way);
            }
            prop_assert!(bodies.len() < 50 || !escape.rooms.is_empty());
        }
    }
}
