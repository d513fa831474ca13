//! Overlaps, contacts and velocities: finding those in view, and drawing them.

use std::ops::ControlFlow;

use emath::vec2;
use serde::{Deserialize, Serialize};

use super::{Area, Offset, Picture, Role, Stage, brief, brief_pair};
use crate::explain::Meeting;
use crate::geometry::{Overlap, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::sim::Contact;
use crate::trace::TraceAxes;

/// Zoomed out further than this many objects, only the selection's overlaps are looked for.
const MOST_SEARCHED: usize = 2000;
const MOST_LISTED: usize = 200;
/// With more overlaps than this in view, only the selected ones get all their numbers.
const MOST_IN_FULL: usize = 4;
/// With more than this, those between still objects are only tinted until they are selected.
const MOST_MARKED: usize = 8;
/// However small a push is, its arrow has this many points.
const SHORTEST_ARROW: f32 = 26.0;
/// A velocity arrow shows the move of this many seconds.
const VELOCITY_SECONDS: f32 = 0.15;

/// Which layers of explanation are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub overlaps: bool,
    pub contacts: bool,
    pub pushes: bool,
    pub velocities: bool,
    pub numbers: bool,
    pub trail: bool,
    pub ghosts: bool,
    pub camera: bool,
    pub grid: bool,
    /// Wires, patrols and sight.
    pub logic: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            overlaps: true,
            contacts: true,
            pushes: true,
            velocities: true,
            numbers: true,
            trail: true,
            ghosts: true,
            camera: true,
            grid: true,
            logic: true,
        }
    }
}

/// An overlap, and how much attention it deserves.
#[derive(Clone, Debug)]
pub struct FoundOverlap {
    /// `a` is the one that is pushed.
    pub meeting: Meeting,
    /// The one percentage to show where there is no room for more: a body's, if one is a body.
    headline: f64,
    pub sort: OverlapSort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlapSort {
    /// Between two things that are no bodies.
    Still,
    Body,
    /// A body on a ladder, in a rung or at the goal, which nothing will push out.
    Routine,
    /// A cactus on the player, at a moment within the tick.
    Passing,
}

/// What overlaps and what presses on what, in one view at one tick.
#[derive(Clone, Debug, Default)]
pub struct Collisions {
    pub overlaps: Vec<FoundOverlap>,
    pub contacts: Vec<Contact>,
    /// Each moving body's id, rectangle and velocity.
    pub velocities: Vec<(Id, Rect, Vec2)>,
    /// Whether there were too many to find them all.
    pub partial: bool,
    /// Whether the level has art. Boxes that were laid over art overlap as a matter of course.
    pub is_dressed: bool,
    /// Those in which the numbers are shown.
    pub axes: TraceAxes,
    /// Whether they are another game's, which may leave an overlap after the push that it made.
    pub is_recorded: bool,
}

impl Collisions {
    /// A push, a normal or a velocity, for a label or a table.
    pub fn pair(&self, vector: Vec2) -> String {
        brief_pair(self.axes.vector(vector))
    }

