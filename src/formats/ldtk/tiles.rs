//! Layers of tiles that were placed by hand, which go by their enum tags and their layer's name.

use foldhash::HashMap;

use super::level::{CurrentLayer, LocatedLevel, pair};
use super::wire;
use crate::formats::import::{
    Builder, Cells, Filling, ImportError, MapThing, NameMeaning, Notion, TileNumber,
};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Props;

impl CurrentLayer<'_> {
    pub fn cell_of(&self, tile: &wire::GridTile, otherwise: Vec2) -> Rect {
        let size = self.layer.grid_size.map(|it| it.0).filter(|size| *size > Fixed::ZERO);
        Rect::at(self.offset + pair(tile.px), size.map_or(otherwise, |size| Vec2::new(size, size)))
    }
}

impl LocatedLevel<'_> {
    pub(super) fn tileset_of(
        &self,
        layer: &wire::LayerInstance,
    ) -> Option<&wire::TilesetDefinition> {
        let tilesets = &self.project.definitions.tilesets;
        tilesets.iter().find(|it| it.uid.is_some() && it.uid == layer.tileset_uid.map(|uid| uid.0))
    }

    /// Of a tile's tags, the one that says most.
    pub(super) fn tags_of(&self, layer: &wire::LayerInstance) -> HashMap<u32, &str> {
        let mut tags: Vec<_> = self.tileset_of(layer).iter().flat_map(|it| &it.enum_tags).collect();
        tags.sort_by_cached_key(|tag| {
            let gist = NameMeaning::of(&tag.enum_value_id);
            std::cmp::Reverse((gist.notion.is_none_or(|it| it == Notion::Aside), gist.row))
        });
        let tagged = tags
            .into_iter()
            .flat_map(|tag| tag.tile_ids.iter().map(move |id| (id.0, &*tag.enum_value_id)));
        tagged.collect()
    }

    pub(super) async fn tiles(
        &self,
        here: &CurrentLayer<'_>,
        builder: &mut Builder<'_>,
    ) -> Result<(), ImportError> {
        let (tags, props) = (self.tags_of(here.layer), Props::new());
        let tileset = self.tileset_of(here.layer).map_or("", |it| &it.identifier);
        let (mut cells, mut known) =
            (Cells::new(&here.layer.identifier, builder), HashMap::default());
        for tile in &here.layer.grid_tiles {
            builder.meter.advance(1).await;
            let (decision, group) = *known.entry(tile.id).or_insert_with(|| {
                let class = tags.get(&tile.id).copied().unwrap_or_default();
                let decision = builder.mapper.thing(MapThing {
                    is_cell: true,
                    tile: Some(TileNumber { tileset, id: tile.id, in_map: tile.id }),
                    class,
                    ..MapThing::plain(&props, here.meaning)
                });
                let filling = Filling::of_a_cell(decision, builder.mapper.is_full);
                let kind = decision.choice.kind();
                (decision, kind.map(|kind| cells.group(kind, filling, decision, class)))
            });
            builder.mapper.count(decision, 1);
            let cell = here.cell_of(tile, builder.tile);
            builder.pick_cell(
                cell,
                decision,
                Some(TileNumber { tileset, id: tile.id, in_map: tile.id }),
            );
            if let Some(group) = group {
                cells.add_row(group, cell, cell.w, 1, builder)?;
                if cells.is_crowded() {
                    cells.condense(builder).await?;
                }
            }
        }
        cells.finish(builder).await
    }
}
