//! The whole moves that the search plays: run, jump, dash, climb, drop or wait until something happens.

use super::frontier::Thoroughness;
use super::novelty::may_jump;
use crate::geometry::{Rect, Vec2};
use crate::input::Buttons;
use crate::level::{Kind, Object};
use crate::sim::Run;
use crate::sim::identity::Pose;
use crate::solve::hashed::mix;
use crate::solve::repertoire::Repertoire;
use crate::solve::scale::Scale;

/// In seconds: the longest move on foot, in the air, and spent waiting.
const ON_FOOT: f64 = 1.0;
const IN_THE_AIR: f64 = 2.0;
const WAITING: f64 = 300.0;
/// How long a move on foot may go on for while its speed still changes, as on ice.
const RUN_UP: f64 = 10.0;
/// And how long an enemy on foot is watched, whose way no path tells.
const WATCHING: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum JumpButton {
    /// Not held.
    No,
    /// Kept down while the current jump rises.
    Keep,
    /// Pressed, after letting go if it is down, and then kept down.
    Press,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WholeMove {
    /// The directions before and after `turn_at`.
    first: Buttons,
    then: Buttons,
    jump: JumpButton,
    /// Whether it starts with a dash.
    dashes: bool,
    /// Ticks into the move.
    turn_at: u16,
    let_go_at: u16,
    /// Seconds that it may go on for on foot, if that is longer than usual.
    patience: u16,
}

impl WholeMove {
    pub const IDLE: Self = Self::holding(Buttons::NONE, JumpButton::No);

    const fn holding(held: Buttons, jump: JumpButton) -> Self {
        Self {
            first: held,
            then: held,
            jump,
            dashes: false,
            turn_at: 0,
            let_go_at: u16::MAX,
            patience: 0,
        }
    }

    /// One that holds just these buttons, whatever happens.
    pub const fn exactly(held: Buttons) -> Self {
        Self::holding(held, JumpButton::No)
    }

    /// A jump that way, which is let go after that many ticks.
    pub const fn leap(way: Buttons, let_go_at: u16) -> Self {
        Self { let_go_at, ..Self::holding(way, JumpButton::Press) }
    }

    pub fn is_wait(self) -> bool {
        self.patience > 0
    }

    /// What to hold that many ticks into the move.
    pub fn buttons(self, age: u32, pose: &Pose) -> Buttons {
        let is_down = pose.held.contains(Buttons::JUMP);
        let jump = match (self.jump, age) {
            (JumpButton::No, _) => false,
            (JumpButton::Press, 0) => !is_down,
            (JumpButton::Press, 1) if !is_down => true,
            _ => pose.holding_jump && age < self.let_go_at.into(),
        };
        let dash = self.dashes && (age == 0 || pose.agility.is_dashing);
        let way = if age < self.turn_at.into() { self.first } else { self.then };
        Buttons::JUMP.when(jump) | Buttons::DASH.when(dash) | way
    }
}

/// Follows a move, to say when it is over.
pub struct Course {
    ticks: u32,
    on_foot: u32,
    run_up: u32,
    in_the_air: u32,
    is_plain: bool,
}

impl Course {
    pub fn new(action: WholeMove, scale: Scale) -> Self {
        let patience = f64::from(action.patience);
        Self {
            ticks: 0,
            on_foot: scale.ticks_in(ON_FOOT.max(patience)),
            run_up: scale.ticks_in(RUN_UP.max(patience)),
            in_the_air: scale.ticks_in(IN_THE_AIR.max(patience)),
            is_plain: !action.is_wait() && action.turn_at == 0,
        }
    }

    pub fn ends(&mut self, before: &Pose, now: &Pose) -> bool {
        self.ticks += 1;
        let lands =
            now.support.is_some() && (before.support.is_none() || before.climbing && !now.climbing);
        let is_stuck =
            self.is_plain && self.ticks > 2 && now.support.is_some() && now.rect == before.rect;
        (lands || is_stuck) && !now.agility.is_dashing
            || match now.support {
                Some(_) if self.ticks < self.on_foot => false,
                Some(_) => self.ticks >= self.run_up || now.velocity.x == before.velocity.x,
                None => self.ticks >= self.in_the_air,
            }
    }
}

/// The moves worth playing from here. `salt` decides the random ones.
pub fn choose(
    run: &Run,
    pose: &Pose,
    repertoire: &Repertoire,
    scale: Scale,
    thoroughness: Thoroughness,
    salt: u32,
) -> Vec<WholeMove> {
    // Each group of buttons is named, so that a new one does not compile until it has moves.
    let Repertoire { vertical, sideways, jump, dash, cuts_jumps, dash_aims } = repertoire;
    let (mut on_ladder, mut on_rung) = (false, false);
    if vertical.contains(&Buttons::DOWN) {
        run.things_near(pose.rect, |kind, rect| {
            on_ladder |= kind == Kind::Ladder;
            on_rung |= kind.is_footing() && !kind.is_impassable() && pose.rect.stands_on(rect);
        });
    }
    let jumps = [
        (JumpButton::Keep, pose.holding_jump),
        (JumpButton::No, !pose.holding_jump || *cuts_jumps),
        (JumpButton::Press, jump.contains(&Buttons::JUMP) && may_jump(pose)),
    ];
    let jumps: Vec<_> =
        jumps.into_iter().filter_map(|(jump, helps)| helps.then_some(jump)).collect();

    let mut moves = Vec::new();
    for &jump in &jumps {
        moves.extend(sideways.iter().map(|&held| WholeMove::holding(held, jump)));
    }
    if thoroughness == Thoroughness::Patient && pose.support.is_some() {
        moves[0].patience = patience(run, pose.rect, scale).min(WAITING).ceil() as u16;
    }
    if on_ladder {
        for &held in sideways {
            moves.extend(
                [Buttons::UP, Buttons::DOWN]
                    .map(|way| WholeMove::holding(held | way, JumpButton::No)),
            );
        }
    }
    if on_rung {
        moves.extend(sideways.iter().map(|&held| WholeMove {
            first: held | Buttons::DOWN,
            turn_at: scale.ticks_in(0.1).max(2) as u16,
            ..WholeMove::holding(held, JumpButton::Press)
        }));
    }
    if pose.agility.dashes_left > 0 && dash.contains(&Buttons::DASH) {
        moves.extend(dashes(sideways, dash_aims, scale));
    }
    // Short hops and changes of mind, which would otherwise each take two lucky choices.
    let mut dice = u64::from(salt);
    let mut roll = |sides: usize| {
        dice = mix(dice, 1);
        dice as usize % sides
    };
    for _ in 0..if thoroughness == Thoroughness::Fine { 3 } else { 0 } {
        moves.push(WholeMove {
            first: sideways[roll(sideways.len())],
            then: sideways[roll(sideways.len())],
            jump: jumps[jumps.len() - 1 - usize::from(jumps.len() > 1 && roll(4) == 0)],
            turn_at: 1 + roll(scale.ticks_in(0.6) as usize) as u16,
            let_go_at: 1 + roll(scale.ticks_in(0.5) as usize) as u16,
            ..WholeMove::IDLE
        });
    }
    moves
}

/// A dash each way. Up or Down is let go once it has given the aim.
fn dashes(sideways: &[Buttons], aims: &[Buttons], scale: Scale) -> impl Iterator<Item = WholeMove> {
    let ways = aims.iter().flat_map(move |&aim| sideways.iter().map(move |&side| (aim, side)));
    ways.filter(|&(aim, side)| aim | side != Buttons::NONE).map(move |(aim, side)| WholeMove {
        first: aim | side,
        dashes: true,
        turn_at: if aim == Buttons::NONE { 0 } else { scale.ticks_in(0.1) as u16 },
        ..WholeMove::holding(side, JumpButton::No)
    })
}

/// How many seconds it may take to see all that the things around here do.
pub fn patience(run: &Run, player: Rect, scale: Scale) -> f64 {
    let (world, area) = (run.world(), player.grown(scale.place.map(|side| side * 6)));
    let mut longest = 0.0_f64;
    world.ever_near(area, |key| longest = longest.max(cycle(world.at(key), player)));
    for spawn in world.spawners().map(|key| world.at(key).spawn_or_default()) {
        let delay = spawn.delay.to_f64() - run.tick() as f64 / f64::from(scale.ticks_in(1.0));
        longest = longest.max(delay.max(0.0) + 2.0 * spawn.every.to_f64());
    }
    if let Some(logic) = &run.state().logic {
        let dues = logic.timers.iter().map(|it| it.due).chain(logic.plates.iter().map(|it| it.1));
        let ticks = dues.max().map_or(0, |due| due.saturating_sub(run.state().run_time()) + 2);
        longest = longest.max(ticks as f64 / f64::from(scale.ticks_in(1.0)));
        if run.state().walkers().any(|walker| walker.rect.touches(area)) {
            longest = longest.max(WATCHING);
        }
    }
    let has_crates = run.body_rects().nth(1).is_some();
    if has_crates { longest.max(1.0) } else { longest }
}

/// The seconds that one lap of a path takes at most, or that a steady object needs to pass by.
fn cycle(object: &Object, player: Rect) -> f64 {
    if object.kind == Kind::Marker && object.logic.is_none() {
        return 0.0;
    } else if object.velocity != Vec2::ZERO {
        return object.rect.union(player).size().length().to_f64()
            / object.velocity.length().to_f64();
    }
    let path = object.path_or_default();
    let starts = [object.rect.corner()].into_iter().chain(path.points.iter().copied());
    let length: f64 =
        starts.zip(&path.points).map(|(from, &to)| (to - from).length().to_f64()).sum();
    2.0 * (length / path.speed.to_f64() + path.wait.to_f64() * path.points.len() as f64)
}
