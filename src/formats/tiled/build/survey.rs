//! Looking over a map as a whole for its ground, before and after a walk through it.

use foldhash::HashMap;

use super::tiles::{runs, stretches};
use super::{Walk, WalkedLayer};
use crate::formats::import::{
    GroundCandidate, GroundGuess, LayerSort, MapProperty, Rules, SolidMarks, THINGS_AT_ONCE,
    is_body_type, marks_a_solid,
};
use crate::formats::tiled::model::{
    LayerContent, MapLayer, MapObject, Tile, TileChunk, TiledMap, Tilesets, is_empty,
};
use crate::formats::tiled::record::is_only_art;
use crate::geometry::{Rect, Vec2};
use crate::host::{pause, pause_every};

fn has_body_type(properties: &[MapProperty]) -> bool {
    properties.iter().any(|it| is_body_type(&it.name))
}

fn is_marked(tile: &Tile) -> bool {
    tile.properties.iter().any(|it| marks_a_solid(&it.name, &it.value))
}

pub async fn first_guess(map: &TiledMap, rules: &Rules) -> GroundGuess {
    let (mut ground_guess, mut has_shapes) = (GroundGuess::default(), false);
    let tilesets = &map.tilesets;
    let marked = tilesets.numbers_of(is_marked);
    let bodies = tilesets.numbers_of(|tile| has_body_type(&tile.properties));
    let shaped = tilesets.numbers_of(|tile| !tile.shapes.is_empty());
    let is_a_body = |object: &MapObject| {
        object.all_properties().any(|it| is_body_type(&it.name))
            || object.tile(tilesets).is_some_and(|tile| has_body_type(tile.properties()))
    };
    for layer in map.all_layers().filter(|layer| !layer.has_parallax && !is_only_art(layer)) {
        let (names, mut has_bodies) =
            ([&*layer.name, &layer.class], has_body_type(&layer.properties));
        match &layer.content {
            LayerContent::Tiles(chunks) => {
                has_bodies |= uses(chunks, &bodies).await;
                if holds_tiles(chunks).await && ground_guess.notice(rules, names, LayerSort::Tiles)
                {
                    if uses(chunks, &marked).await {
                        ground_guess.mark(SolidMarks::OverTiles);
                    }
                    has_shapes = has_shapes || uses(chunks, &shaped).await;
                }
            }
            LayerContent::Objects(objects) if !objects.is_empty() => {
                ground_guess.notice(rules, names, LayerSort::Objects);
                has_bodies |= any_in_slices(objects, is_a_body).await;
            }
            LayerContent::Group(_) => _ = ground_guess.notice(rules, names, LayerSort::Tiles),
            LayerContent::Objects(_) | LayerContent::Image(_) => {}
        }
        if has_bodies {
            ground_guess.mark(SolidMarks::OverAll);
        }
    }
    GroundGuess {
        trusts_shapes: has_shapes && ground_guess.marks == SolidMarks::None,
        ..ground_guess
    }
}

/// `numbers` are in order.
async fn uses(chunks: &[TileChunk], numbers: &[u32]) -> bool {
    for chunk in chunks.iter().filter(|_| !numbers.is_empty()) {
        let is_one = |gid: &u32| numbers.binary_search(&Tilesets::number(*gid)).is_ok();
        if any_in_slices(&chunk.gids, is_one).await {
            return true;
        }
    }
    false
}

async fn holds_tiles(chunks: &[TileChunk]) -> bool {
    for chunk in chunks {
        if any_in_slices(&chunk.gids, |gid| !is_empty(*gid)).await {
            return true;
        }
    }
    false
}

async fn any_in_slices<T>(things: &[T], test: impl Fn(&T) -> bool) -> bool {
    for batch in things.chunks(THINGS_AT_ONCE * 8) {
        if batch.iter().any(&test) {
            return true;
        }
        pause().await;
    }
    false
}

/// How many tiles there are, and whether more than half of them lie under another.
pub async fn measure(chunks: &[TileChunk]) -> (usize, bool) {
    let (mut all, mut covered) = (0_usize, 0);
    for TileChunk { gids, columns, .. } in chunks {
        for at in 0..gids.len() {
            pause_every(THINGS_AT_ONCE * 8, at).await;
            if !is_empty(gids[at]) {
                let above = at.checked_sub(*columns as usize);
                covered += usize::from(above.is_some_and(|above| !is_empty(gids[above])));
                all += 1;
            }
        }
    }
    (all, covered * 2 > all)
}

