use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ptr;

use cholla::{Id, Level, Object, Prop, Props, Replay, World};

use crate::records::{BOUNDS, NO_OBJECT, Rect, Ref};
use crate::{Error, ErrorCode, Result};

const BOUNDS_ID: &str = "bounds";

/// A loaded level, whose objects, images, signals and replays go by their places.
pub struct Stage {
    pub(crate) world: World,
    pub(crate) replays: Vec<Replay>,
    ids: Vec<Id>,
    places: BTreeMap<Id, i32>,
    /// Each file as the level spells it, and with forward slashes. Sorted.
    images: Vec<(String, String)>,
    /// The place of each object that has a `next`, and that with forward slashes. Sorted.
    next: Vec<(i32, String)>,
    signals: Vec<String>,
}

/// The lists of text that a level has. Those of objects have one entry for each, in the file's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Text {
    /// The level's title, as a list of one.
    Name = 0,
    /// Each object's id.
    Id = 1,
    /// Each object's tag.
    Tag = 2,
    /// Each object's layer.
    Layer = 3,
    /// For each object, the file of the level that it leads to, if it is such a goal.
    Next = 4,
    /// The file of each image that the art uses, relative to the level's folder.
    Image = 5,
    /// Each signal's name.
    Signal = 6,
    /// Each stored replay's name.
    Replay = 7,
    /// Each thing that is wrong but lets the level run, such as an art file that cannot be read.
    Warning = 8,
}

impl TryFrom<u32> for Text {
    type Error = Error;

    fn try_from(code: u32) -> Result<Self> {
        use Text::{Id, Image, Layer, Name, Next, Replay, Signal, Tag, Warning};
        let all = [Name, Id, Tag, Layer, Next, Image, Signal, Replay, Warning];
        let found = all.into_iter().find(|list| *list as u32 == code);
        found.ok_or_else(|| Error::argument(format!("{code} stands for no list of text")))
    }
}

impl Stage {
    /// Reads a level, given the name and the contents of each of its [`Level::linked_files`].
    pub fn load(contents: &[u8], files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        Self::new(Level::from_ron_with(contents, files)?)
    }

    /// Reads a level file, and the tuning and the art file that it names.
    pub fn load_file(path: &str) -> Result<Self> {
        Self::new(Level::load(path)?)
    }

    fn new(mut level: Level) -> Result<Self> {
        let replays = std::mem::take(&mut level.replays);
        let world = World::new(level)?;
        let ids: Vec<_> = world.objects().map(|object| object.id.clone()).collect();
        let mut places = BTreeMap::new();
        places.extend(ids.iter().cloned().zip(0..));
        let slashed = |file: &str| file.replace('\\', "/");
        let images = world.images().into_iter().map(|it| (it.to_owned(), slashed(it))).collect();
        let next =
            (0..).zip(world.objects().map(|object| slashed(&object.logic_or_default().next)));
        let next = next.filter(|(_, file)| !file.is_empty()).collect();
        let signals = world.start().signals().map(|(name, _)| name.to_owned()).collect();
        Ok(Self { world, replays, ids, places, images, next, signals })
    }

    /// The playing field.
    pub fn bounds(&self) -> Rect {
        self.world.settings().bounds.into()
    }

    /// How many times a second a run is to step.
    pub fn tick_rate(&self) -> u32 {
        self.world.settings().physics.tick_rate
    }

    /// How many entries that list has.
    pub fn count(&self, list: Text) -> usize {
        match list {
            Text::Name => 1,
            Text::Id | Text::Tag | Text::Layer | Text::Next => self.ids.len(),
            Text::Image => self.images.len(),
            Text::Signal => self.signals.len(),
            Text::Replay => self.replays.len(),
            Text::Warning => self.world.art_flaw().iter().len(),
        }
    }

