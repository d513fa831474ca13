//! What the player's buttons make it mean to do, with climbing and dropping through rungs.

use std::cell::Cell;

use super::Tick;
use super::forces::{self, Medium, Ramp};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::level::{Kind, Settings};

use crate::sim::log::Note;
use crate::sim::motion::Intent;
use crate::sim::situation::Thing;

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
}
