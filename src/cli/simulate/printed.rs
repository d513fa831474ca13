//! One tick as `cholla simulate` prints it, for programs and for people.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::cli::overlaps::OverlapRow;
use crate::explain::meetings;
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::sim::{Contact, Event, Outcome, Placed, Run};

#[derive(Serialize)]
pub struct PrintedTick<'a> {
    tick: u64,
    status: &'static str,
    score: i64,
    hash: String,
    bodies: Vec<BodyRow>,
    contacts: Vec<ContactRow>,
    overlaps: Vec<OverlapRow>,
    events: Vec<EventRow<'a>>,
    view: Rect,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    signals: BTreeMap<&'a str, u32>,
    #[serde(skip)]
    outcome: Option<Outcome>,
}

#[derive(Serialize)]
struct BodyRow {
    id: Id,
    kind: Kind,
    rect: Rect,
    velocity: Vec2,
    grounded: bool,
}

#[derive(Serialize)]
struct ContactRow {
    a: Id,
    b: Id,
    normal: Vec2,
    push: Vec2,
}

#[derive(Serialize)]
struct EventRow<'a> {
    kind: &'static str,
    body: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<Id>,
    /// A marker's.
    #[serde(skip_serializing_if = "str::is_empty")]
    tag: &'a str,
}

impl<'a> PrintedTick<'a> {
    pub fn of(run: &'a Run) -> Self {
        let body = |Placed { id, kind, rect, velocity, grounded, .. }| BodyRow {
            id,
            kind,
            rect,
            velocity,
            grounded,
        };
        let contact = |Contact { a, b, normal, push, .. }| ContactRow { a, b, normal, push };
        let event = |Event { kind, body, object }| {
            let tag =
                object.as_ref().and_then(|id| run.world().object(id)).map_or("", |it| &it.tag);
            EventRow { kind: kind.name(), body, object, tag }
        };
        Self {
            tick: run.tick(),
            status: match run.status() {
                Status::Running => "running",
                Status::Won => "won",
                Status::Dead => "dead",
            },
            score: run.score(),
            hash: format!("{:016x}", run.hash()),
            bodies: run.moving().into_iter().map(body).collect(),
            contacts: run.contacts().into_iter().map(contact).collect(),
            overlaps: meetings(run).into_iter().map(OverlapRow::from).collect(),
            events: run.events().into_iter().map(event).collect(),
            view: run.view(),
            signals: run.signals().collect(),
            outcome: run.outcome(),
        }
    }
}

impl fmt::Display for PrintedTick<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: {}", self.tick, self.status)?;
        self.outcome.iter().try_for_each(|outcome| write!(f, " ({outcome})"))?;
        writeln!(f, ", score {}, hash {}", self.score, self.hash)?;
        for BodyRow { id, rect, velocity, grounded, .. } in &self.bodies {
            writeln!(
                f,
                "  {id} at {rect}, velocity {velocity}{}",
                if *grounded { ", grounded" } else { "" }
            )?;
        }
        for ContactRow { a, b, normal, push } in &self.contacts {
            writeln!(f, "  {a} touches {b}, normal {normal}, push {push}")?;
        }
        for overlap in &self.overlaps {
            writeln!(f, "  {overlap}")?;
        }
        for (name, value) in self.signals.iter().filter(|(_, value)| **value > 0) {
            writeln!(f, "  signal {name} is {value}")?;
        }
        for EventRow { kind, body, object, .. } in &self.events {
            let object = object.as_ref().map(|id| format!(", {id}")).unwrap_or_default();
            writeln!(f, "  {kind}: {body}{object}")?;
        }
        Ok(())
    }
}
