//! An object and its fields. [`schema`](super::schema) explains the attributes.

mod declare;

use std::convert::identity;

use serde::{Deserialize, Serialize};

use super::art::{Color, is_color_or_empty};
use super::condition::{Condition, is_condition};
use super::schema::Unit::*;
use super::schema::declare::{choices, slot};
use super::schema::ranges::*;
use super::schema::{FieldSlot, FieldType, Value};
use super::{Kind, Props};
use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::limits;

const PATHLESS: &[Kind] = &[Kind::Player, Kind::Crate, Kind::Slope];
const SURFACES: &[Kind] = &[Kind::Solid, Kind::Rung, Kind::Slope];

// Files and the inspector list the fields of each struct in this order.
declare::object_model!(
    /// A rectangle in a level. Each kind uses some of the fields; the rest must keep their
    /// defaults.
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
        /// The name of the group that it is edited with, or empty.
        pub group: String,
        /// The game's own data.
        pub props: Props,
        /// The route that it travels, for anything but a body.
        pub path: Option<Box<Path>>,
        /// A spawner's: what it makes, and when. `None` stands for the defaults.
        pub spawn: Option<Box<Spawn>>,
        /// Its part in the game: signals, an enemy's ways, giving way. `None` stands for the
        /// defaults.
        pub logic: Option<Box<Logic>>,
        /// What it is like to stand on, or to be in. `None` stands for the defaults.
        pub terrain: Option<Box<Terrain>>,
        /// How it is drawn. `None` stands for the defaults.
        pub appearance: Option<Box<Appearance>>,
        /// A rung's: the upward speed that it gives on landing, in units/s.
        #[field(Bounce, default = Fixed::ZERO)]
        #[about(of(&[Kind::Rung]), valid(UNSIGNED), unit(Speed))]
        #[about(label("Bounce"), help("The upward speed that it gives on landing"))]
        pub bounce: Fixed,
        /// A cactus's or an enemy's: it kills once it covers more than this percentage of the player.
        #[field(LethalOverlap, default = Fixed::ZERO)]
        #[about(of(&[Kind::Cactus, Kind::Enemy]), valid(PERCENT), unit(Percent))]
        #[about(label("Kills above"))]
        #[about(help("It kills once it covers more than this much of the player"))]
        pub lethal_overlap: Fixed,
        /// A marker's: what it is to the game.
        #[field(Tag, default = String::new())]
        #[about(of(&[Kind::Marker]))]
        #[about(label("Tag"), help("What it is to the game"))]
        pub tag: String,
        /// A marker's: if not zero, entering it adds this to the score and switches it off.
        /// An enemy's: what stomping it scores.
        #[field(Points, default = 0)]
        #[about(of(&[Kind::Marker, Kind::Enemy]), label("Points"))]
        #[about(help("What collecting or stomping it scores. A marker with 0 is not collected"))]
        pub points: i32,
        /// A crate's: its own steady horizontal speed, in units/s.
        #[field(Drive, default = None)]
        #[about(of(&[Kind::Crate]), unit(Speed))]
        #[about(label("Drive"), help("Its own steady horizontal speed"))]
        pub drive: Option<Fixed>,
        /// A crate's: the higher priority wins a shove. The player's is 0.
        #[field(Priority, default = 0)]
        #[about(of(&[Kind::Crate]))]
        #[about(label("Priority"), help("The higher priority wins a shove. The player's is 0"))]
        pub priority: i32,
        /// A crate's or a zone's: the factor on gravity.
        #[field(GravityScale, default = Fixed::ONE)]
        #[about(of(&[Kind::Crate, Kind::Zone]), unit(Factor))]
        #[about(label("Gravity"), help("The factor on gravity"))]
        pub gravity_scale: Fixed,
        /// A crate's: cacti, goals and points count for it as for the player, and so does its loss.
        #[field(Vital, default = false)]
        #[about(of(&[Kind::Crate]), label("Vital"))]
        #[about(help("Cacti, goals and points count for it, and so does its loss"))]
        pub vital: bool,
        /// In units/s: a body's velocity at the start, or the constant velocity of anything else.
        #[field(Velocity, default = Vec2::ZERO)]
        #[about(not_of(&[Kind::Slope]), unit(Speed), label("Velocity"))]
        #[about(help("In units/s: a body's at the start, or the constant one of anything else"))]
        pub velocity: Vec2,
    }

    /// A route for an object's bottom-left corner: from its start through the points and back.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Path {
        /// The stops after the start.
        #[field(Path, default = Vec::new())]
        #[about(name("path"), not_of(PATHLESS), valid(COORDINATE), unit(Length))]
        #[about(label("Path"), help("The stops of its bottom-left corner"))]
        pub points: Vec<Vec2>,
        /// In units/s.
        #[field(Speed, default = Fixed::whole(60))]
        #[about(not_of(PATHLESS), needs("path"), valid(UNSIGNED), unit(Speed))]
        #[about(label("Speed"), help("Its speed along the path"))]
        pub speed: Fixed,
        /// Seconds spent at each stop, on arriving there.
        #[field(Wait, default = Fixed::ZERO)]
        #[about(not_of(PATHLESS), needs("path"), valid(UNSIGNED), unit(Seconds))]
        #[about(label("Wait"), help("The time that it stays at each stop"))]
        pub wait: Fixed,
        /// Seconds of the journey that have passed at tick 0.
        #[field(Phase, default = Fixed::ZERO)]
        #[about(not_of(PATHLESS), needs("path"), unit(Seconds))]
        #[about(label("Phase"), help("How far into its journey it starts"))]
        pub phase: Fixed,
        /// Whether it goes from the last point straight to the start, instead of retracing its way.
        #[field(Looped, default = false)]
        #[about(not_of(PATHLESS), needs("path"))]
        #[about(label("Looped"), help("It goes round instead of back"))]
        pub looped: bool,
    }

    /// What a spawner makes. The objects take their motion and other fields from the spawner.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Spawn {
        /// Any kind but a player, a crate or a spawner.
        #[field(Spawns, default = Kind::Cactus)]
        #[about(name("spawns"), of(&[Kind::Spawner]), rule(can_be_spawned))]
        #[about(label("Makes"), help("The kind of object that it spawns"))]
        pub kind: Kind,
        /// The size of each object, or the least size if there is a `max_size`.
        #[field(Size, default = Vec2 { x: Fixed::whole(32), y: Fixed::whole(32) })]
        #[about(of(&[Kind::Spawner]), valid(SIZE), unit(Length), prefixes("w", "h"))]
        #[about(label("Size"), help("The size of what it makes, or the least size"))]
        pub size: Vec2,
        /// The greatest size.
        #[field(MaxSize, default = None)]
        #[about(of(&[Kind::Spawner]), valid(SIZE), unit(Length), prefixes("w", "h"))]
        #[about(label("Max size"), help("If set, each size is drawn between the two"))]
        pub max_size: Option<Vec2>,
        /// Seconds between attempts.
        #[field(Every, default = Fixed::ONE)]
        #[about(of(&[Kind::Spawner]), valid(POSITIVE), unit(Seconds))]
        #[about(label("Every"), help("The time between two attempts"))]
        pub every: Fixed,
        /// If set, it makes rows upwards ahead of the view instead of keeping time. `x` is the
        /// least rise from one row to the next and `y` the greatest.
        #[field(Gap, default = None)]
        #[about(of(&[Kind::Spawner]), valid(Fixed::ONE..=limits::COORDINATE), unit(Length))]
        #[about(label("Row gap"), prefixes("min", "max"))]
        #[about(help("If set, it makes rows upwards, from the least to the greatest rise apart"))]
        pub gap: Option<Vec2>,
        /// The percentage of attempts that make an object.
        #[field(Chance, default = Fixed::whole(100))]
        #[about(of(&[Kind::Spawner]), valid(PERCENT), unit(Percent))]
        #[about(label("Chance"), help("The share of attempts that make an object"))]
        pub chance: Fixed,
        /// Seconds to wait before starting.
        #[field(Delay, default = Fixed::ZERO)]
        #[about(of(&[Kind::Spawner]), valid(UNSIGNED), unit(Seconds))]
        #[about(label("Delay"), help("The time before it starts"))]
        pub delay: Fixed,
        /// The most of its objects that exist at once.
        #[field(Limit, default = 50)]
        #[about(of(&[Kind::Spawner]), valid(between(1, 10_000)))]
        #[about(label("Limit"), help("The most of its objects that exist at once"))]
        pub limit: i32,
    }

    /// An object's part in a game. As with [`Object`], each kind uses some of the fields.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Logic {
        /// An enemy's sideways speed at the start, in units/s.
        #[field(Walk, default = Fixed::whole(-60))]
        #[about(since(2), of(&[Kind::Enemy]), unit(Speed))]
        #[about(label("Walk"), help("Its sideways speed at the start. Below 0 is to the left"))]
        pub walk: Fixed,
        /// Whether an enemy turns round where the ground ends, as it does at a wall.
        #[field(TurnsAtEdges, default = true)]
        #[about(since(2), of(&[Kind::Enemy]))]
        #[about(label("Turns at edges"), help("It turns round where the ground ends"))]
        pub turns_at_edges: bool,
        /// The upward speed that stomping an enemy gives, in units/s. With zero it kills from above.
        #[field(Stomp, default = Fixed::whole(400))]
        #[about(since(2), of(&[Kind::Enemy]), valid(UNSIGNED), unit(Speed), label("Stomp"))]
        #[about(help("The upward speed that a stomp gives. With 0 it kills from above too"))]
        pub stomp: Fixed,
        /// An enemy waits until the player is this near, measured sideways between their edges.
        #[field(Sight, default = None)]
        #[about(since(2), of(&[Kind::Enemy]), valid(Fixed::ZERO..=limits::COORDINATE))]
        #[about(unit(Length), label("Sight"))]
        #[about(help("If set, it waits until the player has come this near, sideways"))]
        pub sight: Option<Fixed>,
        /// The signal that a marker is a switch of, or that stomping an enemy adds to. Or empty.
        #[field(Signal, default = String::new())]
        #[about(since(2), of(&[Kind::Marker, Kind::Enemy]))]
        #[about(label("Signal"), help("The signal that it adds 1 to while it is active"))]
        pub signal: String,
        /// When a switch is active.
        #[field(Acts, default = Acts::Pickup)]
        #[about(since(2), of(&[Kind::Marker]), needs("signal"))]
        #[about(label("Acts as"), help("When the switch is active"))]
        pub acts: Acts,
        /// Seconds for which a [`Acts::Hold`] switch stays active once nothing overlaps it.
        #[field(Lasts, default = Fixed::ZERO)]
        #[about(since(2), of(&[Kind::Marker]), needs("acts"), valid(UNSIGNED), unit(Seconds))]
        #[about(label("Lasts"), help("How long a plate stays active once nothing is on it"))]
        pub lasts: Fixed,
        /// A condition, such as `!red`. The object is in the run only while it holds. Or empty.
        #[field(When, default = String::new())]
        #[about(since(2), not_of(&[Kind::Player]), rule(is_condition), placeholder("Always"))]
        #[about(label("There when"), help("A condition on signals, like !red or coin >= 3"))]
        pub when: String,
        /// A condition. The object's motion goes on only while it holds. Or empty.
        #[field(MovesWhen, default = String::new())]
        #[about(since(2), not_of(PATHLESS), rule(is_condition), placeholder("Always"))]
        #[about(label("Moves when"), help("A condition on signals, like red or red & !blue"))]
        pub moves_when: String,
        /// A solid or a rung is switched off this many seconds after the player first stands on it.
        #[field(Crumbles, default = None)]
        #[about(since(2), of(&[Kind::Solid, Kind::Rung]), valid(UNSIGNED), unit(Seconds))]
        #[about(label("Crumbles"), help("If set, it goes this long after the player steps on it"))]
        pub crumbles: Option<Fixed>,
        /// Whether a solid is switched off when the player's head hits it.
        #[field(Breaks, default = false)]
        #[about(since(2), of(&[Kind::Solid, Kind::Rung]))]
        #[about(label("Breaks"), help("It goes when the player's head hits it"))]
        pub breaks: bool,
        /// What has crumbled or broken comes back this many seconds later, once its place is clear.
        #[field(Returns, default = None)]
        #[about(since(2), of(&[Kind::Solid, Kind::Rung]), valid(UNSIGNED), unit(Seconds))]
        #[about(label("Returns"), help("If set, it comes back this long after giving way"))]
        pub returns: Option<Fixed>,
        /// A goal's: the file of the level that follows, relative to this one's folder. Or empty.
        #[field(Next, default = String::new())]
        #[about(since(2), of(&[Kind::Goal]))]
        #[about(label("Next level"), help("The file of the level that follows"))]
        pub next: String,
    }

    /// What an object is like to stand on, or to be in. Each kind uses some of the fields.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Terrain {
        /// A slope's higher side.
        #[field(Rises, default = Rises::Right)]
        #[about(since(2), of(&[Kind::Slope]), label("Rises"), help("Its higher side"))]
        pub rises: Rises,
        /// The factor on `run_accel` and `run_brake` while the player stands on it.
        #[field(Grip, default = Fixed::ONE)]
        #[about(since(2), of(SURFACES), valid(UNSIGNED), unit(Factor), label("Grip"))]
        #[about(help("The factor on speeding up and braking on it. Ice is 0.1"))]
        pub grip: Fixed,
        /// It carries what stands on it sideways at this speed, in units/s.
        #[field(Belt, default = Fixed::ZERO)]
        #[about(since(2), of(SURFACES), unit(Speed), label("Belt"))]
        #[about(help("It carries what stands on it sideways at this speed"))]
        pub belt: Fixed,
        /// A zone's factor on `run_speed`.
        #[field(RunScale, default = Fixed::ONE)]
        #[about(since(2), of(&[Kind::Zone]), valid(UNSIGNED), unit(Factor))]
        #[about(label("Run speed"), help("The factor on the run speed in it"))]
        pub run_scale: Fixed,
        /// A zone's greatest downward speed, in units/s. `None` leaves the level's.
        #[field(MaxFall, default = None)]
        #[about(since(2), of(&[Kind::Zone]), valid(UNSIGNED), unit(Speed))]
        #[about(label("Max fall"), help("If set, the greatest downward speed in it"))]
        pub max_fall: Option<Fixed>,
        /// A velocity with which a zone carries each body in it, in units/s.
        #[field(Wind, default = Vec2::ZERO)]
        #[about(since(2), of(&[Kind::Zone]), unit(Speed))]
        #[about(label("Wind"), help("A velocity that carries each body in it"))]
        pub wind: Vec2,
        /// Whether every press of Jump in a zone is a jump.
        #[field(Swim, default = false)]
        #[about(since(2), of(&[Kind::Zone]))]
        #[about(label("Swim"), help("Every press of Jump in it is a jump"))]
        pub swim: bool,
    }

    /// How one object is drawn. It never affects a run.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Appearance {
        /// The name of its own sprite or skin. If empty, it has that of its tag or its kind.
        #[field(Look, default = String::new())]
        #[about(since(2), label("Look"), placeholder("By its kind"))]
        #[about(help("The sprite or the skin that it wears"))]
        pub look: String,
        /// As `#rrggbb` or `#rrggbbaa`, or empty. It tints a sprite or a skin.
        #[field(Color, default = String::new())]
        #[about(since(2), rule(is_color_or_empty), label("Colour"), placeholder("None"))]
        #[about(help("Its own colour, as #rrggbb. It tints a sprite or a skin"))]
        pub color: String,
    }
);

