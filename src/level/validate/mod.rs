//! The rules that a level must keep, whether it comes from a file, the editor or a program.

mod art;

#[cfg(feature = "formats")]
pub use art::art;
pub use art::kit;

use super::field::Field;
use super::schema::ranges::{Allowed, COORDINATE, PERCENT, SIZE, SMALLEST};
use super::schema::{About, FieldSlot, Value};
use super::{Camera, Game, Kind, Level, Movement, Object, Physics, Prop, Props, Settings};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::IdTable;
use crate::limits::{self, Grouped};

/// One step of the way from the top of a file to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceStep {
    Field(&'static str),
    Item(usize),
}

/// A broken rule, and the way to the value that breaks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub place: Vec<PlaceStep>,
    pub cause: String,
}

impl Invalid {
    pub fn new(field: &'static str, cause: impl Into<String>) -> Self {
        Self { place: vec![PlaceStep::Field(field)], cause: cause.into() }
    }

    pub fn inside(mut self, step: PlaceStep) -> Self {
        self.place.insert(0, step);
        self
    }
}

type Checked = Result<(), Invalid>;

fn require(holds: bool, field: &'static str, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Invalid::new(field, cause())) }
}

fn part(field: &'static str, part: &str, value: Fixed, range: Allowed) -> Checked {
    require(range.contains(&value), field, || {
        let (low, high) = (*range.start(), Grouped(*range.end()));
        let rule = match low {
            SMALLEST => format!("be above 0 and at most {high}"),
            _ if low == -high.0 => format!("lie within ±{high}"),
            _ => format!("be from {low} to {high}"),
        };
        format!("{part}`{field}` must {rule}, not {}", Grouped(value))
    })
}

fn number(field: &'static str, value: Fixed, range: Allowed) -> Checked {
    part(field, "", value, range)
}

fn pair(field: &'static str, value: Vec2, range: Allowed) -> Checked {
    part(field, "each part of ", value.x, range.clone())?;
    part(field, "each part of ", value.y, range)
}

fn rect(field: &'static str, value: Rect) -> Checked {
    part(field, "the x of ", value.x, COORDINATE)?;
    part(field, "the y of ", value.y, COORDINATE)?;
    part(field, "the width of ", value.w, SIZE)?;
    part(field, "the height of ", value.h, SIZE)
}

fn props(props: &Props) -> Checked {
    props.iter().try_for_each(|(key, value)| {
        let finite = !matches!(value, Prop::Float(number) if !number.is_finite());
        require(finite, "props", || format!("the prop `{key}` is not a finite number"))
    })
}

fn within(group: &'static str, check: impl FnOnce() -> Checked) -> Checked {
    check().map_err(|invalid| invalid.inside(PlaceStep::Field(group)))
}

fn declared(about: &About, value: &Value) -> Checked {
    let (name, range) = (about.name, about.valid.clone());
    about.rule.map_or(Ok(()), |rule| rule(value)).map_err(|cause| Invalid::new(name, cause))?;
    match value {
        Value::Number(value) | Value::MaybeNumber(Some(value)) => number(name, *value, range),
        Value::Whole(value) => number(name, (*value).into(), range),
        Value::Count(value) => number(name, Fixed::whole((*value).into()), range),
        Value::Pair(value) | Value::MaybePair(Some(value)) => pair(name, *value, range),
        Value::Points(points) => points.iter().try_for_each(|at| pair(name, *at, range.clone())),
        Value::MaybeRect(Some(value)) => rect(name, *value),
        Value::Props(values) => props(values),
        Value::MaybeNumber(None) | Value::MaybePair(None) | Value::MaybeRect(None) => Ok(()),
        Value::Flag(_) | Value::Text(_) | Value::Kind(_) | Value::Variant(_) => Ok(()),
    }
}

fn group<G>(name: &'static str, slots: &[FieldSlot<G>], values: &G) -> Checked {
    within(name, || slots.iter().try_for_each(|slot| declared(&slot.about, &(slot.get)(values))))
}

