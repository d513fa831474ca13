use super::{Kind, Props};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;

/// A rectangle in a level. Each kind uses some of the fields; the rest must keep their defaults.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Unique in its level.
    pub id: Id,
    /// How it behaves.
    pub kind: Kind,
    /// Where it is at the start.
    pub rect: Rect,
    /// Its layer's name, or empty.
    pub layer: String,
    /// The game's own data.
    pub props: Props,
    /// In units/s: a body's velocity at the start, or the constant velocity of anything else.
    pub velocity: Vec2,
    /// The route that it travels, for anything but a body.
    pub path: Option<Box<Path>>,
    /// A rung's: the upward speed that it gives on landing, in units/s.
    pub bounce: Fixed,
    /// A cactus's: it kills once it covers more than this percentage of the player.
    pub lethal_overlap: Fixed,
    /// A crate's: its own steady horizontal speed, in units/s.
    pub drive: Option<Fixed>,
    /// A crate's: the higher priority wins a shove. The player's is 0.
    pub priority: i32,
    /// A crate's: the factor on gravity.
    pub gravity_scale: Fixed,
    /// A crate's: cacti, goals and points count for it as for the player, and so does its loss.
    pub vital: bool,
    /// A marker's: what it is to the game.
    pub tag: String,
    /// A marker's: if not zero, entering it adds this to the score and switches it off.
    pub points: i32,
    /// A spawner's: what it makes, and when. `None` stands for the defaults.
    pub spawn: Option<Box<Spawn>>,
}

impl Object {
    /// An object with every other field at its default.
    pub fn new(kind: Kind, id: impl Into<Id>, rect: Rect) -> Self {
        Self {
            id: id.into(),
            kind,
            rect,
            layer: String::new(),
            props: Props::new(),
            velocity: Vec2::ZERO,
            path: None,
            bounce: Fixed::ZERO,
            lethal_overlap: Fixed::ZERO,
            drive: None,
            priority: 0,
            gravity_scale: Fixed::ONE,
            vital: false,
            tag: String::new(),
            points: 0,
            spawn: None,
        }
    }

    /// Whether the two have the same values in the fields that only some kinds have.
    pub(crate) fn behaves_like(&self, other: &Self) -> bool {
        fn fields(object: &Object) -> impl PartialEq {
            #[rustfmt::skip]
            let Object {
                id: _, kind: _, rect: _, layer: _, props: _,
                velocity, path, bounce, lethal_overlap, drive, priority, gravity_scale, vital, tag, points, spawn,
            } = object;
            (
                velocity,
                path,
                bounce,
                lethal_overlap,
                drive,
                priority,
                gravity_scale,
                vital,
                unless_empty(tag),
                points,
                spawn,
            )
        }
        fields(self) == fields(other)
    }

    pub(crate) fn shares_layer_with(&self, other: &Self) -> bool {
        unless_empty(&self.layer) == unless_empty(&other.layer)
    }

    pub(crate) fn path_or_default(&self) -> &Path {
        static DEFAULT: Path = Path::DEFAULT;
        self.path.as_deref().unwrap_or(&DEFAULT)
    }

    pub(crate) fn spawn_or_default(&self) -> &Spawn {
        self.spawn.as_deref().unwrap_or(&Spawn::DEFAULT)
    }

    /// Its own kind, or for a spawner the kind that it makes.
    pub(crate) fn acting_kind(&self) -> Kind {
        if self.kind == Kind::Spawner { self.spawn_or_default().kind } else { self.kind }
    }

    /// Moves the object, and its path with it.
    pub(crate) fn shift(&mut self, by: Vec2) {
        self.rect = self.rect.moved(by);
        for point in self.path.iter_mut().flat_map(|path| &mut path.points) {
            *point += by;
        }
    }
}

/// For comparing. An empty `String` points at no memory, which makes a vectorised `memcmp`
/// far slower than it is on a short text.
fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// A route for an object's bottom-left corner: from its start through the points and back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The stops after the start.
    pub points: Vec<Vec2>,
    /// In units/s.
    pub speed: Fixed,
    /// Seconds spent at each stop, on arriving there.
    pub wait: Fixed,
    /// Seconds of the journey that have passed at tick 0.
    pub phase: Fixed,
    /// Whether it goes from the last point straight to the start, instead of retracing its way.
    pub looped: bool,
}

impl Path {
    pub(crate) const DEFAULT: Self = Self {
        points: Vec::new(),
        speed: Fixed::whole(60),
        wait: Fixed::ZERO,
        phase: Fixed::ZERO,
        looped: false,
    };
}

impl Default for Path {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a spawner makes. The objects take their motion and other fields from the spawner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawn {
    /// Any kind but a player, a crate or a spawner.
    pub kind: Kind,
    /// The size of each object, or the least size if there is a `max_size`.
    pub size: Vec2,
    /// The greatest size.
    pub max_size: Option<Vec2>,
    /// Seconds between attempts.
    pub every: Fixed,
    /// The percentage of attempts that make an object.
    pub chance: Fixed,
    /// Seconds to wait before starting.
    pub delay: Fixed,
    /// If set, it makes rows upwards ahead of the view instead of keeping time. `x` is the least
    /// rise from one row to the next and `y` the greatest.
    pub gap: Option<Vec2>,
    /// The most of its objects that exist at once.
    pub limit: i32,
}

impl Spawn {
    pub(crate) const DEFAULT: Self = Self {
        kind: Kind::Cactus,
        size: Vec2 { x: Fixed::whole(32), y: Fixed::whole(32) },
        max_size: None,
        every: Fixed::ONE,
        chance: Fixed::whole(100),
        delay: Fixed::ZERO,
        gap: None,
        limit: 50,
    };

    pub(crate) fn largest_size(&self) -> Vec2 {
        self.max_size.unwrap_or(self.size)
    }
}

impl Default for Spawn {
    fn default() -> Self {
        Self::DEFAULT
    }
}
