//! The debugger's drawings: one stage of a tick, near misses, and a pinned run.

use super::{Area, Picture, Role, brief, brief_pair, on_screen};
use crate::explain::{Margin, NearMiss, Phase, PhaseKind};
use crate::frames::Timeline;
use crate::geometry::{Rect, Vec2};

/// However short a move is, its arrow has this many points.
const SHORTEST_ARROW: f32 = 30.0;
/// The strongest of a tick's accelerations has an arrow this long.
const LONGEST_FORCE: f32 = 70.0;

impl PhaseKind {
    pub fn title(&self) -> String {
        match self {
            Self::Forces { .. } => "Accelerations".into(),
            Self::Wanted { .. } => "Wanted move".into(),
            Self::Impact { other, .. } => format!("Impact with `{other}`"),
            Self::Covered { other, .. } => format!("Overlap with `{other}`"),
            Self::Slide { .. } => "Slide".into(),
            Self::Result { .. } => "Result".into(),
        }
    }

    /// Its numbers, in a line or two.
    pub fn detail(&self) -> String {
        match self {
            Self::Forces { gravity, tilt, own, before, after } => {
                let parts = forces(*gravity, *tilt, *own)
                    .map(|(name, by, _)| format!("{name} {}\n", brief_pair(by)));
                format!(
                    "{}velocity {} to {}",
                    parts.collect::<String>(),
                    brief_pair(*before),
                    brief_pair(*after)
                )
            }
            Self::Wanted { by } | Self::Slide { by } => format!("by {}", brief_pair(*by)),
            Self::Impact { fraction, normal, push, .. } => {
                format!(
                    "at {}% of the tick\nnormal {}, push {}",
                    brief(fraction * 100.0),
                    brief_pair(*normal),
                    brief_pair(*push)
                )
            }
            Self::Covered { percent, .. } => {
                format!("at its greatest, {}% of the body", brief(*percent))
            }
            Self::Result { by, velocity, ground } => {
                let footing =
                    ground.as_ref().map_or("in the air".into(), |id| format!("on `{id}`"));
                format!("moved {}, {footing}\nvelocity {}", brief_pair(*by), brief_pair(*velocity))
            }
        }
    }
}

/// Those that are more than a rounding.
fn forces(
    gravity: Vec2,
    tilt: Vec2,
    own: Vec2,
) -> impl Iterator<Item = (&'static str, Vec2, Role)> {
    let all = [
        ("gravity", gravity, Role::Velocity),
        ("tilt", tilt, Role::Guide),
        ("drive and braking", own, Role::Normal),
    ];
    all.into_iter().filter(|(_, by, _)| by.length().to_f64() > 0.01)
}

/// Of things that happened at one place, only the nearest in time. A runner may never move at all.
pub fn apart<T>(all: &[T], playhead: u64, moment: impl Fn(&T) -> (u64, Rect)) -> Vec<&T> {
    let mut by_nearness: Vec<_> = all.iter().collect();
    by_nearness.sort_by_key(|it| moment(it).0.abs_diff(playhead));
    let mut kept: Vec<&T> = Vec::new();
    for candidate in by_nearness {
        if kept.iter().all(|other| !moment(other).1.overlaps(moment(candidate).1)) {
            kept.push(candidate);
        }
    }
    kept
}