    pub fn find(stage: Stage<'_>, area: Rect, is_selected: impl Fn(&Id) -> bool) -> Self {
        let is_dressed = !stage.world.settings().art.is_empty();
        let is_recorded = stage.frame.is_some_and(|frame| frame.is_recorded);
        let mut found = Self { is_dressed, is_recorded, ..Self::default() };
        let live: Vec<_> = stage.live(area).collect();
        let mut things: Vec<_> = live
            .iter()
            .take(MOST_SEARCHED)
            .map(|it| (it.id.clone(), it.rect.into(), it.kind))
            .collect();
        let crowded = stage.world.index().try_near(area, |key, _| {
            let object = stage.world.at(key);
            let is_elsewhere =
                stage.frame.is_some_and(|frame| object.may_move() || frame.is_off(key));
            if stage.shows(object) && !is_elsewhere && object.kind != Kind::Spawner {
                things.push((object.id.clone(), object.silhouette(), object.kind));
            }
            if things.len() < MOST_SEARCHED {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        found.partial = crowded.is_break();
        found.find_overlaps(things, &is_selected);

        for meeting in stage.frame.into_iter().flat_map(|frame| frame.grazes.iter().cloned()) {
            let is_pair = |it: &FoundOverlap| {
                [&it.meeting.a, &it.meeting.b]
                    .iter()
                    .all(|id| [&meeting.a, &meeting.b].contains(id))
            };
            let is_known = |it: &FoundOverlap| {
                is_pair(it) && it.meeting.overlap.intersection == meeting.overlap.intersection
            };
            if !found.overlaps.iter().any(is_known) {
                found.overlaps.retain(|it| !is_pair(it));
                let headline = meeting.overlap.percent_a;
                found.overlaps.push(FoundOverlap { meeting, headline, sort: OverlapSort::Passing });
            }
        }

        let is_shown = |id: &Id| stage.world.object(id).is_none_or(|object| stage.shows(object));
        found.contacts = stage.frame.map(|frame| frame.contacts.clone()).unwrap_or_default();
        found.contacts.retain(|contact| is_shown(&contact.a) && is_shown(&contact.b));
        let has_ended = stage.frame.is_some_and(|frame| frame.status != Status::Running);
        let moves = |kind| kind == Kind::Crate || (kind == Kind::Player && !has_ended);
        let moving = live.into_iter().filter(|it| moves(it.kind) && it.velocity != Vec2::ZERO);
        found.velocities =
            moving.take(MOST_LISTED).map(|it| (it.id.clone(), it.rect, it.velocity)).collect();

        let player = stage.world.player().map(|key| &stage.world.at(key).id);
        let interest = |a: &Id, b: &Id| (!is_selected(a) && !is_selected(b), Some(a) != player);
        found.overlaps.sort_by_cached_key(|FoundOverlap { meeting: it, .. }| {
            (interest(&it.a, &it.b), it.a.clone(), it.b.clone())
        });
        found.contacts.sort_by_key(|it| interest(&it.a, &it.b));
        found
    }

    /// Sweeps from left to right. Of a pair, the one that is pushed is the selected one, or else the
    /// player, or a body, or the smaller.
    fn find_overlaps(
        &mut self,
        mut things: Vec<(Id, Silhouette, Kind)>,
        is_selected: impl Fn(&Id) -> bool,
    ) {
        things.sort_unstable_by(|a, b| (a.1.rect.x, &a.0).cmp(&(b.1.rect.x, &b.0)));
        for (index, first) in things.iter().enumerate() {
            let beside = things[index + 1..]
                .iter()
                .take_while(|second| second.1.rect.x < first.1.rect.right());
            for second in
                beside.filter(|it| it.1.overlaps(first.1) && !is_passing_by(first.2, it.2))
            {
                if self.overlaps.len() == MOST_LISTED {
                    self.partial = true;
                    return;
                }
                let mut pair = [first, second];
                pair.sort_by_key(|(id, shape, kind)| {
                    (*kind != Kind::Player, !kind.is_body(), shape.rect.exact_area(), id)
                });
                let sort = match (pair[0].2.is_body(), pair[1].2) {
                    (false, _) => OverlapSort::Still,
                    (true, Kind::Ladder | Kind::Rung | Kind::Goal | Kind::Checkpoint) => {
                        OverlapSort::Routine
                    }
                    (true, _) => OverlapSort::Body,
                };
                let swaps = is_selected(&pair[1].0) && !is_selected(&pair[0].0);
                pair.rotate_left(swaps.into());
                let [a, b] = pair.map(|(id, shape, _)| (id.clone(), *shape));
                self.overlaps.extend(Meeting::of(a, b).map(|meeting| {
                    let Overlap { percent_a, percent_b, .. } = meeting.overlap;
                    let headline =
                        if swaps && sort != OverlapSort::Still { percent_b } else { percent_a };
                    FoundOverlap { meeting, headline, sort }
                }));
            }
        }
    }
}

/// An enemy goes through all but solids and bodies as a matter of course, and a zone lies over
/// whatever is there.
fn is_passing_by(a: Kind, b: Kind) -> bool {
    [a, b].contains(&Kind::Zone)
        || ([a, b].contains(&Kind::Enemy) && !a.is_impassable() && !b.is_impassable())
}

fn on_screen(vector: Vec2) -> Offset {
    vec2(vector.x.to_f32(), -vector.y.to_f32())
}

/// A point on `pushed` for its arrow to start at: beside the shared area, where it cannot be taken
/// for the other object's, or else in the middle of that area.
fn grip(pushed: Area, shared: Area) -> super::Point {
    const REACH: f32 = 40.0;
    let near = pushed.intersect(shared.expand(REACH));
    let beside = [
        Area::from_x_y_ranges(shared.x_range(), near.top()..=shared.top()),
        Area::from_x_y_ranges(shared.x_range(), shared.bottom()..=near.bottom()),
        Area::from_x_y_ranges(near.left()..=shared.left(), shared.y_range()),
        Area::from_x_y_ranges(shared.right()..=near.right(), shared.y_range()),
    ];
    let depths = [beside[0].height(), beside[1].height(), beside[2].width(), beside[3].width()];
    let roomiest = beside.into_iter().zip(depths).max_by(|a, b| a.1.total_cmp(&b.1));
    roomiest.filter(|(_, depth)| *depth > 0.0).map_or(shared, |(area, _)| area).center()
}

fn push_label(pushed: &Id, push: Vec2, axes: TraceAxes) -> [String; 2] {
    [format!("push {pushed} by {}", brief_pair(axes.vector(push))), format!("push {pushed}")]
}

impl Picture {
    pub fn collisions(
        &mut self,
        found: &Collisions,
        show: Overlays,
        is_selected: impl Fn(&Id) -> bool,
    ) {
        let (first_label, axes) = (self.labels.len(), found.axes);
        let is_crowded = found.overlaps.len() > MOST_IN_FULL;
        let hints_at_stills = found.is_dressed || found.overlaps.len() > MOST_MARKED;
        for found_one @ FoundOverlap { meeting, sort, .. } in &found.overlaps {
            let selected = is_selected(&meeting.a) || is_selected(&meeting.b);
            match sort {
                OverlapSort::Still if hints_at_stills && !selected => self.hint_at(meeting, show),
                OverlapSort::Routine if !selected => {
                    self.overlap(found_one, Overlays { pushes: false, ..show }, axes, false, false)
                }
                OverlapSort::Passing => {
                    self.dashed_outline(self.view.area_of(meeting.shapes[0].rect), Role::Overlap);
                    self.overlap(
                        found_one,
                        Overlays { pushes: false, ..show },
                        axes,
                        selected,
                        false,
                    );
                }
                _ => self.overlap(found_one, show, axes, selected, selected || !is_crowded),
            }
        }
        for (index, contact) in found.contacts.iter().enumerate() {
            // In a crowd, a push is labelled only where someone is looking.
            self.contact(contact, show, found, index < MOST_IN_FULL || is_selected(&contact.a));
        }
        for (id, rect, velocity) in found.velocities.iter().filter(|_| show.velocities) {
            let by = on_screen(*velocity) * VELOCITY_SECONDS * self.view.scale() as f32;
            let (from, by) = (
                self.view.area_of(*rect).center(),
                by.normalized() * by.length().clamp(14.0, 140.0),
            );
            self.arrow(from, by, 1.5, Role::Velocity);
            if found.velocities.len() <= MOST_IN_FULL || is_selected(id) {
                let text = format!("{} u/s", found.pair(*velocity));
                self.label(Area::from_two_pos(from, from + by), 2, Role::Velocity, [text]);
            }
        }
        if !show.numbers {
            self.labels.truncate(first_label);
        }
    }

    /// An arrow from a dot on what is pushed. It is as long as the move, but never too short to see. Returns the area that it spans.
    fn push_arrow(&mut self, from: super::Point, push: Vec2) -> Area {
        let by = on_screen(push).normalized() * self.view.points(push.length()).max(SHORTEST_ARROW);
        // A shadow keeps it visible on a crate of much the same colour.
        self.arrow(from + Offset::splat(1.0), by, 2.5, Role::Outside.faded(0.8));
        self.arrow(from, by, 2.5, Role::Push);
        self.circle(from, 4.0, Role::Outside.faded(0.8));
        self.circle(from, 3.0, Role::Push);
        Area::from_two_pos(from, from + by).expand(4.0)
    }

    fn hint_at(&mut self, meeting: &Meeting, show: Overlays) {
        if show.overlaps {
            self.fill_shared(meeting.shapes, Role::Overlap.faded(0.08));
        }
    }

    fn overlap(
        &mut self,
        found: &FoundOverlap,
        show: Overlays,
        axes: TraceAxes,
        selected: bool,
        in_full: bool,
    ) {
        let Meeting { a, b, shapes, overlap } = &found.meeting;
        let rects = shapes.map(|shape| shape.rect);
        let shared = self.view.area_of(overlap.intersection);
        if show.overlaps {
            match shapes.map(|shape| shape.uphill) {
                [0, 0] => self.hatch(shared, Role::Overlap),
                _ => self.hatch_shared(*shapes, Role::Overlap),
            }
            let short = format!("{}%", brief(found.headline));
            let [of_a, of_b] = [overlap.percent_a, overlap.percent_b].map(brief);
            let medium = format!("{of_a}% of {a}, {of_b}% of {b}");
            let full = format!(
                "{medium}\n{}% of smaller, {}% of union\narea {}, depth {}",
                brief(overlap.percent_smaller),
                brief(overlap.percent_union),
                brief(overlap.area),
                brief_pair(axes.vector(overlap.depth))
            );
            let texts = if in_full { vec![full, medium, short] } else { vec![short] };
            let pair = self.view.area_of(rects[0].union(rects[1]));
            // Beside both boxes where they are small, so that the numbers hide neither.
            let is_sliver = shared.size().max_elem() < 8.0;
            let subject = if (in_full || is_sliver) && pair.size().max_elem() < 220.0 {
                pair
            } else {
                shared
            };
            self.label(subject, if selected { 9 } else { 6 }, Role::Overlap, texts);
        }
        if show.pushes {
            if selected {
                self.dashed_shape(
                    Silhouette { rect: rects[0].moved(overlap.push), ..shapes[0] },
                    Role::Push,
                );
            }
            // Beside the shared area, a slope's box may be empty.
            let pushed = if shapes[0].uphill == 0 { self.view.area_of(rects[0]) } else { shared };
            let arrow = self.push_arrow(grip(pushed, shared), overlap.push);
            if in_full {
                self.label(
                    arrow,
                    if selected { 8 } else { 4 },
                    Role::Push,
                    push_label(a, overlap.push, axes),
                );
            }
        }
    }

    fn contact(&mut self, contact: &Contact, show: Overlays, found: &Collisions, labelled: bool) {
        let [body, other] = contact.rects;
        // A body meets a diagonal with its bottom corner on the uphill side.
        let uphill = -contact.normal.x.signum() * contact.normal.y.signum();
        let corner = Vec2 { x: if uphill > 0 { body.right() } else { body.x }, y: body.y };
        let corner = (uphill != 0).then(|| self.view.screen_from_world(corner));
        let sides = [
            (&contact.a, body, other, contact.push),
            (&contact.b, other, body, contact.counter_push),
        ];
        for (id, body, other, push) in sides.into_iter().filter(|(.., push)| *push != Vec2::ZERO) {
            let wanted = body.moved(-push);
            // At speed it would have gone clean through, and what it swept is what it would have hit.
            let blocked =
                wanted.intersection(other).or_else(|| wanted.union(body).intersection(other));
            if show.contacts {
                self.dashed_outline(self.view.area_of(wanted), Role::Push.faded(0.9));
                if uphill != 0 {
                    self.hatch_shared(
                        [wanted.into(), Silhouette { rect: other, uphill }],
                        Role::Push,
                    );
                } else if let Some(rect) = blocked {
                    self.hatch(self.view.area_of(rect), Role::Push);
                }
            }
            if show.pushes {
                // It starts just inside the face that was pushed.
                let (face, direction) = (self.view.area_of(body), on_screen(push).normalized());
                let inside = (face.size() / 2.0 - Offset::splat(3.0)).max(Offset::ZERO);
                let arrow =
                    self.push_arrow(corner.unwrap_or(face.center() - direction * inside), push);
                if labelled {
                    let texts = match found.is_recorded {
                        true => {
                            [format!("{id} was pushed by {}", found.pair(push)), "pushed".into()]
                        }
                        false => push_label(id, push, found.axes),
                    };
                    self.label(arrow.union(face), 5, Role::Push, texts);
                }
            }
        }
        if show.contacts {
            let (face, normal) = (self.view.area_of(body), on_screen(contact.normal));
            let foot = face.center() - normal * face.size() / 2.0;
            let beside = foot + normal.rot90() * (face.size() / 2.0 + Offset::splat(5.0));
            // On a diagonal it stands a little uphill, clear of the push.
            let beside = corner.map_or(beside, |it| it - normal.rot90() * 9.0 * uphill as f32);
            self.arrow(beside, normal * 14.0, 1.2, Role::Normal);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn over_art_still_boxes_are_measured_only_once_selected() {
        let text = r#"(version: 2, bounds: (0, 0, 99, 99), layers: [(name: "sky")],
            objects: [Solid(rect: (0, 0, 50, 50)), Solid(rect: (40, 0, 50, 50))])"#;
        let world = crate::World::new(crate::Level::from_ron(text).unwrap()).unwrap();
        let (all, screen) =
            (Rect::new(0, 0, 99, 99), Area::from_min_size(Default::default(), vec2(400.0, 400.0)));
        let has_labels = |is_selected: bool| {
            let found =
                Collisions::find(Stage { world: &world, frame: None }, all, |_| is_selected);
            let mut picture = Picture::new(crate::scene::Viewport::fitting(all, screen, 0.0));
            picture.collisions(&found, Overlays::default(), |_| is_selected);
            !picture.labels.is_empty()
        };
        assert_eq!([false, true].map(has_labels), [false, true]);
    }
    use crate::scene::{Shape, Viewport};

    #[test]
    fn only_what_is_in_a_slopes_triangle_overlaps_it_and_is_hatched_so() {
        let world = crate::testing::world(
            r#"Slope(rect: (0, 0, 40, 20)), Crate(rect: (20, 10, 10, 10)), Marker(rect: (0, 12, 8, 8)),
               Zone(rect: (0, 0, 40, 40))"#,
        );
        let all = Rect::new(0, 0, 40, 40);
        let found = Collisions::find(Stage { world: &world, frame: None }, all, |_| false);
        assert_eq!(found.overlaps.iter().map(|it| it.headline).collect::<Vec<_>>(), [25.0]);
        let screen = Area::from_min_size(super::super::Point::ZERO, vec2(400.0, 400.0));
        let mut picture = Picture::new(Viewport::fitting(all, screen, 0.0));
        picture.collisions(&found, Overlays::default(), |_| false);
        assert!(matches!(&picture.shapes[0], Shape::Polygon(corners, _) if corners.len() == 3));
    }

    #[test]
    fn the_selected_object_is_pushed_and_the_arrow_starts_on_it() {
        let (large, small) = (Rect::new(0, 0, 160, 160), Rect::new(32, 72, 16, 16));
        let world = crate::testing::world(
            r#"Marker(id: "large", rect: (0, 0, 160, 160)), Solid(id: "small", rect: (32, 72, 16, 16))"#,
        );
        let view = Viewport::fitting(
            large,
            Area::from_min_size(super::super::Point::ZERO, vec2(400.0, 400.0)),
            0.0,
        );
        for (selected, pushed, push) in
            [("small", "small", -48), ("large", "large", 48), ("", "small", -48)]
        {
            let is_selected = |id: &Id| *id == selected;
            let found = Collisions::find(Stage { world: &world, frame: None }, large, is_selected);
            let mut picture = Picture::new(view);
            picture.collisions(&found, Overlays::default(), is_selected);

            let label = format!("push {pushed} by ({push}, 0)");
            assert!(picture.labels.iter().any(|it| it.texts[0] == label), "{:?}", picture.labels);
            let dot = picture.shapes.iter().find_map(|shape| match shape {
                Shape::Circle { center, .. } => Some(*center),
                _ => None,
            });
            let is_on = |rect| view.area_of(rect).contains(dot.unwrap());
            assert!(is_on(large) && is_on(small) == (pushed == "small"), "{selected}");
        }
    }
}
