//! What the solver and the debugger read from a world or a run, beyond what a game may.

#[cfg(feature = "formats")]
use super::escape::Escape;
use super::event::EventKind;
use super::logic_state::LogicState;
use super::motion::Peak;
use super::report::Touch;
use super::run::Run;
use super::situation::Thing;
use super::state::{State, ThingHandle};
use super::world::{Key, World};
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Settings};

/// What walls, dashes and zones let the player do next. It is the default in a level with none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Agility {
    /// Whether it has met a wall to jump off so lately that it is likely still in time.
    pub at_wall: bool,
    /// Whether a dash goes on in the next tick.
    pub is_dashing: bool,
    /// It stops counting at 255.
    pub dashes_left: u8,
    pub in_zone: bool,
    pub swims: bool,
}

impl World {
    pub(crate) fn player(&self) -> Option<Key> {
        self.catalog.bodies.values().copied().find(|&key| self.at(key).kind == Kind::Player)
    }

    pub(crate) fn spawners(&self) -> impl Iterator<Item = Key> {
        self.catalog().spawners.values().copied()
    }

    /// Where a body that starts inside something would be moved to.
    #[cfg(feature = "formats")]
    pub(crate) fn freed(&self, key: Key) -> Option<Rect> {
        let run = self.start();
        let body = run.situation().body_under(key)?;
        Some(self.at(key).rect.moved(Escape::of(&[body]).way_out(run.situation(), body)?))
    }

    /// Around every place that a placed object gets to, and its longest move in one tick.
    pub(crate) fn range_of(&self, key: Key) -> (Rect, Vec2) {
        let (rect, tick_rate) = (self.at(key).rect, self.settings().physics.tick_rate);
        let track = self.catalog().tracks.get(&key);
        track
            .map_or((rect, Vec2::ZERO), |track| (track.extent(rect), track.longest_step(tick_rate)))
    }

    /// Visits the scenery in motion that ever touches `area`.
    pub(crate) fn ever_near(&self, area: Rect, mut visit: impl FnMut(Key)) {
        self.catalog().extents.near(area, |key, _| visit(key));
    }
}

impl Run {
    /// Goes back to a state that was taken from a run of the same world.
    pub(crate) fn rewind_to(&mut self, state: &State) {
        // For a lone body, filing it again is all that a new run would do differently.
        if let [body] = &state.bodies[..] {
            self.state.clone_from(state);
            self.report.clear();
            self.body_index.set(0, Some(body.rect));
            self.body_index.tidy();
        } else {
            *self = Self::resume(self.world.clone(), state.clone());
        }
    }

    #[inline]
    pub(super) fn agility(&self, player: usize) -> Agility {
        let is_plain = self.world.settings().movement.dash_speed.is_zero()
            & self.state.pilot.feats.wall.is_none()
            & (self.world.catalog().census.zones == 0);
        if is_plain { Agility::default() } else { self.find_agility(player) }
    }

    #[inline(never)]
    fn find_agility(&self, player: usize) -> Agility {
        let (Settings { physics, movement, .. }, feats) =
            (self.world.settings(), &self.state.pilot.feats);
        let grace = physics.ticks_in(movement.coyote_time).max(1);
        let dashes = if movement.dash_speed.is_zero() { 0 } else { movement.dashes };
        let zone = self.situation().zone_at(self.state.bodies[player].rect);
        Agility {
            at_wall: feats.wall.is_some_and(|it| self.state.tick - it.tick < grace),
            is_dashing: feats.dash.is_some_and(|it| it.ticks_left > 0),
            dashes_left: dashes.saturating_sub(feats.dashes_used).try_into().unwrap_or(u8::MAX),
            in_zone: zone.is_some(),
            swims: zone.is_some_and(|it| self.world.at(it).terrain_or_default().swim),
        }
    }

    /// The player's rectangle, without the cost of describing it.
    pub(crate) fn player_rect(&self) -> Option<Rect> {
        self.state.player.map(|body| self.state.bodies[body].rect)
    }

    /// Each body's key and rectangle, in an order that a run keeps.
    pub(crate) fn body_rects(&self) -> impl Iterator<Item = (Key, Option<Rect>)> {
        self.state.bodies.iter().map(|body| (body.key, body.is_present().then_some(body.rect)))
    }

    /// The kinds of what happened to the player, or with no player to any body.
    pub(crate) fn event_kinds(&self) -> impl Iterator<Item = EventKind> {
        let of_note = |body| self.state.player.is_none_or(|player| player == body);
        let ends_run = |kind| matches!(kind, EventKind::Death | EventKind::Win);
        self.report
            .happenings
            .iter()
            .filter(move |it| of_note(it.body) || ends_run(it.kind))
            .map(|it| it.kind)
    }

