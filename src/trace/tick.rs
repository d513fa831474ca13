//! What one line of a trace says, in Cholla's coordinates.

use std::fmt;
use std::ops::Not;

use serde::Serialize;

use super::axes::TraceAxes;
use super::solids::blocks_bodies;
use crate::geometry::{Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::level::{Kind, Status};

pub(super) const STATUSES: [Status; 3] = [Status::Running, Status::Won, Status::Dead];

/// As a tick's `status` has it.
pub fn status_word(status: Status) -> &'static str {
    match status {
        Status::Running => "running",
        Status::Won => "won",
        Status::Dead => "dead",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TraceTick {
    pub tick: u64,
    /// Nothing blocks a player that is dead.
    pub status: Status,
    /// The camera's.
    pub view: Option<Rect>,
    pub bodies: Vec<TraceBody>,
    /// The still objects that are out of the run.
    pub off: Vec<Id>,
    pub contacts: Vec<TraceContact>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TraceBody {
    pub id: Id,
    /// Whether the id was written as a number.
    pub is_numbered: bool,
    pub kind: Kind,
    /// `None` if it was not made of numbers.
    pub rect: Option<Rect>,
    /// The move that it tried in this tick.
    pub wanted: Option<Vec2>,
    /// In units/s.
    pub velocity: Option<Vec2>,
    pub grounded: Option<bool>,
    pub manner: BodyManner,
    /// A slope's: whether its higher side is the left.
    pub rises_left: bool,
}

/// How a body got to its place, where two ticks alone would mislead. Only what holds is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BodyManner {
    /// It was put there, and did not travel.
    #[serde(skip_serializing_if = "Not::not")]
    pub placed: bool,
    /// It changed course by the game's own rules, so its way was not straight and is no shaking.
    #[serde(skip_serializing_if = "Not::not")]
    pub turned: bool,
    /// It is meant to pass through solids, as an enemy that flies does.
    #[serde(skip_serializing_if = "Not::not")]
    pub ghost: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TraceContact {
    pub a: Id,
    pub b: Id,
    /// From `b` to `a`. Zero if the game gave none, as is the push.
    pub normal: Vec2,
    pub push: Vec2,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TraceEvent {
    #[serde(skip)]
    pub tick: u64,
    /// Any word of the game's.
    pub kind: Id,
    pub body: Option<Id>,
    pub object: Option<Id>,
}

/// What a line says that a take keeps apart from its ticks.
#[derive(Default)]
pub struct TickNotes {
    pub events: Vec<TraceEvent>,
    pub values: Vec<(Id, TraceValue)>,
}

/// One of a tick's `values`.
#[derive(Clone, Debug, PartialEq)]
pub enum TraceValue {
    /// It is finite.
    Number(f64),
    Flag(bool),
    Text(Id),
}

impl TraceTick {
    pub fn body(&self, id: &str) -> Option<&TraceBody> {
        self.bodies.iter().find(|body| body.id == id)
    }

    /// Whether solids should stop that body: a living player, a crate or an enemy on foot.
    pub fn should_block(&self, body: &TraceBody) -> bool {
        let is_alive = body.kind == Kind::Player && self.status != Status::Dead;
        !body.manner.ghost && (is_alive || matches!(body.kind, Kind::Crate | Kind::Enemy))
    }
}

impl TraceBody {
    /// Whether it is a solid, a slope or a rung that moves.
    pub fn is_platform(&self) -> bool {
        blocks_bodies(self.kind) && !self.manner.ghost
    }

    pub fn silhouette(&self) -> Option<Silhouette> {
        let uphill = i64::from(self.kind == Kind::Slope) * if self.rises_left { -1 } else { 1 };
        Some(Silhouette { rect: self.rect?, uphill })
    }

    /// How far it has travelled since it was `before`.
    pub fn move_from(&self, before: &Self, axes: TraceAxes) -> Option<Vec2> {
        (!self.manner.placed).then_some(axes.anchor_of(self.rect?) - axes.anchor_of(before.rect?))
    }

    /// What the game's collisions did to the move that it wanted, a tick after it was `before`.
    pub fn push_from(&self, before: &Self, axes: TraceAxes) -> Option<Vec2> {
        Some(self.move_from(before, axes)? - self.wanted?)
    }
}

impl TraceValue {
    /// For a narrow place, with a number rounded to so many decimals.
    pub fn shortened(&self, decimals: i32) -> String {
        const MOST_CHARACTERS: usize = 24;
        let (scale, text) = (10_f64.powi(decimals), self.to_string());
        match self {
            Self::Number(number) if number.abs() >= 1e15 => format!("{number:.3e}"),
            // Adding zero takes the sign from a negative one.
            Self::Number(number) => ((number * scale).round() / scale + 0.0).to_string(),
            _ => match text.char_indices().nth(MOST_CHARACTERS) {
                Some((end, _)) => format!("{}…", &text[..end]),
                None => text,
            },
        }
    }
}

impl fmt::Display for TraceValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
