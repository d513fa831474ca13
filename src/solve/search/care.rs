//! A search that takes care: it goes on from a jump only if the window is wide enough.
//!
//! A jump is measured when the state that it led to is drawn, which most never are. One that is too
//! narrow is set aside. When the search gets no further without, it concedes the widest of those
//! that break new ground, and is as careful as before from there on.

use std::cmp::Reverse;

use super::GuidedSearch;
use super::frontier::{Prospect, Thoroughness};
use super::moves::WholeMove;
use super::record::JumpRecord;
use crate::input::Buttons;
use crate::solve::hashed::Set;
use crate::solve::meter::{Meter, Stop};
use crate::solve::timing::{WindowGauge, has_landed};

/// How many times the patience it looks for another way while it still comes upon new ground.
const WHILE_EXPLORING: u64 = 4;
/// What part of the patience is spent on a jump that is no narrower than one before it.
const NO_WORSE: u64 = 6;
/// The patience is at most this part of the work that is left.
const SPARED: u64 = 12;
/// The most jumps that are conceded at once.
const CONCEDED: usize = 8;
/// How many places nearer to the aim count as progress.
const PROGRESS: f64 = 0.75;

/// A state behind a jump that is too narrow.
struct SetAside {
    prospect: Prospect,
    window: u32,
    estimate: f64,
    /// `None` if it achieves the aim.
    place: Option<u64>,
}

/// How careful a search is.
#[derive(Clone, Copy)]
pub struct CareLimits {
    /// In ticks: no narrower jump is ever conceded.
    pub least: u32,
    /// The narrowest of those in the buttons that it starts with.
    pub so_far: u32,
    /// The ticks of work without progress before a concession.
    pub patience: u64,
    /// The meter's count at which it gives up.
    pub until: u64,
}

/// What a careful search keeps beside the plain one.
struct Care<'a> {
    gauge: &'a mut WindowGauge,
    limits: CareLimits,
    aside: Vec<SetAside>,
    conceded: Vec<SetAside>,
    /// The lowest estimate that was got to with care, and the narrowest jump on the way there.
    best: (f64, u32),
    /// The window of the last concession since then.
    last_conceded: u32,
    /// The meter's counts at the last progress, new place and concession.
    progress_at: u64,
    news_at: u64,
    conceded_at: u64,
}

impl Care<'_> {
    /// Concedes what is due. Says whether there is any point in going on.
    fn review(&mut self, trodden: &Set<u64>, now: u64) -> bool {
        // In a level with many narrow jumps, some care for each is better than much for the first.
        let left = self.limits.until.saturating_sub(now);
        let patience = self.limits.patience.min(left / SPARED);
        let brief = patience / NO_WORSE;
        if now - self.progress_at.max(self.conceded_at) < brief {
            return true;
        }
        let gains = |it: &SetAside| it.estimate + PROGRESS < self.best.0;
        self.aside.retain(|it| gains(it) || it.place.is_none_or(|place| !trodden.contains(&place)));
        let widest_gain = self.aside.iter().filter(|it| gains(it)).map(|it| it.window).max();
        let stuck = now - self.progress_at;
        let is_explored = now - self.news_at >= brief || stuck >= WHILE_EXPLORING * patience;
        let window = match widest_gain {
            Some(window) if window >= self.best.1 => window,
            _ if stuck < patience || !is_explored => return true,
            _ => {
                let windows = self.aside.iter().map(|it| it.window);
                let narrower = windows.filter(|window| *window < self.last_conceded).max();
                match narrower.max(widest_gain) {
                    Some(window) => window,
                    None => return stuck < WHILE_EXPLORING * patience,
                }
            }
        };
        // The bits of positive floats sort as the floats do.
        self.aside
            .sort_by_key(|it| (!gains(it), Reverse(it.window), it.estimate.max(0.0).to_bits()));
        let mut places = Vec::new();
        let chosen = self.aside.extract_if(.., |it| {
            let is_chosen =
                it.window >= window && places.len() < CONCEDED && !places.contains(&it.place);
            places.extend(is_chosen.then_some(it.place));
            is_chosen
        });
        self.conceded = chosen.collect();
        self.conceded.reverse();
        (self.last_conceded, self.conceded_at) = (window, now);
        true
    }

    fn note_progress(&mut self, estimate: f64, record: JumpRecord, now: u64) {
        if estimate + PROGRESS < self.best.0 {
            self.best = (estimate, record.narrowest.into());
            (self.progress_at, self.last_conceded) = (now, u32::MAX);
        }
    }

    fn set_aside(&mut self, it: SetAside) {
        self.aside.extend((it.window >= self.limits.least).then_some(it));
    }
}

