//! The player's jumps, and the footing that they need.

use super::Tick;
use super::forces::Medium;
use crate::geometry::Fixed;
use crate::input::Buttons;
use crate::level::{Kind, Settings};
use crate::limits;
use crate::sim::event::EventKind;
use crate::sim::log::{Footing, Note};
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn cut_jump(&mut self, player: usize, held: Buttons) {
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

    /// Tries a press that is buffered, and says whether the player jumped.
    #[inline(never)]
    pub(super) fn jump(
        &mut self,
        player: usize,
        pressed: Buttons,
        on_foot: bool,
        ladder: Option<ThingHandle>,
        medium: Medium<'_>,
    ) -> bool {
        let Settings { physics, movement, .. } = self.world.settings();
        let pilot = &mut self.state.pilot;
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
        self.report.note(EventKind::Jump, player, ground.or(ladder));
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
    #[inline(always)]
    pub(super) fn remember_footing(&mut self, player: usize) {
        let mut foothold = self.state.bodies[player].ground;
        if self.state.pilot.climbing {
            let ladder = self.ladder_in_hand(player);
            self.state.pilot.climbing = ladder.is_some() && foothold.is_none();
            foothold = foothold.or(ladder);
        }
        let (Some(foothold), pilot) = (foothold, &mut self.state.pilot) else { return };
        // A roof may keep a dash that aims up on the ground, and it has not landed for all that.
        let is_taking_off =
            pilot.feats.dash.is_some_and(|it| it.velocity.y > Fixed::ZERO && it.ticks_left > 0);
        if !is_taking_off {
            (pilot.foothold, pilot.air_jumps_used) = (Some((foothold, self.state.tick)), 0);
            if self.world.settings().movement.has_feats() {
                self.regain_footing(player, foothold);
            }
        }
    }

    #[inline(never)]
    fn ladder_in_hand(&self, player: usize) -> Option<ThingHandle> {
        let rect = self.state.bodies[player].rect;
        let top =
            |it: &Thing| (it.kind == Kind::Ladder && it.rect.overlaps(rect)).then(|| it.rect.top());
        self.situation().best(rect, top).map(|ladder| ladder.handle)
    }
}
