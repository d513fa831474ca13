use std::fmt;

use super::logic_state::LogicState;
use super::motion::Planner;
use super::report::Report;
use super::situation::Situation;
use super::state::{Body, Pilot, Spawner, State, Tally, ThingHandle};
use super::tick::Tick;
use super::world::World;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::index::Index;
use crate::input::{Action, Buttons, Script};
use crate::level::{Kind, Status};

/// One play-through of a [`World`].
///
/// It is a pure function of the level, the seed and the inputs. A clone is a snapshot: it shares
/// the world, and runs on exactly as the original does.
pub struct Run {
    pub(super) world: World,
    pub(super) state: State,
    pub(super) report: Report,
    pub(super) pending: Vec<Action>,
    pub(super) body_index: Index,
    pub(super) planner: Planner,
    /// Where in its script the last tick was. It is only a guess for the next.
    bookmark: usize,
}

/// An `off` or `on` action names an object that the level does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has no object `{0}`")]
pub struct UnknownObject(pub(crate) Id);

impl Run {
    /// All that one tick leaves to the next, for the hash and the identity.
    pub(super) fn lasting_state(&self) -> &State {
        let Self {
            state,
            // Only read.
            world: _,
            // Input of the next tick, as its buttons are.
            pending: _,
            // These follow from the state, or are made anew in each tick.
            report: _,
            body_index: _,
            planner: _,
            bookmark: _,
        } = self;
        state
    }

    fn new(world: World, seed: u64) -> Self {
        let catalog = world.catalog();
        let body = |&key| {
            let object = world.at(key);
            Body {
                key,
                rect: object.rect,
                velocity: object.velocity,
                drift: Fixed::ZERO,
                ground: None,
                asleep: false,
                unsettled: true,
                off: false,
                removed: false,
            }
        };
        let spawner =
            |&key| Spawner { key, attempts: 0, next_row: world.at(key).rect.y, alive: Vec::new() };
        let state = State {
            tick: 0,
            seed,
            ending: None,
            bodies: catalog.bodies.values().map(body).collect(),
            awake: (0..catalog.bodies.len()).collect(),
            player: catalog.bodies.values().position(|&key| world.at(key).kind == Kind::Player),
            pilot: Pilot::default(),
            held: Buttons::NONE,
            looks_left: false,
            swapped: false,
            tilt: Vec2::ZERO,
            off: Vec::new(),
            inside: Vec::new(),
            spawners: catalog.spawners.values().map(spawner).collect(),
            view: world.settings().first_view().corner(),
            tally: Tally::default(),
            logic: (!catalog.logical.is_empty())
                .then(|| LogicState::new(world.switchboard()).into()),
        };
        let mut run = Self::resume(world, state);
        run.stages().0.set_signals_up();
        run.find_ground();
        run.stages().0.set_enemies_off();
        run.stages().0.start_crumbling_underfoot();
        run.stages().0.cut_to_player();
        run
    }

    /// Only the tops of bodies are looked through, since in a pile each sole is within most others.
    fn find_ground(&mut self) {
        let hair = Fixed::from_millionths(1);
        let top = |body: &Body| Rect { y: body.rect.top() - hair, h: hair, ..body.rect };
        let tops = (0..).zip(self.state.bodies.iter().map(top)).collect();
        for body in 0..self.state.bodies.len() {
            self.state.bodies[body].ground =
                Situation { body_index: &tops, ..self.situation() }.ground_under(body);
        }
    }

    /// Goes on from a state that was taken from a run of the same world.
    pub(crate) fn resume(world: World, state: State) -> Self {
        let body_index = state.index_of_bodies();
        let (report, pending, planner) = Default::default();
        Self { world, state, report, pending, body_index, planner, bookmark: 0 }
    }

    /// Goes on in `world`, if that differs from its own only in looks. Says whether it does.
    #[cfg(feature = "game-window")]
    pub(crate) fn take_looks_of(&mut self, world: &World) -> bool {
        let pairs = || self.world.entries().zip(world.entries());
        let is_alike = self.world.settings().without_looks() == world.settings().without_looks()
            && self.world.len() == world.len()
            && pairs().all(|(old, new)| old.0 == new.0 && old.1.differs_only_in_looks(new.1));
        if is_alike {
            self.world = world.clone();
        }
        is_alike
    }