impl GuidedSearch {
    /// The buttons of a route with jumps as wide as could be found. It may begin with any part of
    /// `opening`, whose jumps are taken as they are.
    pub async fn with_care(
        mut self,
        opening: &[Buttons],
        gauge: &mut WindowGauge,
        limits: CareLimits,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Buttons>>, Stop> {
        self.trodden = Some(Set::default());
        self.retrace(opening, limits.so_far, meter).await?;
        let now = meter.ticks();
        let mut care = Care {
            gauge,
            limits,
            aside: Vec::new(),
            conceded: vec![SetAside {
                prospect: self.start,
                window: 0,
                estimate: 0.0,
                place: Some(0),
            }],
            best: (f64::INFINITY, limits.so_far),
            last_conceded: u32::MAX,
            progress_at: now,
            news_at: now,
            conceded_at: now,
        };
        while meter.ticks() < limits.until && !self.tree.is_full() {
            let places = self.trodden.as_ref().map(Set::len);
            if let Some(win) = self.careful_turn(&mut care, meter).await? {
                return self.tree.buttons_to(win, &mut self.run, meter).await.map(Some);
            }
            let Some(trodden) = &self.trodden else { break };
            if Some(trodden.len()) != places {
                care.news_at = meter.ticks();
            }
            if care.conceded.is_empty() && !care.review(trodden, meter.ticks()) {
                break;
            }
        }
        Ok(None)
    }

    /// Offers the footings along some buttons, as if the search had played them.
    async fn retrace(
        &mut self,
        buttons: &[Buttons],
        narrowest: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let jumps = JumpRecord { narrowest: narrowest as u16, ..JumpRecord::NONE };
        let mut here = self.start;
        let mut pose = self.tree.restore(here, &mut self.run, meter).await?;
        let (holds, second) = (buttons.chunk_by(|a, b| a == b), self.scale.ticks_in(1.0) as usize);
        for hold in holds.flat_map(|hold| hold.chunks(second)) {
            let node = self.tree.keep(here, &self.run, pose);
            here = Prospect { node, action: WholeMove::exactly(hold[0]), ticks: 0, jumps, ..here };
            for &held in hold {
                meter.step(&mut self.run, held).await?;
                self.terms.judge(self.aim, &self.run, &mut here.visited);
                (here.ticks, here.cost) = (here.ticks + 1, here.cost + 1);
                pose = self.run.pose().unwrap_or(pose);
                if has_landed(&pose) {
                    self.guide.restage(&mut here, &self.run, &pose, meter).await?;
                    self.note_footing(&mut here, &pose);
                    self.offer(
                        here,
                        &pose,
                        self.novelty.look(&self.run, &pose, here.visited),
                        false,
                    );
                }
            }
        }
        Ok(())
    }

    /// Draws a state and, if its jumps pass, plays its moves. Returns one that achieves the aim.
    async fn careful_turn(
        &mut self,
        care: &mut Care<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Prospect>, Stop> {
        let (mut origin, thoroughness, mut is_measured) = match care.conceded.pop() {
            Some(SetAside { prospect, place: None, .. }) => return Ok(Some(prospect)),
            Some(it) => (it.prospect, Thoroughness::Patient, true),
            None => {
                let (origin, thoroughness) = self.draw();
                (origin, thoroughness, false)
            }
        };
        let mut window = care.gauge.enough;
        if origin.jumps.is_due {
            (window, is_measured) = (self.measure(&mut origin, care.gauge, meter).await?, true);
        }
        let pose = self.tree.restore(origin, &mut self.run, meter).await?;
        let estimate = self.guide.estimate(&origin, &self.run, &pose, self.run.tick());
        let glimpse = self.novelty.look(&self.run, &pose, origin.visited);
        if window < care.gauge.enough {
            // The next to get here by an easier jump must count as the first.
            self.frontier
                .take_back_draw()
                .into_iter()
                .for_each(|grain| self.novelty.unsee(&glimpse, grain));
            care.set_aside(SetAside {
                prospect: origin,
                window,
                estimate,
                place: Some(glimpse.place.key),
            });
            return Ok(None);
        }
        if origin.ticks > 0 && (is_measured || has_landed(&pose)) {
            care.note_progress(estimate, origin.jumps, meter.ticks());
            self.trodden.iter_mut().for_each(|it| _ = it.insert(glimpse.place.key));
        }
        let (node, state) = (self.tree.keep(origin, &self.run, pose), self.run.state().clone());
        for action in self.moves(&pose, thoroughness, node) {
            self.run.rewind_to(&state);
            let start = Prospect { node, action, ticks: 0, ..origin };
            let Some(mut win) = self.play(start, pose, meter, &mut None).await? else { continue };
            let window = self.measure(&mut win, care.gauge, meter).await?;
            if window >= care.gauge.enough {
                return Ok(Some(win));
            }
            care.set_aside(SetAside {
                prospect: win,
                window,
                estimate: f64::NEG_INFINITY,
                place: None,
            });
        }
        Ok(None)
    }

    /// The narrowest of the jumps on the way to a state that can be measured and have not been.
    async fn measure(
        &mut self,
        prospect: &mut Prospect,
        gauge: &mut WindowGauge,
        meter: &mut Meter,
    ) -> Result<u32, Stop> {
        let JumpRecord { unmeasured, narrowest, .. } = prospect.jumps;
        if unmeasured == 0 {
            return Ok(gauge.enough);
        }
        let settings = self.run.world().settings();
        let lead_in =
            u64::from(gauge.enough) + settings.physics.ticks_in(settings.movement.jump_buffer) + 2;
        let since = u64::from(unmeasured).saturating_sub(lead_in);
        let (start, buttons) = self.tree.way_since(since, *prospect, &mut self.run, meter).await?;
        let profile = gauge.profile(start, &buttons, unmeasured.into()..u64::MAX, meter).await?;
        let window = profile.narrowest();
        prospect.jumps = JumpRecord {
            unmeasured: profile.undecided.unwrap_or(0) as u32,
            is_due: false,
            narrowest: narrowest.min(window as u16),
        };
        Ok(window)
    }

    /// Notes a footing that was got to without a jump in doubt.
    pub(super) fn tread(&mut self, prospect: &Prospect, place: u64) {
        if let Some(trodden) = self.trodden.as_mut().filter(|_| prospect.jumps.unmeasured == 0) {
            trodden.insert(place);
        }
    }
}
