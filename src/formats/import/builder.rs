//! Collecting a map's objects into a valid level.

use std::path::Path;

use foldhash::{HashMap, HashSet, HashSetExt};

use super::art::MapArt;
use super::mapper::Mapper;
use super::numbers::beyond_the_limit;
use super::outline::is_terrain;
use super::slopes::{Filling, with_slopes};
use super::{
    Concern, Decision, ImportError, ImportListener, ImportMeter, ImportReport, Imported, MapOrigin,
    MapOutline, MapProperty, Naming, THINGS_AT_ONCE, Traits, quoted,
};
use crate::geometry::{Rect, Vec2};
use crate::host::{pause, pause_every};
use crate::level::field::Field;
use crate::level::text::Source;
use crate::level::{Kind, Level, LevelError, Object, Props, validate};
use crate::limits;

pub struct Builder<'a> {
    pub mapper: Mapper<'a>,
    pub report: ImportReport,
    pub map_art: MapArt<'a>,
    pub meter: ImportMeter<'a>,
    /// The size of a tile, which sets the scale of approximations.
    pub tile: Vec2,
    /// The point of the map that the user asks about.
    pub pick: Option<Vec2>,
    pub(super) picked: Vec<super::MappingRow>,
    file: Option<&'a Path>,
    /// With y pointing down, until the level is finished.
    pub(super) objects: Vec<Object>,
    pub(super) origins: Vec<MapOrigin>,
    /// Without these, the passes that look for them are skipped.
    pub(super) has_references: bool,
    pub(super) has_switches: bool,
    pub(super) may_move: bool,
    text_bytes: usize,
}

impl<'a> Builder<'a> {
    /// `things` is how many objects and cells there are to go through.
    pub fn new(
        map: &'a Source,
        mapper: Mapper<'a>,
        listener: ImportListener<'a>,
        things: usize,
        tile: Vec2,
    ) -> Self {
        Self {
            mapper,
            report: ImportReport::default(),
            meter: ImportMeter::building(listener, things),
            tile,
            pick: None,
            picked: Vec::new(),
            file: map.path.as_deref(),
            map_art: MapArt::new(map),
            objects: Vec::new(),
            origins: Vec::new(),
            has_references: false,
            has_switches: false,
            may_move: false,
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

    /// The pieces for the outlines of one thing. `subject` names it for the report.
    pub fn fit(
        &mut self,
        outlines: &[MapOutline],
        kind: Kind,
        decision: Decision,
        subject: impl Fn() -> String,
    ) -> Vec<(Rect, Filling)> {
        let mut pieces = Vec::new();
        for outline in outlines {
            let sloped = match outline {
                _ if kind != Kind::Solid || decision.is_a_moving_platform() => None,
                MapOutline::Upright(rect) => (decision.traits.is_a_slope()
                    && rect.exact_area() > 0)
                    .then(|| vec![(*rect, Filling::RisesEitherWay)]),
                _ => with_slopes(outline, self.tile),
            };
            match sloped {
                Some(mut sloped) if self.mapper.is_full => {
                    if !matches!(outline, MapOutline::Upright(_)) {
                        let what = "a slanted shape became slopes and solids with the same top";
                        self.report.approximated(what, subject());
                    }
                    pieces.append(&mut sloped);
                    continue;
                }
                Some(_) => self.mapper.withhold("slopes", 1),
                None => {}
            }
            let fit = outline.fit(kind, self.tile);
            if let Some(what) = fit.approximation {
                self.report.approximated(&what, subject());
            }
            pieces.extend(fit.rects.into_iter().map(|rect| (rect, Filling::Whole)));
        }
        if pieces.len() > 1 && !is_terrain(kind) {
            self.report.approximated("several shapes became their bounding box", subject());
            let around = pieces.into_iter().map(|(rect, _)| rect).reduce(Rect::union);
            return around.map(|rect| (rect, Filling::Whole)).into_iter().collect();
        }
        pieces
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

    /// A player or a goal may bring a tag, which it keeps if it has to become a marker.
    pub fn add(
        &mut self,
        mut object: Object,
        filling: Filling,
        mut origin: MapOrigin,
    ) -> Result<(), ImportError> {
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
        if let Some(rises) = filling.rises() {
            object.kind = Kind::Slope;
            Field::clear_foreign(&mut object);
            if rises != object.terrain_or_default().rises {
                object.terrain.get_or_insert_default().rises = rises;
            }
            origin.is_loose = filling == Filling::RisesEitherWay;
        }
        if let Some(ties) = &origin.ties {
            self.has_references |= !ties.references.is_empty();
            self.may_move = true;
        }
        self.may_move |= origin.decision.traits.has(Traits::MOVES);
        self.has_switches |= matches!(origin.decision.notion, Some(notion) if notion.is_switch());
        origin.layer = self.mapper.layer_count.saturating_sub(1);
        self.objects.push(object);
        self.origins.push(origin);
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
            ranks.zip(self.objects.drain(..).zip(self.origins.drain(..))).collect();
        all.sort_by_cached_key(|(rank, _)| *rank);
        (self.objects, self.origins) = all.into_iter().map(|(_, entry)| entry).unzip();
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
        self.pick_object();
        for (index, object) in self.objects.iter_mut().enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            object.rect = upright(object.rect, frame);
            object.shift(level.settings.bounds.corner());
            if self.origins[index].naming == Naming::ByPlace {
                let Rect { x, y, .. } = object.rect;
                object.id = format!("{}_{x}_{y}", object.kind.name().to_lowercase()).into();
            }
        }
        self.number_repeated_ids().await;
        let corner = level.settings.bounds.corner();
        if self.mapper.is_full {
            self.add_mechanics().await;
        }
        self.set_in_motion(&|at| upright(Rect::at(at, Vec2::ZERO), frame).corner() + corner).await;
        self.wire().await;
        self.name_references().await;
        for (what, count) in std::mem::take(&mut self.mapper.withheld) {
            self.report.add(Concern::Guessed, "--full would add", what.into(), count);
        }
        pause().await;
        level.objects = std::mem::take(&mut self.objects);
        let (mapping, mut report) = (self.mapper.into_rows(), self.report);
        let homes: Vec<_> = self.origins.iter().map(|it| it.layer).collect();
        let worn = self.origins.iter().map(|it| it.worn.as_deref().copied()).collect();
        let place = |rect| upright(rect, frame).moved(corner);
        let has_art = self.map_art.add_to(&mut level, &homes, worn, place, &mut report).await;
        validate::level(&level).map_err(|it| LevelError::new(self.file, None, it.cause))?;
        mapping.iter().for_each(|row| row.tell(&mut report, has_art));
        let (level_names, linked_files) = Default::default();
        let (picked, is_whole_level) = (self.picked, false);
        Ok(Imported { level, report, mapping, picked, level_names, is_whole_level, linked_files })
    }

    async fn number_repeated_ids(&mut self) {
        let id = |index: usize| self.objects[index].id.as_str();
        let is_given = |index: usize| self.origins[index].naming == Naming::Given;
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
