//! Object layers.

use super::shapes::{DecidedOutlines, drawn_offset, fitted};
use super::{Walk, WalkedLayer};
use crate::formats::import::{
    Form, ImportError, MapOrigin, MapOutline, MapProperty, MapReference, MapThing, MapTies, Naming,
    quoted,
};
use crate::formats::tiled::carried;
use crate::formats::tiled::model::{MapObject, OBJECT_REFERENCE, ObjectShape, PlacedTile};
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Object, Prop};

impl Walk<'_> {
    pub(super) fn object(
        &mut self,
        object: &MapObject,
        here: &WalkedLayer,
    ) -> Result<(), ImportError> {
        let tile = object.tile(&self.map.tilesets);
        let of_tile = tile.map(PlacedTile::properties).unwrap_or_default();
        let class = match object.class() {
            "" => tile.map_or("", PlacedTile::class),
            own => own,
        };
        let all = || {
            self.map
                .classes
                .get(class)
                .into_iter()
                .flatten()
                .chain(of_tile)
                .chain(object.all_properties())
        };
        let is_full = self.builder.mapper.is_full;
        let refers = |it: &&MapProperty| it.approximation == Some(OBJECT_REFERENCE);
        let mut props = super::props_of(all());
        for property in all().filter(|it| !(is_full && refers(it))) {
            if let Some(what) = property.approximation {
                self.builder.report.approximated(what, quoted(&property.name));
            }
        }
        let references = object.properties.iter().filter(refers).filter_map(|it| {
            let key = u64::try_from(it.value.as_i64()?).ok().filter(|key| *key > 0)?;
            Some(MapReference { property: it.name.clone(), keys: vec![key], is_list: false })
        });
        let references: Vec<_> = references.collect();
        let template = object.template.as_ref().map(|it| &*it.name);
        let mut thing = MapThing {
            tile: tile.map(PlacedTile::number),
            class,
            name: object.name(),
            hint: template.or(tile.map(PlacedTile::image)).unwrap_or_default(),
            ..MapThing::plain(&props, here.meaning)
        };
        let text = match object.inherited(|it| it.shape.as_ref()) {
            Some(ObjectShape::Text(text)) => Some(text),
            _ => None,
        };
        let mut worn = None;
        let parts = if let Some(tile) = tile {
            let drawn = self.drawn(object, tile);
            let image = fitted(tile, tile.size(self.builder.tile), drawn);
            worn = self.worn(object, tile, image, here.offset);
            let subject = || format!("tile objects of layer {}", quoted(&here.name));
            let parts =
                self.tile_parts(tile, thing, drawn, drawn, &subject).into_iter().map(|part| {
                    DecidedOutlines {
                        outlines: part
                            .outlines
                            .into_iter()
                            .map(|outline| object.put(outline))
                            .collect(),
                        ..part
                    }
                });
            self.see(object.put(MapOutline::Upright(drawn)).extent().moved(here.offset));
            parts.collect()
        } else {
            let outline = object.outline();
            thing.form = if text.is_some() { Form::Text } else { outline.form() };
            self.see(outline.extent().moved(here.offset));
            vec![DecidedOutlines {
                decision: self.builder.mapper.thing(thing),
                outlines: vec![outline],
                shape_class: "",
            }]
        };
        if let Some(text) = text {
            props.entry("text".into()).or_insert_with(|| Prop::Text(text.clone()));
        }

        let mut naming = if object.name().is_empty() { Naming::Made } else { Naming::Given };
        for DecidedOutlines { decision, outlines, shape_class } in parts {
            self.builder.mapper.count(decision, 1);
            let Some(mut kind) = decision.choice.kind() else { continue };
            let mut ties = MapTies { references: references.clone(), ..MapTies::default() };
            if let [outline @ (MapOutline::Open(line) | MapOutline::Closed(line, _))] =
                &outlines[..]
                && tile.is_none()
            {
                ties.is_closed = !matches!(outline, MapOutline::Open(_));
                // It is the way of a platform, which may or may not be drawn too.
                if decision.is_a_moving_platform() && !ties.is_closed {
                    kind = Kind::Marker;
                }
                if kind == Kind::Marker {
                    ties.line = line.iter().map(|at| *at + here.offset).collect();
                }
            }
            let origin = MapOrigin {
                key: object.id.map(u64::from),
                is_loose: matches!(&outlines[..], [only] if only.form() == Form::Point),
                ties: ties.boxed(),
                ..MapOrigin::new(naming, decision)
            };
            let class = if class.is_empty() { shape_class } else { class };
            let mut made = Object::new(kind, id(object, class, kind), Rect::default());
            made.layer.clone_from(&here.name);
            made.props = props.clone();
            if matches!(kind, Kind::Marker | Kind::Player | Kind::Goal)
                && !(self.is_ours && decision.is_stated())
            {
                made.tag = class.to_owned();
            }
            let path_start = carried::restore(&mut made, &mut self.builder.report)
                .map_err(|cause| self.builder.error(format!("{}: {cause}", quoted(&made.id))))?;
            if text.is_some() {
                let what = "a text became its box, with its words in the prop `text`";
                self.builder.report.approximated(what, quoted(&made.id));
            }
            let pieces = self.builder.fit(&outlines, kind, decision, || quoted(&made.id));
            let copies = std::iter::repeat_n((made, origin), pieces.len());
            for ((rect, filling), (piece, origin)) in pieces.into_iter().zip(copies) {
                let piece = Object { rect: rect.moved(here.offset), ..piece };
                let naming = std::mem::replace(&mut naming, Naming::Made);
                let shown = worn.map(Box::new);
                worn.iter_mut().for_each(|for_the_next| for_the_next.is_hidden = true);
                self.builder.add(piece, filling, MapOrigin { naming, worn: shown, ..origin })?;
                self.path_starts.extend(path_start.map(|at| (self.builder.len() - 1, at)));
                if self.is_ours {
                    self.numbers.resize(self.builder.len() - 1, u32::MAX);
                    self.numbers.push(object.id.unwrap_or(u32::MAX));
                }
            }
        }
        Ok(())
    }

    /// Where a tile object's image is, seen from its anchor.
    fn drawn(&self, object: &MapObject, tile: PlacedTile<'_>) -> Rect {
        const BOTTOM_LEFT: [i64; 2] = [0, 2];
        let natural = tile.size(self.builder.tile);
        let size =
            object.size_or(natural).zip(natural, |own, or| if own.is_zero() { or } else { own });
        let [across, down] = tile.tileset.and_then(|set| set.alignment).unwrap_or(BOTTOM_LEFT);
        let offset = drawn_offset(tile, natural, size);
        let corner = offset - Vec2 { x: size.x.scaled(across, 2), y: size.y.scaled(down, 2) };
        Rect::spanning(corner, corner + size)
    }
}

/// Tiled's number stays with an object as the map changes, and so replays can go on naming it.
fn id(object: &MapObject, class: &str, kind: Kind) -> crate::Id {
    if !object.name().is_empty() {
        return object.name().into();
    }
    let stem = if class.is_empty() { kind.name() } else { class }.to_lowercase();
    match object.id {
        Some(number) => format!("{stem}_{number}").into(),
        None => stem.into(),
    }
}
