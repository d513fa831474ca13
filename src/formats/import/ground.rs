//! Which layer is the ground: a first guess from names, and a second from the level that it gave.

use super::decision::{FoundGround, GroundGuess, LayerMeaning, LayerSort, SolidMarks};
use super::notion::{Notion, Traits};
use super::words::NameMeaning;
use super::{Builder, Choice, MappingReason, RuleSubject, Rules, THINGS_AT_ONCE};
use crate::geometry::{Fixed, Rect};
use crate::host::pause_every;
use crate::level::Kind;

/// Ground that is narrower in all than this share of the map is no floor.
const LEAST_FLOOR: i128 = 10;
/// Other ground counts beside platforms if it is at least this share of their width.
const LEAST_OTHER_GROUND: i128 = 4;
/// In tiles: a start this near above something stands on it.
const SHORT_DROP: i64 = 2;

impl GroundGuess {
    /// Takes in a layer that holds something and has no parallax. Says whether it may be more than art.
    pub fn notice(&mut self, rules: &Rules, [name, class]: [&str; 2], sort: LayerSort) -> bool {
        let rule = rules.get(RuleSubject::Layer, name);
        let is_ruled_solid = rule == Some(Choice::Kind(Kind::Solid));
        self.has_other_ground |= is_ruled_solid;
        let gists = [class, name].map(NameMeaning::of);
        for gist in gists.iter().filter(|_| rule.is_none() || is_ruled_solid) {
            self.has_other_ground |= gist.notion == Some(Notion::Solid);
            self.has_ground_grid |= gist.notion == Some(Notion::Solid)
                && sort == LayerSort::Values
                && !gist.traits.has(Traits::MECHANICS);
            if gist.notion == Some(Notion::Solid) && gist.traits.has(Traits::COLLIDES) {
                self.mark(SolidMarks::OverAll);
            } else if gist.states_solidity() && sort == LayerSort::Objects {
                self.mark(SolidMarks::OverTiles);
            }
        }
        rule != Some(Choice::LeaveOut) && gists.iter().all(|it| it.notion != Some(Notion::Art))
    }

    pub fn mark(&mut self, marks: SolidMarks) {
        (self.marks, self.has_other_ground) = (self.marks.max(marks), true);
    }
}

/// How well a level is provided with ground. Here y points down.
pub struct GroundCheck {
    pub start: Option<Rect>,
    is_start_held: bool,
    is_floorless: bool,
    frame: Rect,
    short_drop: Fixed,
    /// What the level bears out.
    ground_guess: GroundGuess,
    has_platforms: bool,
}

/// What speaks for one layer being the ground.
pub struct GroundCandidate {
    layer: LayerMeaning,
    start: Option<Rect>,
    area: i128,
    buries_start: bool,
    /// From the start's feet to the nearest thing below.
    drop: Option<Fixed>,
}

impl GroundCandidate {
    pub fn see(&mut self, rect: Rect) {
        self.area = self.area.saturating_add(rect.exact_area());
        let Some(start) = self.start else { return };
        if rect.y >= start.center().y && is_in_line(start, rect) {
            let drop = (rect.y - start.top()).max(Fixed::ZERO);
            self.drop = Some(self.drop.map_or(drop, |least| least.min(drop)));
        } else {
            self.buries_start |= rect.contains_point(start.center());
        }
    }

    fn holds_start(&self) -> bool {
        self.drop.is_some() && !self.buries_start
    }

    pub fn is_art(&self) -> bool {
        self.layer.is_art()
    }

    /// Whether it has hardly an empty cell.
    pub fn fills(&self, frame: Rect) -> bool {
        self.area >= frame.exact_area() / 10 * 9
    }
}

fn is_in_line(start: Rect, other: Rect) -> bool {
    other.x < start.right() && start.x < other.right()
}

