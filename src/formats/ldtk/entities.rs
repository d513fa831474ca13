//! Entities, and the fields that they and levels have.

use std::hash::BuildHasher;

use serde_json::{Value, json};

use super::level::{CurrentLayer, LocatedLevel, pair};
use super::wire;
use crate::formats::import::{
    Builder, Choice, ImportError, MapOrigin, MapOutline, MapProperty, MapReference, MapThing,
    MapTies, NameMeaning, Naming, Notion, Traits, quoted,
};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::validate::PlaceStep;
use crate::level::{Kind, LevelError, Object, Prop, Props};

fn key_of(iid: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(iid)
}

/// The one value of a field, or those of a list, if each can be read and there are any.
fn items<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let read: Vec<_> = all.iter().filter(|it| !it.is_null()).map(read).collect::<Option<_>>()?;
    (!read.is_empty()).then_some(read)
}

fn iids(value: &Value) -> Option<Vec<u64>> {
    items(value, |it| it.get("entityIid")?.as_str().map(key_of))
}

/// The top-left corners of a field's points, on a grid of that size.
fn cells(value: &Value, grid: Fixed) -> Option<Vec<Vec2>> {
    let along = |point: &Value, key| {
        let length = point.get(key)?.as_f64()? * grid.to_f64();
        (length.abs() <= crate::limits::COORDINATE.to_f64()).then_some(length)
    };
    items(value, |point| Some(Vec2::new(along(point, "cx")?, along(point, "cy")?)))
}

impl LocatedLevel<'_> {
    pub(super) fn entity(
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
        let (class, fields) = (&*entity.identifier, &entity.field_instances);
        let grid = here.layer.grid_size.map_or(builder.tile.x, |size| size.0);
        let props = self.props(fields, &steps, (here.offset, grid), builder)?;
        let definition =
            || self.project.definitions.entities.iter().find(|it| it.identifier == class);
        let size = pair([
            entity.width.or_else(|| definition()?.width).unwrap_or_default(),
            entity.height.or_else(|| definition()?.height).unwrap_or_default(),
        ]);
        let pivot = entity.pivot.or_else(|| definition().map(|it| [it.pivot_x, it.pivot_y]));
        let on_pivot = |size: Vec2| size.zip(pair(pivot.unwrap_or_default()), |a, b| a * b);
        // LDtk rounds halves upwards, whatever their sign.
        let whole = |length: Fixed| Fixed::whole((length + Fixed::ONE / 2).floor());
        let corner = here.offset + (pair(entity.px) - on_pivot(size)).map(whole);
        let extent = Rect::spanning(corner, corner + size);
        let outline = MapOutline::Upright(extent);

        let hint = entity.tags.join(" ");
        let thing = MapThing { class, hint: &hint, ..MapThing::plain(&props, here.meaning) };
        let decision = builder.mapper.thing(thing);
        builder.mapper.count(decision, 1);
        let Choice::Kind(kind) = decision.choice else { return Ok(()) };
        // The start of its iid stays with an entity as the level changes, as a count would not.
        let mark: String = entity.iid.iter().flat_map(|iid| iid.chars().take(8)).collect();
        let stem = if class.is_empty() { kind.name() } else { class }.to_lowercase();
        let is_the_one = kind == Kind::Player && decision.notion != Some(Notion::Start);
        let id = if mark.is_empty() || is_the_one { stem } else { format!("{stem}_{mark}") };
        for tag in &entity.tags {
            builder.report.left_out("an entity's tag was not kept", quoted(tag));
        }

        let references = fields.iter().filter_map(|field| {
            let (keys, is_list) = (iids(&field.value)?, field.value.is_array());
            Some(MapReference { property: field.identifier.clone(), keys, is_list })
        });
        let ways = fields.iter().filter_map(|field| {
            let stops = cells(&field.value, grid)?;
            let is_named = NameMeaning::of(&field.identifier).traits.has(Traits::WAY);
            let moves =
                decision.traits.has(Traits::MOVES) || decision.notion == Some(Notion::Enemy);
            (is_named || moves || decision.notion == Some(Notion::Platform))
                .then_some((!is_named, stops))
        });
        let stops = ways.min_by_key(|(is_unnamed, _)| *is_unnamed).unwrap_or_default().1;
        let from = pair(entity.px) - on_pivot(Vec2::new(grid, grid));
        let way = stops.into_iter().map(|cell| cell - from).collect();
        let ties = MapTies { references: references.collect(), way, ..MapTies::default() }.boxed();
        let key = entity.iid.as_deref().map(key_of);
        let worn = self.worn(entity, (extent, pair(pivot.unwrap_or_default())), builder);
        for (rect, filling) in builder.fit(&[outline], kind, decision, || quoted(&id)) {
            let mut object = Object::new(kind, &*id, rect);
            (object.layer, object.props) = (here.layer.identifier.clone(), props.clone());
            if matches!(kind, Kind::Marker | Kind::Player | Kind::Goal) {
                object.tag = class.to_owned();
            }
            let origin =
                MapOrigin { worn: worn.map(Box::new), ..MapOrigin::new(Naming::Made, decision) };
            builder.add(object, filling, MapOrigin { key, ties: ties.clone(), ..origin })?;
        }
        Ok(())
    }

    /// Points lie on a grid with that offset and that size.
    pub(super) fn props(
        &self,
        fields: &[wire::FieldInstance],
        owner: &[PlaceStep],
        (offset, grid): (Vec2, Fixed),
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
            match cells(value, grid) {
                Some(cells) if builder.mapper.is_full => {
                    let middles = cells.iter().map(|it| (offset + *it).map(|at| at + grid / 2));
                    let upright = |at: Vec2| json!(Vec2 { y: self.level.px_hei.0 - at.y, ..at });
                    let mut points = middles.map(upright);
                    let text = match value.is_array() {
                        true => points.collect(),
                        false => points.next().unwrap_or_default(),
                    };
                    property.value = Prop::Text(text.to_string());
                }
                Some(_) => builder.mapper.withhold("points in the level's coordinates", 1),
                None if builder.mapper.is_full && !owner.is_empty() && iids(value).is_some() => {
                    property.approximation = None;
                }
                None => {}
            }
            properties.push(property);
        }
        Ok(builder.props(&properties))
    }
}
