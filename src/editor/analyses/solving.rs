//! The solver's verdict on the level as it stands, worked out in the background after each edit.

use std::time::Duration;

use crate::check::aim_of;
use crate::editor::document::Document;
use crate::editor::fields::slider_of;
use crate::editor::preferences::Preferences;
use crate::editor::properties::Knob;
use crate::editor::properties::knobs::{GRAVITY, TILT_X, TILT_Y};
use crate::frames::Timeline;
use crate::geometry::Fixed;
use crate::host::{Host, Job, Worker};
use crate::input::Script;
use crate::level::Settings;
use crate::replay::{Plan, Recorder};
use crate::sim::World;
use crate::solve::{self, Budget, Jump, Meter, Question, Reach, Route, Verdict};

const SAMPLED: [&Knob; 3] = [&GRAVITY, &TILT_X, &TILT_Y];
/// Values tried along each slider, its two ends included.
const SAMPLES: u8 = 13;
const SAMPLE_BUDGET: Budget = Budget::ticks(600_000);
const BUDGET: Duration = Duration::from_secs(4);
const LONG_BUDGET: Duration = Duration::from_secs(90);

/// A value of a slider, and whether the level can be won with it. `None` is unknown.
pub type Sample = (Fixed, Option<bool>);

enum Solved {
    /// `None` if the level has nothing to win or survive.
    Verdict(Option<Verdict>),
    Jumps(Vec<Jump>, Box<Timeline>),
    Reach(Reach),
    Sample(usize, Sample),
}

#[derive(Clone, PartialEq)]
struct SolverKey {
    objects: u64,
    settings: Settings,
    wants_reach: bool,
    budget: Duration,
}

#[derive(Default)]
pub struct Solving {
    about: Option<SolverKey>,
    job: Option<Job<Solved>>,
    is_answered: bool,
    verdict: Option<Verdict>,
    jumps: Vec<Jump>,
    route: Option<Timeline>,
    reach: Option<Reach>,
    samples: [Vec<Sample>; SAMPLED.len()],
    last_route: Option<Script>,
    /// The revision at which the user asked for a longer search.
    patient_at: Option<u64>,
}

struct Assignment {
    host: Host,
    world: World,
    subject: SolverKey,
    last_route: Option<Script>,
    replays: Vec<Script>,
    /// For each slider, the values that are still to be tried.
    untried: [Vec<Fixed>; SAMPLED.len()],
}

/// The nearest to where the slider stands come first, since they matter most.
fn untried(document: &Document, knob: &Knob, known: &[Sample]) -> Vec<Fixed> {
    let [least, most, notch] = slider_of(document, knob);
    let spread =
        (0..SAMPLES).map(|step| least + (most - least) * f64::from(step) / f64::from(SAMPLES - 1));
    let all = spread.map(|value| Fixed::from((value / notch).round() * notch));
    let mut values: Vec<_> =
        all.filter(|value| known.iter().all(|(tried, _)| tried != value)).collect();
    values.sort_by_key(|value| (*value - (knob.get)(document.settings())).abs());
    values
}

async fn timeline_of(world: &World, route: &Route) -> Timeline {
    let (script, ticks) = (route.inputs.clone().into(), route.inputs.ticks());
    let plan =
        Plan { world: world.clone(), script, seed: route.seed, ticks, breakpoints: [].into() };
    Recorder::new(plan).whole_timeline().await
}

impl Assignment {
    /// Asks with the first of the hints that still works, which is left in the question.
    async fn ask(&self, question: &mut Question, hints: &[Script], budget: Budget) -> Verdict {
        let hint = solve::confirm_any(&self.world, question, hints, &mut self.meter(budget)).await;
        question.hint = hint.map(|route| route.inputs);
        solve::solve(&self.world, question, &mut self.meter(budget)).await
    }

    fn meter(&self, budget: Budget) -> Meter {
        Meter::new(budget, self.host.stopwatch())
    }

