//! A level with its art, as the editor shows it.

use std::collections::BTreeMap;

use super::roster::Coat;
use super::{Attire, Dresser, Studio};
use crate::dress::Stratum;
use crate::geometry::Rect;
use crate::level::Kind;
use crate::scene::stage::{MOST_IN_DETAIL, MOST_ONE_BY_ONE, Tier};
use crate::scene::{Figure, Ink, Look, Picture, Role, Stage};
use crate::sim::Key;

/// With more hit boxes than this in view, the still ones are not outlined.
const MOST_OUTLINED: usize = 2500;

/// All of one kind that is in view at one depth.
#[derive(Default)]
struct Troupe<'a> {
    bare: Tier<'a>,
    still: Vec<(Key, Rect, Coat)>,
    live: Vec<(Figure<'a>, Coat)>,
    /// Those with art that are out of the run.
    absent: Vec<Key>,
}

/// By depth, with each kind's place in the painting order.
type Troupes<'a> = BTreeMap<(Stratum, usize), Troupe<'a>>;

impl<'a> Troupe<'a> {
    fn figures(
        &self,
        stage: Stage<'a>,
        is_wanted: impl Fn(Coat) -> bool,
    ) -> Vec<(Figure<'a>, Coat)> {
        let still = self.still.iter().filter(|(.., coat)| is_wanted(*coat));
        still
            .map(|&(key, _, coat)| (stage.still(key), coat))
            .chain(self.live.iter().copied())
            .collect()
    }
}

fn is_worn(coat: Coat) -> bool {
    matches!(coat, Coat::Worn(_))
}

