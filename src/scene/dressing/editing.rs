//! A level with its art, as the editor shows it.

use std::collections::BTreeMap;

use super::coverings::ArtCovering;
use super::{ArtCache, ArtView, Dresser};
use crate::dress::{PAINTING_ORDER, Stratum};
use crate::geometry::Rect;
use crate::level::Kind;
use crate::scene::stage::{MOST_IN_DETAIL, MOST_ONE_BY_ONE, Tier};
use crate::scene::{Figure, Ink, Look, Picture, Role, Stage};
use crate::sim::Key;

/// With more hit boxes than this in view, the still ones are not outlined.
const MOST_OUTLINED: usize = 2500;

/// All of one kind that is in view at one depth.
#[derive(Default)]
struct DrawBatch<'a> {
    bare: Tier<'a>,
    still: Vec<(Key, Rect, ArtCovering)>,
    live: Vec<(Figure<'a>, ArtCovering)>,
    /// Those with art that are out of the run.
    absent: Vec<Key>,
}

/// By depth, with each kind's place in the painting order.
type DrawBatches<'a> = BTreeMap<(Stratum, usize), DrawBatch<'a>>;

impl<'a> DrawBatch<'a> {
    fn figures(
        &self,
        stage: Stage<'a>,
        is_wanted: impl Fn(ArtCovering) -> bool,
    ) -> Vec<(Figure<'a>, ArtCovering)> {
        let still = self.still.iter().filter(|(.., covering)| is_wanted(*covering));
        still
            .map(|&(key, _, covering)| (stage.still(key), covering))
            .chain(self.live.iter().copied())
            .collect()
    }
}

fn is_worn(covering: ArtCovering) -> bool {
    matches!(covering, ArtCovering::Worn(_))
}