choices!(
    /// The higher side of a slope.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Rises {
        /// Its top corner is on the right.
        #[label = "To the right"]
        Right,
        /// Its top corner is on the left.
        #[label = "To the left"]
        Left,
    }
);

choices!(
    /// When a switch is active.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Acts {
        /// For good, once the player has entered it. It is switched off, like a coin.
        #[label = "A key"]
        Pickup,
        /// From one entry of the player to the next.
        #[label = "A lever"]
        Toggle,
        /// While the player or a crate overlaps it, and for [`Logic::lasts`] after that.
        #[label = "A plate"]
        Hold,
    }
);

fn can_be_spawned(value: &Value) -> Result<(), String> {
    match value {
        Value::Kind(kind) if !kind.can_travel() => Err(format!(
            "a spawner makes a Solid, Ladder, Rung, Cactus, Goal, Marker, Enemy, Checkpoint or Zone, \
             not a {kind}"
        )),
        _ => Ok(()),
    }
}

impl Object {
    #[cfg(feature = "editor")]
    pub(crate) fn shares_layer_with(&self, other: &Self) -> bool {
        self.layer.is_same(&other.layer)
    }

    pub(crate) fn path_or_default(&self) -> &Path {
        static DEFAULT: Path = Path::DEFAULT;
        self.path.as_deref().unwrap_or(&DEFAULT)
    }

