//! An object's optional fields as a table, for the file formats, validation and the inspector.

use super::{Kind, Object, Path, Props, Spawn};
use crate::geometry::{Fixed, Vec2};

/// The value of any field. Each field always holds the same variant.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Value {
    Number(Fixed),
    MaybeNumber(Option<Fixed>),
    Whole(i32),
    Flag(bool),
    Text(String),
    Pair(Vec2),
    MaybePair(Option<Vec2>),
    Points(Vec<Vec2>),
    Kind(Kind),
    Props(Props),
}

/// Which objects have a field.
#[derive(Clone, Copy)]
enum Owner {
    All,
    Only(Kind),
    /// That kind, and the spawners that make it.
    Acting(Kind),
    NotBodies,
}

/// Each row gives a field's name in files, its owners, its variant and its place in [`Object`].
macro_rules! fields {
    ($($field:ident $name:literal, $owner:expr, $variant:ident($($place:tt)+);)*) => {
        /// A field beyond `id` and `rect`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Field {
            $($field),*
        }

        impl Field {
            /// In the order in which they are written.
            pub const ALL: &[Self] = &[$(Self::$field),*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$field => $name),*
                }
            }

            const fn owner(self) -> Owner {
                match self {
                    $(Self::$field => $owner),*
                }
            }

            pub fn get(self, object: &Object) -> Value {
                match self {
                    $(Self::$field => Value::$variant(place!(object $($place)+).clone())),*
                }
            }

            /// Ignores a value of another variant than the field's own.
            pub fn set(self, object: &mut Object, value: Value) {
                match (self, value) {
                    $((Self::$field, Value::$variant(v)) => place!(mut object $($place)+) = v,)*
                    _ => {}
                }
                // One spelling for the defaults, so that equal objects compare equal.
                object.path.take_if(|path| **path == Path::DEFAULT);
                object.spawn.take_if(|spawn| **spawn == Spawn::DEFAULT);
            }
        }
    };
}

macro_rules! place {
    (mut $object:ident $part:ident.$member:ident) => {
        $object.$part.get_or_insert_default().$member
    };
    (mut $object:ident $member:ident) => {
        $object.$member
    };
    ($object:ident path.$member:ident) => {
        $object.path_or_default().$member
    };
    ($object:ident spawn.$member:ident) => {
        $object.spawn_or_default().$member
    };
    ($object:ident $member:ident) => {
        $object.$member
    };
}

fields! {
    Spawns "spawns", Owner::Only(Kind::Spawner), Kind(spawn.kind);
    Size "size", Owner::Only(Kind::Spawner), Pair(spawn.size);
    MaxSize "max_size", Owner::Only(Kind::Spawner), MaybePair(spawn.max_size);
    Every "every", Owner::Only(Kind::Spawner), Number(spawn.every);
    Gap "gap", Owner::Only(Kind::Spawner), MaybePair(spawn.gap);
    Chance "chance", Owner::Only(Kind::Spawner), Number(spawn.chance);
    Delay "delay", Owner::Only(Kind::Spawner), Number(spawn.delay);
    Limit "limit", Owner::Only(Kind::Spawner), Whole(spawn.limit);
    Bounce "bounce", Owner::Acting(Kind::Rung), Number(bounce);
    LethalOverlap "lethal_overlap", Owner::Acting(Kind::Cactus), Number(lethal_overlap);
    Tag "tag", Owner::Acting(Kind::Marker), Text(tag);
    Points "points", Owner::Acting(Kind::Marker), Whole(points);
    Drive "drive", Owner::Only(Kind::Crate), MaybeNumber(drive);
    Priority "priority", Owner::Only(Kind::Crate), Whole(priority);
    GravityScale "gravity_scale", Owner::Only(Kind::Crate), Number(gravity_scale);
    Vital "vital", Owner::Only(Kind::Crate), Flag(vital);
    Velocity "velocity", Owner::All, Pair(velocity);
    Path "path", Owner::NotBodies, Points(path.points);
    Speed "speed", Owner::NotBodies, Number(path.speed);
    Wait "wait", Owner::NotBodies, Number(path.wait);
    Phase "phase", Owner::NotBodies, Number(path.phase);
    Looped "looped", Owner::NotBodies, Flag(path.looped);
    Layer "layer", Owner::All, Text(layer);
    Props "props", Owner::All, Props(props);
}

static BLANK: std::sync::LazyLock<Object> =
    std::sync::LazyLock::new(|| Object::new(Kind::Solid, "", crate::Rect::default()));

impl Field {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|field| field.name() == name)
    }

    pub fn default_value(self) -> Value {
        self.get(&BLANK)
    }

    /// Whether an object of this kind may have the field. A spawner may have those of any kind
    /// that it can make.
    pub fn suits(self, kind: Kind) -> bool {
        match self.owner() {
            Owner::All => true,
            Owner::Only(owner) => kind == owner,
            Owner::Acting(owner) => kind == owner || kind == Kind::Spawner,
            Owner::NotBodies => !kind.is_body(),
        }
    }

    pub fn applies_to(self, object: &Object) -> bool {
        match self.owner() {
            Owner::Acting(owner) => object.acting_kind() == owner,
            _ => self.suits(object.kind),
        }
    }

    /// The fields of the object that are not at their defaults.
    pub fn set_on(object: &Object) -> impl Iterator<Item = (Self, Value)> {
        // Most objects set little but their layer, and one comparison is cheaper than two dozen.
        let fields: &[Self] =
            match (object.behaves_like(&BLANK), object.layer.is_empty() && object.props.is_empty())
            {
                (true, true) => &[],
                (true, false) => &[Self::Layer, Self::Props],
                (false, _) => Self::ALL,
            };
        let values = fields.iter().map(|&field| (field, field.get(object)));
        values.filter(|(field, value)| *value != field.default_value())
    }

    /// Puts back to its default each field that the object's kind does not have.
    pub fn clear_foreign(object: &mut Object) {
        for field in Self::ALL {
            if !field.applies_to(object) {
                field.set(object, field.default_value());
            }
        }
    }
}
