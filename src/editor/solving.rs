//! The solver's verdict on the level as it stands, worked out in the background after each edit.

use std::ops::ControlFlow;
use std::time::Duration;

use super::knobs::{GRAVITY, TILT_X, TILT_Y};
use super::{Editor, Knob, TakeId};
use crate::background::{Job, Worker};
use crate::geometry::Fixed;
use crate::input::Script;
use crate::level::{Replay, Settings};
use crate::replay::{Recorder, Request, Timeline};
use crate::sim::World;
use crate::solve::{self, Aim, Budget, Jump, Meter, Question, Reach, Route, Verdict};

const SAMPLED: [&Knob; 3] = [&GRAVITY, &TILT_X, &TILT_Y];
/// Values tried along each slider, its two ends included.
const SAMPLES: u8 = 13;
const SAMPLE_BUDGET: Budget = Budget::ticks(600_000);
const BUDGET: Duration = Duration::from_secs(4);
const LONG_BUDGET: Duration = Duration::from_secs(90);
/// What is asked of an endless level, in seconds.
const SURVIVAL: i32 = 30;

/// A value of a slider, and whether the level can be won with it. `None` is unknown.
pub type Sample = (Fixed, Option<bool>);

enum Finding {
    /// `None` if the level has nothing to win or survive.
    Verdict(Option<Verdict>),
    Jumps(Vec<Jump>, Box<Timeline>),
    Reach(Reach),
    Sample(usize, Sample),
}

#[derive(Clone, PartialEq)]
struct Subject {
    objects: u64,
    settings: Settings,
    wants_reach: bool,
    budget: Duration,
}

#[derive(Default)]
pub struct Solving {
    about: Option<Subject>,
    job: Option<Job<Finding>>,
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

struct Task {
    world: World,
    subject: Subject,
    last_route: Option<Script>,
    replays: Vec<Script>,
    /// For each slider, the values that are still to be tried.
    untried: [Vec<Fixed>; SAMPLED.len()],
}

/// The nearest to where the slider stands come first, since they matter most.
fn untried(editor: &Editor, knob: &Knob, known: &[Sample]) -> Vec<Fixed> {
    let [least, most, notch] = editor.slider_of(knob);
    let spread =
        (0..SAMPLES).map(|step| least + (most - least) * f64::from(step) / f64::from(SAMPLES - 1));
    let all = spread.map(|value| Fixed::from((value / notch).round() * notch));
    let mut values: Vec<_> =
        all.filter(|value| known.iter().all(|(tried, _)| tried != value)).collect();
    values.sort_by_key(|value| (*value - (knob.get)(editor.settings())).abs());
    values
}

fn timeline_of(world: &World, route: &Route) -> Timeline {
    let (script, ticks) = (route.inputs.clone().into(), route.inputs.ticks());
    let request =
        Request { world: world.clone(), script, seed: route.seed, ticks, breakpoints: Vec::new() };
    let (mut recorder, mut timeline) = (Recorder::new(request.clone()), Timeline::new(request));
    while recorder.step() {}
    timeline.absorb(recorder.take_chunk());
    timeline
}

impl Task {
    fn run(self, worker: &Worker<Finding>) {
        let watch = |_| {
            if worker.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let (meter, world) = (|budget| Meter::new(budget).watched(watch), &self.world);
        let aim = match (world.player(), solve::has_goal(world)) {
            (_, true) => Aim::Win,
            (Some(_), false) if world.spawners().next().is_some() => {
                Aim::survive(world, SURVIVAL.into())
            }
            _ => return worker.report(Finding::Verdict(None)),
        };
        let (mut question, time) =
            (Question { aim, ..Question::default() }, Budget::time(self.subject.budget));
        let mut ask = |hints: &mut dyn Iterator<Item = &Script>, budget| {
            question.hint = solve::confirm_any(world, &question, hints, &mut meter(budget))
                .map(|route| route.inputs);
            solve::solve(world, &question, &mut meter(budget))
        };
        let mut verdict = ask(&mut self.last_route.iter().chain(&self.replays), time);
        worker.report(Finding::Verdict(Some(verdict.clone())));
        // The last route is the quickest answer, but timing should not depend on earlier edits.
        if self.last_route.is_some()
            && matches!(verdict, Verdict::Beatable(_))
            && let fresh @ Verdict::Beatable(_) = ask(&mut self.replays.iter(), SAMPLE_BUDGET)
        {
            verdict = fresh;
            worker.report(Finding::Verdict(Some(verdict.clone())));
        }
        let route = if let Verdict::Beatable(route) = verdict { Some(route) } else { None };
        if let Some(route) = &route {
            let jumps = solve::jumps(world, route, &mut meter(time)).unwrap_or_default();
            worker.report(Finding::Jumps(jumps, Box::new(timeline_of(world, route))));
            question.hint = Some(route.inputs.clone());
        }
        if self.subject.wants_reach {
            worker.report(Finding::Reach(solve::reach(world, route.as_ref(), &mut meter(time))));
        }
        for step in (0..usize::from(SAMPLES)).take_while(|_| !worker.is_cancelled()) {
            for (index, values) in self.untried.iter().enumerate() {
                let Some(&value) = values.get(step) else { continue };
                let mut varied = world.clone();
                varied.set_settings(SAMPLED[index].applied(world.settings(), value));
                let winnable = solve::winnable(&varied, &question, &mut meter(SAMPLE_BUDGET));
                worker.report(Finding::Sample(index, (value, winnable)));
            }
        }
    }
}

impl Editor {
    pub fn is_solving(&self) -> bool {
        self.preferences.solver && !self.solving.is_answered
    }