    /// What covered the player at any moment of the last tick, or at tick 0 covers it now.
    pub(crate) fn coverage(&self) -> Vec<Touch> {
        match self.state.player {
            Some(body) if self.tick() == 0 => self.covering(body),
            player => {
                self.report.touches.iter().filter(|it| Some(it.body) == player).copied().collect()
            }
        }
    }

    /// Whether in the last tick the player overlapped, stood on, held or ran into that object, or
    /// something that it spawned. At tick 0, whether it overlaps it or stands on it.
    pub(crate) fn is_touching(&self, key: Key) -> bool {
        let Some(player) = self.state.player else { return false };
        let (me, report) = (self.situation().body(player), &self.report);
        let is_it = |thing: Option<ThingHandle>| thing.is_some_and(|it| it.key == key);
        let is_pair = |a: Thing, b: Thing| a.handle == me.handle && b.handle.key == key;
        let meets = |kind| {
            use EventKind::{Bounce, Break, Escape, Jump, Stomp, WallJump};
            matches!(kind, Bounce | Break | Escape | Jump | Stomp | WallJump)
        };
        let ground = self.state.bodies[player].ground;
        // A player that stands on two things has only one of them as its ground.
        let bears = |it: &Thing| {
            ground.is_some()
                && it.kind.is_footing()
                && it.wedge().is_none()
                && me.rect.stands_on(it.rect)
        };
        let is_here = |it: &Thing| it.handle.key == key && (it.overlaps(me.rect) || bears(it));
        is_it(ground)
            || report.touches.iter().any(|it| it.body == player && it.other.handle.key == key)
            || report.pressings.iter().any(|it| is_pair(it.a, it.b) || is_pair(it.b, it.a))
            || report
                .happenings
                .iter()
                .any(|it| it.body == player && meets(it.kind) && is_it(it.object))
            || self.situation().find(me.rect, is_here).is_some()
    }

    /// Each thing that overlaps a body now, once, however many pieces the seam makes of it.
    pub(crate) fn covering(&self, body: usize) -> Vec<Touch> {
        let (me, mut pieces) = (self.situation().body(body), Vec::new());
        self.situation().near(me.rect, |it| {
            pieces.extend((it.handle != me.handle && it.overlaps(me.rect)).then_some(it));
        });
        pieces.sort_unstable_by_key(|it| it.handle);
        let touch = |pieces: &[Thing]| {
            let peak = Peak::of_pieces(me.rect, pieces.iter().map(|it| it.rect));
            Touch { body, other: pieces[0], peak, entered: 0 }
        };
        pieces.chunk_by(|a, b| a.handle == b.handle).map(touch).collect()
    }

    /// Visits the kind and the rectangle of all that touches `area` now.
    pub(crate) fn things_near(&self, area: Rect, mut visit: impl FnMut(Kind, Rect)) {
        self.situation().near(area, |thing| visit(thing.kind, thing.rect));
    }

    /// Visits the rectangle and the velocity of the enemies and the moving and spawned scenery that
    /// touch `area` now, markers aside.
    pub(crate) fn scenery_in_motion(&self, area: Rect, mut visit: impl FnMut(Rect, Vec2)) {
        self.situation().movers(area, |thing, journey| {
            if thing.kind != Kind::Marker && thing.rect.touches(area) {
                visit(thing.rect, journey.map_or(Vec2::ZERO, |journey| journey.velocity()));
            }
        });
        let near = self.state.walkers().filter(|walker| walker.rect.touches(area));
        near.for_each(|walker| visit(walker.rect, walker.velocity));
    }
}

impl State {
    /// About how much memory a copy takes.
    pub fn bytes(&self) -> usize {
        let spawned = self.spawners.iter().map(|spawner| size_of_val(&*spawner.alive));
        size_of::<Self>()
            + size_of_val(&*self.bodies)
            + size_of_val(&*self.awake)
            + size_of_val(&*self.off)
            + size_of_val(&*self.inside)
            + size_of_val(&*self.spawners)
            + spawned.sum::<usize>()
            + self.logic.as_deref().map_or(0, LogicState::bytes)
    }
}

impl LogicState {
    /// A saved run is left out, since copies share it.
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.active)
            + size_of_val(&*self.values)
            + size_of_val(&*self.plates)
            + size_of_val(&*self.relays)
            + size_of_val(&*self.dismissed)
            + size_of_val(&*self.timers)
            + size_of_val(&*self.sighted)
            + size_of_val(&*self.walkers)
    }
}
