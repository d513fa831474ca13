//! Collecting a map's objects into a valid level.

use std::path::Path;

use foldhash::{HashMap, HashSet, HashSetExt};

use super::mapper::Mapper;
use super::numbers::beyond_the_limit;
use super::outline::is_terrain;
use super::{
    ImportError, ImportListener, ImportMeter, ImportReport, Imported, MapOutline, MapProperty,
    Rules, THINGS_AT_ONCE, quoted,
};
use crate::geometry::{Rect, Vec2};
use crate::host::{pause, pause_every};
use crate::level::field::Field;
use crate::level::{Kind, Level, LevelError, Object, Props, validate};
use crate::limits;

/// Where an object's id comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// The designer chose it, so it has the first claim.
    Given,
    /// The importer made it up.
    Made,
    /// It has none yet, and gets one from its kind and its corner.
    ByPlace,
}

pub struct Builder<'a> {
    pub mapper: Mapper<'a>,
    pub report: ImportReport,
    pub meter: ImportMeter<'a>,
    /// The size of a tile, which sets the scale of approximations.
    pub tile: Vec2,
    file: Option<&'a Path>,
    /// With y pointing down, until the level is finished.
    objects: Vec<Object>,
    namings: Vec<Naming>,
    has_player: bool,
    text_bytes: usize,
}

impl<'a> Builder<'a> {
    /// `things` is how many objects and cells there are to go through.
    pub fn new(
        file: Option<&'a Path>,
        rules: &'a Rules,
        listener: ImportListener<'a>,
        things: usize,
        tile: Vec2,
    ) -> Self {
        Self {
            mapper: Mapper::new(rules),
            report: ImportReport::default(),
            meter: ImportMeter::building(listener, things),
            tile,
            file,
            objects: Vec::new(),
            namings: Vec::new(),
            has_player: false,
            text_bytes: 0,
        }
    }

    pub fn error(&self, cause: impl Into<String>) -> ImportError {
        LevelError::new(self.file, None, cause).into()
    }

