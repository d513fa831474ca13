//! The fields that make water, springs, ice and the like. Objects are upright by now.

use super::notion::{Notion, Traits};
use super::property::speed_among;
use super::{Builder, Concern, Decision, THINGS_AT_ONCE, quoted};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::host::pause_every;
use crate::level::{Kind, Object, Rises};

/// Games keep these numbers in their code, so they are ours, and suit the default physics.
const ICE_GRIP: f64 = 0.1;
const BELT_SPEED: Fixed = Fixed::whole(90);
const SPRING_BOUNCE: Fixed = Fixed::whole(900);
const CRUMBLE_SECONDS: f64 = 0.5;
const WATER_GRAVITY: f64 = 0.5;
const WATER_RUN: f64 = 0.6;
const WATER_FALL: Fixed = Fixed::whole(120);
/// How many solids with one edge in line are looked at for a neighbour.
const MOST_NEIGHBOURS: usize = 4096;

impl Builder<'_> {
    pub(super) async fn add_mechanics(&mut self) {
        let mut loose = Vec::new();
        for (index, (object, origin)) in self.objects.iter_mut().zip(&self.origins).enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            equip(object, origin.decision, |what| {
                let subject = self.mapper.clues[origin.decision.clue].key.to_string();
                self.report.add(Concern::Guessed, what, subject, 1);
            });
            if origin.is_loose && matches!(object.kind, Kind::Slope | Kind::Enemy) {
                loose.push(index);
            }
        }
        if loose.is_empty() {
            return;
        }
        let solids = self.objects.iter().filter(|it| matches!(it.kind, Kind::Solid | Kind::Rung));
        let solids: Vec<_> = solids.map(|it| it.rect).collect();
        let edges: [fn(Rect) -> Fixed; 3] = [|it| it.x, Rect::right, Rect::top];
        let [by_left, by_right, by_top] = edges.map(|edge| ByEdge::new(&solids, edge));
        for (count, index) in loose.into_iter().enumerate() {
            pause_every(THINGS_AT_ONCE / 16, count).await;
            let object = &mut self.objects[index];
            let (rect, middle) = (object.rect, object.rect.center());
            if object.kind == Kind::Enemy {
                // The point marked its feet.
                let floors = by_top.between(rect.y, middle.y + Fixed::ONE);
                let floors = floors.filter(|it| it.x < rect.right() && rect.x < it.right());
                let rise = floors.last().map_or(Fixed::ZERO, |floor| floor.top() - rect.y);
                object.shift(Vec2 { x: Fixed::ZERO, y: rise });
            } else if object.terrain_or_default().rises == Rises::Right {
                let is_backed = |solids: &ByEdge, x: Fixed| {
                    solids.between(x, x).any(|it| it.y < middle.y && middle.y < it.top())
                };
                let sides = [is_backed(&by_right, rect.x), is_backed(&by_left, rect.right())];
                let is_named_left = self.origins[index].decision.traits.has(Traits::LEFT);
                if if sides[0] == sides[1] { is_named_left } else { sides[0] } {
                    object.terrain.get_or_insert_default().rises = Rises::Left;
                }
                let what = "a slope by its name rises towards the solid beside it";
                self.report.add(Concern::Guessed, what, quoted(&object.id), 1);
            }
        }
    }
}

/// Rectangles in the order of one of their edges.
struct ByEdge(Vec<(Fixed, Rect)>);

impl ByEdge {
    fn new(rects: &[Rect], edge: fn(Rect) -> Fixed) -> Self {
        let mut sorted: Vec<_> = rects.iter().map(|rect| (edge(*rect), *rect)).collect();
        sorted.sort_unstable_by_key(|(edge, _)| *edge);
        Self(sorted)
    }

    fn between(&self, low: Fixed, high: Fixed) -> impl Iterator<Item = Rect> {
        let from = &self.0[self.0.partition_point(|(edge, _)| *edge < low)..];
        let within = from.iter().take(MOST_NEIGHBOURS).take_while(move |(edge, _)| *edge <= high);
        within.map(|(_, rect)| *rect)
    }
}

/// Sets only the fields that the map has left at their defaults.
fn equip(object: &mut Object, decision: Decision, mut tell: impl FnMut(&str)) {
    let Decision { notion, traits, .. } = decision;
    match (object.kind, notion) {
        (Kind::Zone, Some(Notion::Water)) if object.terrain.is_none() => {
            let terrain = object.terrain.get_or_insert_default();
            (terrain.swim, terrain.run_scale) = (true, WATER_RUN.into());
            terrain.max_fall = Some(WATER_FALL);
            if object.gravity_scale == Fixed::ONE {
                object.gravity_scale = WATER_GRAVITY.into();
            }
        }
        (Kind::Rung, Some(Notion::Spring)) if object.bounce.is_zero() => {
            object.bounce = SPRING_BOUNCE;
        }
        _ => {}
    }
    if !matches!(object.kind, Kind::Solid | Kind::Rung | Kind::Slope) {
        return;
    }
    if traits.has(Traits::ICY) && object.terrain_or_default().grip == Fixed::ONE {
        object.terrain.get_or_insert_default().grip = ICE_GRIP.into();
        tell("made slippery, as a word or a property speaks of ice");
    }
    if traits.has(Traits::BELT) && object.terrain_or_default().belt.is_zero() {
        let speed = speed_among(&object.props).unwrap_or(BELT_SPEED);
        let says_left = |value: &crate::level::Prop| {
            value.as_str().is_some_and(|text| text.eq_ignore_ascii_case("left"))
        };
        let is_leftward = traits.has(Traits::LEFT) || object.props.values().any(says_left);
        object.terrain.get_or_insert_default().belt =
            if is_leftward { -speed.abs() } else { speed };
        tell("made a belt, as a word or a property says so");
    }
    if traits.has(Traits::BREAKS) && object.kind == Kind::Solid {
        object.logic.get_or_insert_default().breaks = true;
        tell("made breakable, as a word or a property says so");
    }
    let crumbles =
        traits.has(Traits::FALLS) || traits.has(Traits::BREAKS) && object.kind == Kind::Rung;
    if crumbles && object.kind != Kind::Slope {
        object.logic.get_or_insert_default().crumbles.get_or_insert(CRUMBLE_SECONDS.into());
        tell("made to give way underfoot, as a word or a property says so");
    }
}
