//! The things of a game that are no kinds of their own, but a kind with some fields set.

use super::Role;
use crate::geometry::{Fixed, Vec2};
use crate::level::condition::Demand;
use crate::level::{Acts, Kind, Object, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Key,
    /// A marker that is collected for its points.
    Coin,
    Lever,
    Plate,
    /// A solid that a signal takes away.
    Door,
    Crumbling,
    Breakable,
    Ice,
    Belt,
    Water,
    Wind,
    LowGravity,
}

impl Piece {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Coin => "coin",
            Self::Lever => "lever",
            Self::Plate => "plate",
            Self::Door => "door",
            Self::Crumbling => "sand",
            Self::Breakable => "bricks",
            Self::Ice => "ice",
            Self::Belt => "belt",
            Self::Water => "water",
            Self::Wind => "wind",
            Self::LowGravity => "float",
        }
    }

    pub const fn kind(self) -> Kind {
        match self {
            Self::Key | Self::Coin | Self::Lever | Self::Plate => Kind::Marker,
            Self::Door | Self::Crumbling | Self::Breakable | Self::Ice | Self::Belt => Kind::Solid,
            Self::Water | Self::Wind | Self::LowGravity => Kind::Zone,
        }
    }

    /// What an object is, or for a spawner what it makes.
    pub fn of(object: &Object) -> Option<Self> {
        let (logic, terrain) = (object.logic_or_default(), object.terrain_or_default());
        let acts = (!logic.signal.is_empty()).then_some(logic.acts);
        let opens =
            || logic.presence().is_some_and(|it| it.terms().any(|it| it.demand == Demand::Off));
        match (object.acting_kind(), acts) {
            (Kind::Marker, Some(Acts::Toggle)) => Some(Self::Lever),
            (Kind::Marker, Some(Acts::Hold)) => Some(Self::Plate),
            (Kind::Marker, _) if object.points != 0 => Some(Self::Coin),
            (Kind::Marker, Some(Acts::Pickup)) => Some(Self::Key),
            (Kind::Solid, _) if logic.breaks => Some(Self::Breakable),
            (Kind::Solid, _) if logic.crumbles.is_some() => Some(Self::Crumbling),
            (Kind::Solid, _) if opens() => Some(Self::Door),
            (Kind::Solid, _) if !terrain.belt.is_zero() => Some(Self::Belt),
            (Kind::Solid, _) if terrain.grip < Fixed::ONE => Some(Self::Ice),
            (Kind::Zone, _) if terrain.swim => Some(Self::Water),
            (Kind::Zone, _) if terrain.wind != Vec2::ZERO => Some(Self::Wind),
            (Kind::Zone, _) if object.gravity_scale < Fixed::ONE => Some(Self::LowGravity),
            _ => None,
        }
    }
}

impl Role {
    /// The colour of the signal that an object gives or heeds, or else that of its kind.
    pub fn of_object(object: &Object) -> Self {
        let logic = object.logic_or_default();
        match object.kind {
            Kind::Marker if !logic.signal.is_empty() => Self::of_signal(&logic.signal),
            Kind::Marker if object.points != 0 => Self::Coin,
            Kind::Solid if logic.breaks => Self::Brick,
            Kind::Solid if logic.crumbles.is_some() => Self::Sand,
            Kind::Solid | Kind::Slope => coat(object.terrain_or_default())
                .or_else(|| Self::heeded_by(object).first().copied())
                .unwrap_or(Self::Rock),
            Kind::Zone => match Piece::of(object) {
                Some(Piece::Water) => Self::Water,
                Some(Piece::Wind) => Self::Air,
                _ => Self::Marker,
            },
            kind => Self::of_kind(kind),
        }
    }

    /// The colours of the first few signals in an object's conditions.
    pub(super) fn heeded_by(object: &Object) -> Vec<Self> {
        const MOST: usize = 4;
        let Some(logic) = &object.logic else { return Vec::new() };
        let conditions = [logic.presence(), logic.motion()];
        let terms = conditions.iter().flatten().flat_map(|condition| condition.terms());
        let mut roles: Vec<_> =
            terms.take(MOST).map(|term| Self::of_signal(&term.signal)).collect();
        roles.dedup();
        roles
    }
}

/// The colour of a belt or of ice.
pub(super) fn coat(terrain: &Terrain) -> Option<Role> {
    match terrain {
        _ if !terrain.belt.is_zero() => Some(Role::SteelShade),
        _ if terrain.grip < Fixed::ONE => Some(Role::Ice),
        _ => None,
    }
}
