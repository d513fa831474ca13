//! What a game shows of a map, and in which order.
//!
//! A map's editor draws collision boxes and helpers along with the art, and knows no player. So the
//! boxes that the art already shows go on invisible layers, and no layer may hide the player.

use foldhash::HashMap;

use super::names::FreeNames;
use super::portrayal::Portrayal;
use super::{MapArtLayer, WornTile};
use crate::formats::import::words::words_of;
use crate::formats::import::{
    Concern, ImportReport, NameMeaning, Notion, THINGS_AT_ONCE, Traits, quoted,
};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::host::pause_every;
use crate::level::art::ArtLayer;
use crate::level::{Kind, Level, Object};

/// So many of a layer's objects or tiles stand for them all.
const SAMPLE: usize = 256;
/// Beyond so many, sprites are not searched for what they cover.
const MOST_PROPS: usize = 10_000;
/// A layer that only marks collision has no more sorts of tile than this.
const MOST_GUIDE_TILES: usize = 12;

/// Added to a layer's name for those of its objects that go the other way.
const SEEN: &str = " (seen)";
const UNSEEN: &str = " (unseen)";

/// The name of the map's layer that the objects on that layer came from.
pub fn layer_in_map(name: &str) -> &str {
    name.strip_suffix(SEEN).or(name.strip_suffix(UNSEEN)).unwrap_or(name)
}

struct Staging<'a> {
    map_layers: Vec<MapArtLayer>,
    /// For each layer of the map, the places of its objects in the level.
    casts: Vec<Vec<usize>>,
    /// For each layer of the map, the share of the bounds that it covers.
    fullness: Vec<f64>,
    objects: &'a [Object],
    worn: &'a [Option<WornTile>],
}

/// The level's layers of art. Objects are moved onto them.
pub async fn layers(
    map_layers: Vec<MapArtLayer>,
    level: &mut Level,
    homes: &[usize],
    worn: &[Option<WornTile>],
    report: &mut ImportReport,
) -> Vec<ArtLayer> {
    let places: HashMap<_, _> =
        map_layers.iter().enumerate().filter_map(|(place, it)| Some((it.number?, place))).collect();
    let mut casts = vec![Vec::new(); map_layers.len()];
    for (index, home) in homes.iter().enumerate() {
        places.get(home).into_iter().for_each(|place| casts[*place].push(index));
    }
    let mut fullness = Vec::new();
    for map_layer in &map_layers {
        fullness.push(share_of(&map_layer.layer, level.settings.bounds).await);
    }
    let mut staging = Staging { map_layers, casts, fullness, objects: &level.objects, worn };
    staging.hide_guides(report);
    staging.part_at_the_player(report);
    let unseen = staging.unseen().await;
    let Staging { map_layers, casts, .. } = staging;

    let settled = map_layers.iter().filter(|it| it.settled.is_some()).map(|it| &*it.layer.name);
    let (mut names, mut layers) = (FreeNames::besides(settled), Vec::new());
    let mut kept = FreeNames::default();
    for (mut map_layer, cast) in map_layers.into_iter().zip(casts) {
        if map_layer.settled.is_some() {
            layers.push(ArtLayer { name: kept.take(&map_layer.layer.name), ..map_layer.layer });
            continue;
        }
        let name = Some(map_layer.layer.name.clone()).filter(|it| !it.is_empty());
        let name = name.unwrap_or_else(|| "Layer".into());
        let (hidden, shown): (Vec<_>, Vec<_>) = cast.iter().partition(|index| unseen[**index]);
        let has_sprites = shown.iter().any(|index: &usize| worn[*index].is_some());
        let is_bare = !map_layer.has_images() && map_layer.layer.fill.is_none();
        if is_bare && cast.is_empty() {
            continue;
        } else if is_bare {
            map_layer.layer.invisible = shown.is_empty();
        }
        map_layer.planes_mut().for_each(|layer| layer.name = names.take(&name));
        let (own_name, is_invisible) = (map_layer.layer.name.clone(), map_layer.layer.invisible);
        // Boxes on a layer with no place are drawn with the player, where no art can cover them.
        if !is_bare || is_invisible || has_sprites {
            layers.push(map_layer.layer);
            layers.append(&mut map_layer.stacked);
        }
        let (own, others) = if is_invisible { (hidden, shown) } else { (shown, hidden) };
        own.iter().for_each(|index| level.objects[*index].layer.clone_from(&own_name));
        if !others.is_empty() {
            let apart = names.take(&(name + if is_invisible { SEEN } else { UNSEEN }));
            others.iter().for_each(|index| level.objects[*index].layer.clone_from(&apart));
            let unseen = ArtLayer { invisible: true, imported: true, ..ArtLayer::new(&apart) };
            layers.extend((!is_invisible).then_some(unseen));
        }
    }
    layers
}

