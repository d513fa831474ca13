//! The defaults of classes, which a map leaves to its project.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::formats::import::MapProperty;
use crate::formats::json::parse;
use crate::formats::tiled::model::ClassDefaults;
use crate::level::text::Source;
use crate::level::{LevelError, Prop};

/// How many folders above a map's own are searched.
const MOST_STEPS_UP: usize = 8;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a Tiled project")]
struct TiledProject {
    property_types: Vec<CustomType>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a custom type")]
struct CustomType {
    name: String,
    members: Vec<ClassMember>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a member")]
struct ClassMember {
    name: String,
    #[serde(rename = "type")]
    sort: String,
    value: Value,
}

/// Of several in one folder, the one that is named after the map, or else the first.
pub fn nearest(map: &Source) -> Option<PathBuf> {
    let path = map.path.as_deref()?;
    let own = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let folders = std::iter::successors(Some(own.to_owned()), |it| Some(it.join("..")));
    folders.take(1 + MOST_STEPS_UP).find_map(|folder| {
        let projects = map.files.list(&folder).into_iter().filter(|file| {
            file.extension().is_some_and(|it| it == "tiled-project") && map.files.is_file(file)
        });
        projects.min_by_key(|file| (file.file_stem() != path.file_stem(), file.clone()))
    })
}

pub fn classes(map: &Source, project: &Path) -> Result<ClassDefaults, LevelError> {
    let TiledProject { property_types } = parse(&Source::load_from(&map.files, project)?)?;
    let member = |ClassMember { name, sort, value }| {
        // An empty text or reference is one that was never filled in.
        let is_set = value != "" && sort != "object";
        let mut member = MapProperty::from_json(name, value).filter(|_| is_set)?;
        if let Some(number) = member.value.as_f64().filter(|_| sort == "float") {
            member.value = Prop::Float(number);
        }
        Some(member)
    };
    let classes = property_types.into_iter().filter(|it| !it.members.is_empty());
    Ok(classes.map(|it| (it.name, it.members.into_iter().filter_map(member).collect())).collect())
}
