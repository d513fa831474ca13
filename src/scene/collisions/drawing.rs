//! Hatching, arrows and labels for what was found.

use super::{Collisions, FoundOverlap, OverlapSort};
use crate::explain::Meeting;
use crate::geometry::{Silhouette, Vec2};
use crate::id::Id;
use crate::scene::{Area, Offset, Overlays, Picture, Point, Role, brief, brief_pair, on_screen};
use crate::sim::Contact;
use crate::trace::TraceAxes;

/// With more overlaps than this in view, only the selected ones get all their numbers.
const MOST_IN_FULL: usize = 4;
/// With more than this, those between still objects are only tinted until they are selected.
const MOST_MARKED: usize = 8;
/// However small a push is, its arrow has this many points.
const SHORTEST_ARROW: f32 = 26.0;
/// A velocity arrow shows the move of this many seconds.
const VELOCITY_SECONDS: f32 = 0.15;

/// A point on `pushed` for its arrow to start at: beside the shared area, where it cannot be taken
/// for the other object's, or else in the middle of that area.
fn grip(pushed: Area, shared: Area) -> Point {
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

    /// An arrow from a dot on what is pushed. It is as long as the move, but never too short to see.
    /// Gives the area that it spans.
    fn push_arrow(&mut self, from: Point, push: Vec2) -> Area {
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
