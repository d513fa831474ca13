//! The shape of LDtk's JSON, old and new, for serde. Keys of no use to a level are skipped.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::formats::import::{Capped, Loose, Pixels};
use crate::level::schema::{maybe_whole, whole};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an LDtk project")]
pub struct ProjectJson {
    pub defs: Definitions,
    pub default_grid_size: Option<Pixels>,
    pub levels: Vec<LdtkLevel>,
    pub worlds: Vec<LdtkWorld>,
    /// Only the file of a single level has these at its top.
    pub layer_instances: Option<IgnoredAny>,
    /// Only the simplified export has this, and it is LDtk's own spelling.
    pub unique_identifer: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a world")]
pub struct LdtkWorld {
    pub identifier: String,
    pub levels: Vec<LdtkLevel>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the project's definitions")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset's definition")]
pub struct TilesetDefinition {
    pub identifier: String,
    #[serde(deserialize_with = "maybe_whole")]
    pub uid: Option<u32>,
    pub enum_tags: Vec<EnumTag>,
    pub rel_path: Loose<String>,
    pub px_wid: Loose<GridValue>,
    pub px_hei: Loose<GridValue>,
    pub tile_grid_size: Loose<GridValue>,
    pub spacing: Loose<GridValue>,
    pub padding: Loose<GridValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an enum tag")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<GridValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition {
    pub identifier: String,
    #[serde(deserialize_with = "maybe_whole")]
    pub uid: Option<u32>,
    pub int_grid_values: Vec<ValueDefinition>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub parallax_factor_x: Option<f64>,
    pub parallax_factor_y: Option<f64>,
    pub parallax_scaling: Loose<bool>,
    pub tile_pivot_x: Loose<Pixels>,
    pub tile_pivot_y: Loose<Pixels>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a group of IntGrid values")]
pub struct ValueGroup {
    #[serde(deserialize_with = "maybe_whole")]
    pub uid: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an IntGrid value")]
pub struct ValueDefinition {
    /// Old files number them by their order.
    #[serde(deserialize_with = "maybe_whole")]
    pub value: Option<u32>,
    pub group_uid: Option<GridValue>,
    pub identifier: Option<String>,
}

/// Old files keep an entity's size and pivot only here.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity's definition")]
pub struct EntityDefinition {
    pub identifier: String,
    pub width: Option<Pixels>,
    pub height: Option<Pixels>,
    pub pivot_x: Pixels,
    pub pivot_y: Pixels,
    pub tile_render_mode: Loose<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct LdtkLevel {
    #[serde(default)]
    pub identifier: String,
    pub px_wid: Pixels,
    pub px_hei: Pixels,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<LayerInstance>>,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
    #[serde(default, rename = "__bgColor")]
    pub background: Loose<String>,
    #[serde(default)]
    pub bg_rel_path: Loose<String>,
    #[serde(default, rename = "__bgPos")]
    pub background_place: Loose<BackgroundPlace>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [Pixels; 2],
    pub scale: [Pixels; 2],
    /// The part of the image that shows.
    pub crop_rect: [Pixels; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub sort: String,
    #[serde(rename = "__cWid", deserialize_with = "maybe_whole")]
    pub columns: Option<u32>,
    #[serde(rename = "__cHei", deserialize_with = "maybe_whole")]
    pub rows: Option<u32>,
    #[serde(rename = "__gridSize")]
    pub grid_size: Option<Pixels>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<Pixels>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<Pixels>,
    pub px_offset_x: Pixels,
    pub px_offset_y: Pixels,
    #[serde(deserialize_with = "maybe_whole")]
    pub layer_def_uid: Option<u32>,
    pub int_grid_csv: Vec<GridValue>,
    pub int_grid: Option<Vec<OldCell>>,
    pub entity_instances: Capped<Entity>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<GridValue>,
    pub grid_tiles: Vec<GridTile>,
    pub auto_layer_tiles: Vec<Loose<GridTile>>,
    pub visible: Loose<bool>,
    #[serde(rename = "__opacity")]
    pub opacity: Loose<f64>,
}

impl LayerInstance {
    pub fn has_values(&self) -> bool {
        self.int_grid_csv.iter().any(|value| value.0 != 0)
            || self.int_grid.as_ref().is_some_and(|cells| !cells.is_empty())
    }
}

impl LdtkLevel {
    pub fn holds_anything(&self) -> bool {
        self.layer_instances.iter().flatten().any(|layer| {
            layer.has_values() || layer.grid_tiles.len() + layer.entity_instances.0.len() > 0
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct GridTile {
    pub px: [Pixels; 2],
    #[serde(rename = "t", deserialize_with = "whole")]
    pub id: u32,
    /// Its top-left corner in its image.
    pub src: Loose<[GridValue; 2]>,
    /// Bit 0 mirrors it sideways, and bit 1 up and down.
    #[serde(rename = "f")]
    pub flips: Loose<GridValue>,
    #[serde(rename = "a")]
    pub opacity: Loose<f64>,
}

/// The part of a tileset that an entity shows.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityTile {
    pub tileset_uid: GridValue,
    pub x: Option<GridValue>,
    pub y: Option<GridValue>,
    pub w: Option<GridValue>,
    pub h: Option<GridValue>,
    /// The same four, before LDtk 1.0.
    pub src_rect: Option<[GridValue; 4]>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct GridValue(#[serde(deserialize_with = "whole")] pub u32);

/// Before LDtk 0.8. Its value is one lower than that of today's files.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid cell")]
pub struct OldCell {
    #[serde(deserialize_with = "whole")]
    pub coord_id: u32,
    #[serde(deserialize_with = "whole")]
    pub v: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[Pixels; 2]>,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile", default)]
    pub tile: Loose<EntityTile>,
    pub iid: Option<String>,
    pub px: [Pixels; 2],
    pub width: Option<Pixels>,
    pub height: Option<Pixels>,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct FieldInstance {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type", default)]
    pub sort: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