impl Picture {
    pub fn phase(&mut self, phase: &Phase) {
        let body = self.view.area_of(phase.rect);
        // The veil lets the arrows stand out from the body under them.
        self.fill(body, Role::Field.faded(0.75));
        self.outline(body, 2.0, Role::Accent);
        let mut subject = body;
        match phase.kind {
            PhaseKind::Forces { gravity, tilt, own, .. } => {
                let strongest = forces(gravity, tilt, own)
                    .map(|(_, by, _)| by.length().to_f32())
                    .fold(0.0, f32::max);
                for (_, by, role) in forces(gravity, tilt, own) {
                    let length = (LONGEST_FORCE * by.length().to_f32() / strongest)
                        .max(SHORTEST_ARROW / 2.0);
                    subject |= self.vector(body, by, length, role);
                }
            }
            PhaseKind::Wanted { by } | PhaseKind::Slide { by } => {
                self.dashed_outline(self.view.area_of(phase.rect.moved(by)), Role::Accent);
                subject |= self.vector(
                    body,
                    by,
                    self.view.points(by.length()).max(SHORTEST_ARROW),
                    Role::Accent,
                );
            }
            PhaseKind::Impact { other_rect, normal, push, .. } => {
                self.outline(self.view.area_of(other_rect), 2.0, Role::Push);
                self.dashed_outline(self.view.area_of(phase.rect.moved(-push)), Role::Push);
                subject |= self.vector(
                    body,
                    normal,
                    self.view.points(push.length()).max(SHORTEST_ARROW),
                    Role::Push,
                );
            }
            PhaseKind::Covered { other_rect, .. } => {
                self.outline(self.view.area_of(other_rect), 1.5, Role::Overlap);
                self.hatch(body.intersect(self.view.area_of(other_rect)), Role::Overlap);
            }
            PhaseKind::Result { by, .. } => {
                self.dashed_outline(self.view.area_of(phase.rect.moved(-by)), Role::Accent)
            }
        }
        let (title, detail) =
            (phase.kind.title().replace('`', ""), phase.kind.detail().replace('`', ""));
        self.label(subject, 15, Role::Accent, [format!("{title}\n{detail}"), title]);
    }

    /// An arrow from the middle of `body`. Gives the area that it spans.
    fn vector(&mut self, body: Area, direction: Vec2, length: f32, role: Role) -> Area {
        let by = on_screen(direction).normalized() * length;
        if direction != Vec2::ZERO {
            self.arrow(body.center(), by, 2.5, role);
        }
        Area::from_two_pos(body.center(), body.center() + by)
    }

    pub fn near_misses(&mut self, misses: &[NearMiss], playhead: u64) {
        for miss in apart(misses, playhead, |miss| (miss.tick, miss.rects[0])) {
            let [player, object] = miss.rects.map(|rect| self.view.area_of(rect));
            self.dashed_outline(player, Role::Caution.faded(0.8));
            match miss.margin {
                Margin::Grazed(_) => self.hatch(player.intersect(object), Role::Caution),
                Margin::Clear(_) => {
                    let near = object.clamp(player.center());
                    self.line([player.clamp(near), near], 1.5, Role::Caution);
                }
                Margin::Short(_) => {
                    let edge = object.clamp(emath::pos2(player.center().x, object.top()));
                    self.line(
                        [player.clamp(emath::pos2(edge.x, player.bottom())), edge],
                        1.5,
                        Role::Caution,
                    );
                }
            }
            self.label(player, 3, Role::Caution, [miss.to_string().replace('`', "")]);
        }
    }

    /// The pinned run's trails, its bodies at the playhead, and where it parts from the live run.
    pub fn pinned_run(&mut self, pinned: &Timeline, playhead: u64, parting: Option<u64>) {
        for (index, trail) in pinned.trails.iter().enumerate() {
            let view = self.view;
            let body_at = |tick| trail.rect_at(tick).map(|rect| view.area_of(rect));
            self.trail(pinned, trail.size, &trail.points, 1.0, Role::Pinned.faded(0.8));
            if let Some(body) = body_at(playhead) {
                self.outline(body, 1.5, Role::Pinned);
            }
            if let Some((tick, body)) =
                parting.filter(|_| index == 0).and_then(|tick| Some((tick, body_at(tick)?)))
            {
                self.circle(body.center(), 5.0, Role::Pinned);
                self.label(body, 8, Role::Pinned, [format!("The runs part at tick {tick}")]);
            }
        }
    }
}
