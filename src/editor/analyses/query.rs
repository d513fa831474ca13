//! A question about one object. It stays open, and is answered again after each edit.

use std::time::Duration;

use super::approach::approach;
use super::solver_work::timeline_of;
use super::solving::SolverKey;
use crate::check::aim_of;
use crate::editor::document::Document;
use crate::frames::Timeline;
use crate::host::{Host, Job, Worker};
use crate::id::Id;
use crate::input::Script;
use crate::level::Kind;
use crate::sim::World;
use crate::solve::{self, Aim, Budget, Meter, Question, Verdict};

/// For a first try at a run that both touches the object and wins.
const FIRST_TRY: Budget = Budget::ticks(100_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryKind {
    CanReach,
    CanSkip,
}

/// What the solver makes of the question.
pub struct QueryAnswer {
    /// Whether the budget ran out on some part of it.
    is_undecided: bool,
    /// `None` if nothing was found, and nothing proved.
    pub is_yes: Option<bool>,
    /// In whole sentences.
    pub text: String,
    /// The run that shows it.
    pub run: Option<(Script, Timeline)>,
}

#[derive(Default)]
pub struct ObjectQuery {
    question: Option<(QueryKind, Id)>,
    is_patient: bool,
    about: Option<SolverKey>,
    job: Option<Job<QueryAnswer>>,
    answer: Option<QueryAnswer>,
}

impl ObjectQuery {
    pub fn question(&self) -> Option<&(QueryKind, Id)> {
        self.question.as_ref()
    }

    /// `None` while it is being worked out.
    pub fn answer(&self) -> Option<&QueryAnswer> {
        self.answer.as_ref()
    }

    /// Whether more time might settle it.
    pub fn may_search_longer(&self) -> bool {
        !self.is_patient && self.answer().is_some_and(|it| it.is_undecided)
    }

    pub(super) fn ask(&mut self, question: Option<(QueryKind, Id)>) {
        *self = Self { question, ..Self::default() };
    }

    pub(super) fn search_longer(&mut self) {
        self.is_patient = true;
    }

    pub(super) fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        must_wait: bool,
        patience: Duration,
    ) {
        let Some((kind, id)) = self.question.clone() else { return };
        if document.world().object(&id).is_none_or(|object| object.kind == Kind::Player) {
            return self.ask(None);
        }
        let subject = (!must_wait).then(|| SolverKey::of(document, self.is_patient));
        if self.about != subject {
            self.job = subject.as_ref().map(|subject| {
                let work = QueryWork {
                    host: host.clone(),
                    world: document.world().clone(),
                    budget: subject.budget,
                    replays: document.hints(),
                    id,
                };
                Job::spawn(host, |worker| work.run(kind, worker))
            });
            (self.about, self.answer) = (subject, None);
        }
        while let Some(answer) = self.job.as_ref().and_then(|job| job.next(patience)) {
            self.answer = Some(answer);
        }
    }
}

struct QueryWork {
    host: Host,
    world: World,
    budget: Budget,
    replays: Vec<Script>,
    id: Id,
}

impl QueryWork {
    fn meter(&self) -> Meter {
        Meter::new(self.budget, self.host.stopwatch())
    }

    async fn run(self, kind: QueryKind, worker: Worker<QueryAnswer>) {
        let aim = aim_of(&self.world).unwrap_or(Aim::Win);
        let mut question = Question { aim, ..Question::default() };
        match kind {
            QueryKind::CanReach => question.via.push(self.id.clone()),
            QueryKind::CanSkip => question.avoid.push(self.id.clone()),
        }
        let stored =
            solve::confirm_any(&self.world, &question, &self.replays, &mut self.meter()).await;
        question.hint = stored.map(|route| route.inputs);
        let mut way_there = None;
        if kind == QueryKind::CanReach {
            let meter = &mut Meter::new(FIRST_TRY, self.host.stopwatch());
            match solve::decide(&self.world, &question, meter).await {
                Verdict::Beatable(route) => question.hint = Some(route.inputs),
                Verdict::Unbeatable(_) | Verdict::Unknown(_) => {
                    way_there = approach(&self.world, &self.id, &mut self.meter()).await;
                }
            }
        }
        if way_there.is_some() {
            worker.report(self.answer(&question, None, way_there.clone()).await);
        }
        let verdict = solve::solve(&self.world, &question, &mut self.meter()).await;
        worker.report(self.answer(&question, Some(verdict), way_there).await);
    }

    /// `verdict` is `None` while it is being worked out.
    async fn answer(
        &self,
        question: &Question,
        verdict: Option<Verdict>,
        way_there: Option<Script>,
    ) -> QueryAnswer {
        let wins = if question.aim == Aim::Win { "wins" } else { "survives" };
        let (how, touches) =
            (question.conditions(), format!("Yes. This run touches `{}`", self.id));
        let is_undecided = matches!(verdict, Some(Verdict::Unknown(_)));
        let (is_yes, text, inputs) = match (verdict, way_there) {
            (Some(Verdict::Beatable(route)), _) => {
                (Some(true), format!("Yes. This run {wins}{how}."), Some(route.inputs))
            }
            (Some(Verdict::Unbeatable(proof)), None) => {
                (Some(false), format!("No run {wins}{how}: {proof}."), None)
            }
            (Some(Verdict::Unknown(effort)), None) => (
                None,
                format!("No run was found that {wins}{how}, and none is ruled out: {effort}."),
                None,
            ),
            (Some(Verdict::Unbeatable(proof)), way) => {
                (Some(true), format!("{touches}, but none that does so {wins}: {proof}."), way)
            }
            (Some(Verdict::Unknown(_)), way) => {
                (Some(true), format!("{touches}. None was found that also {wins}."), way)
            }
            (None, way) => {
                (Some(true), format!("{touches}. Looking for one that also {wins}…"), way)
            }
        };
        let mut run = None;
        if let Some(inputs) = inputs {
            let timeline = timeline_of(&self.world, &inputs).await;
            run = Some((inputs, timeline));
        }
        QueryAnswer { is_undecided, is_yes, text, run }
    }
}
