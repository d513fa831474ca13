//! From the model of a map to a level.

mod objects;
mod shapes;
mod tiles;

use std::path::Path;

use super::carried;
use super::model::{LayerContent, MapLayer, MapObject, TiledMap, Tilesets};
use crate::formats::import::{
    Builder, Choice, ImportError, ImportListener, Imported, LayerMeaning, MapProperty, Rules,
    THINGS_AT_ONCE, is_body_type, quoted,
};
use crate::geometry::{Rect, Vec2};
use crate::host::pause;
use crate::level::{Kind, Props};

pub async fn level(
    map: TiledMap,
    file: Option<&Path>,
    rules: &Rules,
    listener: ImportListener<'_>,
) -> Result<Imported, ImportError> {
    let things = map.all_layers().map(|layer| match &layer.content {
        LayerContent::Tiles(chunks) => chunks.iter().map(|chunk| chunk.gids.len()).sum(),
        LayerContent::Objects(objects) => objects.len(),
        LayerContent::Group(_) | LayerContent::Image => 0,
    });
    let mut builder = Builder::new(file, rules, listener, things.sum(), map.tile);
    let props = builder.props(&map.properties);
    let is_ours = carried::is_whole_level(&props).map_err(|cause| builder.error(cause))?;
    builder.mapper.classes_are_kinds = is_ours;
    builder.mapper.marks_its_solids = has_body_types(&map).await
        || map.all_layers().any(|it| builder.mapper.is_collision_layer(&it.name, &it.class));

    let (numbers, path_starts) = Default::default();
    let mut walk =
        Walk { builder, tilesets: &map.tilesets, is_ours, seen: None, numbers, path_starts };
    walk.layers(map.layers, Vec2::ZERO, None).await?;
    let Walk { mut builder, seen, numbers, path_starts, .. } = walk;
    let frame = match map.size {
        Some([columns, rows]) if columns > 0 && rows > 0 => {
            Rect::new(0, 0, map.tile.x * i64::from(columns), map.tile.y * i64::from(rows))
        }
        _ => {
            let around = seen.into_iter().chain(builder.extent()).reduce(Rect::union);
            around.filter(|it| it.exact_area() > 0).unwrap_or(Rect::at(Vec2::ZERO, map.tile))
        }
    };
    for (index, start) in path_starts {
        builder.bring_path_along(index, start, frame);
    }
    if is_ours {
        builder.sort_by(&numbers);
    }
    let level =
        carried::empty_level(props, frame.size(), map.tile).map_err(|it| builder.error(it))?;
    Ok(Imported { is_whole_level: is_ours, ..builder.finish(level, frame).await? })
}

async fn has_body_types(map: &TiledMap) -> bool {
    let any = |properties: &[MapProperty]| properties.iter().any(|it| is_body_type(&it.name));
    let tiles_may = map.tilesets.tiles().any(|tile| any(&tile.properties));
    let in_tile = |gid: &u32| map.tilesets.find(*gid).is_some_and(|tile| any(tile.properties()));
    let in_object = |object: &MapObject| {
        object.all_properties().any(|it| is_body_type(&it.name))
            || object.tile(&map.tilesets).is_some_and(|tile| any(tile.properties()))
    };
    for layer in map.all_layers() {
        let mut found = any(&layer.properties);
        match &layer.content {
            LayerContent::Tiles(chunks) if tiles_may => {
                for chunk in chunks {
                    found = found || any_in_slices(&chunk.gids, in_tile).await;
                }
            }
            LayerContent::Objects(objects) => found |= any_in_slices(objects, in_object).await,
            LayerContent::Tiles(_) | LayerContent::Group(_) | LayerContent::Image => {}
        }
        if found {
            return true;
        }
    }
    false
}

async fn any_in_slices<T>(things: &[T], test: impl Fn(&T) -> bool) -> bool {
    for batch in things.chunks(THINGS_AT_ONCE) {
        if batch.iter().any(&test) {
            return true;
        }
        pause().await;
    }
    false
}

/// One pass over a map's layers.
struct Walk<'a> {
    builder: Builder<'a>,
    tilesets: &'a Tilesets,
    /// Whether Cholla wrote the map.
    is_ours: bool,
    /// The box around all tiles and objects, those that are left out too.
    seen: Option<Rect>,
    /// Tiled's number for each object that was added. Our own maps keep their order in it.
    numbers: Vec<u32>,
    /// For some of the added objects, by their place, the corner that the path was written for.
    path_starts: Vec<(usize, Vec2)>,
}

/// The layer that is being walked.
struct WalkedLayer {
    name: String,
    /// With the offsets of its groups.
    offset: Vec2,
    meaning: LayerMeaning,
}

impl Walk<'_> {
    async fn layers(
        &mut self,
        layers: Vec<MapLayer>,
        origin: Vec2,
        group: Option<LayerMeaning>,
    ) -> Result<(), ImportError> {
        for MapLayer { name, class, offset, properties, content } in layers {
            let fallback = match content {
                LayerContent::Tiles(_) => Choice::LeaveOut,
                LayerContent::Objects(_) | LayerContent::Group(_) => Choice::Kind(Kind::Marker),
                LayerContent::Image => {
                    self.builder.mapper.picture_layer(&name, 1);
                    continue;
                }
            };
            let mut props: Props = properties.into_iter().map(|it| (it.name, it.value)).collect();
            let meaning = self.builder.mapper.layer([&name, &class], &props, group, fallback);
            let name = carried::layer_name(name, &mut props);
            for key in props.keys() {
                self.builder.report.left_out("a layer's property was not kept", quoted(key));
            }
            let here = WalkedLayer { name, offset: origin + offset, meaning };
            match content {
                LayerContent::Tiles(chunks) => self.tiles(&chunks, &here).await?,
                LayerContent::Objects(objects) => {
                    for object in objects {
                        self.builder.meter.advance(1).await;
                        self.object(&object, &here)?;
                    }
                }
                LayerContent::Group(inner) => {
                    Box::pin(self.layers(inner, here.offset, Some(meaning))).await?;
                }
                LayerContent::Image => {}
            }
        }
        Ok(())
    }

    fn see(&mut self, extent: Rect) {
        self.seen = Some(self.seen.map_or(extent, |seen| seen.union(extent)));
    }
}