    pub(crate) fn spawn_or_default(&self) -> &Spawn {
        self.spawn.as_deref().unwrap_or(&Spawn::DEFAULT)
    }

    /// Its [`Self::logic`], or the defaults.
    pub fn logic_or_default(&self) -> &Logic {
        static DEFAULT: Logic = Logic::DEFAULT;
        self.logic.as_deref().unwrap_or(&DEFAULT)
    }

    /// Its [`Self::terrain`], or the defaults.
    pub fn terrain_or_default(&self) -> &Terrain {
        static DEFAULT: Terrain = Terrain::DEFAULT;
        self.terrain.as_deref().unwrap_or(&DEFAULT)
    }

    pub(crate) fn appearance_or_default(&self) -> &Appearance {
        static DEFAULT: Appearance = Appearance::DEFAULT;
        self.appearance.as_deref().unwrap_or(&DEFAULT)
    }

    /// Its own colour, if it has one.
    pub fn color(&self) -> Option<Color> {
        Color::parse(&self.appearance.as_ref()?.color)
    }

    /// Whether it has no part in the game, and is neither ice nor a belt. Such ground joins its like.
    pub(crate) fn is_plain(&self) -> bool {
        let Terrain { grip, belt, .. } = *self.terrain_or_default();
        self.logic.is_none() && belt.is_zero() && grip >= Fixed::ONE
    }