async fn share_of(layer: &ArtLayer, bounds: Rect) -> f64 {
    let mut tiles = 0;
    for row in 0..layer.rows.height() {
        pause_every(16, row).await;
        tiles += layer.rows.row(row).iter().filter(|tile| !tile.is_empty()).count();
    }
    let area = |size: Vec2| size.x.to_f64() * size.y.to_f64();
    let of_picture = layer.picture.as_ref().map_or(0.0, |picture| match picture.repeats {
        (false, false) => area(picture.rect.size()),
        _ => f64::INFINITY,
    });
    (tiles as f64 * area(layer.cell) + of_picture) / area(bounds.size())
}

fn sample<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(SAMPLE).max(1))
}

/// Whether that holds for at least half.
fn mostly(verdicts: impl Iterator<Item = bool>) -> bool {
    verdicts.map(|holds| if holds { 1 } else { -1 }).sum::<i64>() >= 0
}

fn has_word(name: &str, wanted: &[&str]) -> bool {
    words_of(name).split(' ').any(|word| wanted.contains(&word))
}

fn is_for_collision(layer: &ArtLayer) -> bool {
    NameMeaning::of(&layer.name).traits.has(Traits::COLLIDES)
        || has_word(&layer.name, &["meta", "logic", "mask", "helper", "helpers", "constraints"])
}

/// Whether it is always where the map has it, so that the map's art can stand for it.
fn is_scenery(object: &Object) -> bool {
    use Kind::{Cactus, Ladder, Marker, Rung, Slope, Solid, Zone};
    matches!(object.kind, Solid | Slope | Rung | Ladder | Cactus | Zone | Marker)
        && object.logic.is_none()
        && !object.may_move()
}

fn is_a_pickup(marker: &Object) -> bool {
    let name = if marker.tag.is_empty() { marker.id.as_str() } else { &marker.tag };
    marker.points != 0 || NameMeaning::of(name).is_a_pickup()
}

/// Whether those solids are things that the game puts down: squarish, alike, and among others.
fn are_boulders(solids: &[Rect], layer_size: usize) -> bool {
    let is_alike = |it: &Rect| it.size() == solids[0].size() && it.w.max(it.h) < it.w.min(it.h) * 2;
    solids.len() * 2 < layer_size && solids.iter().all(is_alike)
}

impl MapArtLayer {
    fn covers(&self, rect: Rect) -> bool {
        let picture = self.layer.picture.as_ref().filter(|_| !self.layer.has_parallax());
        picture.is_some_and(|it| it.rect.overlaps(rect)) || self.planes().any(|it| it.paints(rect))
    }
}

