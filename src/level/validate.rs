//! The rules that a level must keep, whether it comes from a file, the editor or a program.

use std::ops::RangeInclusive;

use foldhash::{HashSet, HashSetExt};

use super::field::{Field, Value};
use super::{Kind, Level, Movement, Object, Physics, Prop, Props, Settings};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::limits::{self, Grouped};

/// One step of the way from the top of a file to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Field(&'static str),
    Item(usize),
}

/// A broken rule, and the way to the value that breaks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub place: Vec<Step>,
    pub cause: String,
}

impl Invalid {
    pub fn new(field: &'static str, cause: impl Into<String>) -> Self {
        Self { place: vec![Step::Field(field)], cause: cause.into() }
    }

    pub fn inside(mut self, step: Step) -> Self {
        self.place.insert(0, step);
        self
    }
}

type Checked = Result<(), Invalid>;
type Range = RangeInclusive<Fixed>;

const SMALLEST: Fixed = Fixed::from_millionths(1);
const SIZE: Range = SMALLEST..=limits::COORDINATE;
const COORDINATE: Range = around_zero(limits::COORDINATE);
/// Speeds and accelerations. Times and factors borrow it, which keeps their products in range.
const SIGNED: Range = around_zero(limits::SPEED);
const UNSIGNED: Range = Fixed::ZERO..=limits::SPEED;
const PERCENT: Range = Fixed::ZERO..=Fixed::whole(100);

const fn around_zero(limit: Fixed) -> Range {
    Fixed::from_millionths(-limit.millionths())..=limit
}

fn require(holds: bool, field: &'static str, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Invalid::new(field, cause())) }
}

fn part(field: &'static str, part: &str, value: Fixed, range: Range) -> Checked {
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

fn number(field: &'static str, value: Fixed, range: Range) -> Checked {
    part(field, "", value, range)
}

fn pair(field: &'static str, value: Vec2, range: Range) -> Checked {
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
    check().map_err(|invalid| invalid.inside(Step::Field(group)))
}

pub fn tuning(physics: &Physics, movement: &Movement) -> Checked {
    within("physics", || {
        number("gravity", physics.gravity, SIGNED)?;
        number("max_fall", physics.max_fall, UNSIGNED)?;
        pair("tilt", physics.tilt, SIGNED)?;
        pair("tilt_gain", physics.tilt_gain, SIGNED)?;
        number("tick_rate", Fixed::whole(physics.tick_rate.into()), 10.into()..=1000.into())
    })?;
    within("movement", || {
        number("jump_cut", movement.jump_cut, Fixed::ZERO..=Fixed::ONE)?;
        [
            ("run_speed", movement.run_speed),
            ("run_accel", movement.run_accel),
            ("run_brake", movement.run_brake.unwrap_or_default()),
            ("air_accel", movement.air_accel.unwrap_or_default()),
            ("jump_speed", movement.jump_speed),
            ("fall_gravity", movement.fall_gravity),
            ("air_jumps", Fixed::whole(movement.air_jumps.into())),
            ("coyote_time", movement.coyote_time),
            ("jump_buffer", movement.jump_buffer),
            ("corner_correction", movement.corner_correction),
            ("climb_speed", movement.climb_speed),
        ]
        .into_iter()
        .try_for_each(|(field, value)| number(field, value, UNSIGNED))
    })
}

pub fn settings(settings: &Settings) -> Checked {
    rect("bounds", settings.bounds)?;
    tuning(&settings.physics, &settings.movement)?;
    props(&settings.props)?;
    within("camera", || {
        settings.camera.view.map_or(Ok(()), |view| rect("view", view))?;
        number("lag", settings.camera.lag, UNSIGNED)
    })?;
    within("game", || {
        number("score_per_second", settings.game.score_per_second, SIGNED)?;
        number("score_per_height", settings.game.score_per_height, SIGNED)
    })?;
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

fn field(object: &Object, field: Field, value: &Value) -> Checked {
    let name = field.name();
    require(field.applies_to(object), name, || {
        format!("a {} has no field `{name}`", object.acting_kind())
    })?;
    let range = match field {
        Field::Size | Field::MaxSize => SIZE,
        Field::Gap => Fixed::ONE..=limits::COORDINATE,
        Field::Path => COORDINATE,
        Field::Chance | Field::LethalOverlap => PERCENT,
        Field::Every => SMALLEST..=limits::SPEED,
        Field::Limit => Fixed::ONE..=Fixed::whole(10_000),
        Field::Delay | Field::Bounce | Field::Speed | Field::Wait => UNSIGNED,
        _ => SIGNED,
    };
    match value {
        Value::Number(value) | Value::MaybeNumber(Some(value)) => number(name, *value, range),
        Value::Whole(value) => number(name, (*value).into(), range),
        Value::Pair(value) | Value::MaybePair(Some(value)) => pair(name, *value, range),
        Value::Points(points) => points.iter().try_for_each(|at| pair(name, *at, range.clone())),
        Value::Kind(kind) => require(kind.is_scenery(), name, || {
            format!("a spawner makes a Solid, Ladder, Rung, Cactus, Goal or Marker, not a {kind}")
        }),
        Value::Props(values) => props(values),
        Value::MaybeNumber(None) | Value::MaybePair(None) | Value::Flag(_) | Value::Text(_) => {
            Ok(())
        }
    }
}

/// The rules that concern one object alone.
pub fn object(object: &Object) -> Checked {
    require(!object.id.is_empty(), "id", || "an id cannot be empty".into())?;
    rect("rect", object.rect)?;
    Field::set_on(object).try_for_each(|(name, value)| field(object, name, &value))?;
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

pub fn objects(objects: &[Object]) -> Checked {
    require(objects.len() <= limits::OBJECTS, "objects", too_many_objects)?;
    let mut ids = HashSet::with_capacity(objects.len());
    // In a loop of its own, where the processor can wait for many cache misses at once.
    let first_repeat = objects.iter().position(|object| !ids.insert(object.id.as_str()));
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
            named.inside(Step::Item(index)).inside(Step::Field("objects"))
        })
    })
}

pub fn level(level: &Level) -> Checked {
    settings(&level.settings)?;
    objects(&level.objects)
}