    /// Whether a run may take it away from where it is drawn.
    pub(crate) fn may_move(&self) -> bool {
        self.kind.is_body()
            || self.kind == Kind::Enemy
            || (self.kind.can_travel() && (self.path.is_some() || self.velocity != Vec2::ZERO))
    }

    /// Its true shape, where it is drawn.
    pub(crate) fn silhouette(&self) -> Silhouette {
        let uphill = match (self.kind, self.terrain_or_default().rises) {
            (Kind::Slope, Rises::Right) => 1,
            (Kind::Slope, Rises::Left) => -1,
            _ => 0,
        };
        Silhouette { rect: self.rect, uphill }
    }

    /// Its own kind, or for a spawner the kind that it makes.
    pub(crate) fn acting_kind(&self) -> Kind {
        if self.kind == Kind::Spawner { self.spawn_or_default().kind } else { self.kind }
    }

    /// Moves the object, and its path with it.
    #[cfg(feature = "formats")]
    pub(crate) fn shift(&mut self, by: Vec2) {
        self.rect = self.rect.moved(by);
        for point in self.path.iter_mut().flat_map(|path| &mut path.points) {
            *point += by;
        }
    }
}

declare::ways_to_parts! {
    Path: path, path_or_default;
    Spawn: spawn, spawn_or_default;
    Logic: logic, logic_or_default;
    Terrain: terrain, terrain_or_default;
    Appearance: appearance, appearance_or_default;
}

impl Spawn {
    pub(crate) fn largest_size(&self) -> Vec2 {
        self.max_size.unwrap_or(self.size)
    }
}

impl Terrain {
    /// As an object holds it.
    #[cfg(feature = "editor")]
    pub(crate) fn unless_default(self) -> Option<Box<Self>> {
        (self != Self::DEFAULT).then(|| self.into())
    }
}

impl Logic {
    /// [`Self::when`], if there is one.
    pub(crate) fn presence(&self) -> Option<Condition> {
        (!self.when.is_empty()).then(|| self.when.parse().ok())?
    }

    /// [`Self::moves_when`], if there is one.
    pub(crate) fn motion(&self) -> Option<Condition> {
        (!self.moves_when.is_empty()).then(|| self.moves_when.parse().ok())?
    }
}