impl Walk<'_> {
    /// A better guess than the one that this walk went by, if its level suggests one.
    pub(super) async fn better_guess(&self, frame: Rect) -> Option<GroundGuess> {
        let ground_check = self.builder.ground_check(frame).await;
        let (mut candidates, mut layers, mut grids) = (Vec::new(), Vec::new(), 0);
        for (layer, here) in &self.walked {
            if let LayerContent::Tiles(chunks) = &layer.content {
                grids += usize::from(holds_tiles(chunks).await);
            }
            if let Some(mut candidate) = self.builder.candidate(&ground_check, here.meaning) {
                self.show(layer, here, &mut candidate).await;
                candidates.push(candidate);
                layers.push((*layer, here));
            }
        }
        let mut chosen = ground_check.choose(&candidates, grids);
        if let Some((place, found)) = &mut chosen
            && let (MapLayer { content: LayerContent::Tiles(chunks), .. }, here) = layers[*place]
        {
            let marked = self.map.tilesets.numbers_of(is_marked);
            found.goes_by_marks = candidates[*place].is_art() && uses(chunks, &marked).await;
            if candidates[*place].fills(frame) && !found.goes_by_marks {
                let start = ground_check.start.map(|start| start.center() - here.offset);
                found.air = air(chunks, start.and_then(|at| self.gid_at(chunks, at))).await;
            }
        }
        ground_check.better_guess(self.builder.mapper.ground_guess, chosen.map(|(_, found)| found))
    }

    async fn show(&self, layer: &MapLayer, here: &WalkedLayer, candidate: &mut GroundCandidate) {
        let size = self.builder.tile;
        match &layer.content {
            LayerContent::Tiles(chunks) => {
                for chunk in chunks {
                    for (count, ([mut column, row], gids)) in stretches(chunk).enumerate() {
                        pause_every(8, count).await;
                        for run in runs(gids) {
                            let corner = here.offset + Vec2 { x: size.x * column, y: size.y * row };
                            column += run.len() as i64;
                            if !is_empty(run[0]) {
                                let size = Vec2 { x: size.x * run.len() as i64, ..size };
                                candidate.see(Rect::at(corner, size));
                            }
                        }
                    }
                }
            }
            LayerContent::Objects(objects) => {
                for (index, object) in objects.iter().enumerate() {
                    pause_every(THINGS_AT_ONCE, index).await;
                    let is_bare = object.name().is_empty() && object.class().is_empty();
                    if is_bare && object.tile(&self.map.tilesets).is_none() {
                        candidate.see(object.outline().extent().moved(here.offset));
                    }
                }
            }
            LayerContent::Group(_) | LayerContent::Image(_) => {}
        }
    }

    /// `at` is measured from the layer's origin.
    pub(super) fn gid_at(&self, chunks: &[TileChunk], at: Vec2) -> Option<u32> {
        let size = self.builder.tile;
        let [column, row] =
            [(at.x, size.x), (at.y, size.y)].map(|(length, side)| length.div_floor(side));
        chunks.iter().find_map(|chunk| {
            let column = u32::try_from(column - i64::from(chunk.start[0])).ok()?;
            let row = u32::try_from(row - i64::from(chunk.start[1])).ok()?;
            let index = u64::from(row) * u64::from(chunk.columns) + u64::from(column);
            let gid =
                chunk.gids.get(usize::try_from(index).ok()?).filter(|_| column < chunk.columns);
            gid.copied().filter(|gid| !is_empty(*gid))
        })
    }
}

/// In a layer without empty cells, the tile at the start or else the commonest, unless it is all.
async fn air(chunks: &[TileChunk], at_start: Option<u32>) -> Option<u32> {
    let mut uses = HashMap::<u32, usize>::default();
    for chunk in chunks {
        for (count, (_, gids)) in stretches(chunk).enumerate() {
            pause_every(8, count).await;
            for run in runs(gids).filter(|run| !is_empty(run[0])) {
                *uses.entry(Tilesets::number(run[0])).or_default() += run.len();
            }
        }
    }
    let commonest = uses.iter().max_by_key(|(number, uses)| (**uses, **number));
    at_start.map(Tilesets::number).or(commonest.map(|it| *it.0)).filter(|_| uses.len() > 1)
}
