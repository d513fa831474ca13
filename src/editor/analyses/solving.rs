//! What the solver says of the level as it stands, worked out in the background after each edit.

use std::time::Duration;

use super::solver_work::{Pitfalls, SAMPLED, Sample, SolverReport, SolverWork};
use crate::editor::document::Document;
use crate::editor::fields::slider_of;
use crate::editor::preferences::Preferences;
use crate::editor::properties::Knob;
use crate::frames::Timeline;
use crate::geometry::Fixed;
use crate::host::{Host, Job};
use crate::id::Id;
use crate::input::Script;
use crate::level::Settings;
use crate::solve::{Budget, Difficulty, Jump, RatedRoute, Reach, Trap, Verdict};

/// Values tried along each slider, its two ends included.
const SAMPLES: u8 = 13;
const BUDGET: Duration = Duration::from_secs(4);
const LONG_BUDGET: Duration = Duration::from_secs(90);

/// All that an answer of the solver's depends on.
#[derive(Clone, PartialEq)]
pub(super) struct SolverKey {
    objects: u64,
    settings: Settings,
    pub budget: Budget,
}

impl SolverKey {
    pub fn of(document: &Document, is_patient: bool) -> Self {
        Self {
            objects: document.revisions().cast,
            settings: document.settings().without_looks(),
            budget: Budget::time(if is_patient { LONG_BUDGET } else { BUDGET }),
        }
    }
}

#[derive(Default)]
pub struct Solving {
    about: Option<SolverKey>,
    /// Whether the job was asked for the reach map.
    wants_reach: bool,
    job: Option<Job<SolverReport>>,
    is_answered: bool,
    verdict: Option<Verdict>,
    rated: Option<RatedRoute>,
    route: Option<Timeline>,
    reach: Option<Reach>,
    findings: Option<Pitfalls>,
    /// It outlasts an edit until the next findings are in, so that a warning light does not blink.
    had_findings: bool,
    samples: [Vec<Sample>; SAMPLED.len()],
    last_route: Option<Script>,
    /// The revision at which the user asked for a longer search.
    patient_at: Option<u64>,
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
        self.rated.as_ref().map_or(&[], |it| &it.jumps)
    }

    /// That of the hardest jump, once they are measured.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.rated.as_ref().map(|it| Difficulty::of_route(&it.jumps))
    }

    /// Whether the budget ran out on the search for an easier route, where that could matter.
    pub fn may_be_easier(&self) -> bool {
        self.rated.as_ref().is_some_and(|it| !it.is_settled)
            && self.difficulty() != Some(Difficulty::Easy)
    }

    /// Whether the short budget ran out on anything.
    pub fn may_search_longer(&self) -> bool {
        let is_undecided = matches!(self.verdict, Some(Verdict::Unknown(_)));
        self.about.as_ref().is_some_and(|it| it.budget == Budget::time(BUDGET))
            && (is_undecided || self.may_be_easier() || self.is_cut_short())
    }

    /// `None` until the route is the one that stands.
    pub fn route(&self) -> Option<&Timeline> {
        self.route.as_ref()
    }

    pub fn reach(&self) -> Option<&Reach> {
        self.reach.as_ref()
    }

    pub fn traps(&self) -> &[Trap] {
        self.findings.as_ref().map_or(&[], |it| &it.traps)
    }

    pub fn unreached_coins(&self) -> &[Id] {
        self.findings.as_ref().map_or(&[], |it| &it.coins)
    }

    /// Whether the budget ran out on those.
    pub fn is_cut_short(&self) -> bool {
        self.findings.as_ref().is_some_and(|it| it.is_cut_short)
    }

    /// Whether traps and unreached coins are still to come.
    pub fn is_exploring(&self) -> bool {
        let may_have_any = matches!(self.verdict, Some(Verdict::Beatable(_))) || !self.is_answered;
        self.about.is_some() && self.findings.is_none() && may_have_any
    }

    /// Whether it has any of those, or had when it last knew. Coins that there was no time to get
    /// to do not count.
    pub fn has_findings(&self) -> bool {
        self.had_findings && (self.findings.is_some() || self.is_exploring())
    }

    /// Those that are known so far.
    pub fn samples(&self, knob: &Knob) -> &[Sample] {
        SAMPLED.iter().position(|it| *it == knob).map_or(&[], |index| &self.samples[index])
    }

    pub(super) fn search_longer(&mut self, document: &Document) {
        self.patient_at = Some(document.revisions().runs);
    }

    pub(super) fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        preferences: &Preferences,
        must_wait: bool,
        patience: Duration,
    ) {
        let is_patient = self.patient_at == Some(document.revisions().runs);
        let subject =
            (preferences.solver && !must_wait).then(|| SolverKey::of(document, is_patient));
        if self.about != subject {
            self.forget(subject);
            self.start(host, document, preferences);
        } else if preferences.reach_map && !self.wants_reach && self.reach.is_none() {
            // What is known stays on show, while the work starts again to make the map too.
            self.start(host, document, preferences);
        }
        while let Some(solved) = self.job.as_ref().and_then(|job| job.next(patience)) {
            self.take_in(solved);
        }
    }

    fn take_in(&mut self, solved: SolverReport) {
        match solved {
            SolverReport::Verdict(_) if self.is_answered => {}
            SolverReport::Verdict(found) => (self.is_answered, self.verdict) = (true, found),
            SolverReport::Route(route, rated, timeline) => {
                self.verdict = Some(Verdict::Beatable(route));
                (self.rated, self.route) = (rated, Some(*timeline));
            }
            SolverReport::Reach(found) => self.reach = Some(found),
            SolverReport::Findings(found) => {
                self.had_findings =
                    !(found.traps.is_empty() && (found.coins.is_empty() || found.doubts_coins));
                self.findings = Some(found);
            }
            SolverReport::Sample(index, sample) => self.samples[index].push(sample),
        }
    }

    /// Drops all that does not hold for the new subject.
    fn forget(&mut self, subject: Option<SolverKey>) {
        let Self { about, verdict, mut samples, mut last_route, had_findings, patient_at, .. } =
            std::mem::take(self);
        if let Some(Verdict::Beatable(route)) = verdict {
            last_route = Some(route.inputs);
        }
        // A slider's samples do not depend on where it stands itself, so they outlast its drag.
        for (knob, samples) in SAMPLED.iter().zip(&mut samples) {
            let all_else = |it: &SolverKey| (it.objects, knob.applied(&it.settings, Fixed::ZERO));
            if about.as_ref().map(all_else) != subject.as_ref().map(all_else) {
                samples.clear();
            }
        }
        *self = Self {
            about: subject,
            samples,
            last_route,
            had_findings,
            patient_at,
            ..Self::default()
        };
    }

    fn start(&mut self, host: &Host, document: &Document, preferences: &Preferences) {
        self.wants_reach = preferences.reach_map;
        self.job = self.about.as_ref().map(|subject| {
            let task = SolverWork {
                host: host.clone(),
                world: document.world().clone(),
                budget: subject.budget,
                wants_reach: self.wants_reach,
                last_route: self.last_route.clone(),
                replays: document.hints(),
                untried: std::array::from_fn(|index| {
                    untried(document, SAMPLED[index], &self.samples[index])
                }),
            };
            Job::spawn(host, |worker| task.run(worker))
        });
    }
}
