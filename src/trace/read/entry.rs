//! Reading a line that starts with `{`.

use super::header::HeaderKeys;
use super::json::{JsonCursor, Scanned};
use super::number;
use super::words::{self, LONGEST_NAME, NamePool, optional};
use crate::geometry::Vec2;
use crate::id::Id;
use crate::level::{Kind, Rises, Status};
use crate::limits::{self, Grouped};
use crate::trace::axes::TraceAxes;
use crate::trace::tick::{
    BodyManner, STATUSES, TickNotes, TraceBody, TraceContact, TraceEvent, TraceTick, TraceValue,
    status_word,
};

/// The last line that was read. Its lists are used again for the next.
#[derive(Default)]
pub struct TraceEntry {
    pub has_bodies: bool,
    pub number: Option<u64>,
    /// As the trace has it, until it is [converted](Self::convert).
    pub tick: TraceTick,
    pub notes: TickNotes,
    /// What was odd, but did not keep the line from being read.
    pub warnings: Vec<String>,
    names: NamePool,
    shared_ids: Vec<Id>,
}

impl TraceEntry {
    pub fn read<'a>(&mut self, mut json: JsonCursor<'a>) -> Scanned<HeaderKeys<'a>> {
        self.clear();
        let mut header = HeaderKeys::default();
        json.object(|json, key| {
            match key {
                "tick" => {
                    self.number =
                        Some(json.word_as("a whole `tick` from 0 to 2^53 - 1", number::count)?)
                }
                "bodies" => {
                    self.has_bodies = true;
                    json.list(|json| self.body(json))?;
                }
                "off" => {
                    self.each(json, key, |it, json| it.id(json).map(|id| it.tick.off.push(id)))?
                }
                "contacts" => self.each(json, key, Self::contact)?,
                "events" => self.each(json, key, Self::event)?,
                "values" => self.optional(json, key, Self::values)?,
                // These are `cholla simulate`'s, and another game may mean anything by them.
                "signals" => drop(json.leniently(|json| self.values(json))?),
                "view" => self.tick.view = json.leniently(words::rect)?.flatten(),
                "status" => {
                    let word = json.skip()?.trim_matches('"');
                    let status = STATUSES.into_iter().find(|it| status_word(*it) == word);
                    self.tick.status = status.unwrap_or_default();
                }
                _ => header.note(json, key)?,
            }
            Ok(())
        })?;
        if json.peek().is_some() {
            return Err(json.error("there is more after the object; print one on each line"));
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
        self.notes.events.clear();
        self.notes.values.clear();
        self.warnings.clear();
        self.shared_ids.clear();
        self.names.start_line();
    }

    /// Reads a value that the tick can do without. One of another form raises a warning.
    fn optional(
        &mut self,
        json: &mut JsonCursor<'_>,
        key: &str,
        read: impl FnOnce(&mut Self, &mut JsonCursor<'_>) -> Scanned,
    ) -> Scanned {
        if json.leniently(|json| read(self, json))?.is_none() {
            self.warnings.push(words::misshapen(key));
        }
        Ok(())
    }

    /// The same for each item of a list, or for one item that stands in the list's place.
    fn each(
        &mut self,
        json: &mut JsonCursor<'_>,
        key: &str,
        read: fn(&mut Self, &mut JsonCursor<'_>) -> Scanned,
    ) -> Scanned {
        match json.peek() {
            Some(b'[') => json.list(|json| self.optional(json, key, read)),
            _ if json.eats_empty(b'{', b'}') => Ok(()),
            _ => self.optional(json, key, read),
        }
    }

    fn id(&mut self, json: &mut JsonCursor<'_>) -> Scanned<Id> {
        Ok(self.names.id(&words::name(json)?))
    }

    fn body(&mut self, json: &mut JsonCursor<'_>) -> Scanned {
        let (mut name, mut kind, mut rect) = (None, Kind::Crate, None);
        let (mut wanted, mut velocity, mut grounded) = (None, None, None);
        let (mut manner, mut rises_left, mut is_numbered) = (BodyManner::default(), false, false);
        let warnings = &mut self.warnings;
        json.entries(|json, key| {
            match key {
                "rect" => rect = Some(words::rect(json)?),
                _ if json.eats_null() => {}
                "id" => (is_numbered, name) = (json.peek() != Some(b'"'), Some(words::name(json)?)),
                "kind" => kind = words::kind(json, warnings)?,
                "wanted" => wanted = optional(json, key, warnings, words::vector)?.flatten(),
                "velocity" => velocity = optional(json, key, warnings, words::vector)?.flatten(),
                "grounded" => grounded = optional(json, key, warnings, JsonCursor::flag)?,
                "placed" => {
                    manner.placed = optional(json, key, warnings, JsonCursor::flag)? == Some(true)
                }
                "turned" => manner.turned = json.skip()? == "true",
                "ghost" => manner.ghost = json.skip()? == "true",
                "rises" => {
                    rises_left = optional(json, key, warnings, words::rises)? == Some(Rises::Left)
                }
                _ => drop(json.skip()?),
            }
            Ok(())
        })?;
        let name = name.filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| json.error("this body lacks its `id`"))?;
        let rect = rect.ok_or_else(|| json.error(format!("`{name}` lacks its `rect`")))?;
        if rect.is_some_and(words::is_at_a_limit) {
            let [far, large] = [limits::POSITION, limits::COORDINATE].map(Grouped);
            warnings.push(format!(
                "a body is shown no further out than {far}, and no larger than {large}"
            ));
        }
        let (id, is_shared) = self.names.body_id(&name);
        if is_shared {
            self.shared_ids.push(id.clone());
        }
        let body = TraceBody {
            id,
            is_numbered,
            kind,
            rect,
            wanted,
            velocity,
            grounded,
            manner,
            rises_left,
        };
        self.tick.bodies.push(body);
        Ok(())
    }

    /// Nothing says which of two bodies with one id went where, so neither is taken to travel.
    fn tell_namesakes_apart(&mut self) {
        let Some(first) = self.shared_ids.first() else { return };
        self.warnings.push(format!(
            "several bodies are called `{first}`, so their moves are not judged; give each its own id"
        ));
        let mut counts: foldhash::HashMap<_, u32> =
            self.shared_ids.drain(..).map(|id| (id, 0)).collect();
        for body in &mut self.tick.bodies {
            let Some(count) = counts.get_mut(&body.id) else { continue };
            *count += 1;
            (body.id, body.manner.placed) = (self.names.id(&format!("{}~{count}", body.id)), true);
        }
    }

    fn contact(&mut self, json: &mut JsonCursor<'_>) -> Scanned {
        let (mut a, mut b, mut normal, mut push) = (None, None, Vec2::ZERO, Vec2::ZERO);
        json.object(|json, key| {
            let mut vector = |json: &mut JsonCursor<'_>| -> Scanned<Vec2> {
                Ok(optional(json, key, &mut self.warnings, words::vector)?
                    .flatten()
                    .unwrap_or_default())
            };
            match key {
                "normal" => normal = vector(json)?,
                "push" => push = vector(json)?,
                "a" => a = Some(self.id(json)?),
                "b" => b = Some(self.id(json)?),
                _ => drop(json.skip()?),
            }
            Ok(())
        })?;
        match a.zip(b) {
            Some((a, b)) => self.tick.contacts.push(TraceContact { a, b, normal, push }),
            None => self.warnings.push("a contact without its `a` and its `b` is left out".into()),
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
            Some(kind) => self.notes.events.push(TraceEvent { tick: 0, kind, body, object }),
            None => self.warnings.push("an event without its `kind` is left out".into()),
        }
        Ok(())
    }

    /// What is neither a finite number, a boolean nor text is shown as it is written.
    fn values(&mut self, json: &mut JsonCursor<'_>) -> Scanned {
        if json.eats_empty(b'[', b']') {
            return Ok(());
        }
        json.entries(|json, name| {
            let mut id = |text: &str| self.names.id(words::start_of(text, LONGEST_NAME));
            let value = if json.peek() == Some(b'"') {
                TraceValue::Text(id(&json.text()?))
            } else {
                match json.skip()? {
                    word @ ("true" | "false") => TraceValue::Flag(word == "true"),
                    word => number::finite(word)
                        .map_or_else(|| TraceValue::Text(id(word)), TraceValue::Number),
                }
            };
            self.notes.values.push((id(name), value));
            Ok(())
        })
    }

    /// Puts the tick into Cholla's coordinates.
    pub fn convert(&mut self, axes: TraceAxes) {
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