impl<'a> Dresser<'a> {
    fn batches(&self, stage: Stage<'a>, shows_left_places: bool) -> DrawBatches<'a> {
        let (mut coverings, mut batches) =
            (self.art_cache.coverings.borrow_mut(), DrawBatches::new());
        let revisions = (self.art_cache.revision, self.art_cache.images.revision());
        coverings.renew(revisions, &stage.world.settings().art);
        let mut tiers = stage.tiers(self.area.grown(self.wardrobe.overhang()));
        for (depth, kind) in PAINTING_ORDER.into_iter().enumerate() {
            let Tier { drawn, vacated, absent, live } = std::mem::take(&mut tiers[kind as usize]);
            for (key, rect) in drawn {
                let (stratum, covering) = coverings.of(key, stage.world, self);
                let batch = batches.entry((stratum, depth)).or_default();
                match covering {
                    ArtCovering::Bare => batch.bare.drawn.push((key, rect)),
                    _ => batch.still.push((key, rect, covering)),
                }
            }
            for figure in live {
                let (stratum, covering) = self.covering_of(figure.object, figure.kind);
                let batch = batches.entry((stratum, depth)).or_default();
                match covering {
                    ArtCovering::Bare => batch.bare.live.push(figure),
                    _ => batch.live.push((figure, covering)),
                }
            }
            for key in absent.into_iter().filter(|_| shows_left_places) {
                let (stratum, covering) = coverings.of(key, stage.world, self);
                let batch = batches.entry((stratum, depth)).or_default();
                if covering == ArtCovering::Bare {
                    &mut batch.bare.absent
                } else {
                    &mut batch.absent
                }
                .push(key);
            }
            if shows_left_places && !vacated.is_empty() {
                batches.entry((Stratum::Middle, depth)).or_default().bare.vacated = vacated;
            }
        }
        batches
    }
}

impl Picture {
    /// Like [`Self::stage`], with the level's art. Layers that the editor hides are left out.
    pub fn dressed_stage(&mut self, stage: Stage<'_>, art_cache: &ArtCache, art_view: ArtView) {
        let settings = stage.world.settings();
        let is_off = |key| stage.frame.is_some_and(|frame| frame.is_off(key));
        let mut dresser = Dresser::new(art_cache, stage.world, self, stage.seconds(), is_off);
        let batches = dresser.batches(stage, art_view == ArtView::Both);
        let total =
            |count: &dyn Fn(&DrawBatch<'_>) -> usize| batches.values().map(count).sum::<usize>();
        let look = match total(&|it| it.bare.count()) {
            count if count > MOST_IN_DETAIL => Look::Blocks,
            _ if art_view == ArtView::Art => Look::Game,
            _ => Look::Editor,
        };
        let worn = total(&|it| it.live.len() + it.still.iter().filter(|it| is_worn(it.2)).count());
        let is_crowd = worn > MOST_ONE_BY_ONE && !art_cache.is_patient;
        if !is_crowd {
            dresser.plan(batches.values().flat_map(|it| it.figures(stage, is_worn)).map(|it| it.0));
        }
        self.max_slope = settings.physics.max_slope;
        for (layer, here) in dresser.wardrobe.by_stratum(&batches, |((stratum, _), _)| *stratum) {
            let is_shown =
                |it: &usize| !settings.editor.hidden.contains(&dresser.art.layers[*it].name);
            if let Some(place) = layer.filter(is_shown) {
                dresser.layer(self, place);
            }
            for (&(stratum, depth), batch) in here {
                let kind = PAINTING_ORDER[depth];
                self.tier(stage, kind, &batch.bare, look);
                if kind == Kind::Solid && look != Look::Blocks {
                    let slopes = batches.get(&(stratum, Kind::Slope.painting_depth()));
                    self.bury_ground(stage, [batch].into_iter().chain(slopes).map(|it| &it.bare));
                }
                match is_crowd {
                    true => self.crowd(stage, kind, batch),
                    false => self.batch(stage, &dresser, batch),
                }
            }
        }
        if art_view == ArtView::Both {
            let is_outlined = total(&|it| it.still.len() + it.live.len()) <= MOST_OUTLINED;
            for (&(_, depth), batch) in &batches {
                self.hit_boxes(stage, PAINTING_ORDER[depth], batch, is_outlined);
            }
        }
    }

    fn batch<'a>(&mut self, stage: Stage<'a>, dresser: &Dresser<'_>, batch: &DrawBatch<'a>) {
        for object in batch.absent.iter().take(MOST_IN_DETAIL).map(|key| stage.world.at(*key)) {
            self.faded(0.25, |picture| _ = dresser.wear(picture, Figure::as_drawn(object)));
            self.dashed_shape(object.silhouette(), Role::of_object(object).faded(0.9));
        }
        for (figure, _) in batch.figures(stage, is_worn) {
            for figure in figure.with_wrapped(stage.world.settings()) {
                dresser.wear(self, figure);
            }
        }
    }

    /// Each as a block of its art's colour.
    fn crowd(&mut self, stage: Stage<'_>, kind: Kind, batch: &DrawBatch<'_>) {
        let still = batch.still.iter().map(|&(key, rect, it)| (stage.shape(kind, key, rect), it));
        let live = batch.live.iter().map(|(figure, covering)| (figure.shape(), *covering));
        let mut by_color = BTreeMap::<_, Vec<_>>::new();
        for (shape, covering) in still.chain(live) {
            if let ArtCovering::Worn(color) = covering {
                by_color.entry(color.0).or_default().push(shape);
            }
        }
        for (color, shapes) in by_color {
            let ink = Ink::from(crate::level::Color(color));
            match shapes.len() > MOST_ONE_BY_ONE {
                true => self.blocks(shapes.into_iter(), ink),
                false => shapes.into_iter().for_each(|shape| self.fill_shape(shape, ink)),
            }
        }
    }

    fn hit_boxes<'a>(&mut self, stage: Stage<'a>, kind: Kind, batch: &DrawBatch<'a>, all: bool) {
        for (figure, covering) in batch.figures(stage, |_| all).into_iter().take(MOST_OUTLINED) {
            for figure in figure.with_wrapped(stage.world.settings()) {
                self.hit_box(figure, covering == ArtCovering::Unseen);
            }
        }
        // Nothing else would show of these.
        let mut unseen =
            batch.still.iter().filter(|it| !all && it.2 == ArtCovering::Unseen).peekable();
        if unseen.peek().is_some() {
            let shapes = unseen.map(|&(key, rect, _)| stage.shape(kind, key, rect));
            self.blocks(shapes, Role::of_kind(kind).faded(0.3));
        }
    }
}