    /// A copy in which the bodies have escaped, as they would at the start of the next tick.
    #[cfg(feature = "solver")]
    pub(crate) fn settled(&self) -> Self {
        let mut run = self.clone();
        run.stages().0.free_unsettled();
        run
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// Whether it is a switch that is active, or the checkpoint that a respawn would go to.
    pub(crate) fn is_active(&self, thing: ThingHandle) -> bool {
        self.state.logic.as_deref().is_some_and(|logic| {
            logic.active.binary_search(&thing).is_ok()
                || logic.saved.as_ref().is_some_and(|saved| saved.checkpoint == thing)
        })
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        Situation { world: &self.world, state: &self.state, body_index: &self.body_index }
    }

    #[inline]
    fn stages(&mut self) -> (Tick<'_>, &mut Planner, &[Action]) {
        let Self { world, state, report, body_index, planner, pending, .. } = self;
        (Tick { world, state, body_index, report, fate: None, ground_changes: 0 }, planner, pending)
    }

    /// Advances by one tick, with these buttons held.
    ///
    /// After a win or a death the player stays where it is and the rest of the level goes on,
    /// until an [`Action::Place`] or an [`Action::Respawn`] brings the player back.
    pub fn step(&mut self, held: Buttons) {
        let (mut tick, planner, actions) = self.stages();
        tick.run(planner, actions, held);
        if !actions.is_empty() {
            self.pending.clear();
        }
    }

    /// Advances by one tick, with the actions and the buttons that the script has for it.
    #[inline]
    pub fn step_script(&mut self, script: &Script) {
        let tick = self.tick() + 1;
        let (actions, held) =
            (script.actions_at(tick), script.buttons_near(tick, &mut self.bookmark));
        if !actions.is_empty() {
            self.pending.extend_from_slice(actions);
        }
        self.step(held);
    }

    /// Whether a replay of that script stops here: at its end, or at a win or a death that it does
    /// not go on to undo.
    #[inline]
    pub fn has_played(&self, script: &Script) -> bool {
        self.tick() >= script.ticks() || self.is_over(script)
    }

    /// Whether it is won or lost, and the script will not bring the player back.
    #[inline]
    pub(crate) fn is_over(&self, script: &Script) -> bool {
        self.status() != Status::Running
            && script.placements().next_back().is_none_or(|last| last <= self.tick())
    }

    /// Queues an action for the start of the next tick.
    ///
    /// # Errors
    /// If it names an object that the level does not have.
    pub fn act(&mut self, action: Action) -> Result<(), UnknownObject> {
        self.world.knows_target_of(&action)?;
        self.pending.push(action);
        Ok(())
    }

    /// The world that it runs in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// Running, won or dead.
    pub fn status(&self) -> Status {
        self.state.status()
    }

    /// The score by the level's own rules: time, height, and the points of markers and enemies.
    pub fn score(&self) -> i64 {
        let (settings, tally) = (self.world.settings(), self.state.tally);
        let for_time = (settings.game.score_per_second)
            .scaled(tally.ticks_lived as i64, settings.physics.tick_rate.into());
        (for_time + settings.game.score_per_height * tally.climbed).floor() + tally.points
    }

    /// What the level's camera shows.
    pub fn view(&self) -> Rect {
        self.situation().view()
    }

    /// A fingerprint of the whole state, the same on every platform.
    pub fn hash(&self) -> u64 {
        self.lasting_state().fingerprint(&self.world)
    }
}

impl World {
    /// A run at tick 0, with the level's own seed.
    pub fn start(&self) -> Run {
        self.start_with_seed(self.settings.seed)
    }

    /// A run at tick 0, with another seed for the spawners.
    pub fn start_with_seed(&self, seed: u64) -> Run {
        Run::new(self.clone(), seed)
    }

    pub(crate) fn knows_target_of(&self, action: &Action) -> Result<(), UnknownObject> {
        let unknown = action.target().filter(|id| self.object(id).is_none());
        unknown.map_or(Ok(()), |id| Err(UnknownObject(id.clone())))
    }
}

impl Clone for Run {
    fn clone(&self) -> Self {
        Self {
            world: self.world.clone(),
            state: self.state.clone(),
            report: self.report.clone(),
            pending: self.pending.clone(),
            body_index: self.body_index.clone(),
            planner: Planner::default(),
            bookmark: self.bookmark,
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Run({:?}, tick {}, {:?})", self.world, self.tick(), self.status())
    }
}
