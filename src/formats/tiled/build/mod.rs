//! From the model of a map to a level.

mod art;
mod objects;
mod recorded;
mod shapes;
mod strokes;
mod survey;
mod tiles;

use foldhash::HashMap;
use recorded::RecordedArt;

use super::model::{LayerContent, MapLayer, TiledMap};
use super::{carried, record};
use crate::formats::import::camera::follow_if_large;
use crate::formats::import::{
    Builder, GroundGuess, ImportError, ImportListener, ImportOptions, Imported, LayerFacts,
    LayerMeaning, LayerSort, MapProperty, Mapper, NameMeaning, Notion, quoted,
};
use crate::geometry::{Rect, Vec2};
use crate::level::Props;
use crate::level::art::Art;
use crate::level::text::Source;

pub async fn level(
    map: &TiledMap,
    file: &Source,
    options: &ImportOptions,
    listener: ImportListener<'_>,
) -> Result<Imported, ImportError> {
    let ground_guess = survey::first_guess(map, &options.rules).await;
    let mut walk = Walk::through(map, file, options, ground_guess, listener).await?;
    if !walk.is_ours
        && let Some(better) = walk.better_guess(walk.frame()).await
    {
        drop(walk);
        walk = Walk::through(map, file, options, better, &|_| {}).await?;
    }
    let frame = walk.frame();
    if let Some(at) = options.pick {
        walk.pick_tiles(Vec2 { x: frame.x + at.x, y: frame.top() - at.y });
    }
    walk.import_art().await;
    let Walk { mut builder, is_ours, numbers, path_starts, painted_copies, recorded, .. } = walk;
    for (index, start) in path_starts {
        builder.bring_path_along(index, start, frame);
    }
    if is_ours {
        builder.sort_by(&numbers);
    }
    if let Some(fault) = &map.project_fault {
        builder.report.left_out("the defaults of classes were not read", fault.clone());
    }
    let props = builder.props(&map.properties);
    let mut level = carried::empty_level(file, props, frame.size(), map.tile)
        .map_err(|it| builder.error(it))?;
    if is_ours {
        level.settings.art_mut().own = recorded.art.own;
    }
    let mut imported = Imported { is_whole_level: is_ours, ..builder.finish(level, frame).await? };
    strokes::erase_skins(&mut imported.level, &painted_copies, map.tile);
    let has_camera = map.properties.iter().any(|it| it.name.starts_with("cholla.camera"));
    if options.is_full && !is_ours && !has_camera {
        follow_if_large(&mut imported.level, map.tile);
    }
    Ok(imported)
}

/// One pass over a map's layers.
struct Walk<'a> {
    builder: Builder<'a>,
    map: &'a TiledMap,

    /// Whether Cholla wrote the map.
    is_ours: bool,
    /// The box around all tiles and objects, those that are left out too.
    seen: Option<Rect>,
    /// Tiled's number for each object that was added. Our own maps keep their order in it.
    numbers: Vec<u32>,
    /// For some of the added objects, by their place, the corner that the path was written for.
    path_starts: Vec<(usize, Vec2)>,
    walked: Vec<(&'a MapLayer, WalkedLayer)>,
    /// The sheet of a tileset, or of one image of a collection, for objects or for cells.
    sheets: HashMap<(usize, Option<u32>, bool), Option<usize>>,
    /// The names of the layers that were copies of skins, and have been painted on.
    painted_copies: Vec<String>,
    recorded: RecordedArt<'a>,
}

/// The layer that is being walked.
struct WalkedLayer {
    name: String,
    /// With the offsets of its groups.
    offset: Vec2,
    meaning: LayerMeaning,
}

fn props_of<'p>(properties: impl IntoIterator<Item = &'p MapProperty>) -> Props {
    properties.into_iter().map(|it| (it.name.clone(), it.value.clone())).collect()
}