    /// `None` while it is being worked out, or if the level has nothing to win or survive.
    pub fn solution(&self) -> Option<&Verdict> {
        self.solving.verdict.as_ref()
    }

    /// The jumps of the solver's route.
    pub fn jumps(&self) -> &[Jump] {
        &self.solving.jumps
    }

    pub(super) fn route(&self) -> Option<&Timeline> {
        self.solving.route.as_ref()
    }

    pub fn reach(&self) -> Option<&Reach> {
        self.solving.reach.as_ref()
    }

    /// Those that are known so far.
    pub fn samples(&self, knob: &Knob) -> &[Sample] {
        SAMPLED.iter().position(|it| *it == knob).map_or(&[], |index| &self.solving.samples[index])
    }

    pub(super) fn search_longer(&mut self) {
        self.solving.patient_at = Some(self.document.revision());
    }

    /// Puts the solver's route on the timeline: as a take, or to `keep` in the level as a test.
    pub(super) fn use_route(&mut self, keep: bool) {
        let Some(Verdict::Beatable(route)) = self.solution().cloned() else { return };
        let mut take = Replay::new(self.free_take_name("route"), route.inputs);
        let known = self.takes().filter(|(id, _)| !keep || matches!(id, TakeId::Stored(_)));
        let same = known
            .filter(|(_, it)| it.inputs == take.inputs && it.seed.is_none())
            .map(|(id, _)| id)
            .next_back();
        self.release_control();
        match same {
            Some(id) => self.show_take(id),
            None if !keep => self.add_take("route", take),
            None => self.step("Keep the route", |editor| {
                take.expect = Some(route.status);
                editor.say(format!("Kept {} in the level as a test", take.name));
                editor.preview_new_replay(take);
                Ok(())
            }),
        }
    }

    pub(super) fn refresh_solver(&mut self, patience: Duration) {
        let is_wanted = self.preferences.solver && !self.is_too_busy_to_check();
        let subject = is_wanted.then(|| Subject {
            objects: self.document.object_revision(),
            settings: Settings {
                editor: crate::level::EditorData::default(),
                ..self.settings().clone()
            },
            wants_reach: self.preferences.reach_map,
            budget: if self.solving.patient_at == Some(self.document.revision()) {
                LONG_BUDGET
            } else {
                BUDGET
            },
        });
        if self.solving.about != subject {
            self.restart_solver(subject);
        }
        let Solving {
            job: Some(job),
            is_answered,
            verdict,
            jumps,
            route,
            reach,
            samples,
            last_route,
            ..
        } = &mut self.solving
        else {
            return;
        };
        while let Some(finding) = job.next(patience) {
            match finding {
                Finding::Verdict(found) => {
                    if let Some(Verdict::Beatable(route)) = &found {
                        *last_route = Some(route.inputs.clone());
                    }
                    (*is_answered, *verdict) = (true, found);
                }
                Finding::Jumps(found, timeline) => (*jumps, *route) = (found, Some(*timeline)),
                Finding::Reach(found) => *reach = Some(found),
                Finding::Sample(index, sample) => samples[index].push(sample),
            }
        }
    }

    fn restart_solver(&mut self, subject: Option<Subject>) {
        let Solving { about, mut samples, last_route, patient_at, .. } =
            std::mem::take(&mut self.solving);
        // A slider's samples do not depend on where it stands itself, so they outlast its drag.
        for (knob, samples) in SAMPLED.iter().zip(&mut samples) {
            let all_else = |it: &Subject| (it.objects, knob.applied(&it.settings, Fixed::ZERO));
            if about.as_ref().map(all_else) != subject.as_ref().map(all_else) {
                samples.clear();
            }
        }
        let job = subject.clone().map(|subject| {
            let replays = self.replays().iter().map(|replay| replay.inputs.clone()).collect();
            let task = Task {
                world: self.world().clone(),
                subject,
                last_route: last_route.clone(),
                replays,
                untried: std::array::from_fn(|index| {
                    untried(self, SAMPLED[index], &samples[index])
                }),
            };
            Job::spawn(&self.host.waker, move |worker| task.run(worker))
        });
        self.solving =
            Solving { about: subject, job, samples, last_route, patient_at, ..Solving::default() };
    }
}
