//! What the solver found: where the player can go, where it is trapped, and how hard each jump is.

use std::cmp::Reverse;

use super::debugging::apart;
use super::picture::clip;
use super::{Area, Ink, Label, Picture, Role, Shape, Stage};
use crate::frames::Timeline;
use crate::level::Kind;
use crate::sim::World;
use crate::solve::{Difficulty, Jump, Reach, Trap};

const MOST_MARKED: usize = 500;
/// In points: the room that labels leave around a route, and the longest piece of it that is kept
/// clear as one box.
const CLEARANCE: f32 = 2.0;
const LONGEST_PIECE: f32 = 8.0;

impl Role {
    pub fn of_difficulty(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Good,
            Difficulty::Fair => Self::Caution,
            Difficulty::Tight => Self::Accent,
            Difficulty::FramePerfect => Self::Bad,
        }
    }
}

impl Picture {
    pub fn reach(&mut self, reach: &Reach, world: &World) {
        for area in &reach.area {
            self.fill(self.view.area_of(*area), Role::Good.faded(0.13));
        }
        let unreached = reach.unreached.iter().filter_map(|id| world.object(id));
        let visible = self.view.visible();
        for object in unreached.filter(|object| object.rect.touches(visible)).take(MOST_MARKED) {
            let area = self.view.area_of(object.rect).expand(3.0);
            self.outline(area, 2.0, Role::Bad);
            self.label(area, 7, Role::Bad, ["Not reached".into()]);
        }
    }

    /// Each one's ground is tinted, faintly if it is a trap only after certain deeds. The end of the
    /// way in is hatched.
    pub fn traps(&mut self, traps: &[Trap]) {
        for trap in traps {
            let (entry, is_always) = (self.view.area_of(trap.rect), trap.circumstances.is_none());
            for area in &trap.area {
                self.fill(
                    self.view.area_of(*area),
                    Role::Bad.faded(if is_always { 0.24 } else { 0.1 }),
                );
            }
            self.hatch(entry, Role::Bad);
            let full = trap.circumstances.iter().filter(|it| !it.is_empty() && it.len() < 48);
            let full = full.map(|it| format!("Trap with {}", it.replace('`', "")));
            let (texts, role) = (full.chain(["Trap".into()]).collect(), Role::Bad);
            self.add_label(Label { subject: entry, texts, role, rank: 6, is_discreet: true });
        }
    }

    /// The player's way in a run of the solver's.
    pub fn solver_route(&mut self, route: &Timeline, width: f32, ink: Ink) {
        for trail in route.trails.iter().take(1) {
            self.trail(route, trail.size, &trail.points, width, ink);
        }
    }

    /// Keeps discreet labels off the lines among the shapes from that one on.
    fn keep_lines_clear(&mut self, first: usize) {
        for shape in &self.shapes[first..] {
            let Shape::Line { points, .. } = shape else { continue };
            for [from, to] in
                points.windows(2).filter_map(|it| clip([it[0], it[1]], self.view.screen))
            {
                let pieces = (from.distance(to) / LONGEST_PIECE).ceil().max(1.0);
                let at = |piece: u16| from.lerp(to, f32::from(piece) / pieces);
                let around = |piece| Area::from_two_pos(at(piece), at(piece + 1)).expand(CLEARANCE);
                self.keep_clear.extend((0..pieces as u16).map(around));
            }
        }
    }

    /// The same for what a jump is about: dangers, goals, pickups and bodies.
    fn keep_figures_clear(&mut self, stage: Stage<'_>) {
        let matters = |kind| {
            !matches!(kind, Kind::Solid | Kind::Slope | Kind::Zone | Kind::Ladder | Kind::Spawner)
        };
        let (visible, mut rects) = (self.view.visible(), Vec::new());
        stage.world.index().near(visible, |key, rect| {
            let kind = stage.world.fixture_kind(key).unwrap_or_else(|| stage.world.at(key).kind);
            rects.extend(matters(kind).then_some(rect));
        });
        rects.extend(stage.live(visible).filter(|it| matters(it.kind)).map(|it| it.rect));
        self.keep_clear.extend(rects.into_iter().map(|rect| self.view.area_of(rect)));
    }

    /// The solver's route, with the time that each of its jumps allows.
    pub fn jump_windows(
        &mut self,
        stage: Stage<'_>,
        route: &Timeline,
        jumps: &[Jump],
        playhead: u64,
    ) {
        let first = self.shapes.len();
        self.solver_route(route, 1.5, Role::Good.faded(0.55));
        self.keep_lines_clear(first);
        self.keep_figures_clear(stage);
        let mut shown = apart(jumps, playhead, |jump| (jump.tick, jump.place));
        // Not by the playhead, or the labels would change places as it moves.
        shown.sort_by_key(|jump| (Reverse(jump.difficulty()), jump.tick));
        for jump in shown {
            let (area, role) =
                (self.view.area_of(jump.place), Role::of_difficulty(jump.difficulty()));
            self.dashed_outline(area, role);
            self.circle(area.center_bottom(), 4.5, role);
            let brief =
                format!("{}{} ms", if jump.is_open { "≥ " } else { "" }, jump.milliseconds());
            // Single ticks matter only where there are few.
            let full = (jump.difficulty() >= Difficulty::Tight).then(|| jump.to_string());
            let texts = full.into_iter().chain([brief]).collect();
            self.add_label(Label { subject: area, texts, role, rank: 7, is_discreet: true });
        }
    }
}
