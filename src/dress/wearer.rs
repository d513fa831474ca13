use crate::geometry::{Axis, Rect, Vec2};
use crate::level::{Kind, Object, Settings};
use crate::sim::seam::Seam;
use crate::sim::{Placed, Run};

/// What something is doing, beyond moving, as far as that chooses its sprite's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    pub is_airborne: bool,
    pub is_climbing: bool,
    /// A switch that is on, or the checkpoint that was reached last.
    pub is_active: bool,
    pub faces_left: bool,
}

impl Stance {
    pub fn of(run: &Run, placed: &Placed<'_>) -> Self {
        let (state, is_player) = (run.state(), placed.kind == Kind::Player);
        let is_afoot = is_player || placed.kind == Kind::Enemy && placed.object.path.is_none();
        let is_active = matches!(placed.kind, Kind::Marker | Kind::Checkpoint)
            && run.world().handle_of(&placed.id).is_some_and(|thing| run.is_active(thing));
        let faces_left = match placed.kind {
            Kind::Player => state.looks_left,
            Kind::Enemy if !placed.velocity.x.is_zero() => placed.velocity.x.signum() < 0,
            _ => Self::at_rest(placed.object).faces_left,
        };
        let is_climbing = is_player && state.pilot.climbing;
        Self { is_airborne: is_afoot && !placed.grounded, is_climbing, is_active, faces_left }
    }

    /// Before a run. An enemy faces where it will go.
    pub fn at_rest(object: &Object) -> Self {
        let walks_left = object.logic_or_default().walk.signum() < 0;
        Self { faces_left: object.acting_kind() == Kind::Enemy && walks_left, ..Self::default() }
    }
}

/// Something to be dressed, as it is at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Wearer<'a> {
    /// The object as the level has it, or its spawner.
    pub object: &'a Object,
    pub kind: Kind,
    pub rect: Rect,
    /// In units/s.
    pub velocity: Vec2,
    pub stance: Stance,
}

impl<'a> Wearer<'a> {
    pub fn placed(run: &Run, placed: &Placed<'a>) -> Self {
        let Placed { object, kind, rect, velocity, .. } = *placed;
        Self { object, kind, rect, velocity, stance: Stance::of(run, placed) }
    }

    /// Where the level has it.
    #[cfg(feature = "formats")]
    pub fn as_drawn(object: &'a Object) -> Self {
        let (kind, rect, stance) = (object.kind, object.rect, Stance::at_rest(object));
        Self { object, kind, rect, velocity: Vec2::ZERO, stance }
    }
}

/// Where something shows: at its place, and for a body that hangs over a wrapping side, at the other
/// side too.
pub fn places(kind: Kind, rect: Rect, settings: &Settings) -> impl Iterator<Item = Rect> + use<> {
    let (bounds, seam) = (settings.bounds, kind.is_body().then(|| Seam::of(settings)).flatten());
    let laps = seam.filter(|seam| !seam.holds(rect)).map(|it| it.laps_between(rect, bounds));
    let images = laps.into_iter().flatten().map(move |lap| rect.moved(lap));
    std::iter::once(rect).chain(images.filter(move |image| image.shares(bounds, Axis::X)))
}
