//! The player's controls: running, jumping, climbing and dropping through rungs.

use std::cell::Cell;

use super::Tick;
use super::forces::{self, Medium, Ramp};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::level::{Kind, Settings, TiltMode};
use crate::limits;
use crate::sim::event::EventKind;

use crate::sim::log::{Footing, Note};
use crate::sim::motion::Intent;
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;

impl Tick<'_> {
    /// What the player means to do, and the part of its speed that tilt gave.
    pub(super) fn player_intent(
        &mut self,
        player: usize,
        held: Buttons,
        pressed: Buttons,
    ) -> (Intent, Fixed) {
        let Settings { physics, movement, .. } = self.world.settings();
        if pressed.contains(Buttons::JUMP) {
            self.state.pilot.buffered = physics.ticks_in(movement.jump_buffer) + 1;
        }
        let zone = self.situation().zone_at(self.state.bodies[player].rect);
        let medium = Medium::of(zone.map(|zone| self.world.at(zone)));
        let on_foot = self.state.bodies[player].is_standing() || self.state.pilot.climbing;
        let has_feats = movement.has_feats();
        if has_feats {
            if let Some(velocity) = self.dash(player, held, pressed) {
                return (self.dashing_intent(player, velocity, medium), Fixed::ZERO);
            }
            if !on_foot {
                self.touch_wall(player, held);
            }
        }
        let drops = self.drop_through(player, held, pressed);
        let ladder = if drops { None } else { self.hold_ladder(player, held, pressed) };
        self.cut_jump(player, held);
        let jumped = self.jump(player, pressed, on_foot && !drops, ladder, medium);
        let ladder = ladder.filter(|_| !jumped);

        let (is_afoot, mut slide) = (on_foot && !jumped, None);
        let (x, drift) = if has_feats && (!is_afoot || self.state.pilot.feats.locked > 0) {
            slide = self.wall_slide(player, held);
            self.flying(player, held, medium)
        } else {
            self.running(player, held, is_afoot, medium)
        };
        let body = &self.state.bodies[player];
        let y = match ladder {
            Some(_) => Ramp::steady(movement.climb_speed * held.vertical()),
            None => {
                let gravity = forces::gravity_on_player(self.world.settings(), body.velocity.y);
                let tilt = forces::tilt_acceleration(physics, self.state).y;
                let fall = medium.falling(body.velocity.y, gravity, tilt, physics);
                slide.map_or(fall, |most| Ramp {
                    before: fall.before.max(-most),
                    after: fall.after.max(-most),
                })
            }
        };
        let mut intent = medium.intent(body.rect, x, y, physics);
        self.state.pilot.climbing = ladder.is_some();
        // A climb ends exactly on the top, with no hop.
        if let Some(rise) = ladder.map(|ladder| ladder.rect.top() - body.rect.y)
            && intent.by.y >= rise
        {
            (intent.by.y, intent.velocity.y, self.state.pilot.climbing) =
                (rise, Fixed::ZERO, false);
        }
        let intent = Intent {
            rides: body.is_standing() && !drops,
            ladder: ladder.map(|ladder| ladder.handle),
            ladder_foot: ladder.map_or(Fixed::ZERO, |ladder| ladder.rect.y),
            climbing: self.state.pilot.climbing,
            drops: !self.state.pilot.dropping.is_empty(),
            is_player: true,
            corner_correction: movement.corner_correction,
            ..intent
        };
        (intent, drift)
    }

    /// A dash heeds no other button. A press of Jump waits, as one in the air does.
    #[inline(never)]
    fn dashing_intent(&mut self, player: usize, velocity: Vec2, medium: Medium<'_>) -> Intent {
        let (Settings { physics, movement, .. }, body) =
            (self.world.settings(), &self.state.bodies[player]);
        self.state.pilot.buffered = self.state.pilot.buffered.saturating_sub(1);
        Intent {
            rides: body.is_standing(),
            drops: !self.state.pilot.dropping.is_empty(),
            is_player: true,
            corner_correction: movement.corner_correction,
            ..medium.intent(body.rect, Ramp::steady(velocity.x), Ramp::steady(velocity.y), physics)
        }
    }

    /// The greatest downward speed, if the player steers into a wall.
    #[inline(never)]
    fn wall_slide(&mut self, player: usize, held: Buttons) -> Option<Fixed> {
        let is_free = held.horizontal() != 0 && self.state.pilot.feats.locked == 0;
        let most = self.world.settings().movement.wall_slide.filter(|_| is_free)?;
        let touch = self.wall_beside(player, held).filter(|it| it.side() == held.horizontal())?;
        if self.state.bodies[player].velocity.y <= -most {
            self.report.log.write(player, Note::WallSlide { wall: touch.wall });
        }
        Some(most)
    }

    /// As [`Self::running`] in the air, with a wall jump's lock and with momentum.
    #[inline(never)]
    fn flying(&mut self, player: usize, held: Buttons, medium: Medium<'_>) -> (Ramp, Fixed) {
        if let Some(ticks_left) = self.state.pilot.feats.locked.checked_sub(1) {
            self.state.pilot.feats.locked = ticks_left;
            self.report.log.write(player, Note::Locked { ticks_left });
            return (Ramp::steady(self.state.bodies[player].velocity.x), Fixed::ZERO);
        }
        self.take_momentum_along(player);
        let momentum = self.state.pilot.feats.momentum;
        self.state.bodies[player].velocity.x -= momentum;
        let (own, drift) = self.running(player, held, false, medium);
        self.state.bodies[player].velocity.x += momentum;
        let [before, after] =
            [own.before, own.after].map(|it| (it + momentum).within(limits::SPEED));
        (Ramp { before, after }, drift)
    }

    #[inline(always)]
    fn running(
        &self,
        player: usize,
        held: Buttons,
        on_foot: bool,
        medium: Medium<'_>,
    ) -> (Ramp, Fixed) {
        let Settings { physics, movement, .. } = self.world.settings();
        let run_speed = medium.run_speed(movement.run_speed);
        if physics.tilt_mode == TiltMode::Steer && held.horizontal() == 0 {
            let speed = forces::pull(physics, self.state).x.within(run_speed);
            return (Ramp::steady(speed), Fixed::ZERO);
        }
        let (accel, brake) = if on_foot {
            let grip = |it| self.gripping(player, it);
            (grip(movement.run_accel), grip(movement.run_brake.unwrap_or(movement.run_accel)))
        } else {
            let control = movement.air_accel.unwrap_or(movement.run_accel);
            (control, control)
        };
        let target = run_speed * held.horizontal();
        let tilt = forces::tilt_acceleration(physics, self.state).x;
        forces::drifting(&self.state.bodies[player], tilt, physics, |speed| {
            approach(speed, target, accel, brake, physics.tick_rate)
        })
    }

    /// An acceleration, as the ground allows it. Zero means at once, so nothing else becomes zero.
    #[inline]
    fn gripping(&self, player: usize, acceleration: Fixed) -> Fixed {
        let is_slippery = self.world.catalog().census.slippery > 0 && !acceleration.is_zero();
        match self.state.bodies[player].ground.filter(|_| is_slippery) {
            Some(ground) => (acceleration * self.world.at(ground.key).terrain_or_default().grip)
                .clamp(Fixed::from_millionths(1), limits::SPEED),
            None => acceleration,
        }
    }

    /// Down with Jump, on nothing but rungs and ladder tops.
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
    fn hold_ladder(&self, player: usize, held: Buttons, pressed: Buttons) -> Option<Thing> {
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
        // Ladders that are stacked count as one.
        situation.best(body.rect, top_of).map(|ladder| Thing {
            rect: Rect { y: lowest.get(), h: ladder.rect.top() - lowest.get(), ..ladder.rect },
            ..ladder
        })
    }

    fn cut_jump(&mut self, player: usize, held: Buttons) {
        let (rise, pilot) = (&mut self.state.bodies[player].velocity.y, &mut self.state.pilot);
        if *rise <= Fixed::ZERO || pilot.climbing {
            (pilot.can_cut, pilot.leapt) = (false, false);
        } else if pilot.can_cut && !held.contains(Buttons::JUMP) {
            let (from, to) = (*rise, *rise * self.world.settings().movement.jump_cut);
            self.report.log.write(player, Note::JumpCut { from, to });
            *rise = to;
            pilot.can_cut = false;
        }
    }

    fn jump(
        &mut self,
        player: usize,
        pressed: Buttons,
        on_foot: bool,
        ladder: Option<Thing>,
        medium: Medium<'_>,
    ) -> bool {
        let Settings { physics, movement, .. } = self.world.settings();
        let pilot = &mut self.state.pilot;
        if pilot.buffered == 0 {
            return false;
        }
        pilot.buffered -= 1;
        let grace = physics.ticks_in(movement.coyote_time);
        let mut footing = match pilot.foothold {
            _ if on_foot => Footing::Firm,
            Some((ground, tick)) => Footing::Left { ground, ticks: self.state.tick - tick, grace },
            None => Footing::Air { jumps_used: pilot.air_jumps_used },
        };
        let (pressed_now, mut speed) = (pressed.contains(Buttons::JUMP), movement.jump_speed);
        if footing.holds() {
            speed += pilot.feats.carried.y.max(Fixed::ZERO);
        } else if let Some((velocity, wall)) = self.jump_off_wall(player) {
            self.take_off(player, velocity.y, false);
            (self.state.bodies[player].velocity.x, self.state.bodies[player].drift) =
                (velocity.x, Fixed::ZERO);
            self.report.note(EventKind::WallJump, player, Some(wall));
            return true;
        } else if medium.is_water() {
            footing = Footing::Water;
        } else if pressed_now && self.state.pilot.air_jumps_used < movement.air_jumps {
            self.state.pilot.air_jumps_used += 1;
        } else {
            let waits = self.state.pilot.buffered;
            self.report.log.write(player, Note::JumpRefused { pressed_now, footing, waits });
            return false;
        }
        self.report.log.write(player, Note::Jumped { pressed_now, footing });
        let ground = self.state.bodies[player].ground;
        self.take_off(player, speed.within(limits::SPEED), ladder.is_some());
        self.report.note(EventKind::Jump, player, ground.or(ladder.map(|ladder| ladder.handle)));
        true
    }

    fn take_off(&mut self, player: usize, speed: Fixed, is_off_ladder: bool) {
        let (body, pilot) = (&mut self.state.bodies[player], &mut self.state.pilot);
        (pilot.buffered, pilot.foothold, pilot.dropping) = (0, None, Vec::new());
        (pilot.can_cut, pilot.leapt) = (true, is_off_ladder);
        (pilot.feats.wall, pilot.feats.carried.y) = (None, Fixed::ZERO);
        (body.velocity.y, body.ground) = (speed, None);
    }

    /// After the move: landing or holding on starts coyote time and the air jumps afresh.
    #[inline]
    pub(super) fn remember_footing(&mut self) {
        let Some(player) = self.state.player else { return };
        let ground = self.state.bodies[player].ground;
        let ladder = if self.state.pilot.climbing { self.ladder_in_hand(player) } else { None };
        let pilot = &mut self.state.pilot;
        pilot.climbing = ladder.is_some() && ground.is_none();
        if let Some(foothold) = ground.or(ladder) {
            (pilot.foothold, pilot.air_jumps_used) = (Some((foothold, self.state.tick)), 0);
            if self.world.settings().movement.has_feats() {
                self.regain_footing(player, foothold);
            }
        }
    }

    fn ladder_in_hand(&self, player: usize) -> Option<ThingHandle> {
        let rect = self.state.bodies[player].rect;
        let top =
            |it: &Thing| (it.kind == Kind::Ladder && it.rect.overlaps(rect)).then(|| it.rect.top());
        self.situation().best(rect, top).map(|ladder| ladder.handle)
    }
}

/// Changes a speed towards `target`: at `brake` while that slows it, and then at `accel`.
/// Both are in units/s², and zero means at once.
fn approach(speed: Fixed, target: Fixed, accel: Fixed, brake: Fixed, tick_rate: u32) -> Ramp {
    if speed == target {
        return Ramp::steady(speed);
    }
    if speed < Fixed::ZERO {
        let mirrored = approach(-speed, -target, accel, brake, tick_rate);
        return Ramp { before: -mirrored.before, after: -mirrored.after };
    }
    let slowest = target.max(Fixed::ZERO).min(speed);
    let (excess, braking) = (speed - slowest, brake.share(tick_rate));
    let mut gain = accel.share(tick_rate);
    if !brake.is_zero() && !excess.is_zero() {
        if excess >= braking {
            return Ramp { before: speed, after: speed - braking };
        }
        // Turning round: only what braking leaves of the tick goes into speeding up.
        gain = gain.scaled((braking - excess).millionths(), braking.millionths());
    }
    let before = if brake.is_zero() { slowest } else { speed };
    match accel.is_zero() && target != slowest {
        true => Ramp::steady(target),
        false => Ramp { before, after: slowest + (target - slowest).within(gain) },
    }
}