impl Staging<'_> {
    /// The art that may show what an object is. A sky is behind everything, and shows nothing.
    fn telling_art(&self) -> Vec<&MapArtLayer> {
        let shown = self.map_layers.iter().zip(&self.fullness);
        let shown = shown.filter(|(it, _)| it.has_images() && !it.layer.invisible);
        let shown: Vec<_> = shown.filter(|(it, _)| !it.layer.has_parallax()).collect();
        let is_all_sky = shown.iter().all(|(_, share)| **share > 0.9);
        shown.into_iter().filter(|(_, share)| is_all_sky || **share <= 0.9).map(|it| it.0).collect()
    }

    /// A collision layer is a guide if it has few sorts of tile, and other art lies where they do.
    fn hide_guides(&mut self, report: &mut ImportReport) {
        for place in 0..self.map_layers.len() {
            let MapArtLayer { layer, settled, .. } = &self.map_layers[place];
            if settled.is_some()
                || layer.invisible
                || layer.rows.is_empty()
                || !is_for_collision(layer)
            {
                continue;
            }
            let rows: Vec<_> = (0..layer.rows.height()).collect();
            let tiles = sample(&rows).flat_map(|&row| {
                let cells = layer.rows.row(row).iter().enumerate().filter(|it| !it.1.is_empty());
                cells.map(move |(column, tile)| (column as i64, row as i64, *tile))
            });
            let tiles: Vec<_> = tiles.collect();
            let sorts: foldhash::HashSet<_> = tiles.iter().map(|it| it.2.index()).collect();
            let mut others = self.telling_art();
            others.retain(|other| !is_for_collision(&other.layer));
            let is_covered = |&(column, row, _): &(i64, i64, _)| {
                others.iter().any(|other| other.covers(layer.cell_rect(column, row)))
            };
            if sorts.len() <= MOST_GUIDE_TILES && mostly(sample(&tiles).map(is_covered)) {
                let what = "invisible in games, as it only marks what other art shows";
                report.add(Concern::Guessed, what, format!("layer {}", quoted(&layer.name)), 1);
                let planes = self.map_layers[place].planes_mut();
                planes.for_each(|layer| (layer.invisible, layer.guide) = (true, true));
            }
        }
    }

    /// What the map has above the player, or from a foreground on, is in front. So that the order
    /// stays the map's, nothing is in front that lies under a layer which would hide the player.
    fn part_at_the_player(&mut self, report: &mut ImportReport) {
        if self.map_layers.iter().any(|it| it.settled.is_some()) {
            return;
        }
        let player = self.objects.iter().position(|it| it.kind == Kind::Player);
        let above = player.and_then(|it| self.casts.iter().position(|cast| cast.contains(&it)));
        let words = ["foreground", "fg", "front", "fore", "above", "overlay"];
        let named = self.map_layers.iter().position(|it| has_word(&it.layer.name, &words));
        let Some(first) = above.map(|place| place + 1).into_iter().chain(named).min() else {
            return;
        };
        let ladders = self.objects.iter().filter(|it| it.kind == Kind::Ladder);
        let haunts = player.map(|it| &self.objects[it]).into_iter().chain(ladders).take(SAMPLE);
        let dot = Vec2::new(0.5, 0.5);
        let haunts: Vec<_> = haunts.map(|it| Rect::at(it.rect.center(), dot)).collect();
        let hides = |&place: &usize| {
            let (map_layer, name) = (&self.map_layers[place], &self.map_layers[place].layer.name);
            let sprites = self.casts[place].iter().filter(|it| Some(**it) != player);
            let mut sprites = sprites.filter_map(|index| self.worn[*index]);
            let is_dense = self.fullness[place] > 0.6 && map_layer.layer.opacity > Fixed::whole(50);
            !map_layer.layer.invisible
                && (is_dense
                    || has_word(name, &["background", "bg", "back", "behind", "below"])
                    || haunts.iter().any(|spot| map_layer.covers(*spot))
                    || sprites.any(|it| haunts.iter().any(|spot| it.rect.overlaps(*spot))))
        };
        let first = (first..self.map_layers.len()).rev().find(hides).map_or(first, |it| it + 1);
        for map_layer in &mut self.map_layers[first..] {
            map_layer.planes_mut().for_each(|layer| layer.front = true);
            if map_layer.has_images() && !map_layer.layer.invisible {
                let layer = format!("layer {}", quoted(&map_layer.layer.name));
                report.add(Concern::Guessed, "in front of the player", layer, 1);
            }
        }
    }

    /// The layers whose tiles may show a thing of that kind. No ground shows the water around it.
    fn near_art(&self, kind: Kind) -> Vec<&ArtLayer> {
        let is_ground = |map_layer: &MapArtLayer| {
            let place = self.map_layers.iter().position(|it| std::ptr::eq(it, map_layer));
            let mut cast = place.into_iter().flat_map(|place| &self.casts[place]);
            cast.any(|index| self.objects[*index].kind == Kind::Solid)
        };
        let mut art = self.telling_art();
        art.retain(|it| NameMeaning::of(&it.layer.name).notion != Some(Notion::Art));
        art.retain(|it| kind != Kind::Zone || !is_ground(it));
        art.into_iter().flat_map(MapArtLayer::planes).collect()
    }

    /// For each object, whether games leave it out. The ground of one kind and layer goes together,
    /// so that an invisible wall goes with the walls that the art shows. All else goes one by one:
    /// a danger that cannot be seen is far worse than a box too many.
    async fn unseen(&self) -> Vec<bool> {
        let (art, mut unseen) = (self.telling_art(), vec![false; self.objects.len()]);
        let props = self.objects.iter().zip(self.worn).filter(|(it, _)| it.kind == Kind::Marker);
        let props = props.filter_map(|(_, worn)| worn.filter(|it| !it.is_hidden));
        let props: Vec<_> = props.map(|it| it.rect).take(MOST_PROPS).collect();
        let is_in_a_prop = |rect: Rect| props.iter().any(|it| it.contains_point(rect.center()));
        // A line that is drawn along the top of a tile lies just outside it.
        let is_by_art = |rect: Rect| art.iter().any(|it| it.covers(rect.grown(Vec2::new(1, 1))));
        for (MapArtLayer { layer, .. }, cast) in self.map_layers.iter().zip(&self.casts) {
            let (mut boxes, is_helper) = (HashMap::<_, Vec<_>>::default(), is_for_collision(layer));
            let holds_pickups = NameMeaning::of(&layer.name).is_a_pickup();
            for &index in cast {
                pause_every(THINGS_AT_ONCE, index).await;
                let object = &self.objects[index];
                match self.worn[index] {
                    _ if !is_scenery(object) => {}
                    Some(WornTile { is_hidden: true, .. }) => unseen[index] = true,
                    Some(_) if !layer.invisible && !is_helper => {}
                    _ if !layer.invisible && layer.paints(object.rect) => {}
                    _ if object.kind == Kind::Marker && !holds_pickups && !is_a_pickup(object) => {
                        unseen[index] = true;
                    }
                    _ => boxes.entry(object.kind).or_default().push(index),
                }
            }
            for (kind, alike) in boxes {
                let rects: Vec<_> = alike.iter().map(|index| self.objects[*index].rect).collect();
                let is_ground = match kind {
                    Kind::Cactus | Kind::Zone | Kind::Marker => false,
                    Kind::Solid => is_helper || !are_boulders(&rects, cast.len()),
                    _ => true,
                };
                if is_ground {
                    let is_shown =
                        mostly(sample(&rects).map(|it| is_by_art(*it) || is_in_a_prop(*it)));
                    alike.into_iter().for_each(|index| unseen[index] = is_shown);
                    continue;
                }
                let portrayal = Portrayal::of(&rects, &self.near_art(kind)).await;
                for (count, (index, rect)) in alike.into_iter().zip(rects).enumerate() {
                    pause_every(THINGS_AT_ONCE / 16, count).await;
                    unseen[index] =
                        portrayal.shows(rect) || kind == Kind::Solid && is_in_a_prop(rect);
                }
            }
        }
        unseen
    }
}
