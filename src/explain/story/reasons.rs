//! What an observed tick left behind, as sentences.

use super::{Narrator, TickReason, Topic, neighbours};
use crate::geometry::{Axis, Fixed};
use crate::level::{Kind, Status};
use crate::limits::counted;
use crate::sim::Run;
use crate::sim::event::EventKind;
use crate::sim::log::{Footing, Note};
use crate::sim::motion::{Blocks, Island, IslandMember, Normal, Obstacle};
use crate::sim::report::Happening;
use crate::sim::state::ThingHandle;

fn ticks(count: u64) -> String {
    counted(count as usize, "tick")
}

/// Sentences have two decimals.
pub(super) fn rounded(length: Fixed) -> Fixed {
    Fixed::whole((length * 100).round()) / 100
}

fn travel(member: &IslandMember, direction: Normal) -> Fixed {
    direction.part_of(member.thing.rect.corner() - member.start.corner()).length()
}

impl Narrator<'_> {
    pub(super) fn reasons(
        &self,
        before: &Run,
        body: usize,
        notes: &[Note],
        moved: Option<(&Island, usize)>,
    ) -> Vec<TickReason> {
        let mut reasons = Vec::new();
        if let Some(outcome) = self.run.outcome().filter(|outcome| outcome.tick == self.run.tick())
        {
            let (topic, verb) = if self.run.status() == Status::Won {
                (Topic::Win, "Won")
            } else {
                (Topic::Death, "Died")
            };
            let text = match outcome.to_string().strip_prefix("not ") {
                Some(rest) => format!("Not {rest}."),
                None => format!("{verb}: {outcome}."),
            };
            reasons.push(TickReason { topic, text });
        }
        reasons.extend(self.about_notes(notes));
        let happenings = self.run.report().happenings.iter().filter(|it| it.body == body);
        let member = moved.map(|(island, me)| &island.members[me]);
        let mut rest: Vec<_> = happenings.filter_map(|it| self.about_event(it, member)).collect();
        if let Some((island, me)) = moved {
            let member = &island.members[me];
            let obstacles = island.obstacles[member.obstacles.clone()].iter();
            rest.extend(obstacles.filter_map(|obstacle| self.about_passing(member, obstacle)));
            for (other, _, impact) in
                neighbours(island, me).filter(|(.., it)| it.normal.axis == Axis::X)
            {
                rest.extend(self.about_shove(island, me, other, impact.normal.reversed()));
                rest.extend(self.about_shove(island, other, me, impact.normal));
            }
            rest.extend(self.about_terrain(before, island, member));
            rest.extend(about_corner(member));
        }
        rest.extend(self.about_logic(before, body));
        rest.dedup();
        reasons.extend(rest.into_iter().map(|text| TickReason { topic: Topic::Other, text }));
        reasons
    }

    pub(super) fn named(&self, handle: ThingHandle) -> String {
        format!("`{}`", self.world.id_of(handle))
    }

    fn about_notes(&self, notes: &[Note]) -> impl Iterator<Item = TickReason> {
        let is_late = |note: &Note| matches!(note, Note::OffWall { velocity: None, .. });
        let is_refusal = |note: &Note| matches!(note, Note::JumpRefused { pressed_now: true, .. });
        // A press that misses a wall is told once: at the press, and as that.
        let missed_wall = notes.iter().any(is_late) && notes.iter().any(is_refusal);
        let told =
            notes.iter().filter(move |it| if missed_wall { !is_refusal(it) } else { !is_late(it) });
        told.filter_map(move |note| {
            let is_ignored = is_late(note)
                || matches!(note, Note::JumpRefused { .. } | Note::DashRefused { .. });
            let topic = if is_ignored { Topic::IgnoredPress } else { Topic::Other };
            Some(TickReason { topic, text: self.about_note(*note)? })
        })
    }

    fn about_note(&self, note: Note) -> Option<String> {
        let movement = self.world.settings().movement;
        let after_leaving = |ground, since, grace| {
            format!(
                "pressed {} after leaving {}; coyote time allows {grace}",
                ticks(since),
                self.named(ground)
            )
        };
        Some(match note {
            Note::Forces { .. } => return None,
            Note::OffWall { wall, ticks: since, grace, velocity: None } => {
                let (wall, since) = (self.named(wall), ticks(since));
                format!("Wall jump ignored: left {wall} {since} ago; coyote time allows {grace}.")
            }
            Note::OffWall { wall, ticks: 0, velocity: Some(velocity), .. } => {
                format!("Jumped off {} at {velocity}.", self.named(wall))
            }
            Note::OffWall { wall, ticks, grace, .. } => {
                format!("Wall jump in coyote time: {}.", after_leaving(wall, ticks, grace))
            }
            Note::WallSlide { wall } => {
                let most = movement.wall_slide?;
                format!("Sliding down {}, at no more than {most} units/s.", self.named(wall))
            }
            Note::Locked { ticks_left: 0 } => {
                "Left and Right are ignored after a wall jump, for the last tick.".into()
            }
            Note::Locked { ticks_left } => {
                format!(
                    "Left and Right are ignored after a wall jump, for {} more.",
                    ticks(ticks_left)
                )
            }
            Note::Dashing { ticks_left: 0, .. } => "Dashing, for the last tick.".into(),
            Note::Dashing { velocity, ticks_left } => {
                let velocity = velocity.map(rounded);
                format!("Dashing at {velocity} with no gravity, for {} more.", ticks(ticks_left))
            }
            Note::DashRefused { dashes_used: 0 } => {
                "Dash ignored: `dashes` is 0, or `dash_time` is less than a tick.".into()
            }
            Note::DashRefused { .. } => "Dash ignored: none left until landing.".into(),
            Note::InZone(zone) => self.about_zone(zone),
            Note::Jumped { footing: Footing::Water, .. } => {
                "Swam: here every press is a jump.".into()
            }
            Note::JumpCut { from, to } => {
                let (from, to) = (rounded(from), rounded(to));
                format!("Jump cut short: letting go slowed the rise from {from} to {to}.")
            }
            Note::Jumped { pressed_now: false, .. } => {
                "Jumped: the jump buffer kept a press from before the landing.".into()
            }
            Note::Jumped { footing: Footing::Firm, .. } => {
                format!("Jumped at {} units/s.", movement.jump_speed)
            }
            Note::Jumped { footing: footing @ Footing::Left { ground, ticks, grace }, .. }
                if footing.holds() =>
            {
                format!("Jumped in coyote time: {}.", after_leaving(ground, ticks, grace))
            }
            Note::Jumped { .. } => format!(
                "Jumped in the air: {} of {}.",
                self.state.pilot.air_jumps_used.max(1),
                counted(movement.air_jumps as usize, "air jump")
            ),
            Note::JumpRefused { pressed_now: false, waits: 0, .. } => {
                "The jump buffer ran out before a landing.".into()
            }
            Note::JumpRefused { pressed_now: false, .. } => return None,
            Note::JumpRefused { footing, waits, .. } => {
                let why = match footing {
                    Footing::Left { ground, ticks, grace } => after_leaving(ground, ticks, grace),
                    Footing::Air { jumps_used: 1.. } => {
                        "pressed in the air, with every air jump used".into()
                    }
                    _ => "pressed in the air".into(),
                };
                let buffer = (waits > 0)
                    .then(|| format!(" A landing within {} would still use it.", ticks(waits)));
                format!("Jump ignored: {why}.{}", buffer.unwrap_or_default())
            }
        })
    }

    fn about_event(&self, happening: &Happening, member: Option<&IslandMember>) -> Option<String> {
        let other = happening.object.map(|handle| self.named(handle)).unwrap_or_default();
        let speed = member.map(|member| member.intent.velocity).unwrap_or_default();
        let is_collected = || {
            let mut all = self.run.report().happenings.iter();
            all.any(|it| it.kind == EventKind::Collect && it.object == happening.object)
        };
        Some(match happening.kind {
            EventKind::Land => format!("Landed on {other} at {} units/s.", rounded(speed.y.abs())),
            EventKind::Hit => format!("Ran into {other}, and lost its speed towards it."),
            EventKind::Bounce => format!(
                "{other} threw it upwards at {} units/s.",
                self.state.bodies[happening.body].velocity.y
            ),
            EventKind::Escape => {
                "It was inside a solid or a body, and left by the shortest way.".into()
            }
            EventKind::Wrap => "Its centre crossed a side, so it came in at the other.".into(),
            EventKind::Enter | EventKind::Leave if is_collected() => return None,
            EventKind::Enter => format!("Entered {other}."),
            EventKind::Leave => format!("Left {other}."),
            EventKind::Collect => format!("Collected {other}."),
            EventKind::Stomp => format!(
                "Stomped {other}, and left it at {} units/s.",
                self.state.bodies[happening.body].velocity.y
            ),
            EventKind::WallJump | EventKind::Dash => return None,
            EventKind::Crumble => format!("{other} crumbled."),
            EventKind::Break => format!("Broke {other}."),
            EventKind::Return => format!("{other} came back."),
            EventKind::Checkpoint => format!("Entered {other}, which saved the run."),
            EventKind::Respawn if happening.object.is_none() => "Respawned at the start.".into(),
            EventKind::Respawn => format!("Respawned at {other}, with the run as it was there."),
            EventKind::Squeeze => {
                let anvil = self.named(member?.squeeze?.against);
                format!("Squeezed by {other} against {anvil}: there was no room left.")
            }
            EventKind::Fall if self.state.bodies[happening.body].removed => {
                "Removed: it fell below the level.".into()
            }
            EventKind::Fall | EventKind::Jump | EventKind::Death | EventKind::Win => return None,
        })
    }

    fn about_passing(&self, member: &IslandMember, obstacle: &Obstacle) -> Option<String> {
        let (peak, handle) = (obstacle.peak?, obstacle.thing.handle);
        match obstacle.thing.kind {
            kind if kind.is_lethal() && member.fate.is_none() && obstacle.impact.is_none() => {
                Some(format!(
                    "Grazed {}: it covered {:.1}% of {}; it kills above {}%.",
                    self.named(handle),
                    peak.percent(),
                    self.named(member.thing.handle),
                    self.world.at(handle.key).lethal_overlap
                ))
            }
            Kind::Rung if obstacle.impact.is_none() => {
                let why = match obstacle.blocks {
                    Blocks::Nothing if member.intent.drops => "Down with Jump drops through".into(),
                    Blocks::Nothing if member.intent.is_climbing() => {
                        "the ladder leads through it".into()
                    }
                    Blocks::Nothing => "a rung gives way instead of squeezing".into(),
                    _ if member.wanted.y > Fixed::ZERO => "moving upwards".into(),
                    _ => format!(
                        "its feet were already {} below the top",
                        rounded(peak.other.top() - member.start.y)
                    ),
                };
                Some(format!("Passed through {}: {why}.", self.named(handle)))
            }
            _ => None,
        }
    }

    /// What came of `pusher` heading for `pushed`, which lies that way from it.
    fn about_shove(
        &self,
        island: &Island,
        pusher: usize,
        pushed: usize,
        direction: Normal,
    ) -> Option<String> {
        let (from, to) = (&island.members[pusher], &island.members[pushed]);
        if direction.part_of(from.wanted).x.is_zero() {
            return None;
        }
        let [a, b] = [from, to].map(|member| self.named(member.thing.handle));
        Some(match stopper(island, pushed, direction) {
            _ if !travel(to, direction).is_zero() => {
                format!("{a} pushed {b} by {}.", rounded(travel(to, direction)))
            }
            Some(solid) => format!("{b} did not move: {} blocks it.", self.named(solid)),
            None if to.priority > from.priority => {
                format!(
                    "{a} cannot push {b}: its priority is {}, against {}.",
                    from.priority, to.priority
                )
            }
            None if !direction.reversed().part_of(to.wanted).x.is_zero() => {
                format!("{} and {} met head-on.", (&a).min(&b), (&a).max(&b))
            }
            None if to.wanted.x.is_zero() => {
                format!("{b} did not move: it is pushed from both sides.")
            }
            None => return None,
        })
    }
}

fn about_corner(member: &IslandMember) -> Option<String> {
    (!member.shifted.is_zero()).then(|| {
        format!(
            "Slid past a corner by {}; corner correction allows {}.",
            rounded(member.shifted.abs()),
            member.intent.corner_correction
        )
    })
}

/// The solid at the far end of the row that starts with `first`.
fn stopper(island: &Island, first: usize, direction: Normal) -> Option<ThingHandle> {
    let (back, mut row) = (direction.reversed(), vec![first]);
    let mut seen = vec![false; island.members.len()];
    while let Some(member) = row.pop() {
        let mut obstacles = island.obstacles[island.members[member].obstacles.clone()].iter();
        if let Some(solid) =
            obstacles.find(|it| it.impact.is_some_and(|impact| impact.normal == back))
        {
            return Some(solid.thing.handle);
        }
        let next = neighbours(island, member).filter(|(.., impact)| impact.normal == back);
        row.extend(
            next.map(|(other, ..)| other)
                .filter(|&other| !std::mem::replace(&mut seen[other], true)),
        );
    }
    None
}
