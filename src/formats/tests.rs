//! Every declared field, whatever it is, is stored, validated and documented.

use super::{Format, Loaded, export, read};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::field::{Field, Value};
use crate::level::schema::About;
use crate::level::text::Source;
use crate::level::{Kind, Level, Object, Prop, SettingField, validate};

/// A field in one of its places.
struct FieldCase {
    about: &'static About,
    default: Value,
    /// A level in which the field has the given value.
    level_with: Box<dyn Fn(Value) -> Level>,
}

/// Its corner is off the origin, since a map measures from there.
fn empty_level() -> Level {
    Level::new(Rect::new(-32, 16, 640, 320))
}

/// One object of each kind, and a spawner of each kind that can be made.
fn every_sort_of_object() -> Vec<Object> {
    let of_kind = |kind| Object::new(kind, "it", Rect::new(8, 32, 16, 16));
    let spawners = Kind::ALL.into_iter().filter(|kind| kind.can_travel()).map(|made| {
        let mut spawner = of_kind(Kind::Spawner);
        Field::Spawns.set(&mut spawner, Value::Kind(made));
        spawner
    });
    Kind::ALL.into_iter().map(of_kind).chain(spawners).collect()
}

fn case_of_setting(setting: SettingField) -> FieldCase {
    let level_with = Box::new(move |value| {
        let mut level = empty_level();
        setting.set(&mut level.settings, value);
        level
    });
    FieldCase { about: setting.about(), default: setting.default_value(), level_with }
}

fn every_case() -> Vec<FieldCase> {
    let mut cases: Vec<_> = SettingField::all().map(case_of_setting).collect();
    for &field in Field::ALL {
        let mut owners = every_sort_of_object();
        owners.retain(|object| field.applies_to(object));
        assert!(!owners.is_empty(), "no object has `{}`", field.name());
        cases.extend(owners.into_iter().map(|object| FieldCase {
            about: field.about(),
            default: field.get(&object),
            level_with: Box::new(move |value| {
                let mut object = object.clone();
                field.set(&mut object, value);
                Level { objects: vec![object], ..empty_level() }
            }),
        }));
    }
    cases
}

/// Values of the same sort as `like`.
fn samples(like: &Value) -> Vec<Value> {
    let numbers = [0.25, 3.0, 40.125].map(Fixed::from);
    match like {
        Value::Flag(on) => vec![Value::Flag(!on)],
        Value::Text(_) => ["red", "[\"a\" & b]", "#f80"].map(|it| Value::Text(it.into())).into(),
        Value::MaybeRect(_) => vec![Value::MaybeRect(Some(Rect::new(1, 2, 30.5, 40)))],
        Value::Points(_) => vec![Value::Points(vec![Vec2::new(1.5, -2), Vec2::new(3, 4)])],
        Value::Kind(_) => Kind::ALL.map(Value::Kind).into(),
        Value::Variant(it) => it.choices().into_iter().map(|(it, _)| Value::Variant(it)).collect(),
        Value::Props(_) => vec![Value::Props([("key".into(), Prop::Int(7))].into())],
        Value::Pair(_) | Value::MaybePair(_) => {
            Vec::from(numbers.map(|x| {
                like.clone().with_number(Axis::X, Some(x)).with_number(Axis::Y, Some(x * 2))
            }))
        }
        Value::Number(_) | Value::MaybeNumber(_) | Value::Whole(_) | Value::Count(_) => {
            numbers.map(|number| like.clone().with_number(Axis::X, Some(number))).into()
        }
    }
}

impl FieldCase {
    /// Valid levels in which the field is not at its default: at least one.
    fn changed_levels(&self) -> Vec<Level> {
        let mut levels: Vec<_> = samples(&self.default).into_iter().map(&self.level_with).collect();
        let unchanged = (self.level_with)(self.default.clone());
        levels.retain(|level| *level != unchanged && validate::level(level).is_ok());
        assert!(!levels.is_empty(), "no sample suits `{}`", self.about.name);
        levels
    }
}

#[test]
fn every_field_survives_every_format() {
    for level in every_case().iter().flat_map(FieldCase::changed_levels) {
        for format in [Format::Ron, Format::Json, Format::Tmx, Format::Tmj] {
            let loaded = Loaded { source: Source::default(), level: level.clone() };
            let text = String::from_utf8(export(loaded, format, false).unwrap().bytes).unwrap();
            let again = read(Source::from_text(&text)).map(|loaded| loaded.level);
            assert_eq!(again.as_ref(), Ok(&level), "{text}");
        }
    }
}

#[test]
fn every_tunable_setting_survives_a_tuning_file() {
    for level in SettingField::tunable().flat_map(|it| case_of_setting(it).changed_levels()) {
        let tuning = Source::from_text(level.settings.tuning_text()).read_tuning("").unwrap();
        assert_eq!(tuning.physics, level.settings.physics);
        assert_eq!(tuning.movement, level.settings.movement);
    }
}

#[test]
fn a_number_beyond_its_range_is_refused_by_name() {
    for FieldCase { about, default, level_with } in every_case() {
        for beyond in [*about.valid.start() - Fixed::ONE, *about.valid.end() + Fixed::ONE] {
            let values =
                default.axes().iter().map(|&axis| default.clone().with_number(axis, Some(beyond)));
            for value in values.filter(|value| value.number(Axis::X).is_some()) {
                let error = Level::from_ron(level_with(value).to_ron()).unwrap_err();
                assert!(error.cause().contains(&format!("`{}` must", about.name)), "{error}");
            }
        }
    }
}

#[test]
fn every_field_has_a_row_in_the_specification() {
    let page = include_str!("../../docs/level-format.md");
    let row_in = |heading: &str, name: &str, since: u32| {
        let (marks, section) = (heading.split(' ').next()?, page.split_once(heading)?.1);
        let section = section.split(&format!("\n{marks} ")).next()?;
        let mark = if since == 1 { "" } else { "²" };
        section.lines().find(|row| row.starts_with(&format!("| `{name}`{mark} |")))
    };
    let settings = SettingField::all()
        .map(|it| (format!("### `{}`", it.group()), it.about(), it.default_value()));
    let fields = Field::ALL.iter().map(|it| ("## Objects".into(), it.about(), it.default_value()));
    for (heading, About { name, since, .. }, default) in settings.chain(fields) {
        let row =
            row_in(&heading, name, *since).unwrap_or_else(|| panic!("`{name}` under {heading}"));
        if let Value::Variant(variant) = default {
            for (choice, _) in variant.choices() {
                assert!(row.contains(&format!("`{}`", choice.name())), "{row}");
            }
        }
    }
}

#[test]
fn a_declaration_has_a_label_and_names_only_fields_that_exist() {
    for setting in SettingField::all() {
        let About { name, label, follows, needs, .. } = setting.about();
        assert!(!label.is_empty(), "{name}");
        assert!(follows.iter().chain(needs).all(|it| setting.sibling(it).is_some()), "{name}");
    }
    for &field in Field::ALL {
        let About { name, label, needs, .. } = field.about();
        assert!(!label.is_empty() && needs.is_some() == field.needs().is_some(), "{name}");
        assert_eq!(Field::named(name), Some(field));
    }
}
