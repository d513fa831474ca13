//! From one level of a project to one of ours.

use foldhash::HashMap;

use super::{Project, wire};
use crate::formats::import::art::MapArt;
use crate::formats::import::camera::follow_if_large;
use crate::formats::import::{
    Builder, Cells, Filling, GroundGuess, ImportError, ImportListener, ImportOptions, Imported,
    LayerFacts, LayerMeaning, LayerSort, Mapper, NameMeaning, Pixels, Rules, SolidMarks,
    THINGS_AT_ONCE, quoted,
};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::host::pause_every;
use crate::level::text::Source;
use crate::level::validate::{Invalid, PlaceStep};
use crate::level::{Level, LevelError, Props};
use crate::limits::Grouped;

const DEFAULT_GRID: Fixed = Fixed::whole(16);

/// A level, and where it stands in which file.
pub struct LocatedLevel<'a> {
    pub project: &'a Project<'a>,
    pub source: &'a Source,
    pub place: &'a [PlaceStep],
    pub level: &'a wire::LdtkLevel,
}

/// The layer that is being imported.
pub struct CurrentLayer<'a> {
    pub layer: &'a wire::LayerInstance,
    pub index: usize,
    pub offset: Vec2,
    pub meaning: LayerMeaning,
}

pub fn pair([x, y]: [Pixels; 2]) -> Vec2 {
    Vec2 { x: x.0, y: y.0 }
}

impl wire::LayerInstance {
    pub fn offset(&self) -> Vec2 {
        pair([
            self.total_offset_x.unwrap_or(self.px_offset_x),
            self.total_offset_y.unwrap_or(self.px_offset_y),
        ])
    }
}