pub fn tuning(physics: &Physics, movement: &Movement) -> Checked {
    group("physics", Physics::SLOTS, physics)?;
    group("movement", Movement::SLOTS, movement)
}

pub fn settings(settings: &Settings) -> Checked {
    rect("bounds", settings.bounds)?;
    tuning(&settings.physics, &settings.movement)?;
    props(&settings.props)?;
    group("camera", Camera::SLOTS, &settings.camera)?;
    group("game", Game::SLOTS, &settings.game)?;
    art::art(&settings.art)?;
    within("editor", || {
        number("grid", settings.editor.grid, SIZE)?;
        settings.editor.image.iter().try_for_each(|image| {
            within("image", || {
                rect("rect", image.rect)?;
                number("opacity", image.opacity, PERCENT)
            })
        })
    })
}

fn field(object: &Object, field: Field) -> Checked {
    let name = field.name();
    require(field.applies_to(object), name, || {
        format!("a {} has no field `{name}`", object.acting_kind())
    })?;
    // These are on most objects, and a `Value` would be a copy.
    match field {
        Field::Layer | Field::Group => Ok(()),
        Field::Props => props(&object.props),
        _ => declared(field.about(), &field.get(object)),
    }
}

/// The rules that concern one object alone.
pub fn object(object: &Object) -> Checked {
    require(!object.id.is_empty(), "id", || "an id cannot be empty".into())?;
    rect("rect", object.rect)?;
    Field::all_set_on(object).try_for_each(|it| field(object, it))?;
    let one_motion = object.velocity == Vec2::ZERO || object.path_or_default().points.is_empty();
    require(one_motion, "path", || "motion is either a `velocity` or a `path`, not both".into())?;
    let spawn = object.spawn_or_default();
    let largest = spawn.largest_size();
    require(spawn.size.x <= largest.x && spawn.size.y <= largest.y, "max_size", || {
        format!("`max_size` must be at least `size`, which is {}", spawn.size)
    })?;
    require(spawn.gap.is_none_or(|gap| gap.x <= gap.y), "gap", || {
        "`gap` gives the least rise first, then the greatest".into()
    })
}

pub fn too_many_objects() -> String {
    format!("a level holds at most {} objects", Grouped(limits::OBJECTS))
}

/// The place of the first object whose id an earlier one has.
fn first_repeat(objects: &[Object]) -> Option<usize> {
    let mut ids = IdTable::default();
    ids.reserve(objects.len());
    objects.iter().zip(0..).position(|(object, place)| {
        let earlier = ids.find(&object.id, |place| &objects[place as usize].id);
        ids.insert(&object.id, place);
        earlier.is_some()
    })
}

pub fn objects(objects: &[Object]) -> Checked {
    require(objects.len() <= limits::OBJECTS, "objects", too_many_objects)?;
    // In a loop of its own, where the processor can wait for many cache misses at once.
    let first_repeat = first_repeat(objects);
    let mut player = None;
    let mut check = |index, candidate| {
        object(candidate)?;
        require(first_repeat != Some(index), "id", || "an earlier object has this id".into())?;
        match (candidate.kind == Kind::Player).then(|| player.replace(&candidate.id)).flatten() {
            Some(first) => Err(Invalid {
                place: Vec::new(),
                cause: format!("a level has one Player at most, and `{first}` is one already"),
            }),
            None => Ok(()),
        }
    };
    objects.iter().enumerate().try_for_each(|(index, candidate)| {
        check(index, candidate).map_err(|Invalid { place, cause }| {
            let named = Invalid { place, cause: format!("`{}`: {cause}", candidate.id) };
            named.inside(PlaceStep::Item(index)).inside(PlaceStep::Field("objects"))
        })
    })
}

pub fn level(level: &Level) -> Checked {
    settings(&level.settings)?;
    objects(&level.objects)
}
