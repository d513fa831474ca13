//! Ticks as bytes. A body takes about 20 of them, where a [`TraceBody`] takes over 100.

use foldhash::HashMap;

use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::Kind;
use crate::trace::tick::{BodyManner, STATUSES, TraceBody, TraceContact, TraceTick};

const UNIT: i64 = Fixed::ONE.millionths();

/// Some ticks in a row. It has its own list of names, so that dropping it leaves nothing behind.
#[derive(Clone, Debug, Default)]
pub struct TickPage {
    /// Each tick, with where its bytes start.
    pub ticks: Vec<(u64, usize)>,
    bytes: Vec<u8>,
    names: Vec<Id>,
    /// The place of each name, while the page is written.
    places: HashMap<Id, u64>,
    name_bytes: usize,
}

impl TickPage {
    pub fn push(&mut self, tick: &TraceTick) {
        self.ticks.push((tick.tick, self.bytes.len()));
        self.count(STATUSES.iter().position(|it| *it == tick.status).unwrap_or(0) as u64);
        self.flags([tick.view.is_some()]);
        tick.view.into_iter().for_each(|view| self.rect(view));
        self.list(&tick.bodies, Self::body);
        self.list(&tick.off, Self::name);
        self.list(&tick.contacts, |page, TraceContact { a, b, normal, push }| {
            [a, b].into_iter().for_each(|id| page.name(id));
            [normal, push].into_iter().for_each(|vector| page.vector(*vector));
        });
    }

    /// Gives back what only writing needs.
    pub fn seal(&mut self) {
        self.places = HashMap::default();
        self.ticks.shrink_to_fit();
        self.bytes.shrink_to_fit();
        self.names.shrink_to_fit();
    }

    /// About how much memory it holds once it is sealed.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.ticks[..]) + self.bytes.len() + self.name_bytes
    }

    fn body(&mut self, body: &TraceBody) {
        let TraceBody { id, kind, rect, wanted, velocity, grounded, .. } = body;
        self.name(id);
        self.count(
            (*kind as u64) << 2 | u64::from(body.is_numbered) << 1 | u64::from(body.rises_left),
        );
        let has = [rect.is_some(), wanted.is_some(), velocity.is_some(), grounded.is_some()];
        let is =
            [*grounded == Some(true), body.manner.placed, body.manner.turned, body.manner.ghost];
        self.flags(has.into_iter().chain(is));
        rect.iter().for_each(|rect| self.rect(*rect));
        wanted.iter().chain(velocity).for_each(|vector| self.vector(*vector));
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.count(items.len() as u64);
        items.iter().for_each(|item| write(self, item));
    }

    fn name(&mut self, id: &Id) {
        let place = self.places.get(id).copied().unwrap_or_else(|| {
            self.places.insert(id.clone(), self.names.len() as u64);
            self.names.push(id.clone());
            self.name_bytes += 3 * size_of::<Id>() + id.len();
            self.names.len() as u64 - 1
        });
        self.count(place);
    }

    fn flags(&mut self, flags: impl IntoIterator<Item = bool>) {
        self.bytes.push(flags.into_iter().zip(0..).map(|(flag, bit)| u8::from(flag) << bit).sum());
    }

    fn rect(&mut self, rect: Rect) {
        self.vector(rect.corner());
        self.vector(rect.size());
    }

    /// The lowest bit of each part says that it is whole, and the next that it is negative.
    fn vector(&mut self, vector: Vec2) {
        for millionths in [vector.x, vector.y].map(Fixed::millionths) {
            let is_whole = millionths % UNIT == 0;
            let size = if is_whole { millionths / UNIT } else { millionths }.unsigned_abs();
            self.count(size << 2 | u64::from(millionths < 0) << 1 | u64::from(is_whole));
        }
    }

    /// Seven bits a byte. The eighth says that more follow.
    fn count(&mut self, mut count: u64) {
        while count >= 0x80 {
            self.bytes.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.bytes.push(count as u8);
    }

    /// The tick at that place in the page, with only the bodies that are wanted.
    pub fn unpack(&self, place: usize, wants: impl Fn(&Id) -> bool) -> TraceTick {
        let (tick, start) = self.ticks[place];
        let mut from = Unpacker { bytes: self.bytes[start..].iter(), names: &self.names };
        let status = STATUSES[from.count() as usize];
        let [has_view] = from.flags();
        let view = has_view.then(|| from.rect());
        let bodies = (0..from.count()).filter_map(|_| from.body(&wants)).collect();
        let off = (0..from.count()).map(|_| from.name().clone()).collect();
        let contacts = (0..from.count()).filter_map(|_| from.contact(&wants)).collect();
        TraceTick { tick, status, view, bodies, off, contacts }
    }
}

struct Unpacker<'a> {
    bytes: std::slice::Iter<'a, u8>,
    names: &'a [Id],
}

impl<'a> Unpacker<'a> {
    fn body(&mut self, wants: impl Fn(&Id) -> bool) -> Option<TraceBody> {
        let (id, kind) = (self.name(), self.count() as usize);
        let (kind, is_numbered, rises_left) = (Kind::ALL[kind >> 2], kind & 2 == 2, kind & 1 == 1);
        let [has_rect, has_wanted, has_velocity, has_grounded, grounded, placed, turned, ghost] =
            self.flags();
        let rect = has_rect.then(|| self.rect());
        let [wanted, velocity] = [has_wanted, has_velocity].map(|has| has.then(|| self.vector()));
        let (id, grounded) = (wants(id).then(|| id.clone())?, has_grounded.then_some(grounded));
        let manner = BodyManner { placed, turned, ghost };
        Some(TraceBody {
            id,
            is_numbered,
            kind,
            rect,
            wanted,
            velocity,
            grounded,
            manner,
            rises_left,
        })
    }

    fn contact(&mut self, wants: impl Fn(&Id) -> bool) -> Option<TraceContact> {
        let (a, b, normal, push) = (self.name(), self.name(), self.vector(), self.vector());
        (wants(a) || wants(b)).then(|| TraceContact { a: a.clone(), b: b.clone(), normal, push })
    }

    fn name(&mut self) -> &'a Id {
        &self.names[self.count() as usize]
    }

    fn flags<const N: usize>(&mut self) -> [bool; N] {
        let byte = self.bytes.next().copied().unwrap_or(0);
        std::array::from_fn(|bit| byte >> bit & 1 == 1)
    }

    fn rect(&mut self) -> Rect {
        Rect::at(self.vector(), self.vector())
    }

    fn vector(&mut self) -> Vec2 {
        let [x, y] = [self.count(), self.count()].map(|bits| {
            let size = (bits >> 2).cast_signed() * if bits & 1 == 1 { UNIT } else { 1 };
            Fixed::from_millionths(if bits & 2 == 2 { -size } else { size })
        });
        Vec2 { x, y }
    }

    fn count(&mut self) -> u64 {
        let (mut count, mut shift) = (0, 0);
        for byte in self.bytes.by_ref() {
            (count, shift) = (count | u64::from(byte & 0x7F) << shift, shift + 7);
            if *byte < 0x80 {
                break;
            }
        }
        count
    }
}
