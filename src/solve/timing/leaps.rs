//! The jumps that some buttons make, and what each of them achieves.

use std::ops::Range;

use super::Jump;
use crate::geometry::{Fixed, Vec2};
use crate::input::Buttons;
use crate::level::{Acts, Status};
use crate::sim::identity::Pose;
use crate::sim::inspect::Agility;
use crate::sim::state::ThingHandle;
use crate::sim::{EventKind, Run};
use crate::solve::meter::{Meter, Stop};
use crate::solve::question::Aim;
use crate::solve::terms::{Attainment, RouteTerms, Visited};

/// The presses that have a window, and what each comes to.
pub const PRESSES: [(EventKind, Buttons); 3] = [
    (EventKind::Jump, Buttons::JUMP),
    (EventKind::WallJump, Buttons::JUMP),
    (EventKind::Dash, Buttons::DASH),
];

/// Whether a flight is over: a dash along the ground is one too.
pub fn has_landed(pose: &Pose) -> bool {
    pose.support.is_some() && !pose.agility.is_dashing
}

/// A run on its way through some buttons, which need not be the first of a route.
#[derive(Clone)]
pub struct Playhead<'a> {
    pub run: Run,
    pub visited: Visited,
    pub aim: Aim,
    pub terms: &'a RouteTerms,
    pub buttons: &'a [Buttons],
    /// How many of them have been played. Ticks are counted like this, unless they are a run's.
    pub played: usize,
}

