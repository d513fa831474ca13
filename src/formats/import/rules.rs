//! A designer's choices that overrule the default mapping, and the file that keeps them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::de::{self, EnumAccess, IgnoredAny, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::quoted;
use crate::level::schema::whole;
use crate::level::text::{Source, inline};
use crate::level::validate::Invalid;
use crate::level::wire::check_version_up_to;
use crate::level::{Kind, LevelError};

/// The newest version of the rules file.
const VERSION: u32 = 1;

/// What a rule can speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RuleSubject {
    /// A layer or a group of layers.
    Layer,
    /// The class of a Tiled object, tile or collision shape, or an LDtk entity.
    Class,
    /// An IntGrid value by its identifier, or an unnamed one as `LAYER:NUMBER`.
    Value,
    /// Any property: as `NAME` unless it says no, or as `NAME=VALUE`.
    Property,
    /// An object's name: as it is, or as its words, so that `wall` stands for `Wall_12` too.
    Name,
    /// Tiles, as `7` or `7-12` by their numbers in the map, or as `TILESET:7-12` by their ids.
    Tile,
}

impl RuleSubject {
    pub const ALL: [Self; 6] =
        [Self::Layer, Self::Class, Self::Value, Self::Property, Self::Name, Self::Tile];

    pub const fn name(self) -> &'static str {
        ["layer", "class", "value", "property", "name", "tile"][self as usize]
    }

    /// Its field in a rules file.
    pub const fn plural(self) -> &'static str {
        ["layers", "classes", "values", "properties", "names", "tiles"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleKey {
    pub subject: RuleSubject,
    pub name: String,
}

impl fmt::Display for RuleKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.subject.name(), quoted(&self.name))
    }
}

/// What something in a map becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    Kind(Kind),
    LeaveOut,
}

impl Choice {
    pub fn all() -> impl Iterator<Item = Self> {
        Kind::ALL.into_iter().map(Self::Kind).chain([Self::LeaveOut])
    }

    pub const fn kind(self) -> Option<Kind> {
        if let Self::Kind(kind) = self { Some(kind) } else { None }
    }

    /// As a rules file spells it.
    fn name(self) -> &'static str {
        self.kind().map_or("LeaveOut", Kind::name)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.kind().map_or("Leave out", Kind::name))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules([Table; RuleSubject::ALL.len()]);

impl Rules {
    pub fn load(path: &Path) -> Result<Self, LevelError> {
        Self::read(&Source::load(path)?)
    }

    pub fn read(source: &Source) -> Result<Self, LevelError> {
        // A newer file is bound to fail somehow, and its version is the real cause.
        let Versioned { version } = source.parse_ron()?;
        check_version_up_to(VERSION, version).map_err(|invalid| source.locate(invalid))?;
        let RulesFile { layers, classes, values, properties, names, tiles, .. } =
            source.parse_ron()?;
        if let Some(key) = tiles.0.keys().find(|key| tile_range(key).is_none()) {
            let like = "write \"7\", \"7-12\" or \"TILESET:7-12\"";
            let cause = format!("{} names no tiles; {like}", quoted(key));
            return Err(source.locate(Invalid::new("tiles", cause)));
        }
        Ok(Self([layers, classes, values, properties, names, tiles]))
    }

    /// The text of a rules file, one rule a line.
    pub fn to_ron(&self) -> String {
        let mut text = format!("Rules(\n    version: {VERSION},\n");
        for subject in RuleSubject::ALL.into_iter().filter(|subject| self.speak_of(*subject)) {
            text += &format!("    {}: {{\n", subject.plural());
            for (name, choice) in &self.0[subject as usize].0 {
                text += &format!("        {}: {},\n", inline(name), choice.name());
            }
            text += "    },\n";
        }
        text + ")\n"
    }

    pub fn get(&self, subject: RuleSubject, name: &str) -> Option<Choice> {
        self.0[subject as usize].0.get(name).copied()
    }

    /// `None` goes back to the default mapping.
    pub fn set(&mut self, key: RuleKey, choice: Option<Choice>) {
        let Table(table) = &mut self.0[key.subject as usize];
        match choice {
            Some(choice) => table.insert(key.name, choice),
            None => table.remove(&key.name),
        };
    }

    pub fn is_empty(&self) -> bool {
        !RuleSubject::ALL.into_iter().any(|subject| self.speak_of(subject))
    }

    pub fn keys(&self) -> impl Iterator<Item = RuleKey> {
        RuleSubject::ALL.into_iter().flat_map(|subject| {
            self.0[subject as usize]
                .0
                .keys()
                .map(move |name| RuleKey { subject, name: name.clone() })
        })
    }

    pub(super) fn speak_of(&self, subject: RuleSubject) -> bool {
        !self.0[subject as usize].0.is_empty()
    }

    /// The key of the narrowest rule that covers a tile.
    pub(super) fn for_tile(&self, tileset: &str, id: u32, in_map: u32) -> Option<&str> {
        let covering = self.0[RuleSubject::Tile as usize].0.keys().filter_map(|key| {
            let (named, [first, last]) = tile_range(key)?;
            let number = named.map_or(Some(in_map), |named| (named == tileset).then_some(id))?;
            (first..=last).contains(&number).then_some((last - first, &**key))
        });
        covering.min().map(|(_, key)| key)
    }
}

/// The tileset that a key names, if any, with its first and its last tile.
fn tile_range(key: &str) -> Option<(Option<&str>, [u32; 2])> {
    let (tileset, range) = key.rsplit_once(':').map_or((None, key), |(set, ids)| (Some(set), ids));
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first <= last).then_some((tileset, [first, last]))
}

#[derive(Deserialize)]
#[serde(rename = "Rules")]
struct Versioned {
    #[serde(deserialize_with = "whole")]
    version: i64,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Rules", default, deny_unknown_fields)]
struct RulesFile {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    layers: Table,
    classes: Table,
    values: Table,
    properties: Table,
    names: Table,
    tiles: Table,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Table(BTreeMap<String, Choice>);

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Table {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("rules like {\"Coins\": Marker}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            if self.0.contains_key(&name) {
                return Err(de::Error::custom(format_args!("{} has two rules", quoted(&name))));
            }
            self.0.insert(name, entries.next_value()?);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Choice", &[], ChoiceReader)
    }
}

struct ChoiceReader;

impl<'de> de::DeserializeSeed<'de> for ChoiceReader {
    type Value = Choice;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Choice, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for ChoiceReader {
    type Value = Choice;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a kind, or `LeaveOut`")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Choice, A::Error> {
        let (choice, rest) = data.variant_seed(self)?;
        rest.unit_variant().map(|()| choice)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Choice, E> {
        Choice::all().find(|choice| choice.name() == name).ok_or_else(|| {
            let valid = Choice::all().map(Choice::name).collect::<Vec<_>>().join("`, `");
            E::custom(format_args!("unknown choice `{name}`; the choices are `{valid}`"))
        })
    }
}
