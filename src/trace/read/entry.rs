//! Reading a line that starts with `{`.

use super::header::HeaderKeys;
use super::json::{JsonCursor, Scanned};
use super::number;
use super::words::{self, Glossary, LONGEST_NAME};
use crate::geometry::Vec2;
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::trace::axes::TraceAxes;
use crate::trace::tick::{TraceBody, TraceContact, TraceEvent, TraceTick, TraceValue};

/// The last line that was read. Its lists are used again for the next.
#[derive(Default)]
pub struct TraceEntry {
    pub has_bodies: bool,
    pub number: Option<u64>,
    /// As the trace has it, until it is [converted](Self::convert).
    pub tick: TraceTick,
    pub events: Vec<TraceEvent>,
    pub values: Vec<(Id, TraceValue)>,
    /// What was odd, but did not keep the line from being read.
    pub doubts: Vec<String>,
    glossary: Glossary,
    shared_ids: Vec<Id>,
}

impl TraceEntry {
    pub fn read<'a>(&mut self, mut json: JsonCursor<'a>) -> Scanned<HeaderKeys<'a>> {
        self.clear();
        let mut header = HeaderKeys::default();
        json.object(|json, key| {
            match key {
                "tick" => self.number = Some(json.word_as("a whole `tick`", number::count)?),
                "bodies" => {
                    self.has_bodies = true;
                    json.list(|json| self.body(json))?;
                }
                "off" => json.list(|json| self.id(json).map(|id| self.tick.off.push(id)))?,
                "contacts" => json.list(|json| self.contact(json))?,
                "events" => json.list(|json| self.event(json))?,
                "values" => self.values(json)?,
                // These are `cholla simulate`'s, and another game may mean anything by them.
                "signals" => drop(json.leniently(|json| self.values(json))?),
                "view" => self.tick.view = json.leniently(words::rect)?.flatten(),
                "status" => {
                    self.tick.status = match json.skip()? {
                        "\"dead\"" => Status::Dead,
                        "\"won\"" => Status::Won,
                        _ => Status::Running,
                    };
                }
                _ => header.note(json, key)?,
            }
            Ok(())
        })?;
        if json.peek().is_some() {
            return Err(json.misreading("there is more after the object; print one on each line"));
        }
        self.tell_namesakes_apart();
        Ok(header)
    }

    fn clear(&mut self) {
        (self.has_bodies, self.number) = (false, None);
        (self.tick.status, self.tick.view) = (Status::Running, None);
        self.tick.bodies.clear();
        self.tick.off.clear();
        self.tick.contacts.clear();
        self.events.clear();
        self.values.clear();
        self.doubts.clear();
        self.shared_ids.clear();
        self.glossary.start_line();
    }

    fn id(&mut self, json: &mut JsonCursor<'_>) -> Scanned<Id> {
        Ok(self.glossary.id(&words::name(json)?))
    }

    fn body(&mut self, json: &mut JsonCursor<'_>) -> Scanned {
        let (mut name, mut kind, mut rect) = (None, Kind::Crate, None);
        let (mut wanted, mut velocity, mut grounded) = (None, None, None);
        let [mut placed, mut turned, mut ghost, mut rises_left] = [false; 4];
        json.entries(|json, key| {
            match key {
                "rect" => rect = Some(words::rect(json)?),
                _ if json.eats_null() => {}
                "id" => name = Some(words::name(json)?),
                "kind" => kind = words::kind(json, &mut self.doubts)?,
                "wanted" => wanted = words::vector(json)?,
                "velocity" => velocity = words::vector(json)?,
                "grounded" => grounded = Some(json.flag()?),
                "placed" => placed = json.flag()?,
                "turned" => turned = json.skip()? == "true",
                "ghost" => ghost = json.skip()? == "true",
                "rises" => rises_left = json.skip()?.eq_ignore_ascii_case("\"left\""),
                _ => drop(json.skip()?),
            }
            Ok(())
        })?;
        let name = name.filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| json.misreading("this body lacks its `id`"))?;
        let rect = rect.ok_or_else(|| json.misreading(format!("`{name}` lacks its `rect`")))?;
        let (id, is_shared) = self.glossary.body_id(&name);
        if is_shared {
            self.shared_ids.push(id.clone());
        }
        let body = TraceBody {
            id,
            kind,
            rect,
            wanted,
            velocity,
            grounded,
            placed,
            turned,
            ghost,
            rises_left,
        };
        self.tick.bodies.push(body);
        Ok(())
    }

    /// Nothing says which of two bodies with one id went where, so neither is taken to travel.
    fn tell_namesakes_apart(&mut self) {
        let Some(first) = self.shared_ids.first() else { return };
        self.doubts.push(format!(
            "several bodies are called `{first}`, so their moves are not judged; give each its own id"
        ));
        let mut counts: foldhash::HashMap<_, u32> =
            self.shared_ids.drain(..).map(|id| (id, 0)).collect();
        for body in &mut self.tick.bodies {
            let Some(count) = counts.get_mut(&body.id) else { continue };
            *count += 1;
            (body.id, body.placed) = (self.glossary.id(&format!("{}~{count}", body.id)), true);
        }
    }

    fn contact(&mut self, json: &mut JsonCursor<'_>) -> Scanned {
        let (mut a, mut b, mut normal, mut push) = (None, None, Vec2::ZERO, Vec2::ZERO);
        json.object(|json, key| {
            match key {
                "a" => a = Some(self.id(json)?),
                "b" => b = Some(self.id(json)?),
                "normal" => normal = words::vector(json)?.unwrap_or_default(),
                "push" => push = words::vector(json)?.unwrap_or_default(),
                _ => drop(json.skip()?),
            }
            Ok(())
        })?;
        match a.zip(b) {
            Some((a, b)) => self.tick.contacts.push(TraceContact { a, b, normal, push }),
            None => self.doubts.push("a contact without its `a` and its `b` is left out".into()),
        }
        Ok(())
    }

    /// An object with a `kind`, or just the kind.
    fn event(&mut self, json: &mut JsonCursor<'_>) -> Scanned {
        let (mut kind, mut body, mut object) = (None, None, None);
        if json.peek() == Some(b'"') {
            kind = Some(self.id(json)?);
        } else {
            json.object(|json, key| {
                match key {
                    "kind" => kind = Some(self.id(json)?),
                    "body" => body = Some(self.id(json)?),
                    "object" => object = Some(self.id(json)?),
                    _ => drop(json.skip()?),
                }
                Ok(())
            })?;
        }
        match kind {
            Some(kind) => self.events.push(TraceEvent { tick: 0, kind, body, object }),
            None => self.doubts.push("an event without its `kind` is left out".into()),
        }
        Ok(())
    }

    /// What is neither a finite number, a boolean nor text is shown as it is written.
    fn values(&mut self, json: &mut JsonCursor<'_>) -> Scanned {
        if json.eats_empty(b'[', b']') {
            return Ok(());
        }
        json.entries(|json, name| {
            let mut id = |text: &str| self.glossary.id(words::start_of(text, LONGEST_NAME));
            let value = if json.peek() == Some(b'"') {
                TraceValue::Text(id(&json.text()?))
            } else {
                match json.skip()? {
                    word @ ("true" | "false") => TraceValue::Flag(word == "true"),
                    word => number::finite(word)
                        .map_or_else(|| TraceValue::Text(id(word)), TraceValue::Number),
                }
            };
            self.values.push((id(name), value));
            Ok(())
        })
    }

    /// Puts the tick into Cholla's coordinates.
    pub fn convert(&mut self, axes: TraceAxes) {
        if axes == TraceAxes::default() {
            return;
        }
        self.tick.view = self.tick.view.map(|view| axes.to_cholla(view));
        for body in &mut self.tick.bodies {
            body.rect = body.rect.map(|rect| axes.to_cholla(rect));
            body.wanted = body.wanted.map(|wanted| axes.vector(wanted));
            body.velocity = body.velocity.map(|velocity| axes.vector(velocity));
        }
        for contact in &mut self.tick.contacts {
            (contact.normal, contact.push) =
                (axes.vector(contact.normal), axes.vector(contact.push));
        }
    }
}
