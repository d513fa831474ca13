//! The objects in view, as the editor shows them at one tick.

use super::{Figure, Ink, Look, Picture, Role};
use crate::dress::PAINTING_ORDER;
use crate::frames::{Actor, Frame};
use crate::geometry::{Rect, Silhouette};
use crate::level::{Kind, Object, Settings, Status};
use crate::sim::{Key, World};

/// With more objects than this in view, each is a plain block.
pub(super) const MOST_IN_DETAIL: usize = 1500;

/// With more than this of one kind, the blocks are drawn as a whole.
pub(super) const MOST_ONE_BY_ONE: usize = 5000;

/// A level, and the frame at the playhead if that is known yet.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub world: &'a World,
    pub frame: Option<&'a Frame>,
}

/// All of one kind that is in view.
#[derive(Default)]
pub(super) struct Tier<'a> {
    /// What is where it is drawn.
    pub drawn: Vec<(Key, Rect)>,
    /// The starts of what has moved.
    pub vacated: Vec<Rect>,
    /// What is out of the run.
    pub absent: Vec<Key>,
    pub live: Vec<Figure<'a>>,
}

impl Tier<'_> {
    pub fn count(&self) -> usize {
        self.drawn.len() + self.live.len() + self.absent.len()
    }
}

impl<'a> Stage<'a> {
    /// By kind. Most objects are sorted without a look at them, which would miss the cache.
    pub(super) fn tiers(&self, area: Rect) -> [Tier<'a>; Kind::ALL.len()] {
        let mut tiers: [Tier<'a>; _] = Default::default();
        let hides_nothing = self.world.settings().editor.hidden.is_empty();
        self.world.index().near(area, |key, rect| {
            let (object, fixture) = (|| self.world.at(key), self.world.fixture_kind(key));
            let tier = &mut tiers[fixture.unwrap_or_else(|| object().kind) as usize];
            if hides_nothing || self.shows(object()) {
                match self.frame {
                    Some(frame) if frame.is_off(key) => tier.absent.push(key),
                    Some(frame) if fixture.is_none() && object().may_move() => {
                        tier.vacated.extend((!frame.is_recorded).then_some(rect));
                    }
                    _ => tier.drawn.push((key, rect)),
                }
            }
        });
        for figure in self.live(area).filter_map(|actor| self.figure(actor)) {
            tiers[figure.kind as usize].live.push(figure);
        }
        tiers
    }

    /// The time in the run.
    pub(super) fn seconds(&self) -> f64 {
        let rate = f64::from(self.world.settings().physics.tick_rate);
        self.frame.map_or(0.0, |frame| frame.tick as f64 / rate)
    }

    /// An object that is where it is drawn.
    pub(super) fn still(&self, key: Key) -> Figure<'a> {
        let posture = self.frame.map(|frame| frame.posture(key)).unwrap_or_default();
        Figure { posture, ..Figure::as_drawn(self.world.at(key)) }
    }

    /// Only a slope's takes a look at the object.
    pub(super) fn shape(&self, kind: Kind, key: Key, rect: Rect) -> Silhouette {
        if kind == Kind::Slope { self.world.at(key).silhouette() } else { rect.into() }
    }

    pub fn shows(&self, object: &Object) -> bool {
        let hidden = &self.world.settings().editor.hidden;
        hidden.is_empty() || !hidden.contains(&object.layer)
    }

    /// What has moved or was spawned, and touches `area` now.
    pub fn live(self, area: Rect) -> impl Iterator<Item = &'a Actor> {
        let actors = self.frame.into_iter().flat_map(|frame| &frame.actors);
        actors.filter(move |actor| actor.rect.touches(area) && self.figure(actor).is_some())
    }

    /// `None` for one that is hidden.
    fn figure(&self, actor: &Actor) -> Option<Figure<'a>> {
        let object = self.world.get(actor.key).filter(|object| self.shows(object))?;
        Some(Figure::live(actor, object, self.frame?.status))
    }
}

impl<'a> Figure<'a> {
    pub fn live(actor: &Actor, object: &'a Object, status: Status) -> Self {
        let Actor { kind, rect, velocity, priority, posture, stance, .. } = *actor;
        Self {
            kind,
            rect,
            object,
            velocity,
            dead: kind == Kind::Player && status == Status::Dead,
            priority,
            posture,
            stance: Some(stance),
        }
    }