    async fn run(self, worker: Worker<Solved>) {
        let (meter, world) = (|budget| self.meter(budget), &self.world);
        let Some(aim) = aim_of(world) else { return worker.report(Solved::Verdict(None)) };
        let (mut question, time) =
            (Question { aim, ..Question::default() }, Budget::time(self.subject.budget));
        let hints = [self.last_route.as_slice(), &self.replays].concat();
        let mut verdict = self.ask(&mut question, &hints, time).await;
        worker.report(Solved::Verdict(Some(verdict.clone())));
        // The last route is the quickest answer, but timing should not depend on earlier edits.
        if self.last_route.is_some()
            && matches!(verdict, Verdict::Beatable(_))
            && let fresh @ Verdict::Beatable(_) =
                self.ask(&mut question, &self.replays, SAMPLE_BUDGET).await
        {
            verdict = fresh;
            worker.report(Solved::Verdict(Some(verdict.clone())));
        }
        let route = if let Verdict::Beatable(route) = verdict { Some(route) } else { None };
        if let Some(route) = &route {
            let jumps = solve::jumps(world, route, &mut meter(time)).await.unwrap_or_default();
            worker.report(Solved::Jumps(jumps, Box::new(timeline_of(world, route).await)));
            question.hint = Some(route.inputs.clone());
        }
        if self.subject.wants_reach {
            let reach = solve::reach(world, route.as_ref(), &mut meter(time)).await;
            worker.report(Solved::Reach(reach));
        }
        for step in 0..usize::from(SAMPLES) {
            for (index, values) in self.untried.iter().enumerate() {
                let Some(&value) = values.get(step) else { continue };
                let mut varied = world.clone();
                varied.set_settings(SAMPLED[index].applied(world.settings(), value));
                let winnable = solve::winnable(&varied, &question, &mut meter(SAMPLE_BUDGET)).await;
                worker.report(Solved::Sample(index, (value, winnable)));
            }
        }
    }
}

impl Solving {
    /// Whether the solver has had its say on the level as it stands.
    pub fn is_answered(&self) -> bool {
        self.is_answered
    }

    /// `None` while it is being worked out, or if the level has nothing to win or survive.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// The jumps of the solver's route.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    pub fn route(&self) -> Option<&Timeline> {
        self.route.as_ref()
    }

    pub fn reach(&self) -> Option<&Reach> {
        self.reach.as_ref()
    }

    /// Those that are known so far.
    pub fn samples(&self, knob: &Knob) -> &[Sample] {
        SAMPLED.iter().position(|it| *it == knob).map_or(&[], |index| &self.samples[index])
    }

    pub(super) fn search_longer(&mut self, document: &Document) {
        self.patient_at = Some(document.revisions().all);
    }

    pub(super) fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        preferences: &Preferences,
        must_wait: bool,
        patience: Duration,
    ) {
        let revisions = document.revisions();
        let subject = (preferences.solver && !must_wait).then(|| SolverKey {
            objects: revisions.objects,
            settings: Settings {
                editor: crate::level::EditorData::default(),
                ..document.settings().clone()
            },
            wants_reach: preferences.reach_map,
            budget: if self.patient_at == Some(revisions.all) { LONG_BUDGET } else { BUDGET },
        });
        if self.about != subject {
            self.restart(host, document, subject);
        }
        while let Some(solved) = self.job.as_ref().and_then(|job| job.next(patience)) {
            match solved {
                Solved::Verdict(found) => {
                    if let Some(Verdict::Beatable(route)) = &found {
                        self.last_route = Some(route.inputs.clone());
                    }
                    (self.is_answered, self.verdict) = (true, found);
                }
                Solved::Jumps(found, timeline) => {
                    (self.jumps, self.route) = (found, Some(*timeline))
                }
                Solved::Reach(found) => self.reach = Some(found),
                Solved::Sample(index, sample) => self.samples[index].push(sample),
            }
        }
    }

    fn restart(&mut self, host: &Host, document: &Document, subject: Option<SolverKey>) {
        let Self { about, mut samples, last_route, patient_at, .. } = std::mem::take(self);
        // A slider's samples do not depend on where it stands itself, so they outlast its drag.
        for (knob, samples) in SAMPLED.iter().zip(&mut samples) {
            let all_else = |it: &SolverKey| (it.objects, knob.applied(&it.settings, Fixed::ZERO));
            if about.as_ref().map(all_else) != subject.as_ref().map(all_else) {
                samples.clear();
            }
        }
        let job = subject.clone().map(|subject| {
            let replays = document.replays().iter().map(|replay| replay.inputs.clone()).collect();
            let task = Assignment {
                host: host.clone(),
                world: document.world().clone(),
                subject,
                last_route: last_route.clone(),
                replays,
                untried: std::array::from_fn(|index| {
                    untried(document, SAMPLED[index], &samples[index])
                }),
            };
            Job::spawn(host, |worker| task.run(worker))
        });
        *self =
            Solving { about: subject, job, samples, last_route, patient_at, ..Solving::default() };
    }
}