impl Builder<'_> {
    pub async fn ground_check(&self, frame: Rect) -> GroundCheck {
        let start = self.objects.iter().find(|it| it.kind == Kind::Player).map(|it| it.rect);
        let (mut is_start_held, mut platforms, mut others) = (false, 0, 0);
        for (index, (object, origin)) in self.objects.iter().zip(&self.origins).enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            let (rect, width) = (object.rect, i128::from(object.rect.w.millionths()));
            match object.kind {
                Kind::Solid | Kind::Rung if origin.decision.notion == Some(Notion::Platform) => {
                    platforms += width;
                }
                Kind::Solid | Kind::Slope => others += width,
                Kind::Rung | Kind::Ladder => {}
                _ => continue,
            }
            is_start_held |= start.is_some_and(|it| is_in_line(it, rect) && rect.top() > it.y);
        }
        let ground_guess = self.mapper.ground_guess;
        let is_scant = (platforms + others) * LEAST_FLOOR < frame.w.millionths().into();
        let is_marked = ground_guess.marks != SolidMarks::None;
        GroundCheck {
            start,
            is_start_held,
            is_floorless: platforms + others == 0
                || is_scant && !is_start_held && (start.is_some() || !is_marked),
            frame,
            short_drop: self.tile.y * SHORT_DROP,
            ground_guess: GroundGuess {
                has_other_ground: others * LEAST_OTHER_GROUND >= platforms,
                ..ground_guess
            },
            has_platforms: platforms > 0,
        }
    }

    /// For a layer that gave no ground but might, if the level needs some.
    pub fn candidate(
        &self,
        ground_check: &GroundCheck,
        layer: LayerMeaning,
    ) -> Option<GroundCandidate> {
        let GroundCheck { start, is_start_held, is_floorless, .. } = *ground_check;
        let is_needed = is_floorless || start.is_some() && !is_start_held;
        let is_free = match layer.notion() {
            None | Some(Notion::Art) => true,
            Some(notion) => {
                notion.is_ground() && self.mapper.doubts(&layer, layer.sort == LayerSort::Tiles)
            }
        };
        (is_needed && is_free && layer.fixed.is_none() && !layer.has_parallax)
            .then_some(GroundCandidate { layer, start, area: 0, buries_start: false, drop: None })
    }
}

impl GroundCheck {
    /// The likeliest ground, and the place of its candidate. `grids` counts the layers of cells.
    pub fn choose(
        &self,
        candidates: &[GroundCandidate],
        grids: usize,
    ) -> Option<(usize, FoundGround)> {
        let stands_on = |it: &GroundCandidate| {
            it.holds_start() && it.drop.is_some_and(|it| it <= self.short_drop)
        };
        let is_grid = |it: &GroundCandidate| it.layer.sort != LayerSort::Objects;
        let may_be = |it: &GroundCandidate| match (self.is_floorless, is_grid(it)) {
            (true, true) => it.area > 0 && (grids == 1 || it.holds_start() || !it.is_art()),
            (true, false) => it.holds_start() && !it.is_art(),
            (false, is_grid) => {
                stands_on(it)
                    && !it.is_art()
                    && !(is_grid && self.ground_guess.marks != SolidMarks::None)
            }
        };
        let candidates = candidates.iter().enumerate().filter(|(_, it)| may_be(it));
        let (place, best) = candidates.max_by_key(|(_, it)| {
            let is_named = it.layer.notion().is_some_and(Notion::is_ground);
            let looks = (!it.is_art(), is_named, !it.fills(self.frame));
            (it.holds_start(), looks, stands_on(it), !is_grid(it), it.area)
        })?;
        let reason = match best {
            _ if grids == 1 && is_grid(best) => MappingReason::OnlyGrid,
            _ if best.holds_start() => MappingReason::HoldsStart,
            _ => MappingReason::LikeliestGround,
        };
        let layer = best.layer.number;
        Some((place, FoundGround { layer, reason, goes_by_marks: false, air: None }))
    }

    /// The guess to import the map again with, if the level speaks against the `first`.
    pub fn better_guess(
        &self,
        first: GroundGuess,
        ground: Option<FoundGround>,
    ) -> Option<GroundGuess> {
        if ground.is_some() {
            return Some(GroundGuess { ground, has_other_ground: true, ..first });
        }
        (self.has_platforms && self.ground_guess != first).then_some(self.ground_guess)
    }
}
