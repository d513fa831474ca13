//! Writing a trace again, so that one which came through a pipe can be kept.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::axes::TraceAxes;
use super::keep::{Trace, TraceTake};
use super::read::VERSION;
use super::stills::TraceHeader;
use super::tick::{
    BodyManner, TraceBody, TraceContact, TraceEvent, TraceTick, TraceValue, status_word,
};
use super::written_id::WrittenId;
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::level::wire::KindAsKey;
use crate::level::{Kind, Object, Rises, Status};

#[derive(Serialize)]
struct WrittenTick<'a> {
    tick: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    bodies: Vec<WrittenBody<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    off: &'a [Id],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    contacts: Vec<TraceContact>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    events: Vec<&'a TraceEvent>,
    /// Only those that have changed.
    #[serde(skip_serializing_if = "Map::is_empty")]
    values: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<Rect>,
}

#[derive(Serialize)]
struct WrittenBody<'a> {
    id: WrittenId<'a>,
    kind: Kind,
    rect: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wanted: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    velocity: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grounded: Option<bool>,
    #[serde(flatten)]
    manner: BodyManner,
    #[serde(skip_serializing_if = "Option::is_none")]
    rises: Option<Rises>,
}

impl Trace {
    /// All that is kept, in the game's own coordinates, as lines without their ends. The still
    /// objects are in each header, even if they came from a level.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.all_takes().flat_map(TraceTake::lines)
    }
}

impl TraceTake {
    /// Its part of [`Trace::lines`].
    pub fn lines(&self) -> impl Iterator<Item = String> + Send {
        let (mut events, mut log) = (self.events().iter().peekable(), self.log().iter().peekable());
        let ticks = self.ticks_from(0).flat_map(move |tick| {
            let events = std::iter::from_fn(|| events.next_if(|it| it.tick <= tick.tick));
            let mut lines = vec![tick_line(self, &tick, events.collect())];
            while let Some(line) = log.next_if(|line| line.tick <= tick.tick) {
                lines.push(line.text.clone());
            }
            lines
        });
        // A game that crashes while it loads a level leaves a log, and no tick.
        let last_words = self.log().iter().take_while(|_| self.last_tick().is_none());
        let last_words = last_words.map(|line| line.text.clone());
        std::iter::once(header_line(self.header())).chain(ticks).chain(last_words)
    }
}

#[expect(clippy::expect_used, reason = "writing plain data into memory cannot fail")]
fn text_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the data is plain")
}

fn header_line(header: &TraceHeader) -> String {
    let TraceHeader { axes, has_unknown_axes, tick_rate, stills } = header;
    let y = match axes.ceiling {
        _ if *has_unknown_axes => "unknown",
        Some(_) => "down",
        None => "up",
    };
    let anchor = if axes.is_centered { "center" } else { "corner" };
    let own = |it: &Object| {
        let text = text_of(&KindAsKey(&Object { rect: axes.to_trace(it.rect), ..it.clone() }));
        let number = stills.numbered.get(&it.id).map(|id| WrittenId { id, is_number: true });
        let Some(number) = number else { return text };
        text.replacen(&format!(r#""id":"{}""#, it.id), &format!(r#""id":{}"#, text_of(&number)), 1)
    };
    let objects = stills.objects().iter().map(own).collect::<Vec<_>>().join(",");
    format!(
        r#"{{"trace":{VERSION},"y":"{y}","anchor":"{anchor}","tick_rate":{tick_rate},"objects":[{objects}]}}"#
    )
}

fn tick_line(take: &TraceTake, tick: &TraceTick, events: Vec<&TraceEvent>) -> String {
    let axes = take.header().axes;
    let contacts = tick.contacts.iter().map(|it| TraceContact {
        normal: axes.vector(it.normal),
        push: axes.vector(it.push),
        ..it.clone()
    });
    let before = tick.tick.checked_sub(1).filter(|_| take.first_tick() != Some(tick.tick));
    let values = take.values().iter().filter_map(|series| {
        let value =
            series.at(tick.tick).filter(|now| before.and_then(|it| series.at(it)) != Some(now))?;
        let value = match value {
            TraceValue::Number(number) => json!(number),
            TraceValue::Flag(flag) => json!(flag),
            TraceValue::Text(text) => json!(text),
        };
        Some((series.name.to_string(), value))
    });
    text_of(&WrittenTick {
        tick: tick.tick,
        status: (tick.status != Status::Running).then(|| status_word(tick.status)),
        bodies: tick.bodies.iter().map(|body| WrittenBody::of(body, axes)).collect(),
        off: &tick.off,
        contacts: contacts.collect(),
        events,
        values: values.collect(),
        view: tick.view.map(|view| axes.to_trace(view)),
    })
}

impl<'a> WrittenBody<'a> {
    fn of(body: &'a TraceBody, axes: TraceAxes) -> Self {
        let &TraceBody { ref id, kind, grounded, manner, .. } = body;
        let rect = body.rect.map(|rect| axes.to_trace(rect));
        let [wanted, velocity] = [body.wanted, body.velocity].map(|it| Some(axes.vector(it?)));
        let id = WrittenId { id, is_number: body.is_numbered };
        let rises = body.rises_left.then_some(Rises::Left);
        Self { id, kind, rect, wanted, velocity, grounded, manner, rises }
    }
}
