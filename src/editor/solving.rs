//! The solver's verdict on the level as it stands, worked out in the background after each edit.

use std::ops::ControlFlow;
use std::time::Duration;

use super::knobs::{GRAVITY, TILT_X, TILT_Y};
use super::{Editor, Knob, TakeId};
use crate::background::{Job, Worker};
use crate::geometry::Fixed;
use crate::input::Script;
use crate::level::{Replay, Settings};
use crate::scene::{Picture, Role};
use crate::sim::World;
use crate::solve::{self, Aim, Budget, Difficulty, Jump, Meter, Question, Reach, Verdict};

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
    Jumps(Vec<Jump>),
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
    /// The outer `None` means that it is still being worked out.
    verdict: Option<Option<Verdict>>,
    jumps: Vec<Jump>,
    reach: Option<Reach>,
    samples: [Vec<Sample>; SAMPLED.len()],
    last_route: Option<Script>,
    /// The revision at which the user asked for a longer search.
    patient_at: Option<u64>,
}

struct Task {
    world: World,
    subject: Subject,
    hints: Vec<Script>,
    /// For each slider, the values that are still to be tried.
    untried: [Vec<Fixed>; SAMPLED.len()],
}

/// The nearest to where the slider stands come first, since they matter most.
fn untried(knob: &Knob, settings: &Settings, known: &[Sample]) -> Vec<Fixed> {
    let [least, most, _] = knob.slider;
    let all = (0..SAMPLES)
        .map(|step| Fixed::from(least + (most - least) * f64::from(step) / f64::from(SAMPLES - 1)));
    let mut values: Vec<_> =
        all.filter(|value| known.iter().all(|(tried, _)| tried != value)).collect();
    values.sort_by_key(|value| (*value - (knob.get)(settings)).abs());
    values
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
        question.hint = solve::confirm_any(world, &question, &self.hints, &mut meter(time))
            .map(|route| route.inputs);
        let verdict = solve::solve(world, &question, &mut meter(time));
        let route =
            if let Verdict::Beatable(route) = &verdict { Some(route.clone()) } else { None };
        worker.report(Finding::Verdict(Some(verdict)));
        if let Some(route) = &route {
            worker.report(Finding::Jumps(
                solve::jumps(world, route, &mut meter(time)).unwrap_or_default(),
            ));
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
        self.preferences.solver && self.solving.verdict.is_none()
    }

    /// `None` while it is being worked out, or if the level has nothing to win or survive.
    pub fn solution(&self) -> Option<&Verdict> {
        self.solving.verdict.as_ref()?.as_ref()
    }

    /// The jumps of the solver's route.
    pub fn jumps(&self) -> &[Jump] {
        &self.solving.jumps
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

    /// Puts the solver's route on the timeline: as a take, or `stored` in the level as a test.
    pub(super) fn use_route(&mut self, stored: bool) {
        let Some(Verdict::Beatable(route)) = self.solution().cloned() else { return };
        let mut known = (0..self.replays().len())
            .map(TakeId::Stored)
            .chain((0..self.loose_takes().len()).map(TakeId::Loose).filter(|_| !stored));
        if let Some(id) = known.find(|id| {
            self.take(*id).is_some_and(|take| take.inputs == route.inputs && take.seed.is_none())
        }) {
            return self.show_take(id);
        }
        self.release_control();
        self.step("Keep the route", |editor| {
            let mut take = Replay::new(editor.free_take_name("route"), route.inputs);
            take.expect = stored.then_some(route.status);
            editor.preview_new_take(take, stored);
            Ok(())
        });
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
        let Solving { job: Some(job), verdict, jumps, reach, samples, last_route, .. } =
            &mut self.solving
        else {
            return;
        };
        while let Some(finding) = job.next(patience) {
            match finding {
                Finding::Verdict(found) => {
                    if let Some(Verdict::Beatable(route)) = &found {
                        *last_route = Some(route.inputs.clone());
                    }
                    *verdict = Some(found);
                }
                Finding::Jumps(found) => *jumps = found,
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
            let hints = last_route
                .iter()
                .chain(self.replays().iter().map(|replay| &replay.inputs))
                .cloned()
                .collect();
            let task = Task {
                world: self.world().clone(),
                subject,
                hints,
                untried: std::array::from_fn(|index| {
                    untried(SAMPLED[index], self.settings(), &samples[index])
                }),
            };
            Job::spawn(&self.host.waker, move |worker| task.run(worker))
        });
        self.solving =
            Solving { about: subject, job, samples, last_route, patient_at, ..Solving::default() };
    }

    pub(super) fn draw_reach(&self, picture: &mut Picture) {
        for area in self.reach().iter().flat_map(|reach| &reach.area) {
            picture.fill(self.viewport.area_of(*area), Role::Good.faded(0.13));
        }
    }

    pub(super) fn draw_solution(&self, picture: &mut Picture) {
        for object in self
            .reach()
            .iter()
            .flat_map(|reach| &reach.unreached)
            .filter_map(|id| self.world().object(id))
            .take(500)
        {
            let area = self.viewport.area_of(object.rect).expand(3.0);
            picture.outline(area, 2.0, Role::Bad);
            picture.label(area, 7, Role::Bad, ["Not reached".into()]);
        }
        for jump in self.jumps().iter().filter(|_| self.preferences.jump_windows) {
            let (area, role) =
                (self.viewport.area_of(jump.place), Role::of_difficulty(jump.difficulty()));
            picture.dashed_outline(area, role);
            picture.circle(area.center_bottom(), 4.5, role);
            picture.label(area, 7, role, [jump.to_string()]);
        }
    }
}

impl Role {
    pub fn of_difficulty(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Good,
            Difficulty::Fair => Self::Caution,
            Difficulty::Tight => Self::Accent,
            Difficulty::FramePerfect => Self::Bad,
        }
    }
}
