//! Wires: an arrow from each switch to what its signal acts on.

use emath::vec2;

use super::{Area, Picture, Point, Role, Stage};
use crate::explain::{Listener, Wiring};
use crate::geometry::{Rect, Vec2};
use crate::level::Object;
use crate::level::condition::Demand;
use crate::sim::Key;

/// A signal with more wires than this shows one, and those of the objects that are of interest.
const MOST_OF_A_SIGNAL: usize = 6;
const MOST_CONSIDERED: usize = 5000;
const MOST_DRAWN: usize = 300;
/// How far a wire bows upwards at most, in points.
const HIGHEST_BOW: f32 = 90.0;
/// The length of an arrow's head, and the width of the ring behind it.
const HEAD: f32 = 9.0;
const RING: f32 = 6.5;
const SEGMENTS: u8 = 24;

pub struct Wire<'a> {
    pub signal: &'a str,
    pub switch: Key,
    pub listener: Listener,
    pub curve: Curve,
}

/// A bow on the screen. Straight, a wire would often lie in the floor.
#[derive(Clone, Copy)]
pub struct Curve([Point; 3]);

impl Curve {
    pub fn between(from: Area, to: Area) -> Self {
        let across = to.center() - from.center();
        let bow = vec2(across.y.abs() * 0.2, -across.x.abs() * 0.35);
        let bow = bow.normalized() * bow.length().min(HIGHEST_BOW);
        let bend = from.center() + across / 2.0 + bow;
        Self([from.expand(2.0).clamp(bend), bend, to.expand(3.0).clamp(bend)])
    }

    pub fn at(self, share: f32) -> Point {
        let [from, bend, to] = self.0;
        from.lerp(bend, share).lerp(bend.lerp(to, share), share)
    }

    fn points(self) -> Vec<Point> {
        (0..=SEGMENTS).map(|step| self.at(f32::from(step) / f32::from(SEGMENTS))).collect()
    }

    /// All but the head, and the ring if it has one.
    fn shaft(self, is_inverted: bool) -> Vec<Point> {
        let [from, bend, tip] = self.0;
        let spared = if is_inverted { HEAD + RING } else { HEAD };
        Self([from, bend, tip - (tip - bend).normalized() * spared]).points()
    }

    pub fn distance(self, point: Point) -> f32 {
        let from_segment = |ends: &[Point]| {
            let along = ends[1] - ends[0];
            let share = (point - ends[0]).dot(along) / along.length_sq().max(f32::EPSILON);
            ends[0].lerp(ends[1], share.clamp(0.0, 1.0)).distance(point)
        };
        self.points().windows(2).map(from_segment).fold(f32::INFINITY, f32::min)
    }
}

/// The box that a wire ends on. For a slope it is the quarter that is all rock.
fn socket_of(object: &Object) -> Rect {
    let (rect, half) = (object.rect, object.rect.size().map(|side| side / 2));
    match object.silhouette().uphill {
        0 => rect,
        1.. => Rect::at(Vec2 { x: rect.x + half.x, y: rect.y }, half),
        _ => Rect::at(rect.corner(), half),
    }
}

impl Stage<'_> {
    /// Whether that signal is on at the playhead.
    fn is_on(&self, signal: &str) -> bool {
        let place = self.world.switchboard().signal(signal);
        self.frame
            .zip(place)
            .and_then(|(frame, place)| frame.signals.get(place))
            .is_some_and(|it| *it > 0)
    }

    /// The wires in view. They join the places where objects are drawn, so they keep still.
    pub fn wires<'w>(
        &self,
        wiring: &'w Wiring,
        view: super::Viewport,
        is_of_interest: impl Fn(Key) -> bool,
    ) -> Vec<Wire<'w>> {
        let mut wires = Vec::new();
        for (signal, net) in wiring.nets() {
            let is_crowded = net.switches.len() * net.listeners.len() > MOST_OF_A_SIGNAL;
            let is_shown = |key: Key| !is_crowded || is_of_interest(key);
            let mut shown_switches = net.switches.clone();
            shown_switches.retain(|switch| is_shown(*switch));
            let pairs = net.listeners.iter().flat_map(|to| {
                let switches = if is_shown(to.key) { &net.switches } else { &shown_switches };
                switches.iter().map(move |from| (*from, *to))
            });
            let first = net.switches.first().copied().zip(net.listeners.first().copied());
            let sample = first.filter(|(from, to)| !is_shown(*from) && !is_shown(to.key));
            for (switch, listener) in sample.into_iter().chain(pairs.take(MOST_CONSIDERED)) {
                let ends = [switch, listener.key].map(|key| self.world.at(key));
                let curve =
                    Curve::between(view.area_of(ends[0].rect), view.area_of(socket_of(ends[1])));
                let is_seen = Area::from_points(&curve.0).intersects(view.screen);
                if is_seen && switch != listener.key && ends.iter().all(|it| self.shows(it)) {
                    wires.push(Wire { signal, switch, listener, curve });
                }
                if wires.len() == MOST_DRAWN {
                    return wires;
                }
            }
        }
        wires
    }
}

impl Picture {
    /// A ring before the tip stands for `!`. The wires of a selected object say what they do.
    pub fn wires(&mut self, stage: Stage<'_>, wires: &[Wire<'_>], selected: Option<Key>) {
        let mut labelled = Vec::new();
        for wire @ &Wire { signal, listener, curve, .. } in wires {
            let is_selected = selected.is_some_and(|key| key == wire.switch || key == listener.key);
            let (role, is_lit) = (Role::of_signal(signal), stage.is_on(signal));
            let is_inverted = listener.demand == Demand::Off;
            if is_lit {
                self.line(curve.shaft(is_inverted), 6.0, role.faded(0.2));
            }
            let opacity = if is_lit || is_selected { 1.0 } else { 0.5 };
            let width = if is_lit { 2.2 } else { 1.3 };
            self.faded(opacity, |picture| picture.wire(curve, width, role, is_inverted));
            if is_selected && !labelled.contains(&(signal, listener)) {
                labelled.push((signal, listener));
                self.name_wire(stage, wire);
            }
        }
    }

    pub fn wire(&mut self, curve: Curve, width: f32, role: Role, is_inverted: bool) {
        let [_, bend, tip] = curve.0;
        let way = (tip - bend).normalized();
        let (neck, side) = (tip - way * HEAD, way.rot90() * 4.5);
        self.line(curve.shaft(is_inverted), width, role);
        self.polygon([tip, neck + side, neck - side], role);
        if is_inverted {
            self.ring(neck - way * RING / 2.0, RING / 2.0, 1.3, role);
        }
    }

    pub fn name_wire(&mut self, stage: Stage<'_>, wire: &Wire<'_>) {
        let Listener { key, influence, demand } = wire.listener;
        let (signal, deed) = (wire.signal, influence.deed(stage.world.at(key), demand));
        let text = match demand {
            Demand::AtLeast(count) => format!("{signal} × {count} {deed}"),
            _ => format!("{signal} {deed}"),
        };
        let subject = self.view.area_of(stage.world.at(key).rect).expand(4.0);
        self.label(subject, 6, Role::of_signal(signal), [text]);
    }
}
