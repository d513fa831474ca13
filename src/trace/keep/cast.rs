//! An object for each body, because the views know things by their keys in a level.

use foldhash::HashMap;

use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Object, Rises};
use crate::limits;
use crate::trace::tick::TraceBody;

/// Later bodies share the object of the first of their kind, as those of one spawner do.
const MOST: usize = 1000;

/// In units/s. An object that has any velocity [may move](Object::may_move), so the views look for
/// it among a frame's actors.
const SLIGHTEST_SPEED: Fixed = Fixed::from_millionths(1);

#[derive(Clone, Debug, Default)]
pub struct StandIns {
    /// Each where its body was first seen.
    pub objects: Vec<Object>,
    places: HashMap<Id, usize>,
    first_of_kind: [Option<usize>; Kind::ALL.len()],
}

impl StandIns {
    pub fn enter(&mut self, body: &TraceBody) {
        let (first, place) = (&mut self.first_of_kind[body.kind as usize], self.objects.len());
        if (place >= MOST && first.is_some()) || self.places.contains_key(&body.id) {
            return;
        }
        let Some(rect) = body.rect else { return };
        let is_first = *first.get_or_insert(place) == place;
        // A level has one player at most.
        let kind = if body.kind == Kind::Player && !is_first { Kind::Crate } else { body.kind };
        let corner = rect.corner().map(|part| part.within(limits::COORDINATE));
        let mut object = Object::new(kind, body.id.clone(), Rect::at(corner, rect.size()));
        if kind == Kind::Slope && body.rises_left {
            object.terrain.get_or_insert_default().rises = Rises::Left;
        } else if kind.can_travel() && kind != Kind::Enemy {
            object.velocity = Vec2::new(SLIGHTEST_SPEED, 0);
        }
        self.objects.push(object);
        self.places.insert(body.id.clone(), place);
    }

    /// Of the body's own object, if it has one.
    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.places.get(id).copied()
    }

    pub fn first_of(&self, kind: Kind) -> Option<usize> {
        self.first_of_kind[kind as usize]
    }
}
