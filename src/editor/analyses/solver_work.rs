//! The solver's work on one state of the level: the verdict first, and then all that takes longer.

use crate::check::aim_of;
use crate::editor::properties::Knob;
use crate::editor::properties::knobs::{GRAVITY, TILT_X, TILT_Y};
use crate::frames::Timeline;
use crate::geometry::Fixed;
use crate::host::{Host, Worker};
use crate::id::Id;
use crate::input::Script;
use crate::replay::{Plan, Recorder};
use crate::scene::Piece;
use crate::sim::World;
use crate::solve::{
    self, Aim, Budget, Difficulty, Meter, Question, RatedRoute, Reach, Route, Trap, Verdict,
};

pub const SAMPLED: [&Knob; 3] = [&GRAVITY, &TILT_X, &TILT_Y];
const SAMPLE_BUDGET: Budget = Budget::ticks(600_000);

/// How the level fares with one value of a slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// With its rating, if there was time for one.
    Beatable(Option<Difficulty>),
    Unbeatable,
    Unknown,
}

pub type Sample = (Fixed, Grade);

/// What exploring a level that can be won has come across.
#[derive(Default)]
pub struct Pitfalls {
    pub traps: Vec<Trap>,
    /// Those that no run reached.
    pub coins: Vec<Id>,
    /// Whether the budget ran out on the coins, and on either.
    pub doubts_coins: bool,
    pub is_cut_short: bool,
}

pub enum SolverReport {
    /// `None` if the level has nothing to win or survive.
    Verdict(Option<Verdict>),
    /// The route that stands, and its rating if there was time for one.
    Route(Route, Option<RatedRoute>, Box<Timeline>),
    Reach(Reach),
    Findings(Pitfalls),
    Sample(usize, Sample),
}

pub struct SolverWork {
    pub host: Host,
    pub world: World,
    /// For each piece of the work.
    pub budget: Budget,
    pub wants_reach: bool,
    pub last_route: Option<Script>,
    pub replays: Vec<Script>,
    /// For each slider, the values that are still to be tried.
    pub untried: [Vec<Fixed>; SAMPLED.len()],
}

pub async fn timeline_of(world: &World, inputs: &Script) -> Timeline {
    let (script, ticks, seed) = (inputs.clone().into(), inputs.ticks(), world.settings().seed);
    let plan = Plan { world: world.clone(), script, seed, ticks, breakpoints: [].into() };
    Recorder::new(plan).whole_timeline().await
}

impl SolverWork {
    fn meter(&self, budget: Budget) -> Meter {
        Meter::new(budget, self.host.stopwatch())
    }

    pub async fn run(self, worker: Worker<SolverReport>) {
        let Some(aim) = aim_of(&self.world) else {
            return worker.report(SolverReport::Verdict(None));
        };
        let question = Question { aim, ..Question::default() };
        let verdict = self.first_verdict(&question).await;
        worker.report(SolverReport::Verdict(Some(verdict.clone())));
        let mut route = None;
        if let Verdict::Beatable(first) = verdict {
            let (found, rated) = self.lasting_route(&question, first).await;
            let timeline = Box::new(timeline_of(&self.world, &found.inputs).await);
            worker.report(SolverReport::Route(found.clone(), rated, timeline));
            route = Some(found);
        }
        self.look_around(route.as_ref(), &worker).await;

        let question = Question { hint: route.map(|route| route.inputs), ..question };
        for step in 0..self.untried.iter().map(Vec::len).max().unwrap_or(0) {
            for (index, values) in self.untried.iter().enumerate() {
                let Some(&value) = values.get(step) else { continue };
                let mut varied = self.world.clone();
                varied.set_settings(SAMPLED[index].applied(self.world.settings(), value));
                worker.report(SolverReport::Sample(
                    index,
                    (value, self.grade(&varied, &question).await),
                ));
            }
        }
    }

    /// The last route is the quickest answer, and a stored replay the next.
    async fn first_verdict(&self, question: &Question) -> Verdict {
        let hints = [self.last_route.as_slice(), &self.replays].concat();
        solve::first_verdict(&self.world, question, &hints, &mut self.meter(self.budget)).await
    }

    /// The route that `cholla solve` gives, so that timing does not depend on earlier edits.
    async fn lasting_route(
        &self,
        question: &Question,
        first: Route,
    ) -> (Route, Option<RatedRoute>) {
        let route = match solve::solve(&self.world, question, &mut self.meter(self.budget)).await {
            Verdict::Beatable(route) => route,
            Verdict::Unbeatable(_) | Verdict::Unknown(_) => first,
        };
        let rated =
            solve::easiest(&self.world, route.clone(), &mut self.meter(self.budget), |_| ()).await;
        (rated.as_ref().map_or(route, |it| it.route.clone()), rated)
    }

    /// Where the player can go, and where it should not.
    async fn look_around(&self, route: Option<&Route>, worker: &Worker<SolverReport>) {
        let world = &self.world;
        let is_coin = |object| Piece::of(object) == Some(Piece::Coin);
        // Without a route, the verdict is the problem.
        let winning = route.filter(|route| route.aim == Aim::Win);
        let mut found = Pitfalls::default();
        if self.wants_reach || (winning.is_some() && world.objects().any(is_coin)) {
            let reach = solve::reach(world, route, &mut self.meter(self.budget)).await;
            if winning.is_some() {
                let unreached = reach.unreached.iter();
                found
                    .coins
                    .extend(unreached.filter(|id| world.object(id).is_some_and(is_coin)).cloned());
                found.doubts_coins = !reach.is_settled && !found.coins.is_empty();
            }
            worker.report(SolverReport::Reach(reach));
        }
        if winning.is_some() {
            let meter = &mut self.meter(self.budget);
            let traps = solve::traps(world, world.settings().seed, winning, meter).await;
            (found.traps, found.is_cut_short) =
                (traps.found, found.doubts_coins || !traps.is_settled);
        }
        worker.report(SolverReport::Findings(found));
    }

    async fn grade(&self, world: &World, question: &Question) -> Grade {
        match solve::decide(world, question, &mut self.meter(SAMPLE_BUDGET)).await {
            Verdict::Beatable(route) => {
                let meter = &mut self.meter(SAMPLE_BUDGET);
                Grade::Beatable(solve::rough_rating(world, &route, meter).await.ok())
            }
            Verdict::Unbeatable(_) => Grade::Unbeatable,
            Verdict::Unknown(_) => Grade::Unknown,
        }
    }
}
