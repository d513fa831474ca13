//! From one level of a project to one of ours.

use foldhash::HashMap;

use super::{Project, wire};
use crate::formats::import::{
    Builder, Cells, Choice, Form, ImportError, ImportListener, Imported, LayerMeaning, MapOutline,
    MapProperty, MapThing, Naming, Pixels, Rules, THINGS_AT_ONCE, quoted,
};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::text::Source;
use crate::level::validate::{Invalid, PlaceStep};
use crate::level::{Kind, Level, LevelError, Object, Prop, Props};
use crate::limits::Grouped;

const DEFAULT_GRID: Fixed = Fixed::whole(16);

/// A level, and where it stands in which file.
pub struct Located<'a> {
    pub project: &'a Project<'a>,
    pub source: &'a Source,
    pub place: &'a [PlaceStep],
    pub level: &'a wire::LdtkLevel,
}

/// The layer that is being imported.
struct CurrentLayer<'a> {
    layer: &'a wire::LayerInstance,
    index: usize,
    offset: Vec2,
    meaning: LayerMeaning,
}

fn pair([x, y]: [Pixels; 2]) -> Vec2 {
    Vec2 { x: x.0, y: y.0 }
}

impl Located<'_> {
    pub async fn import(
        &self,
        rules: &Rules,
        listener: ImportListener<'_>,
    ) -> Result<Imported, ImportError> {
        let layers = self.level.layer_instances.as_deref().unwrap_or_default();
        let grid = self.grid_size(layers);
        let things =
            layers.iter().map(|it| it.int_grid_csv.len() + it.entity_instances.0.len()).sum();
        let mut builder = Builder::new(
            self.source.path.as_deref(),
            rules,
            listener,
            things,
            Vec2::new(grid, grid),
        );

        for (index, layer) in layers.iter().enumerate() {
            let name = &*layer.identifier;
            if matches!(&*layer.sort, "Tiles" | "AutoLayer") {
                builder
                    .mapper
                    .picture_layer(name, layer.grid_tiles.len() + layer.auto_layer_tiles.len());
                continue;
            }
            let offset = pair([
                layer.total_offset_x.unwrap_or(layer.px_offset_x),
                layer.total_offset_y.unwrap_or(layer.px_offset_y),
            ]);
            let here =
                CurrentLayer { layer, index, offset, meaning: builder.mapper.plain_layer(name) };
            self.grid(&here, &mut builder).await?;
            for (index, entity) in layer.entity_instances.0.iter().enumerate() {
                builder.meter.advance(1).await;
                self.entity(entity, index, &here, &mut builder)?;
            }
        }

        let frame = Rect::at(Vec2::ZERO, pair([self.level.px_wid, self.level.px_hei]));
        let mut level = Level::new(frame);
        level.settings.name.clone_from(&self.level.identifier);
        level.settings.editor.grid = grid;
        level.settings.props = self.props(&self.level.field_instances, &[], &mut builder)?;
        builder.finish(level, frame).await
    }

    /// That of the first layer of values, or else of any layer, or else the project's.
    fn grid_size(&self, layers: &[wire::LayerInstance]) -> Fixed {
        let grids =
            layers.iter().filter(|it| it.sort == "IntGrid").chain(layers).map(|it| it.grid_size);
        let mut grids = grids.chain([self.project.grid_size]).flatten().map(|Pixels(size)| size);
        grids.find(|size| *size > Fixed::ZERO).unwrap_or(DEFAULT_GRID)
    }

    fn error(&self, steps: &[PlaceStep], cause: String) -> LevelError {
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
        let (mut cells, mut known) = (Cells::new(&layer.identifier), HashMap::default());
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
                let name = names.get(&number).copied();
                let decision = builder.mapper.value(name, number, meaning);
                (
                    decision,
                    decision.choice.kind().map(|kind| cells.group(kind, name.unwrap_or_default())),
                )
            });
            builder.mapper.count(decision, 1);
            if let Some(group) = group {
                let corner =
                    offset + Vec2 { x: size * (index % columns), y: size * (index / columns) };
                cells.add_row(group, Rect::at(corner, Vec2::new(size, size)), size, 1, builder)?;
                if cells.is_crowded() {
                    cells.condense(builder).await?;
                }
            }
        }
        cells.finish(builder).await
    }

    fn value_names(&self, layer: &wire::LayerInstance) -> HashMap<i64, &str> {
        let all = &self.project.definitions.layers;
        let by_uid = all.iter().find(|it| it.uid.is_some() && it.uid == layer.layer_def_uid);
        let definition = by_uid.or_else(|| all.iter().find(|it| it.identifier == layer.identifier));
        let values = definition.into_iter().flat_map(|it| &it.int_grid_values).zip(1..);
        let named = values.filter_map(|(value, position)| {
            let name = value.identifier.as_deref().filter(|name| !name.is_empty())?;
            Some((value.value.map_or(position, i64::from), name))
        });
        named.collect()
    }

    fn entity(
        &self,
        entity: &wire::Entity,
        index: usize,
        here: &CurrentLayer<'_>,
        builder: &mut Builder<'_>,
    ) -> Result<(), ImportError> {
        let steps = [
            PlaceStep::Field("layerInstances"),
            PlaceStep::Item(here.index),
            PlaceStep::Field("entityInstances"),
            PlaceStep::Item(index),
        ];
        let (class, props) =
            (&*entity.identifier, self.props(&entity.field_instances, &steps, builder)?);
        let definition =
            || self.project.definitions.entities.iter().find(|it| it.identifier == class);
        let size = pair([
            entity.width.or_else(|| definition()?.width).unwrap_or_default(),
            entity.height.or_else(|| definition()?.height).unwrap_or_default(),
        ]);
        let pivot = entity.pivot.or_else(|| definition().map(|it| [it.pivot_x, it.pivot_y]));
        let corner =
            here.offset + pair(entity.px) - size.zip(pair(pivot.unwrap_or_default()), |a, b| a * b);
        let outline = MapOutline::Upright(Rect::spanning(corner, corner + size));

        let decision = builder.mapper.thing(MapThing {
            form: Form::Area,
            is_cell: false,
            props: &props,
            class,
            shape_class: "",
            name: "",
            layer: here.meaning,
        });
        builder.mapper.count(decision, 1);
        let Choice::Kind(kind) = decision.choice else { return Ok(()) };
        // The start of its iid stays with an entity as the level changes, as a count would not.
        let mark: String = entity.iid.iter().flat_map(|iid| iid.chars().take(8)).collect();
        let stem = if class.is_empty() { kind.name() } else { class }.to_lowercase();
        let id =
            if mark.is_empty() || kind == Kind::Player { stem } else { format!("{stem}_{mark}") };
        for tag in &entity.tags {
            builder.report.left_out("an entity's tag was not kept", quoted(tag));
        }
        for rect in builder.fit(&[outline], kind, || quoted(&id)) {
            let mut object = Object::new(kind, &*id, rect);
            (object.layer, object.props) = (here.layer.identifier.clone(), props.clone());
            if matches!(kind, Kind::Marker | Kind::Player) {
                object.tag = class.to_owned();
            }
            builder.add(object, Naming::Made)?;
        }
        Ok(())
    }

    fn props(
        &self,
        fields: &[wire::FieldInstance],
        owner: &[PlaceStep],
        builder: &mut Builder<'_>,
    ) -> Result<Props, LevelError> {
        let mut properties = Vec::new();
        for (index, wire::FieldInstance { identifier, sort, value }) in fields.iter().enumerate() {
            let Some(mut property) = MapProperty::from_json(identifier.clone(), value.clone())
            else {
                continue;
            };
            match (&**sort, property.value.as_f64()) {
                // JSON writes a float of 1.0 as 1.
                ("Float", Some(number)) => property.value = Prop::Float(number),
                ("Float" | "Int", None) => {
                    let steps = [
                        PlaceStep::Field("fieldInstances"),
                        PlaceStep::Item(index),
                        PlaceStep::Field("__value"),
                    ];
                    let cause = format!(
                        "the field {}: {} is not a number",
                        quoted(identifier),
                        quoted(&value.to_string())
                    );
                    return Err(self.error(&[owner, &steps].concat(), cause));
                }
                _ => {}
            }
            properties.push(property);
        }
        Ok(builder.props(&properties))
    }
}