impl LocatedLevel<'_> {
    pub async fn import(
        &self,
        options: &ImportOptions,
        listener: ImportListener<'_>,
    ) -> Result<Imported, ImportError> {
        let frame = Rect::at(Vec2::ZERO, pair([self.level.px_wid, self.level.px_hei]));
        let ground_guess = self.first_guess(&options.rules);
        let (mut builder, mut walked) = self.walk(options, ground_guess, listener).await?;
        if let Some(better) = better_guess(&builder, &walked, frame).await {
            drop(builder);
            (builder, walked) = self.walk(options, better, &|_| {}).await?;
        }
        let numbers = walked.iter().map(|it| (it.index, it.meaning.number)).collect();
        self.import_art(&numbers, &mut builder).await;
        let (mut level, grid) = (Level::new(frame), builder.tile.x);
        level.settings.name.clone_from(&self.level.identifier);
        level.settings.editor.grid = grid;
        level.settings.props =
            self.props(&self.level.field_instances, &[], (Vec2::ZERO, grid), &mut builder)?;
        let tile = builder.tile;
        let mut imported = builder.finish(level, frame).await?;
        if options.is_full {
            follow_if_large(&mut imported.level, tile);
        }
        Ok(imported)
    }

    pub(super) fn layers(&self) -> &[wire::LayerInstance] {
        self.level.layer_instances.as_deref().unwrap_or_default()
    }

    fn first_guess(&self, rules: &Rules) -> GroundGuess {
        let mut ground_guess = GroundGuess::default();
        for layer in self.layers().iter().filter(|it| !self.has_parallax(it)) {
            let names = [&*layer.identifier, ""];
            if layer.has_values() {
                if ground_guess.notice(rules, names, LayerSort::Values) {
                    // Tiles beside values are how those look.
                    ground_guess.mark(SolidMarks::OverTiles);
                }
            } else if !layer.grid_tiles.is_empty()
                && ground_guess.notice(rules, names, LayerSort::Tiles)
            {
                let mut tags = self.tags_of(layer);
                tags.retain(|_, tag| NameMeaning::of(tag).states_solidity());
                if layer.grid_tiles.iter().any(|tile| tags.contains_key(&tile.id)) {
                    ground_guess.mark(SolidMarks::OverTiles);
                }
            }
        }
        ground_guess
    }

    async fn walk<'b>(
        &'b self,
        options: &'b ImportOptions,
        ground_guess: GroundGuess,
        listener: ImportListener<'b>,
    ) -> Result<(Builder<'b>, Vec<CurrentLayer<'b>>), ImportError> {
        let (layers, props, mut walked) = (self.layers(), Props::new(), Vec::new());
        let grid = self.grid_size(layers);
        let count = |it: &wire::LayerInstance| {
            it.int_grid_csv.len() + it.entity_instances.0.len() + it.grid_tiles.len()
        };
        let mut builder = Builder::new(
            self.source,
            Mapper::new(&options.rules, ground_guess, options.is_full),
            listener,
            layers.iter().map(count).sum(),
            Vec2::new(grid, grid),
        );
        // A level that is saved apart names its images from the project's folder all the same.
        builder.map_art = MapArt::new(self.project.source);
        builder.pick = options.pick.map(|at| Vec2 { y: self.level.px_hei.0 - at.y, ..at });
        for (index, layer) in layers.iter().enumerate() {
            let name = &*layer.identifier;
            let sort = match &*layer.sort {
                "AutoLayer" => {
                    builder.mapper.picture_layer(name, layer.auto_layer_tiles.len());
                    continue;
                }
                "Tiles" => LayerSort::Tiles,
                "Entities" => LayerSort::Objects,
                _ => LayerSort::Values,
            };
            let (offset, has_parallax) = (layer.offset(), self.has_parallax(layer));
            let facts = LayerFacts {
                name,
                class: "",
                props: &props,
                sort,
                has_parallax,
                is_thick: false,
                tiles: layer.grid_tiles.len(),
            };
            let meaning = builder.mapper.layer(facts, None);
            let here = CurrentLayer { layer, index, offset, meaning };
            self.grid(&here, &mut builder).await?;
            if sort == LayerSort::Tiles {
                self.tiles(&here, &mut builder).await?;
            }
            for (index, entity) in layer.entity_instances.0.iter().enumerate() {
                builder.meter.advance(1).await;
                self.entity(entity, index, &here, &mut builder)?;
            }
            walked.push(here);
        }
        builder.elect().await;
        Ok((builder, walked))
    }

    pub(super) fn definition_of(
        &self,
        layer: &wire::LayerInstance,
    ) -> Option<&wire::LayerDefinition> {
        let all = &self.project.definitions.layers;
        let by_uid = all.iter().find(|it| it.uid.is_some() && it.uid == layer.layer_def_uid);
        by_uid.or_else(|| all.iter().find(|it| it.identifier == layer.identifier))
    }

    pub(super) fn has_parallax(&self, layer: &wire::LayerInstance) -> bool {
        let factors =
            self.definition_of(layer).map(|it| [it.parallax_factor_x, it.parallax_factor_y]);
        factors.into_iter().flatten().flatten().any(|factor| factor != 0.0)
    }

    /// That of the first layer of values, or else of any layer, or else the project's.
    fn grid_size(&self, layers: &[wire::LayerInstance]) -> Fixed {
        let grids =
            layers.iter().filter(|it| it.sort == "IntGrid").chain(layers).map(|it| it.grid_size);
        let mut grids = grids.chain([self.project.grid_size]).flatten().map(|Pixels(size)| size);
        grids.find(|size| *size > Fixed::ZERO).unwrap_or(DEFAULT_GRID)
    }

    pub fn error(&self, steps: &[PlaceStep], cause: String) -> LevelError {
        self.source.locate(Invalid { place: [self.place, steps].concat(), cause })
    }

    async fn grid(
        &self,
        here: &CurrentLayer<'_>,
        builder: &mut Builder<'_>,
    ) -> Result<(), ImportError> {
        let CurrentLayer { layer, offset, meaning, .. } = *here;
        let failed = |key, cause: String| {
            let steps = [
                PlaceStep::Field("layerInstances"),
                PlaceStep::Item(here.index),
                PlaceStep::Field(key),
            ];
            self.error(&steps, format!("layer {}: {cause}", quoted(&layer.identifier)))
        };
        let old_cells =
            layer.int_grid.as_deref().filter(|_| layer.int_grid_csv.is_empty()).unwrap_or_default();
        if layer.int_grid_csv.is_empty() && old_cells.is_empty() {
            return Ok(());
        }
        let size = layer.grid_size.map(|Pixels(size)| size).filter(|size| *size > Fixed::ZERO);
        let size =
            size.ok_or_else(|| failed("__gridSize", "`__gridSize` must be above 0".into()))?;
        let columns = layer.columns.filter(|columns| *columns > 0).map(i64::from);
        let columns = columns.ok_or_else(|| failed("__cWid", "`__cWid` must be above 0".into()))?;
        let (found, expected) = (
            layer.int_grid_csv.len() as u64,
            layer.rows.map(|rows| u64::from(rows) * columns as u64),
        );
        if let Some(expected) = expected.filter(|expected| found > 0 && found != *expected) {
            let cause =
                format!("it has {} cells, and {} values", Grouped(expected), Grouped(found));
            return Err(failed("intGridCsv", cause).into());
        }

        let names = self.value_names(layer);
        let (mut cells, mut known) = (Cells::new(&layer.identifier, builder), HashMap::default());
        let count = layer.int_grid_csv.len() + old_cells.len();
        // One of the two lists is empty.
        let cell_at = |at: usize| match layer.int_grid_csv.get(at) {
            Some(value) => (at as i64, i64::from(value.0)),
            None => (i64::from(old_cells[at].coord_id), i64::from(old_cells[at].v) + 1),
        };
        for at in 0..count {
            if at.is_multiple_of(THINGS_AT_ONCE) {
                builder.meter.advance(THINGS_AT_ONCE.min(count - at)).await;
            }
            let (index, number) = cell_at(at);
            if number == 0 {
                continue;
            }
            let (decision, group) = *known.entry(number).or_insert_with(|| {
                let names = names.get(&number).copied().unwrap_or_default();
                let decision = builder.mapper.value(names, number, meaning);
                let filling = Filling::of_a_cell(decision, builder.mapper.is_full);
                let (kind, tag) = (decision.choice.kind(), names[0].unwrap_or_default());
                (decision, kind.map(|kind| cells.group(kind, filling, decision, tag)))
            });
            builder.mapper.count(decision, 1);
            let corner = offset + Vec2 { x: size * (index % columns), y: size * (index / columns) };
            let cell = Rect::at(corner, Vec2 { x: size, y: size });
            builder.pick_cell(cell, decision, None);
            if let Some(group) = group {
                cells.add_row(group, cell, size, 1, builder)?;
                if cells.is_crowded() {
                    cells.condense(builder).await?;
                }
            }
        }
        cells.finish(builder).await
    }

    /// Each value's own name and its group's.
    fn value_names(&self, layer: &wire::LayerInstance) -> HashMap<i64, [Option<&str>; 2]> {
        let Some(definition) = self.definition_of(layer) else { return HashMap::default() };
        let named = definition.int_grid_values.iter().zip(1..).map(|(value, position)| {
            let groups = &definition.int_grid_values_groups;
            let group = groups
                .iter()
                .find(|it| it.uid.is_some() && it.uid == value.group_uid.map(|uid| uid.0));
            let names =
                [value.identifier.as_deref(), group.and_then(|it| it.identifier.as_deref())];
            let names = names.map(|name| name.filter(|name| !name.is_empty()));
            (value.value.map_or(position, i64::from), names)
        });
        named.collect()
    }
}