impl<'a> Playhead<'a> {
    pub fn new(
        run: Run,
        visited: Visited,
        (aim, terms): (Aim, &'a RouteTerms),
        buttons: &'a [Buttons],
    ) -> Self {
        Self { run, visited, aim, terms, buttons, played: 0 }
    }

    /// Plays one tick with other buttons.
    pub async fn hold(&mut self, held: Buttons, meter: &mut Meter) -> Result<Attainment, Stop> {
        meter.step(&mut self.run, held).await?;
        self.played += 1;
        Ok(self.terms.judge(self.aim, &self.run, &mut self.visited))
    }

    pub async fn play_to(&mut self, tick: usize, meter: &mut Meter) -> Result<(), Stop> {
        while self.played < tick {
            self.hold(self.buttons[self.played], meter).await?;
        }
        Ok(())
    }

    /// Goes back to where another one is in the same world.
    pub fn rewind_to(&mut self, other: &Playhead<'_>) {
        self.run.rewind_to(other.run.state());
        (self.visited, self.played) = (other.visited, other.played);
    }

    fn milestone(&self, pose: Pose) -> Milestone {
        Milestone {
            tick: self.played,
            pose,
            deeds: deeds(&self.run).collect(),
            visited: self.visited,
        }
    }

    /// Whether it has done all that the route had by then.
    pub fn has_caught_up(&self, milestone: &Milestone) -> bool {
        self.visited.0 & milestone.visited.0 == milestone.visited.0
            && milestone.deeds.iter().all(|deed| deeds(&self.run).any(|it| it == *deed))
    }
}

/// Where the route is after so many ticks, and what it has done by then.
pub struct Milestone {
    pub tick: usize,
    pub pose: Pose,
    deeds: Vec<ThingHandle>,
    visited: Visited,
}

/// How the player last stood before a jump.
#[derive(Clone, Copy)]
pub struct TakeOff {
    pub tick: usize,
    pub ground: ThingHandle,
    /// How far a runner gets there in a tick.
    pub stride: Fixed,
}

/// A jump as the route makes it.
pub struct PlayedJump {
    pub jump: Jump,
    pub button: Buttons,
    pub press: Range<usize>,
    /// For a wall jump, the button that leads to the wall.
    pub to_wall: Option<Buttons>,
    pub take_off: Option<TakeOff>,
    /// Where on that ground it happens.
    pub spot: Fixed,
    /// Unless the buttons end first.
    pub landing: Option<Milestone>,
    /// Before the flight's next wall jump or stroke, if it has one.
    pub relay: Option<Milestone>,
}

/// The switches that stay active, and what is broken. A jump may be made for these alone.
fn deeds(run: &Run) -> impl Iterator<Item = ThingHandle> {
    let (state, world) = (run.state(), run.world());
    state.logic.iter().flat_map(move |logic| {
        let logic_of = |thing: &ThingHandle| world.at(thing.key).logic_or_default();
        let thrown = logic.active.iter().filter(move |it| logic_of(it).acts != Acts::Hold);
        thrown.chain(state.off.iter().filter(move |it| logic_of(it).breaks)).copied()
    })
}

/// The player's x, counted from its ground so that being carried does not change it.
pub fn spot(run: &Run, ground: ThingHandle) -> Fixed {
    let drawn = run.world().get(ground.key).map(|object| object.rect);
    let ground = run.situation().thing(ground).map(|it| it.rect).or(drawn).unwrap_or_default();
    run.player_rect().unwrap_or_default().x - ground.x
}

/// That of the player itself if it moves steadily, as against a belt or a wind, and is slower.
fn stride(run: &Run, pose: &Pose, last_moves: [Fixed; 2]) -> Fixed {
    let (world, settings) = (run.world(), run.world().settings());
    let zone = pose.agility.in_zone.then(|| run.situation().zone_at(pose.rect)).flatten();
    let scale = zone.map_or(Fixed::ONE, |zone| world.at(zone).terrain_or_default().run_scale);
    let tick_rate = i64::from(settings.physics.tick_rate);
    let running = settings.movement.run_speed * scale / tick_rate;
    let is_still = |it: ThingHandle| {
        world.get(it.key).is_some_and(|object| object.kind.is_fixture())
            && world.range_of(it.key).1 == Vec2::ZERO
    };
    let [earlier, last] = last_moves;
    let is_steady = !last.is_zero() && (last - earlier).abs() <= last.abs() / 1000;
    if is_steady && pose.support.is_some_and(is_still) { running.min(last.abs()) } else { running }
}

/// The jumps in the rest of the buttons, and whether those achieve the aim.
pub async fn leaps(
    mut head: Playhead<'_>,
    meter: &mut Meter,
) -> Result<(Vec<PlayedJump>, bool), Stop> {
    let (mut leaps, mut landed) = (Vec::<PlayedJump>::new(), 0);
    let (buttons, tick_rate) = (head.buttons, head.run.world().settings().physics.tick_rate);
    let (mut footing, mut take_off, mut last_moves) = (None, None, [Fixed::ZERO; 2]);
    for tick in head.played..buttons.len() {
        let Some(before) = head.run.pose() else { break };
        footing = before.support.or(footing).filter(|_| before.in_grace);
        take_off = match before.support {
            Some(ground) if before.grounded => {
                Some(TakeOff { tick, ground, stride: stride(&head.run, &before, last_moves) })
            }
            Some(_) => None,
            None => take_off.filter(|_| before.in_grace),
        };
        let spot = take_off.map_or(Fixed::ZERO, |it| spot(&head.run, it.ground));
        let attainment = head.hold(buttons[tick], meter).await?;
        let run = &head.run;
        last_moves = [last_moves[1], run.player_rect().unwrap_or_default().x - before.rect.x];
        let press = |kind| PRESSES.into_iter().find(|press| press.0 == kind);
        if let Some((kind, button)) = run.event_kinds().find_map(press) {
            let is_off_wall = kind == EventKind::WallJump;
            let from = match is_off_wall {
                true => {
                    run.events().into_iter().find(|it| it.kind == kind).and_then(|it| it.object)
                }
                false => footing.and_then(|it| run.world().get(it.key)).map(|it| it.id.clone()),
            };
            if is_off_wall || kind == EventKind::Jump && before.agility.swims {
                let agility = Agility { at_wall: is_off_wall, ..before.agility };
                for leap in leaps[landed..].iter_mut().rev().take_while(|it| it.relay.is_none()) {
                    leap.relay = Some(head.milestone(Pose { agility, ..before }));
                }
            }
            let (place, early, late, is_open, is_cramped) = (before.rect, 0, 0, false, false);
            leaps.push(PlayedJump {
                jump: Jump {
                    kind,
                    tick: run.tick(),
                    place,
                    from,
                    early,
                    late,
                    is_open,
                    is_cramped,
                    tick_rate,
                },
                button,
                press: last_press(buttons, button, tick),
                to_wall: is_off_wall.then_some(if last_moves[1] > Fixed::ZERO {
                    Buttons::LEFT
                } else {
                    Buttons::RIGHT
                }),
                take_off: take_off.filter(|it| !is_off_wall && !it.stride.is_zero()),
                spot,
                landing: None,
                relay: None,
            });
        }
        if let Some(pose) =
            run.pose().filter(|it| has_landed(it) && run.status() == Status::Running)
        {
            leaps[landed..].iter_mut().for_each(|leap| leap.landing = Some(head.milestone(pose)));
            landed = leaps.len();
        }
        if attainment != Attainment::Open {
            return Ok((leaps, attainment == Attainment::Achieved));
        }
    }
    Ok((leaps, false))
}

/// The ticks of the last press of a button that began by `tick`. A buffered one may be over by then.
fn last_press(buttons: &[Buttons], button: Buttons, tick: usize) -> Range<usize> {
    let is_down = |held: &Buttons| held.contains(button);
    let last = buttons[..=tick].iter().rposition(is_down).unwrap_or(0);
    let start = buttons[..last].iter().rposition(|it| !is_down(it)).map_or(0, |up| up + 1);
    start..start + buttons[start..].iter().take_while(|it| is_down(it)).count()
}
