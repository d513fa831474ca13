//! The player's dashes, its moves on walls, and the momentum that it keeps.

use super::Tick;
use crate::geometry::{Fixed, Vec2};
use crate::input::Buttons;
use crate::level::{Movement, Settings};
use crate::limits;
use crate::sim::event::EventKind;
use crate::sim::feats::{Dashing, WallTouch};
use crate::sim::log::Note;
use crate::sim::motion::Planner;
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;

/// 1/√2, over 10¹².
const DIAGONAL: i64 = 707_106_781_187;

impl Movement {
    /// Whether any of the rules here is on.
    #[inline]
    pub(super) fn has_feats(&self) -> bool {
        !self.dash_speed.is_zero()
            | self.wall_jump.is_some()
            | self.wall_slide.is_some()
            | self.keeps_momentum
    }
}

impl Tick<'_> {
    /// The velocity of the dash that begins or goes on in this tick.
    #[inline(never)]
    pub(super) fn dash(&mut self, player: usize, held: Buttons, pressed: Buttons) -> Option<Vec2> {
        let movement = &self.world.settings().movement;
        if movement.dash_speed.is_zero() {
            return None;
        }
        if held.horizontal() != 0 {
            self.state.pilot.feats.faces_left = held.horizontal() < 0;
        }
        if pressed.contains(Buttons::DASH) {
            self.begin_dash(player, held);
        }
        let (body, feats) = (&mut self.state.bodies[player], &mut self.state.pilot.feats);
        if let Some(over) = feats.dash.take_if(|dash| dash.ticks_left == 0) {
            body.velocity.x = body.velocity.x.within(movement.run_speed);
            // A spring that has ended it keeps all that it gave.
            if over.velocity != Vec2::ZERO {
                body.velocity.y = body.velocity.y.within(movement.run_speed);
            }
        }
        let dash = feats.dash.as_mut()?;
        dash.ticks_left -= 1;
        let Dashing { velocity, ticks_left } = *dash;
        self.report.log.write(player, Note::Dashing { velocity, ticks_left });
        Some(velocity)
    }

    fn begin_dash(&mut self, player: usize, held: Buttons) {
        let (Settings { physics, movement, .. }, pilot) =
            (self.world.settings(), &mut self.state.pilot);
        let (ticks_left, dashes_used) =
            (physics.ticks_in(movement.dash_time), pilot.feats.dashes_used);
        if ticks_left == 0 || dashes_used >= movement.dashes {
            return self.report.log.write(player, Note::DashRefused { dashes_used });
        }
        let y = if movement.dash_aims { held.vertical() } else { 0 };
        let x = match (held.horizontal(), y) {
            (0, 0) => {
                if pilot.feats.faces_left {
                    -1
                } else {
                    1
                }
            }
            (x, _) => x,
        };
        let speed = movement.dash_speed;
        let speed = if x * y == 0 { speed } else { speed.scaled(DIAGONAL, 1_000_000_000_000) };
        pilot.feats.interrupt();
        pilot.feats.dash =
            Some(Dashing { velocity: Vec2 { x: speed * x, y: speed * y }, ticks_left });
        pilot.feats.dashes_used += 1;
        (pilot.climbing, pilot.can_cut, pilot.leapt) = (false, false, false);
        if y > 0 {
            (pilot.foothold, self.state.bodies[player].ground) = (None, None);
        }
        self.report.note(EventKind::Dash, player, None);
    }

    /// Remembers the wall that a player in the air is flush with, to jump off it.
    pub(super) fn touch_wall(&mut self, player: usize, held: Buttons) {
        let touch =
            self.world.settings().movement.wall_jump.and_then(|_| self.wall_beside(player, held));
        self.state.pilot.feats.wall = touch.or(self.state.pilot.feats.wall);
    }

    /// Of two walls, it is the one that the player steers into.
    pub(super) fn wall_beside(&self, player: usize, held: Buttons) -> Option<WallTouch> {
        let (rect, way) = (self.state.bodies[player].rect, self.steering(held));
        let score = |it: &Thing| Some(Fixed::whole(it.side_as_wall(rect)? * way));
        let wall = self.situation().best(rect, score)?;
        Some(WallTouch {
            wall: wall.handle,
            is_on_left: wall.rect.x < rect.x,
            tick: self.state.tick,
        })
    }

    /// The velocity of a jump off the wall that was last touched, if that was not too long ago.
    pub(super) fn jump_off_wall(&mut self, player: usize) -> Option<(Vec2, ThingHandle)> {
        let Settings { physics, movement, .. } = self.world.settings();
        let (touch, push) = (self.state.pilot.feats.wall?, movement.wall_jump?);
        let (ticks, grace) = (self.state.tick - touch.tick, physics.ticks_in(movement.coyote_time));
        let velocity = (ticks <= grace).then_some(Vec2 { x: push.x * -touch.side(), y: push.y });
        self.report.log.write(player, Note::OffWall { wall: touch.wall, ticks, grace, velocity });
        let (velocity, feats) = (velocity?, &mut self.state.pilot.feats);
        feats.interrupt();
        feats.locked = physics.ticks_in(movement.wall_jump_lock);
        Some((velocity, touch.wall))
    }

    /// In the first tick in the air, the sideways speed of what it has left becomes its own.
    pub(super) fn take_momentum_along(&mut self, player: usize) {
        let (body, feats) = (&mut self.state.bodies[player], &mut self.state.pilot.feats);
        let speed = (body.velocity.x + std::mem::take(&mut feats.carried.x)).within(limits::SPEED);
        feats.momentum += speed - std::mem::replace(&mut body.velocity.x, speed);
    }

    /// The player stands on that, or holds it, after the move.
    #[inline(never)]
    pub(super) fn regain_footing(&mut self, player: usize, foothold: ThingHandle) {
        let keeps = self.world.settings().movement.keeps_momentum;
        let carried = if keeps { self.velocity_underfoot(foothold) } else { Vec2::ZERO };
        let feats = &mut self.state.pilot.feats;
        let speed = &mut self.state.bodies[player].velocity.x;
        *speed = (*speed - std::mem::take(&mut feats.momentum)).within(limits::SPEED);
        (feats.carried, feats.dashes_used, feats.wall) = (carried, 0, None);
    }

    /// A crate that is held back passes on only the speed that it has, whatever it stands on.
    #[inline(never)]
    pub(super) fn limit_momentum_to_crate(&mut self, planner: &Planner) {
        let player = self.state.player.filter(|&player| self.state.in_play(player));
        let ground = player.and_then(|player| self.state.bodies[player].ground);
        let Some(body) = ground.and_then(|it| self.situation().body_under(it.key)) else { return };
        let mut members = planner.islands().iter().flat_map(|island| &island.members);
        let Some(member) = members.find(|member| member.body == body) else { return };
        let tick_rate = self.world.settings().physics.tick_rate;
        let (step, speed) =
            (member.thing.rect.x - member.start.x, &mut self.state.pilot.feats.carried.x);
        // A step is rounded, so one that is a hair short was not held back.
        if step * speed.signum() + Fixed::from_millionths(2) < speed.abs().share(tick_rate) {
            let is_along = step.signum() == speed.signum();
            *speed = if is_along { step * i64::from(tick_rate) } else { Fixed::ZERO };
        }
    }

    /// In units/s: of a lift or a belt, through any stack of crates on it.
    fn velocity_underfoot(&self, ground: ThingHandle) -> Vec2 {
        let (situation, bodies) = (self.situation(), &self.state.bodies);
        let below = |it: &ThingHandle| bodies[situation.body_under(it.key)?].ground;
        let foot = std::iter::successors(Some(ground), below)
            .take(bodies.len() + 1)
            .last()
            .unwrap_or(ground);
        let carries = self.world.settings().physics.bodies_carry;
        let own =
            situation.body_under(ground.key).filter(|_| carries).map(|it| bodies[it].velocity.x);
        let belt = self.world.at(foot.key).terrain_or_default().belt;
        situation.velocity_of(foot) + Vec2::new(belt + own.unwrap_or_default(), 0)
    }
}
