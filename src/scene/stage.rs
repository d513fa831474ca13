//! The objects in view, as the editor shows them at one tick.

use super::{Figure, Ink, Look, Picture, Role};
use crate::geometry::Rect;
use crate::level::{Kind, Object, Settings, Sides, Status};
use crate::sim::{Key, Placed, Run, World};

/// With more objects than this in view, each is a plain block.
const MOST_IN_DETAIL: usize = 1500;

/// With more than this of one kind, the blocks are drawn as a whole.
const MOST_ONE_BY_ONE: usize = 5000;

/// A level, and its run at the playhead if that is known yet.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub world: &'a World,
    pub run: Option<&'a Run>,
}

/// All of one kind that is in view.
#[derive(Default)]
struct Tier<'a> {
    /// What is where it is drawn.
    drawn: Vec<(Key, Rect)>,
    /// The starts of what has moved or is switched off.
    vacated: Vec<Rect>,
    live: Vec<Figure<'a>>,
}

impl<'a> Stage<'a> {
    /// By kind. Most objects are sorted without a look at them, which would miss the cache.
    fn tiers(&self, area: Rect) -> [Tier<'a>; Kind::ALL.len()] {
        let mut tiers: [Tier<'a>; _] = Default::default();
        let hides_nothing = self.world.settings().editor.hidden.is_empty();
        self.world.index().near(area, |key, rect| {
            let (object, fixture) = (|| self.world.at(key), self.world.fixture_kind(key));
            let tier = &mut tiers[fixture.unwrap_or_else(|| object().kind) as usize];
            let has_left =
                |run: &Run| run.is_off(key) || (fixture.is_none() && Self::may_move(object()));
            if hides_nothing || self.shows(object()) {
                match self.run.is_some_and(has_left) {
                    true => tier.vacated.push(rect),
                    false => tier.drawn.push((key, rect)),
                }
            }
        });
        if let Some(run) = self.run {
            for placed in self.live(area) {
                tiers[placed.kind as usize].live.push(Figure::live(&placed, run));
            }
        }
        tiers
    }

    pub fn shows(&self, object: &Object) -> bool {
        let hidden = &self.world.settings().editor.hidden;
        hidden.is_empty() || !hidden.contains(&object.layer)
    }

    /// Whether a run may take the object away from where it is drawn.
    pub fn may_move(object: &Object) -> bool {
        object.kind.is_body()
            || (object.kind.is_scenery()
                && (object.path.is_some() || object.velocity != crate::Vec2::ZERO))
    }

    /// What has moved or was spawned, and touches `area` now.
    pub fn live(&self, area: Rect) -> Vec<Placed<'a>> {
        let mut live = self.run.map(|run| run.moving_near(area)).unwrap_or_default();
        live.retain(|placed| self.shows(placed.object));
        live
    }
}

impl<'a> Figure<'a> {
    pub fn live(placed: &Placed<'a>, run: &Run) -> Self {
        let dead = placed.kind == Kind::Player && run.status() == Status::Dead;
        Self {
            kind: placed.kind,
            rect: placed.rect,
            object: placed.object,
            velocity: placed.velocity,
            dead,
            priority: if placed.kind == Kind::Crate { run.priority_of(placed.key) } else { 0 },
        }
    }
}

impl Picture {
    /// Draws a body that hangs over a wrapping side at the other side too, where it also is.
    pub fn across_the_seam(&mut self, figure: Figure<'_>, look: Look, settings: &Settings) {
        let (rect, bounds) = (figure.rect, settings.bounds);
        if settings.physics.sides != Sides::Wrap || !figure.kind.is_body() {
            return;
        }
        for (hangs, lap) in
            [(rect.x < bounds.x, bounds.w), (rect.right() > bounds.right(), -bounds.w)]
        {
            if hangs {
                self.figure(Figure { rect: Rect { x: rect.x + lap, ..rect }, ..figure }, look);
            }
        }
    }

    /// Lights up an object, or points the way to it if it is out of view.
    pub fn spotlight(&mut self, rect: Rect, name: &str) {
        let (mut area, screen) = (self.view.area_of(rect).expand(4.0), self.view.screen);
        if area.intersects(screen) {
            self.fill(area, Role::Selection.faded(0.3));
            self.outline(area, 2.5, Role::Selection);
        } else {
            let tip = screen.shrink(6.0).clamp(area.center());
            let by = (area.center() - tip).normalized() * 28.0;
            self.arrow(tip - by, by, 3.0, Role::Selection);
            area = super::Area::from_two_pos(tip - by, tip);
        }
        self.label(area, u8::MAX, Role::Selection, [name.to_owned()]);
    }

    /// Draws the player again, over the trails that cross it.
    pub fn player_on_top(&mut self, stage: Stage<'_>) {
        let Some((run, player)) = stage.run.and_then(|run| Some((run, run.player()?))) else {
            return;
        };
        if stage.shows(player.object) {
            self.figure(Figure::live(&player, run), Look::Editor);
        }
    }

    /// Draws what is in view. An object that has left its start, or is switched off, leaves an
    /// outline there.
    pub fn stage(&mut self, stage: Stage<'_>) {
        let tiers = stage.tiers(self.view.visible());
        let count: usize = tiers.iter().map(|tier| tier.drawn.len() + tier.live.len()).sum();
        let look = if count > MOST_IN_DETAIL { Look::Blocks } else { Look::Editor };
        for kind in Figure::PAINTING_ORDER {
            self.tier(stage, kind, &tiers[kind as usize], look);
        }
    }

    fn tier(&mut self, stage: Stage<'_>, kind: Kind, tier: &Tier<'_>, look: Look) {
        let role = Role::of_kind(kind);
        for rect in tier.vacated.iter().take(MOST_ONE_BY_ONE) {
            self.fill(self.view.area_of(*rect), role.faded(0.12));
            if look == Look::Editor {
                self.dashed_outline(self.view.area_of(*rect), role.faded(0.9));
            }
        }
        let still = || tier.drawn.iter().map(|(_, rect)| *rect);
        if tier.drawn.len() + tier.live.len() > MOST_ONE_BY_ONE {
            return self
                .blocks(still().chain(tier.live.iter().map(|it| it.rect)), Ink::of_block(kind));
        }
        let drawn = tier.drawn.iter().map(|(key, _)| Figure::as_drawn(stage.world.at(*key)));
        for figure in drawn.chain(tier.live.iter().copied()) {
            self.figure(figure, look);
            self.across_the_seam(figure, look, stage.world.settings());
            let Object { tag, points, .. } = figure.object;
            if look == Look::Editor && kind == Kind::Marker && *points == 0 && !tag.is_empty() {
                self.label(
                    self.view.area_of(figure.rect),
                    0,
                    role,
                    [tag.chars().take(40).collect()],
                );
            }
        }
        if look == Look::Editor && kind == Kind::Solid {
            self.bury_seams(still());
        }
    }
}