    /// Of two properties with one name, the later counts.
    pub fn props<'p>(&mut self, properties: impl IntoIterator<Item = &'p MapProperty>) -> Props {
        let mut props = Props::new();
        for MapProperty { name, value, approximation } in properties {
            if let Some(what) = approximation {
                self.report.approximated(what, quoted(name));
            }
            props.insert(name.clone(), value.clone());
        }
        props
    }

    /// The rectangles for the outlines of one thing. `subject` names it for the report.
    pub fn fit(
        &mut self,
        outlines: &[MapOutline],
        kind: Kind,
        subject: impl Fn() -> String,
    ) -> Vec<Rect> {
        let mut rects = Vec::new();
        for outline in outlines {
            let mut fit = outline.fit(kind, self.tile);
            if let Some(what) = fit.approximation {
                self.report.approximated(&what, subject());
            }
            if rects.is_empty() { rects = fit.rects } else { rects.append(&mut fit.rects) }
        }
        if rects.len() > 1 && !is_terrain(kind) {
            self.report.approximated("several shapes became their bounding box", subject());
            return rects.into_iter().reduce(Rect::union).into_iter().collect();
        }
        rects
    }

    pub fn make_room(&self, more: usize) -> Result<(), ImportError> {
        if self.objects.len() + more > limits::OBJECTS {
            return Err(self.error(validate::too_many_objects()));
        }
        Ok(())
    }

    /// Refuses what is too far out for sums to be safe. The finished level has the exact limits.
    pub fn check_range(&self, Rect { x, y, w, h }: Rect) -> Result<(), ImportError> {
        if [x, y, w, h].iter().all(|length| length.abs() <= limits::POSITION) {
            return Ok(());
        }
        Err(self.error(beyond_the_limit()))
    }

    /// A player may bring a tag, which it keeps if it has to become a marker.
    pub fn add(&mut self, mut object: Object, naming: Naming) -> Result<(), ImportError> {
        self.make_room(1)?;
        self.check_range(object.rect)?;
        // Thousands of objects can inherit one long text, and so outgrow any file.
        let props =
            object.props.iter().map(|(key, value)| key.len() + value.as_str().map_or(8, str::len));
        self.text_bytes +=
            object.id.len() + object.layer.len() + object.tag.len() + props.sum::<usize>();
        if self.text_bytes as u64 > limits::FILE_MIB << 20 {
            let limit = limits::FILE_MIB;
            return Err(self.error(format!("the level would pass the limit of {limit} MiB")));
        }
        if object.kind == Kind::Player {
            if std::mem::replace(&mut self.has_player, true) {
                let name = if object.id.is_empty() { &*object.layer } else { &*object.id };
                self.report.approximated("a player after the first became a marker", quoted(name));
                object.kind = Kind::Marker;
            }
            Field::clear_foreign(&mut object);
        }
        self.objects.push(object);
        self.namings.push(naming);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.objects.len()
    }

    /// Orders what has been added by a rank for each. What has no rank comes last.
    pub fn sort_by(&mut self, ranks: &[u32]) {
        if ranks.is_sorted() {
            return;
        }
        let ranks = ranks.iter().copied().chain(std::iter::repeat(u32::MAX));
        let mut all: Vec<_> =
            ranks.zip(self.objects.drain(..).zip(self.namings.drain(..))).collect();
        all.sort_by_cached_key(|(rank, _)| *rank);
        (self.objects, self.namings) = all.into_iter().map(|(_, entry)| entry).unzip();
    }

    /// The box around what has been added.
    pub fn extent(&self) -> Option<Rect> {
        self.objects.iter().map(|object| object.rect).reduce(Rect::union)
    }

    /// Moves an added object's path as far as the object has come from `start`. That and the path
    /// are measured up from the bottom-left corner of the map's `frame`.
    pub fn bring_path_along(&mut self, index: usize, start: Vec2, frame: Rect) {
        let Some(object) = self.objects.get_mut(index) else { return };
        let by = upright(object.rect, frame).corner() - start;
        object.path.iter_mut().flat_map(|path| &mut path.points).for_each(|stop| *stop += by);
    }

    /// Puts the objects into `level`, with y pointing up, so that the bottom-left corner of the
    /// map's `frame` is the corner of the level's bounds.
    pub async fn finish(mut self, mut level: Level, frame: Rect) -> Result<Imported, ImportError> {
        for (index, object) in self.objects.iter_mut().enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            object.rect = upright(object.rect, frame);
            object.shift(level.settings.bounds.corner());
            if self.namings[index] == Naming::ByPlace {
                let Rect { x, y, .. } = object.rect;
                object.id = format!("{}_{x}_{y}", object.kind.name().to_lowercase()).into();
            }
        }
        self.number_repeated_ids().await;
        pause().await;
        level.objects = std::mem::take(&mut self.objects);
        validate::level(&level).map_err(|invalid| self.error(invalid.cause))?;
        let (mapping, mut report) = (self.mapper.into_rows(), self.report);
        mapping.iter().for_each(|row| row.tell(&mut report));
        let (level_names, linked_files) = Default::default();
        Ok(Imported { level, report, mapping, level_names, is_whole_level: false, linked_files })
    }

    async fn number_repeated_ids(&mut self) {
        let id = |index: usize| self.objects[index].id.as_str();
        let is_given = |index: usize| self.namings[index] == Naming::Given;
        let (mut taken, mut repeated) = (HashSet::with_capacity(self.objects.len()), Vec::new());
        for given in [true, false] {
            for index in 0..self.objects.len() {
                pause_every(THINGS_AT_ONCE, index).await;
                if is_given(index) == given && !taken.insert(id(index)) {
                    repeated.push(index);
                }
            }
        }

        // Two stems never give one name, since a name's last number tells its stem.
        let mut last_numbers = HashMap::<&str, usize>::default();
        let mut renamed = Vec::new();
        for (count, index) in repeated.into_iter().enumerate() {
            pause_every(THINGS_AT_ONCE, count).await;
            if is_given(index) {
                self.report.approximated("a repeated name got a number", quoted(id(index)));
            }
            let number = last_numbers.entry(id(index)).or_insert(1);
            let mut names = std::iter::repeat_with(|| {
                *number += 1;
                format!("{}_{number}", id(index))
            });
            renamed.extend(names.find(|name| !taken.contains(&**name)).map(|name| (index, name)));
        }
        for (index, name) in renamed {
            self.objects[index].id = name.into();
        }
    }
}

/// A rectangle of a map, measured up from the bottom-left corner of the map's `frame`.
fn upright(rect: Rect, frame: Rect) -> Rect {
    Rect { x: rect.x - frame.x, y: frame.top() - rect.top(), ..rect }
}