/// A better guess than the one that the builder went by, if its level suggests one.
async fn better_guess(
    builder: &Builder<'_>,
    walked: &[CurrentLayer<'_>],
    frame: Rect,
) -> Option<GroundGuess> {
    let (ground_check, mut candidates) = (builder.ground_check(frame).await, Vec::new());
    for here in walked {
        let Some(mut candidate) = builder.candidate(&ground_check, here.meaning) else { continue };
        let layer = here.layer;
        for (index, tile) in layer.grid_tiles.iter().enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            candidate.see(here.cell_of(tile, builder.tile));
        }
        let columns = i64::from(layer.columns.unwrap_or(1).max(1));
        let size = layer.grid_size.map_or(builder.tile.x, |size| size.0);
        for index in 0..layer.int_grid_csv.len() {
            pause_every(THINGS_AT_ONCE, index).await;
            if layer.int_grid_csv[index].0 != 0 {
                let at =
                    Vec2::new(size * (index as i64 % columns), size * (index as i64 / columns));
                candidate.see(Rect::at(here.offset + at, Vec2::new(size, size)));
            }
        }
        candidates.push(candidate);
    }
    let grids = walked.iter().filter(|it| it.layer.has_values() || !it.layer.grid_tiles.is_empty());
    let ground = ground_check.choose(&candidates, grids.count());
    ground_check.better_guess(builder.mapper.ground_guess, ground.map(|(_, found)| found))
}
