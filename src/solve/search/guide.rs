//! Estimates how far a state is from the aim, in places. A bad estimate costs only time.

use std::sync::Arc;

use super::frontier::Prospect;
use super::lead::Lead;
use super::switch_plan::{SearchStage, SwitchPlan};
use crate::sim::identity::Pose;
use crate::sim::{Run, World};
use crate::solve::bound::Chart;
use crate::solve::mechanics::{Mechanic, Mechanics};
use crate::solve::meter::{Meter, Stop};
use crate::solve::scale::Scale;
use crate::solve::terms::RouteTerms;

pub struct SearchGuide {
    scale: Scale,
    /// A search starts in the first. Only a plan of switches adds others.
    stages: Vec<SearchStage>,
    switch_plan: Option<Box<SwitchPlan>>,
}

impl SearchGuide {
    fn with(world: &World, lead: Lead) -> Self {
        Self { scale: Scale::of(world), stages: vec![SearchStage::only(lead)], switch_plan: None }
    }

    /// One that prefers no state to another.
    pub fn aimless(world: &World) -> Self {
        Self::with(world, Lead::Straight(Vec::new()))
    }

    pub fn until(world: &World, tick: u64) -> Self {
        Self::with(world, Lead::Until(tick))
    }

    /// `chart` is the bound's, which is too generous to steer by where things come and go.
    pub async fn to_goals(
        world: &World,
        mechanics: &Mechanics,
        terms: &RouteTerms,
        chart: Option<Box<Chart>>,
    ) -> Self {
        let changes = [Mechanic::Conditions, Mechanic::GivingWay, Mechanic::Stomping];
        if changes.into_iter().any(|it| mechanics.uses(it)) || !terms.is_empty() {
            return Self {
                switch_plan: Some(SwitchPlan::new(world, terms).into()),
                ..Self::aimless(world)
            };
        }
        Self::with(world, Lead::to(world, chart.map(Arc::from), &[], true).await)
    }

    pub fn has_stages(&self) -> bool {
        self.switch_plan.is_some()
    }

    /// Moves a prospect on to the stage that its run is in.
    pub async fn restage(
        &mut self,
        here: &mut Prospect,
        run: &Run,
        pose: &Pose,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some(switch_plan) = &mut self.switch_plan else { return Ok(()) };
        let stage =
            switch_plan.stage_of(run, here.visited, here.stage, &mut self.stages, meter).await?;
        if std::mem::replace(&mut here.stage, stage) != stage {
            here.piece = self.stage(here).lead.piece_under(pose, self.scale);
        }
        Ok(())
    }

    fn stage(&self, prospect: &Prospect) -> &SearchStage {
        &self.stages[usize::from(prospect.stage)]
    }

    /// The piece that the player has footing in, or else the one that it was last in.
    #[inline]
    pub fn locate(&self, prospect: &Prospect, pose: &Pose) -> Option<u32> {
        self.stage(prospect).lead.locate(pose, prospect.piece, self.scale)
    }

    #[inline]
    pub fn estimate(&self, prospect: &Prospect, run: &Run, pose: &Pose, tick: u64) -> f64 {
        let stage = self.stage(prospect);
        let rest = self
            .switch_plan
            .as_ref()
            .map_or(0.0, |it| it.rest(stage, prospect.piece, run, pose.rect));
        stage.lead.estimate(pose, prospect.piece, tick, self.scale) + rest
    }
}
