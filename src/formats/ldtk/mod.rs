//! LDtk's projects: finding their levels, in any world and in any file.

mod art;
mod entities;
mod level;
mod tiles;
mod wire;

use foldhash::HashMap;
use level::LocatedLevel;

use super::import::{
    ImportError, ImportListener, ImportMeter, ImportOptions, ImportProgress, Imported, Pixels,
    load_linked,
};
use super::json;
use crate::level::text::Source;
use crate::level::validate::{Invalid, PlaceStep};

pub struct Project<'a> {
    source: &'a Source,
    definitions: wire::Definitions,
    grid_size: Option<Pixels>,
    levels: Vec<ListedLevel>,
}

struct ListedLevel {
    level: wire::LdtkLevel,
    /// `World/Level`, or the identifier alone in a project without worlds.
    full_name: String,
    /// Its identifier, or its full name if another level has that too.
    name: String,
    place: Vec<PlaceStep>,
}

impl<'a> Project<'a> {
    pub async fn read(
        source: &'a Source,
        listener: ImportListener<'_>,
    ) -> Result<Self, ImportError> {
        ImportMeter::reading(listener, 1).reach(0).await;
        let project: wire::ProjectJson = json::parse(source)?;
        if project.layer_instances.is_some() {
            let cause = "this is one level of an LDtk project, and only the project says what its \
                         values mean; import the .ldtk file";
            return Err(source.error_at(0, cause).into());
        }
        if project.unique_identifer.is_some() {
            let cause = "this is LDtk's simplified export of one level, which lacks its layers; \
                         import the project's .ldtk file";
            return Err(source.error_at(0, cause).into());
        }
        let worlds = project.worlds.into_iter().enumerate().map(|(index, world)| {
            (
                world.identifier + "/",
                vec![PlaceStep::Field("worlds"), PlaceStep::Item(index)],
                world.levels,
            )
        });
        let mut levels = Vec::new();
        for (prefix, way, list) in
            [(String::new(), Vec::new(), project.levels)].into_iter().chain(worlds)
        {
            levels.extend(list.into_iter().enumerate().map(|(index, level)| ListedLevel {
                full_name: format!("{prefix}{}", level.identifier),
                name: level.identifier.clone(),
                place: [&way[..], &[PlaceStep::Field("levels"), PlaceStep::Item(index)]].concat(),
                level,
            }));
        }
        if levels.is_empty() {
            return Err(source.error_at(0, "this LDtk project has no levels").into());
        }
        let mut uses = HashMap::<String, usize>::default();
        levels.iter().for_each(|entry| *uses.entry(entry.name.clone()).or_default() += 1);
        for entry in levels.iter_mut().filter(|entry| uses[&entry.level.identifier] > 1) {
            entry.name.clone_from(&entry.full_name);
        }
        Ok(Self { source, definitions: project.defs, grid_size: project.default_grid_size, levels })
    }

    pub async fn import(
        &self,
        options: &ImportOptions,
        listener: ImportListener<'_>,
    ) -> Result<Imported, ImportError> {
        let level_names = self.levels.iter().map(|entry| entry.name.clone()).collect();
        let entry = match &options.level {
            None => self.first_with_anything().await?,
            Some(wanted) => match self
                .levels
                .iter()
                .find(|it| [&it.name, &it.full_name, &it.level.identifier].contains(&wanted))
            {
                Some(entry) => entry,
                None => {
                    return Err(ImportError::NoSuchLevel {
                        wanted: wanted.clone(),
                        names: level_names,
                    });
                }
            },
        };
        Ok(Imported { level_names, ..self.import_entry(entry, options, listener).await? })
    }

    async fn first_with_anything(&self) -> Result<&ListedLevel, ImportError> {
        for entry in self.levels.iter().filter(|_| self.levels.len() > 1) {
            crate::host::pause().await;
            let apart = self.own_file(entry)?;
            if apart.as_ref().map_or(&entry.level, |(_, level)| level).holds_anything() {
                return Ok(entry);
            }
        }
        Ok(&self.levels[0])
    }

    pub async fn import_all(
        &self,
        options: &ImportOptions,
        listener: ImportListener<'_>,
    ) -> Result<Vec<Imported>, ImportError> {
        let mut all = Vec::new();
        for (index, entry) in self.levels.iter().enumerate() {
            let of_all = |ImportProgress { stage, fraction }| {
                listener(ImportProgress {
                    stage,
                    fraction: (index as f32 + fraction) / self.levels.len() as f32,
                })
            };
            let imported = self.import_entry(entry, options, &of_all).await?;
            all.push(Imported { level_names: vec![entry.name.clone()], ..imported });
        }
        Ok(all)
    }

    async fn import_entry(
        &self,
        entry: &ListedLevel,
        options: &ImportOptions,
        listener: ImportListener<'_>,
    ) -> Result<Imported, ImportError> {
        let (project, ListedLevel { level, place, .. }) = (self, entry);
        let Some((source, level)) = self.own_file(entry)? else {
            return LocatedLevel { project, source: self.source, place, level }
                .import(options, listener)
                .await;
        };
        let imported = LocatedLevel { project, source: &source, place: &[], level: &level }
            .import(options, listener)
            .await?;
        Ok(Imported { linked_files: source.path.into_iter().collect(), ..imported })
    }

    /// If the level is saved apart from the project.
    fn own_file(
        &self,
        ListedLevel { level, place, .. }: &ListedLevel,
    ) -> Result<Option<(Source, wire::LdtkLevel)>, ImportError> {
        let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) else {
            return Ok(None);
        };
        let place = [&place[..], &[PlaceStep::Field("externalRelPath")]].concat();
        let blame = |cause| self.source.locate(Invalid { place: place.clone(), cause });
        let source = load_linked(
            self.source,
            &self.source.sibling(name).unwrap_or_else(|| name.into()),
            "level",
            name,
            &blame,
        )?;
        let level = json::parse(&source)?;
        Ok(Some((source, level)))
    }
}