    /// An entry of that list.
    pub fn text(&self, list: Text, index: i32) -> Result<&str> {
        Ok(match list {
            Text::Name => entry(std::slice::from_ref(&self.world.settings().name), index)?,
            Text::Id => entry(&self.ids, index)?.as_str(),
            Text::Tag => &self.object(index)?.tag,
            Text::Layer => &self.object(index)?.layer,
            Text::Next => {
                let found = self.next.binary_search_by_key(&index, |it| it.0);
                entry(&self.ids, index).map(|_| found.map_or("", |at| &self.next[at].1))?
            }
            Text::Image => &entry(&self.images, index)?.1,
            Text::Signal => entry(&self.signals, index)?,
            Text::Replay => &entry(&self.replays, index)?.name,
            Text::Warning => *entry(self.world.art_flaw().as_slice(), index)?,
        })
    }

    /// The game's own data on the object at that place or, with [`NO_OBJECT`], on the level.
    pub fn props(&self, index: i32) -> Result<&Props> {
        let settings = self.world.settings();
        Ok(if index == NO_OBJECT { &settings.props } else { &self.object(index)?.props })
    }

    /// One of those [`Self::props`].
    pub fn prop(&self, index: i32, key: &str) -> Result<Option<&Prop>> {
        Ok(self.props(index)?.get(key))
    }

    /// The id that a record stands for. It is empty for no object.
    pub fn id(&self, object: Ref) -> Result<Cow<'_, str>> {
        Ok(match object {
            Ref { index: NO_OBJECT, .. } => "".into(),
            Ref { index: BOUNDS, .. } => BOUNDS_ID.into(),
            Ref { index, serial: 0 } => self.text(Text::Id, index)?.into(),
            Ref { index, serial } => format!("{}#{serial}", self.text(Text::Id, index)?).into(),
        })
    }

    /// The record for an id. Its index is [`NO_OBJECT`] if the level has none.
    pub fn find(&self, id: &str) -> Ref {
        let index = if id == BOUNDS_ID { BOUNDS } else { NO_OBJECT };
        self.world.object(id).map_or(Ref { index, serial: 0 }, |object| self.find_in(object, id))
    }

    /// The record for an id that a run gave.
    ///
    /// A level may call an object `bounds`, or `s#1` beside a spawner `s`. A run then gives the
    /// object's own [`Id`] for the object, and an equal one elsewhere in memory for the other.
    pub(crate) fn find_given(&self, id: &Id) -> Ref {
        let own = self.places.get_key_value(id).filter(|(own, _)| ptr::eq(&***own, &**id));
        let spawned = || {
            let (spawner, serial) = id.rsplit_once('#')?;
            Some(Ref { index: *self.places.get(spawner)?, serial: serial.parse().ok()? })
        };
        let placed = own.map(|(_, &index)| Ref { index, serial: 0 });
        placed.or_else(spawned).unwrap_or(Ref { index: BOUNDS, serial: 0 })
    }

    /// The record for an object, or for the thing with that id which it has spawned.
    pub(crate) fn find_in(&self, object: &Object, id: &str) -> Ref {
        let serial = id.strip_prefix(&*object.id).and_then(|it| it.strip_prefix('#')?.parse().ok());
        let index = self.places.get(&object.id).copied().unwrap_or(NO_OBJECT);
        Ref { index, serial: serial.unwrap_or(0) }
    }

    pub(crate) fn image(&self, file: &str) -> Option<i32> {
        self.images.binary_search_by(|it| it.0.as_str().cmp(file)).ok().map(|place| place as i32)
    }

    fn object(&self, index: i32) -> Result<&Object> {
        self.world.object(entry(&self.ids, index)?).ok_or_else(|| no_entry(index, self.ids.len()))
    }
}

fn entry<T>(list: &[T], index: i32) -> Result<&T> {
    usize::try_from(index)
        .ok()
        .and_then(|it| list.get(it))
        .ok_or_else(|| no_entry(index, list.len()))
}

fn no_entry(index: i32, count: usize) -> Error {
    Error::new(ErrorCode::NotFound, format!("there is no entry {index} in a list of {count}"))
}
