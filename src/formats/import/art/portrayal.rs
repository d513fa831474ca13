//! Whether a map's tiles show a thing, or only happen to lie where it is.
//!
//! An import reads no pixels, and a fringe of grass fills the cells of whatever stands in it. But
//! grass also grows elsewhere, while a tile of spikes is seldom found without its hazard.

use foldhash::{HashMap, HashSet};

use crate::formats::import::THINGS_AT_ONCE;
use crate::geometry::{Rect, Vec2};
use crate::host::pause_every;
use crate::level::Flip;
use crate::level::art::{ArtLayer, TileRef};

/// Beyond so many cells under one layer's boxes, the rest count as lying elsewhere.
const MOST_CELLS: usize = 1 << 18;

/// For each layer, the sorts of tile that stand for some like things.
pub struct Portrayal<'a>(Vec<(&'a ArtLayer, HashSet<TileRef>)>);

impl<'a> Portrayal<'a> {
    /// A sort stands for them if at least half of its tiles lie under their boxes.
    pub async fn of(boxes: &[Rect], layers: &[&'a ArtLayer]) -> Self {
        let mut found = Vec::new();
        for &layer in layers {
            let under = boxes.iter().flat_map(|rect| layer.tiles_under(*rect));
            let (mut cells, mut leads) = (HashSet::default(), HashMap::<_, i64>::default());
            for (count, (column, row, tile)) in under.take(MOST_CELLS).enumerate() {
                pause_every(THINGS_AT_ONCE, count).await;
                if cells.insert((column, row)) {
                    *leads.entry(sort_of(tile)).or_default() += 2;
                }
            }
            if leads.is_empty() {
                continue;
            }
            for row in 0..layer.rows.height() {
                pause_every(16, row).await;
                for run in layer.rows.row(row).chunk_by(|a, b| a == b) {
                    leads.entry(sort_of(run[0])).and_modify(|lead| *lead -= run.len() as i64);
                }
            }
            let sorts = leads.into_iter().filter(|(_, lead)| *lead >= 0).map(|(sort, _)| sort);
            found.push((layer, sorts.collect()));
        }
        Self(found)
    }

    /// Whether such tiles lie all over that box.
    pub fn shows(&self, rect: Rect) -> bool {
        spots(rect).all(|spot| {
            self.0.iter().any(|(layer, sorts)| {
                layer.tiles_under(spot).any(|(.., tile)| sorts.contains(&sort_of(tile)))
            })
        })
    }
}

fn sort_of(tile: TileRef) -> TileRef {
    tile.with_flip(Flip::default())
}

/// Specks that are spread evenly over a box.
fn spots(rect: Rect) -> impl Iterator<Item = Rect> {
    (0..9).map(move |at| {
        let inside =
            Vec2 { x: rect.w.scaled(at % 3 * 2 + 1, 6), y: rect.h.scaled(at / 3 * 2 + 1, 6) };
        Rect::at(rect.corner() + inside, Vec2::new(0.01, 0.01))
    })
}
