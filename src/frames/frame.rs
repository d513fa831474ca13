use crate::dress::Stance;
use crate::explain::{BodyReading, Meeting, Posture};
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::sim::{Contact, Key};

/// What someone is looking at. A frame holds little else, so its cost follows the view and not the
/// size of the level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    pub area: Rect,
    /// A body whose numbers are wanted.
    pub body: Option<Key>,
    /// Something to find, wherever it is.
    pub sought: Option<Id>,
    /// An object whose standing is wanted in words.
    pub inspected: Option<Key>,
    /// Whether stances are wanted. The run cannot tell, since it outlasts changes to the art.
    pub has_art: bool,
}

/// Something that can move, as it is at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub id: Id,
    pub kind: Kind,
    pub rect: Rect,
    /// In units/s.
    pub velocity: Vec2,
    /// The object that it is, or that made it.
    pub key: Key,
    /// A crate's, as swapping has left it.
    pub priority: i32,
    pub posture: Posture,
    pub stance: Stance,
}

/// One tick. Whatever it does not mention is where the level has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub tick: u64,
    pub status: Status,
    /// The camera's.
    pub view: Rect,
    /// Even outside the focus.
    pub player: Option<Actor>,
    /// Those that touch the focus.
    pub actors: Vec<Actor>,
    /// The placed objects that are out of the run. Sorted.
    pub off: Vec<Key>,
    /// Those of the still objects in focus that may not be plain. Sorted.
    pub postures: Vec<(Key, Posture)>,
    /// The player's, and some others in the focus.
    pub contacts: Vec<Contact>,
    /// Each cactus that covered the player during the tick, at the moment that it was judged.
    pub grazes: Vec<Meeting>,
    /// Those of the body in focus.
    pub reading: Option<BodyReading>,
    /// Where the sought thing is.
    pub found: Option<Rect>,
    /// The value of each of the level's signals, in the order of their names.
    pub signals: Vec<u32>,
    /// Sentences about the inspected object.
    pub standing: Vec<String>,
    /// Whether it is of another game's run, whose bodies have no start that anyone drew.
    pub is_recorded: bool,
}

impl Frame {
    pub fn is_off(&self, key: Key) -> bool {
        self.off.binary_search(&key).is_ok()
    }

    pub fn posture(&self, key: Key) -> Posture {
        let place = self.postures.binary_search_by_key(&key, |(key, _)| *key);
        place.map_or(Posture::Plain, |place| self.postures[place].1)
    }
}
