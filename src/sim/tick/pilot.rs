//! What the player's buttons make it mean to do, with climbing and dropping through rungs.

use std::cell::Cell;

use super::Tick;
use super::forces::{self, Medium, Ramp};
use crate::geometry::Fixed;
use crate::input::Buttons;
use crate::level::{Kind, Settings};
use crate::sim::log::Note;
use crate::sim::motion::{Intent, LadderHold};
use crate::sim::situation::Thing;
use crate::sim::state::{Pilot, ThingHandle};

/// A ladder within the player's reach. Ladders that are stacked count as one.
#[derive(Clone, Copy)]
struct Ladder {
    handle: ThingHandle,
    foot: Fixed,
    top: Fixed,
}

impl Tick<'_> {
    /// What the player means to do, and the part of its speed that tilt gave.
    #[inline(always)]
    pub(super) fn player_intent(
        &mut self,
        player: usize,
        held: Buttons,
        pressed: Buttons,
    ) -> (Intent, Fixed) {
        let (world, body) = (self.world, &self.state.bodies[player]);
        let settings @ Settings { physics, movement, .. } = world.settings();
        let medium = Medium::of(world, self.situation().zone_at(body.rect));
        let on_foot = body.is_standing() || self.state.pilot.climbing;
        if pressed.contains(Buttons::JUMP) {
            self.state.pilot.buffered = physics.ticks_in(movement.jump_buffer) + 1;
        }
        let has_feats = movement.has_feats();
        if has_feats {
            if let Some(velocity) = self.dash(player, held, pressed) {
                // A dash heeds no other button. A press of Jump waits, as one in the air does.
                self.state.pilot.buffered = self.state.pilot.buffered.saturating_sub(1);
                let [x, y] = [velocity.x, velocity.y].map(Ramp::steady);
                return (self.moving_at(player, x, y, medium), Fixed::ZERO);
            }
            if !on_foot {
                self.touch_wall(player, held);
            }
        }
        let (mut drops, mut ladder) = (false, None);
        let Pilot { climbing, dropping, .. } = &self.state.pilot;
        if held.vertical() != 0 || *climbing || !dropping.is_empty() {
            drops = self.drop_through(player, held, pressed);
            ladder = if drops { None } else { self.hold_ladder(player, held, pressed) };
        }
        self.cut_jump(player, held);
        let jumped = self.state.pilot.buffered > 0
            && self.jump(player, pressed, on_foot && !drops, ladder.map(|it| it.handle), medium);

        let (is_afoot, mut slide) = (on_foot && !jumped, None);
        let tilt = forces::tilt_acceleration(physics, self.state);
        let (x, drift) = if has_feats && (!is_afoot || self.state.pilot.feats.locked > 0) {
            slide = self.wall_slide(player, held);
            self.flying(player, held, tilt.x, medium)
        } else {
            self.running(player, held, tilt.x, is_afoot, medium)
        };
        if let Some(ladder) = ladder.filter(|_| !jumped) {
            let y = Ramp::steady(movement.climb_speed * held.vertical());
            let mut intent = self.moving_at(player, x, y, medium);
            intent.ladder = Some(self.climb(player, ladder, &mut intent));
            return (intent, drift);
        }
        self.state.pilot.climbing = false;
        let rise = self.state.bodies[player].velocity.y;
        let mut y =
            medium.falling(rise, forces::gravity_on_player(settings, rise), tilt.y, physics);
        if let Some(most) = slide {
            y = Ramp { before: y.before.max(-most), after: y.after.max(-most) };
        }
        let intent = self.moving_at(player, x, y, medium);
        (Intent { rides: intent.rides && !drops, ..intent }, drift)
    }

    #[inline(always)]
    fn moving_at(&self, player: usize, x: Ramp, y: Ramp, medium: Medium<'_>) -> Intent {
        let (Settings { physics, movement, .. }, body) =
            (self.world.settings(), &self.state.bodies[player]);
        Intent {
            rides: body.is_standing(),
            drops: !self.state.pilot.dropping.is_empty(),
            is_player: true,
            corner_correction: movement.corner_correction,
            ..medium.intent(body.rect, x, y, physics)
        }
    }

    /// A climb ends exactly on the top, with no hop.
    #[inline]
    fn climb(&mut self, player: usize, ladder: Ladder, intent: &mut Intent) -> LadderHold {
        let way_left = ladder.top - self.state.bodies[player].rect.y;
        let stays_on = intent.by.y < way_left;
        if !stays_on {
            (intent.by.y, intent.velocity.y) = (way_left, Fixed::ZERO);
        }
        self.state.pilot.climbing = stays_on;
        LadderHold { handle: ladder.handle, foot: ladder.foot, stays_on }
    }

    /// The greatest downward speed, if the player steers into a wall.
    #[inline(never)]
    fn wall_slide(&mut self, player: usize, held: Buttons) -> Option<Fixed> {
        let way = self.steering(held);
        let is_free = way != 0 && self.state.pilot.feats.locked == 0;
        let most = self.world.settings().movement.wall_slide.filter(|_| is_free)?;
        let touch = self.wall_beside(player, held).filter(|it| it.side() == way)?;
        if self.state.bodies[player].velocity.y <= -most {
            self.report.log.write(player, Note::WallSlide { wall: touch.wall });
        }
        Some(most)
    }

    /// Down with Jump, on nothing but rungs and ladder tops.
    #[inline(never)]
    fn drop_through(&mut self, player: usize, held: Buttons, pressed: Buttons) -> bool {
        let body = &self.state.bodies[player];
        let (rect, ground) = (body.rect, body.ground);
        if body.velocity.y > Fixed::ZERO || ground.is_some() {
            self.state.pilot.dropping.clear();
        }
        let with_jump = self.state.pilot.buffered > 0
            || (held.contains(Buttons::JUMP) && pressed.contains(Buttons::DOWN));
        let is_floor = |thing: &Thing| thing.kind.is_impassable() && thing.bears(rect);
        if held.vertical() >= 0
            || !with_jump
            || ground.is_none()
            || self.situation().find(rect, is_floor).is_some()
        {
            return false;
        }
        let mut rungs = Vec::new();
        self.situation().near(rect, |it| rungs.extend(it.bears(rect).then_some(it.handle)));
        let pilot = &mut self.state.pilot;
        (pilot.dropping, pilot.buffered, pilot.foothold) = (rungs, 0, None);
        self.report.log.dropped = true;
        true
    }

    /// The ladder that the player holds in this tick. Of several, it is the one that goes highest.
    #[inline(never)]
    fn hold_ladder(&self, player: usize, held: Buttons, pressed: Buttons) -> Option<Ladder> {
        let (body, pilot) = (&self.state.bodies[player], &self.state.pilot);
        let still_leaping = pilot.leapt && body.velocity.y > Fixed::ZERO && pressed.vertical() == 0;
        if !pilot.climbing && (held.vertical() == 0 || still_leaping) {
            return None;
        }
        let within_reach = |ladder: &Thing| {
            body.rect.overlaps(ladder.rect) || (held.vertical() < 0 && ladder.bears(body.rect))
        };
        let (lowest, situation) = (Cell::new(body.rect.top()), self.situation());
        let top_of = |thing: &Thing| {
            (thing.kind == Kind::Ladder && within_reach(thing)).then(|| {
                lowest.update(|lowest| lowest.min(thing.rect.y));
                thing.rect.top()
            })
        };
        let Thing { handle, rect, .. } = situation.best(body.rect, top_of)?;
        Some(Ladder { handle, foot: lowest.get(), top: rect.top() })
    }
}
