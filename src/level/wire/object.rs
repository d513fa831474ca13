//! One object in a file: `Solid(id: "a", ...)` in RON, `{"kind": "Solid", "id": "a", ...}` in JSON.

use std::fmt;

use serde::de::{DeserializeSeed, EnumAccess, Error, MapAccess, VariantAccess, Visitor};
#[cfg(feature = "formats")]
use serde::ser::SerializeMap;
use serde::ser::SerializeStructVariant;
use serde::{Deserializer, Serialize, Serializer};

use crate::id::Id;
use crate::level::field::Field;
use crate::level::{Kind, Object};

/// An object whose kind stands before its brackets.
pub struct KindAsName<O>(pub O);

/// An object whose kind is one of its keys.
#[cfg(feature = "formats")]
pub struct KindAsKey<O>(pub O);

/// One of those two forms.
pub trait ObjectForm {
    /// Fills in a new object where it lies. It is too large to hand up through a parser's results.
    fn read_into<'de, D: Deserializer<'de>>(object: &mut Object, from: D) -> Result<(), D::Error>;
}

impl Serialize for KindAsName<&Object> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Object { id, kind, rect, .. } = self.0;
        let mut fields =
            serializer.serialize_struct_variant("Kind", *kind as u32, kind.name(), 2)?;
        fields.serialize_field("id", id)?;
        fields.serialize_field("rect", rect)?;
        for (field, value) in Field::set_on(self.0) {
            fields.serialize_field(field.name(), &value)?;
        }
        fields.end()
    }
}

#[cfg(feature = "formats")]
impl Serialize for KindAsKey<&Object> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("kind", &self.0.kind)?;
        fields.serialize_entry("id", &self.0.id)?;
        fields.serialize_entry("rect", &self.0.rect)?;
        for (field, value) in Field::set_on(self.0) {
            fields.serialize_entry(field.name(), &value)?;
        }
        fields.end()
    }
}

impl ObjectForm for KindAsName<Object> {
    fn read_into<'de, D: Deserializer<'de>>(object: &mut Object, from: D) -> Result<(), D::Error> {
        from.deserialize_enum("Kind", &[], ObjectReader { object, kind: None })
    }
}

#[cfg(feature = "formats")]
impl ObjectForm for KindAsKey<Object> {
    fn read_into<'de, D: Deserializer<'de>>(object: &mut Object, from: D) -> Result<(), D::Error> {
        from.deserialize_map(ObjectReader { object, kind: None })
    }
}

struct ObjectReader<'a> {
    object: &'a mut Object,
    kind: Option<Kind>,
}

impl<'de> Visitor<'de> for ObjectReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object, with its kind and its `rect`")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        let (kind, fields) = tagged.variant_seed(KindReader)?;
        fields.struct_variant(&[], Self { kind: Some(kind), ..self })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (object, mut kind, mut rect) = (self.object, self.kind, None);
        let mut seen = [false; FileKey::COUNT];
        while let Some(key) = entries.next_key_seed(KeyReader { kind })? {
            let (index, name) = key.index_and_name();
            if std::mem::replace(&mut seen[index], true) {
                return Err(Error::custom(format_args!("the field `{name}` is given twice")));
            }
            match key {
                FileKey::Kind => kind = Some(entries.next_value()?),
                FileKey::Id => object.id = entries.next_value_seed(IdReader)?,
                FileKey::Rect => rect = Some(entries.next_value()?),
                FileKey::Other(field) => field.set(object, entries.next_value_seed(field)?),
            }
        }
        object.kind = kind.ok_or_else(|| Error::custom("this object lacks its `kind`"))?;
        object.rect = rect.ok_or_else(|| Error::custom("this object lacks its `rect`"))?;
        Ok(())
    }
}

struct IdReader;

impl<'de> DeserializeSeed<'de> for IdReader {
    type Value = Id;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Id, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for IdReader {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, id: &str) -> Result<Id, E> {
        Ok(id.into())
    }
}

fn listed(names: impl Iterator<Item = &'static str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

struct KindReader;

impl<'de> DeserializeSeed<'de> for KindReader {
    type Value = Kind;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Kind, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for KindReader {
    type Value = Kind;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a kind of object")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Kind, E> {
        Kind::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
            let valid = listed(Kind::ALL.into_iter().map(Kind::name));
            E::custom(format_args!("unknown kind `{name}`; the kinds are {valid}"))
        })
    }
}

#[derive(Clone, Copy)]
enum FileKey {
    Kind,
    Id,
    Rect,
    Other(Field),
}

impl FileKey {
    const COUNT: usize = 3 + Field::ALL.len();

    fn index_and_name(self) -> (usize, &'static str) {
        match self {
            Self::Kind => (0, "kind"),
            Self::Id => (1, "id"),
            Self::Rect => (2, "rect"),
            Self::Other(field) => (3 + field as usize, field.name()),
        }
    }
}

struct KeyReader {
    /// Unknown as yet where `kind` is not the first key.
    kind: Option<Kind>,
}

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = FileKey;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<FileKey, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for KeyReader {
    type Value = FileKey;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<FileKey, E> {
        let allowed = |field: &Field| self.kind.is_none_or(|kind| field.suits(kind));
        match name {
            "id" => Ok(FileKey::Id),
            "rect" => Ok(FileKey::Rect),
            "kind" if self.kind.is_none() => Ok(FileKey::Kind),
            _ => Field::named(name).filter(allowed).map(FileKey::Other).ok_or_else(|| {
                let others = Field::ALL.iter().copied().filter(allowed).map(Field::name);
                let valid = listed(["id", "rect"].into_iter().chain(others));
                let owner = self.kind.map_or("an object", Kind::name);
                E::custom(format_args!("unknown field `{name}`; {owner} has {valid}"))
            }),
        }
    }
}