impl<'a> Walk<'a> {
    async fn through(
        map: &'a TiledMap,
        file: &'a Source,
        options: &'a ImportOptions,
        ground_guess: GroundGuess,
        listener: ImportListener<'a>,
    ) -> Result<Self, ImportError> {
        let things = map.all_layers().map(|layer| match &layer.content {
            LayerContent::Tiles(chunks) => chunks.iter().map(|chunk| chunk.gids.len()).sum(),
            LayerContent::Objects(objects) => objects.len(),
            LayerContent::Group(_) | LayerContent::Image(_) => 0,
        });
        let mapper = Mapper::new(&options.rules, ground_guess, options.is_full);
        let mut builder = Builder::new(file, mapper, listener, things.sum(), map.tile);
        let is_ours = carried::is_whole_level(&props_of(&map.properties));
        let is_ours = is_ours.map_err(|cause| builder.error(cause))?;
        builder.mapper.classes_are_kinds = is_ours;
        builder.mapper.is_full |= is_ours;

        let bare =
            || carried::empty_level(file, props_of(&map.properties), map.tile, map.tile).ok();
        let art = is_ours.then(bare).flatten().map(|level| Art::clone(&level.settings.art));
        let recorded = RecordedArt::new(map, art.unwrap_or_default(), &builder.map_art.sheets);
        builder.map_art.sheets.adopt(&recorded.art);

        let (numbers, path_starts, walked, sheets, painted_copies) = Default::default();

        let mut walk = Walk {
            builder,
            map,
            is_ours,
            seen: None,
            numbers,
            path_starts,
            walked,
            sheets,
            painted_copies,
            recorded,
        };
        walk.layers(&map.layers, Vec2::ZERO, None).await?;
        walk.builder.elect().await;
        Ok(walk)
    }

    fn frame(&self) -> Rect {
        let tile = self.map.tile;
        match self.map.size {
            Some([columns, rows]) if columns > 0 && rows > 0 => {
                Rect::new(0, 0, tile.x * i64::from(columns), tile.y * i64::from(rows))
            }
            _ => {
                let around = self.seen.into_iter().chain(self.builder.extent()).reduce(Rect::union);
                around.filter(|it| it.exact_area() > 0).unwrap_or(Rect::at(Vec2::ZERO, tile))
            }
        }
    }

    /// What a thing of that class has unless it says otherwise.
    fn defaults(&self, class: &str) -> &'a [MapProperty] {
        self.map.classes.get(class).map_or(&[], Vec::as_slice)
    }

    async fn layers(
        &mut self,
        layers: &'a [MapLayer],
        origin: Vec2,
        group: Option<LayerMeaning>,
    ) -> Result<(), ImportError> {
        for layer in layers.iter().filter(|layer| !record::is_only_art(layer)) {
            let MapLayer { name, class, offset, properties, has_parallax, content, .. } = layer;
            let matters = |name: &&String| {
                NameMeaning::of(name)
                    .notion
                    .is_some_and(|it| it == Notion::Platform || it.is_a_spot())
            };
            let (sort, (tiles, is_thick)) = match content {
                LayerContent::Tiles(chunks) if [name, class].iter().any(matters) => {
                    (LayerSort::Tiles, survey::measure(chunks).await)
                }
                LayerContent::Tiles(_) => (LayerSort::Tiles, (0, false)),
                LayerContent::Objects(_) | LayerContent::Group(_) => {
                    (LayerSort::Objects, (0, false))
                }
                LayerContent::Image(_) => {
                    self.builder.mapper.picture_layer(name, 1);
                    continue;
                }
            };
            let mut props = props_of(self.defaults(class).iter().chain(properties));
            let has_parallax = *has_parallax;
            let facts =
                LayerFacts { name, class, props: &props, sort, has_parallax, is_thick, tiles };
            let meaning = self.builder.mapper.layer(facts, group);
            let name = carried::layer_name(name.clone(), &mut props);
            for key in props.keys().filter(|key| !record::KEYS.contains(&key.as_str())) {
                self.builder.report.left_out("a layer's property was not kept", quoted(key));
            }
            let here = WalkedLayer { name, offset: origin + *offset, meaning };
            match content {
                LayerContent::Tiles(chunks) => self.tiles(chunks, &here).await?,
                LayerContent::Objects(objects) => {
                    for object in objects.iter().filter(|object| !record::is_copy(object)) {
                        self.builder.meter.advance(1).await;
                        self.object(object, &here)?;
                    }
                }
                LayerContent::Group(inner) => {
                    Box::pin(self.layers(inner, here.offset, Some(meaning))).await?;
                }
                LayerContent::Image(_) => {}
            }
            self.walked.push((layer, here));
        }
        Ok(())
    }

    fn see(&mut self, extent: Rect) {
        self.seen = Some(self.seen.map_or(extent, |seen| seen.union(extent)));
    }
}