impl<'a> Dresser<'a> {
    /// `has_traces` is for the places that objects have left.
    fn troupes(&self, stage: Stage<'a>, has_traces: bool) -> Troupes<'a> {
        let (mut roster, mut troupes) = (self.studio.roster.borrow_mut(), Troupes::new());
        roster.renew((self.studio.revision, self.studio.images.revision()));
        let mut tiers = stage.tiers(self.area.grown(self.wardrobe.overhang()));
        for (depth, kind) in Figure::PAINTING_ORDER.into_iter().enumerate() {
            let Tier { drawn, vacated, absent, live } = std::mem::take(&mut tiers[kind as usize]);
            for (key, rect) in drawn {
                let (stratum, coat) = roster.of(key, stage.world, self);
                let troupe = troupes.entry((stratum, depth)).or_default();
                match coat {
                    Coat::Bare => troupe.bare.drawn.push((key, rect)),
                    _ => troupe.still.push((key, rect, coat)),
                }
            }
            for figure in live {
                let (stratum, coat) = self.costume(figure.object, figure.kind);
                let troupe = troupes.entry((stratum, depth)).or_default();
                match coat {
                    Coat::Bare => troupe.bare.live.push(figure),
                    _ => troupe.live.push((figure, coat)),
                }
            }
            for key in absent.into_iter().filter(|_| has_traces) {
                let (stratum, coat) = roster.of(key, stage.world, self);
                let troupe = troupes.entry((stratum, depth)).or_default();
                if coat == Coat::Bare { &mut troupe.bare.absent } else { &mut troupe.absent }
                    .push(key);
            }
            if has_traces && !vacated.is_empty() {
                troupes.entry((Stratum::Middle, depth)).or_default().bare.vacated = vacated;
            }
        }
        troupes
    }
}

impl Picture {
    /// Like [`Self::stage`], with the level's art. Layers that the editor hides are left out.
    pub fn dressed_stage(&mut self, stage: Stage<'_>, studio: &Studio, attire: Attire) {
        let settings = stage.world.settings();
        let is_off = |key| stage.frame.is_some_and(|frame| frame.is_off(key));
        let mut dresser = Dresser::new(studio, stage.world, self, stage.seconds(), is_off);
        let troupes = dresser.troupes(stage, attire == Attire::Both);
        let total =
            |count: &dyn Fn(&Troupe<'_>) -> usize| troupes.values().map(count).sum::<usize>();
        let look = match total(&|it| it.bare.count()) {
            count if count > MOST_IN_DETAIL => Look::Blocks,
            _ if attire == Attire::Art => Look::Game,
            _ => Look::Editor,
        };
        let worn = total(&|it| it.live.len() + it.still.iter().filter(|it| is_worn(it.2)).count());
        let is_crowd = worn > MOST_ONE_BY_ONE && !studio.is_patient;
        if !is_crowd {
            dresser.plan(troupes.values().flat_map(|it| it.figures(stage, is_worn)).map(|it| it.0));
        }
        self.max_slope = settings.physics.max_slope;
        for stratum in dresser.wardrobe.strata() {
            let is_shown =
                |it: &usize| !settings.editor.hidden.contains(&dresser.art.layers[*it].name);
            if let Some(place) = stratum.layer().filter(is_shown) {
                dresser.layer(self, place);
            }
            for (&(_, depth), troupe) in troupes.range((stratum, 0)..=(stratum, usize::MAX)) {
                let kind = Figure::PAINTING_ORDER[depth];
                self.tier(stage, kind, &troupe.bare, look);
                if kind == Kind::Solid && look != Look::Blocks {
                    let slopes = troupes.get(&(stratum, Figure::depth(Kind::Slope)));
                    self.bury_ground(stage, [troupe].into_iter().chain(slopes).map(|it| &it.bare));
                }
                match is_crowd {
                    true => self.crowd(stage, kind, troupe),
                    false => self.troupe(stage, &dresser, troupe),
                }
            }
        }
        if attire == Attire::Both {
            let is_outlined = total(&|it| it.still.len() + it.live.len()) <= MOST_OUTLINED;
            for (&(_, depth), troupe) in &troupes {
                self.hit_boxes(stage, Figure::PAINTING_ORDER[depth], troupe, is_outlined);
            }
        }
    }

    fn troupe<'a>(&mut self, stage: Stage<'a>, dresser: &Dresser<'_>, troupe: &Troupe<'a>) {
        for object in troupe.absent.iter().take(MOST_IN_DETAIL).map(|key| stage.world.at(*key)) {
            self.faded(0.25, |picture| _ = dresser.wear(picture, Figure::as_drawn(object)));
            self.dashed_shape(object.silhouette(), Role::of_object(object).faded(0.9));
        }
        for (figure, _) in troupe.figures(stage, is_worn) {
            for figure in figure.with_wrapped(stage.world.settings()) {
                dresser.wear(self, figure);
            }
        }
    }

    /// Each as a block of its art's colour.
    fn crowd(&mut self, stage: Stage<'_>, kind: Kind, troupe: &Troupe<'_>) {
        let still = troupe.still.iter().map(|&(key, rect, it)| (stage.shape(kind, key, rect), it));
        let live = troupe.live.iter().map(|(figure, coat)| (figure.shape(), *coat));
        let mut by_color = BTreeMap::<_, Vec<_>>::new();
        for (shape, coat) in still.chain(live) {
            if let Coat::Worn(color) = coat {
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

    fn hit_boxes<'a>(&mut self, stage: Stage<'a>, kind: Kind, troupe: &Troupe<'a>, all: bool) {
        for (figure, coat) in troupe.figures(stage, |_| all).into_iter().take(MOST_OUTLINED) {
            for figure in figure.with_wrapped(stage.world.settings()) {
                self.hit_box(figure, coat == Coat::Unseen);
            }
        }
        // Nothing else would show of these.
        let mut unseen = troupe.still.iter().filter(|it| !all && it.2 == Coat::Unseen).peekable();
        if unseen.peek().is_some() {
            let shapes = unseen.map(|&(key, rect, _)| stage.shape(kind, key, rect));
            self.blocks(shapes, Role::of_kind(kind).faded(0.3));
        }
    }
}
