//! One tick as `cholla simulate` prints it, for programs and for people.

use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use crate::cli::overlaps::OverlapRow;
use crate::explain::meetings;
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::input::Script;
use crate::level::{Kind, Object, Rises};
use crate::sim::manner::{Manner, Manners};
use crate::sim::rules::stands_still;
use crate::sim::{Contact, Event, Outcome, Placed, Run, World};
use crate::trace::{self, BodyManner, TraceContact};

/// In JSON it is a line of a trace.
#[derive(Serialize)]
pub struct PrintedTick<'a> {
    tick: u64,
    status: &'static str,
    score: i64,
    hash: String,
    bodies: Vec<BodyRow>,
    contacts: Vec<TraceContact>,
    overlaps: Vec<OverlapRow>,
    events: Vec<EventRow<'a>>,
    view: Rect,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    signals: BTreeMap<&'a str, u32>,
    off: Vec<Id>,
    #[serde(skip)]
    outcome: Option<Outcome>,
    #[serde(skip)]
    world: &'a World,
}

/// Tick 0 carries the trace's header, since programs count on every line being a tick.
#[derive(Serialize)]
struct FirstTick<'a> {
    #[serde(flatten)]
    tick: &'a PrintedTick<'a>,
    trace: u64,
    tick_rate: u32,
    objects: Vec<StillRow<'a>>,
}

#[derive(Serialize)]
struct StillRow<'a> {
    id: &'a Id,
    kind: Kind,
    rect: Rect,
    #[serde(skip_serializing_if = "Option::is_none")]
    rises: Option<Rises>,
}

#[derive(Serialize)]
struct BodyRow {
    id: Id,
    kind: Kind,
    rect: Rect,
    velocity: Vec2,
    grounded: bool,
    #[serde(flatten)]
    manner: BodyManner,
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
    /// The last tick of a run that follows that script.
    pub fn of(run: &'a Run, script: &Script) -> Self {
        let manners = Manners::of_last_tick(run, script.actions_at(run.tick()));
        let body = |thing: Placed<'_>| {
            let Manner { placed, turned, ghost } = manners.of(&thing);
            let Placed { id, kind, rect, velocity, grounded, .. } = thing;
            BodyRow {
                id,
                kind,
                rect,
                velocity,
                grounded,
                manner: BodyManner { placed, turned, ghost },
            }
        };
        let contact = |Contact { a, b, normal, push, .. }| TraceContact { a, b, normal, push };
        let event = |Event { kind, body, object }| {
            let tag =
                object.as_ref().and_then(|id| run.world().object(id)).map_or("", |it| &it.tag);
            EventRow { kind: kind.name(), body, object, tag }
        };
        Self {
            tick: run.tick(),
            status: trace::status_word(run.status()),
            score: run.score(),
            hash: format!("{:016x}", run.hash()),
            bodies: run.moving().into_iter().map(body).collect(),
            contacts: run.contacts().into_iter().map(contact).collect(),
            overlaps: meetings(run).into_iter().map(OverlapRow::from).collect(),
            events: run.events().into_iter().map(event).collect(),
            view: run.view(),
            signals: run.signals().collect(),
            off: run.off(),
            outcome: run.outcome(),
            world: run.world(),
        }
    }

    /// As one line.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        if self.tick == 0 {
            serde_json::to_writer(&mut *out, &self.with_header())?;
        } else {
            serde_json::to_writer(&mut *out, self)?;
        }
        writeln!(out)
    }

    fn with_header(&'a self) -> FirstTick<'a> {
        let row = |object @ &Object { ref id, kind, rect, .. }: &'a Object| {
            let rises = (kind == Kind::Slope).then(|| object.terrain_or_default().rises);
            StillRow { id, kind, rect, rises }
        };
        let mut objects: Vec<_> =
            self.world.objects().filter(|it| stands_still(it)).map(row).collect();
        objects.sort_unstable_by_key(|object| object.id);
        let tick_rate = self.world.settings().physics.tick_rate;
        FirstTick { tick: self, trace: trace::VERSION, tick_rate, objects }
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
        for TraceContact { a, b, normal, push } in &self.contacts {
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
