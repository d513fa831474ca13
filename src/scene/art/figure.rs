use crate::dress::{Stance, Wearer};
use crate::explain::Posture;
use crate::geometry::{Rect, Silhouette, Vec2};
use crate::level::{Kind, Object};
use crate::scene::{Ink, Role};

/// Of a zone that is drawn as a block.
const ZONE_OPACITY: f32 = 0.25;

/// One object, ready to draw.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub kind: Kind,
    pub rect: Rect,
    pub object: &'a Object,
    pub velocity: Vec2,
    pub dead: bool,
    /// A crate's, as swapping has left it.
    pub priority: i32,
    pub posture: Posture,
    /// `None` for one that is as it was before the run.
    pub stance: Option<Stance>,
}

impl<'a> Figure<'a> {
    pub fn as_drawn(object: &'a Object) -> Self {
        Self {
            kind: object.kind,
            rect: object.rect,
            object,
            velocity: Vec2::ZERO,
            dead: false,
            priority: object.priority,
            posture: Posture::Plain,
            stance: None,
        }
    }

    pub fn wearer(&self) -> Wearer<'a> {
        let Self { object, kind, rect, velocity, .. } = *self;
        let is_active = self.posture == Posture::Active;
        let stance = self.stance.unwrap_or_else(|| Stance { is_active, ..Stance::at_rest(object) });
        Wearer { object, kind, rect, velocity, stance }
    }

    pub fn shape(&self) -> Silhouette {
        Silhouette { rect: self.rect, ..self.object.silhouette() }
    }

    pub(super) fn role(&self) -> Role {
        match self.object.logic_or_default() {
            logic if self.kind == Kind::Marker && !logic.signal.is_empty() => {
                Role::of_signal(&logic.signal)
            }
            _ if self.kind == Kind::Zone => Role::of_object(self.object),
            _ => Role::of_kind(self.kind),
        }
    }

    /// However small a key or a door is, it keeps its colour.
    pub(super) fn block_ink(&self) -> Ink {
        let is_special = self.object.logic.is_some() || self.object.terrain.is_some();
        match self.kind {
            Kind::Zone => self.role().faded(ZONE_OPACITY),
            kind if is_special && kind == self.object.kind => Role::of_object(self.object).into(),
            _ => Ink::of_block(self.kind),
        }
    }
}

impl Role {
    pub fn of_kind(kind: Kind) -> Self {
        match kind {
            Kind::Player => Self::Player,
            Kind::Solid | Kind::Slope => Self::Rock,
            Kind::Zone => Self::Water,
            Kind::Ladder => Self::Wood,
            Kind::Rung => Self::Plank,
            Kind::Cactus => Self::Cactus,
            Kind::Enemy => Self::Enemy,
            Kind::Crate => Self::Crate,
            Kind::Goal => Self::Goal,
            Kind::Checkpoint => Self::Lamp,
            Kind::Marker => Self::Marker,
            Kind::Spawner => Self::Spawner,
        }
    }
}

impl Ink {
    /// For an object that is drawn without detail. Zones let what is under them show.
    pub fn of_block(kind: Kind) -> Self {
        Role::of_kind(kind).faded(match kind {
            Kind::Marker | Kind::Spawner => 0.45,
            Kind::Zone => ZONE_OPACITY,
            _ => 1.0,
        })
    }
}