    /// Itself, and for a body that hangs over a wrapping side, itself at the other side too.
    pub fn with_wrapped(self, settings: &Settings) -> impl Iterator<Item = Self> + use<'a> {
        crate::dress::places(self.kind, self.rect, settings).map(move |rect| Self { rect, ..self })
    }
}

impl Picture {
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
        if let Some(player) = stage.frame.and_then(|frame| stage.figure(frame.player.as_ref()?)) {
            self.figure(player, Look::Editor);
        }
    }

    /// Draws what is in view. An object that has left its start leaves an outline there, and one
    /// that is out of the run a ghost.
    pub fn stage(&mut self, stage: Stage<'_>) {
        let tiers = stage.tiers(self.view.visible());
        let count: usize = tiers.iter().map(Tier::count).sum();
        let look = if count > MOST_IN_DETAIL { Look::Blocks } else { Look::Editor };
        self.max_slope = stage.world.settings().physics.max_slope;
        for kind in PAINTING_ORDER {
            self.tier(stage, kind, &tiers[kind as usize], look);
            if look == Look::Editor && kind == Kind::Solid {
                let ground = [Kind::Solid, Kind::Slope].map(|kind| &tiers[kind as usize]);
                self.bury_ground(stage, ground.into_iter());
            }
        }
    }

    pub(super) fn bury_ground<'t>(
        &mut self,
        stage: Stage<'_>,
        ground: impl Iterator<Item = &'t Tier<'t>>,
    ) {
        let objects = ground.flat_map(|tier| &tier.drawn).map(|(key, _)| stage.world.at(*key));
        self.bury_seams(objects.filter(|it| it.is_bare_rock()).map(|it| it.silhouette()));
    }

    pub(super) fn tier(&mut self, stage: Stage<'_>, kind: Kind, tier: &Tier<'_>, look: Look) {
        let role = Role::of_kind(kind);
        for rect in tier.vacated.iter().take(MOST_ONE_BY_ONE) {
            self.fill(self.view.area_of(*rect), role.faded(0.12));
            if look == Look::Editor {
                self.dashed_outline(self.view.area_of(*rect), role.faded(0.9));
            }
        }
        for key in tier.absent.iter().take(MOST_ONE_BY_ONE) {
            self.ghost(stage.world.at(*key), look);
        }
        let still = || tier.drawn.iter().map(|&(key, rect)| stage.shape(kind, key, rect));
        if tier.drawn.len() + tier.live.len() > MOST_ONE_BY_ONE {
            return self
                .blocks(still().chain(tier.live.iter().map(Figure::shape)), Ink::of_block(kind));
        }
        let drawn = tier.drawn.iter().map(|(key, _)| stage.still(*key));
        for figure in drawn.chain(tier.live.iter().copied()) {
            figure.with_wrapped(stage.world.settings()).for_each(|it| self.figure(it, look));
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
    }

    fn ghost(&mut self, object: &Object, look: Look) {
        let inside = if look == Look::Editor { Look::Game } else { look };
        self.faded(0.22, |picture| picture.figure(Figure::as_drawn(object), inside));
        if look == Look::Editor {
            self.dashed_shape(object.silhouette(), Role::of_object(object).faded(0.9));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Vec2;
    use crate::scene::{Area, Collisions, Offset, Point, Shape, Viewport};

    #[test]
    fn a_frame_that_no_simulation_made_is_drawn_and_measured() {
        let world = crate::testing::world(
            r#"Crate(id: "box", rect: (0, 50, 10, 10)), Solid(id: "wall", rect: (50, 0, 40, 40))"#,
        );
        let (rect, all) = (Rect::new(45, 0, 10, 10), Rect::new(0, 0, 100, 100));
        let actor = Actor {
            id: "box".into(),
            kind: Kind::Crate,
            rect,
            velocity: Vec2::ZERO,
            key: 0,
            priority: 0,
            posture: Default::default(),
            stance: Default::default(),
        };
        let frame = Frame { actors: vec![actor], ..Frame::default() };
        let stage = Stage { world: &world, frame: Some(&frame) };
        let screen = Area::from_min_size(Point::ZERO, Offset::splat(400.0));
        let mut picture = Picture::new(Viewport::fitting(all, screen, 0.0));

        picture.stage(stage);

        assert!(
            picture.shapes.contains(&Shape::Fill(picture.view.area_of(rect), Role::Crate.into()))
        );
        let overlaps = Collisions::find(stage, all, |_| false).overlaps;
        assert_eq!(overlaps[0].meeting.overlap.push, Vec2::new(-5, 0));
    }
}
