//! A level with its art, as the editor shows it.

use super::{Dresser, Studio};
use crate::scene::{Figure, Look, Picture, Stage};

impl Picture {
    pub fn dressed_stage(&mut self, stage: Stage<'_>, studio: &Studio) {
        let is_off = |key| stage.frame.is_some_and(|frame| frame.is_off(key));
        let dresser = Dresser::new(studio, stage.world, self, stage.seconds(), is_off);
        let tiers = stage.tiers(self.view.visible().grown(dresser.wardrobe.overhang()));
        let layers = &stage.world.settings().art.layers;
        for stratum in dresser.wardrobe.strata() {
            let hidden = &stage.world.settings().editor.hidden;
            if let Some(place) = stratum.layer().filter(|it| !hidden.contains(&layers[*it].name)) {
                dresser.layer(self, place);
            }
            for tier in Figure::PAINTING_ORDER.map(|kind| &tiers[kind as usize]) {
                let drawn = tier.drawn.iter().map(|(key, _)| stage.still(*key));
                for figure in drawn.chain(tier.live.iter().copied()) {
                    if dresser.wardrobe.stratum_of(figure.object) == stratum
                        && !dresser.wear(self, figure)
                    {
                        self.figure(figure, Look::Editor);
                    }
                }
            }
        }
    }
}
