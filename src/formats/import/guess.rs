//! Guessing a kind: by a property, the class, the name, the layer and then a hint.

use super::decision::{
    Decision, Form, LayerFacts, LayerMeaning, LayerSort, MARKER, MapThing, NotionSource, SolidMarks,
};
use super::mapper::Mapper;
use super::notion::{Likelihood, Notion, Traits};
use super::words::{KIND_PROPERTY, NameMeaning, is_body_type, kind_named, truth, truth_on_a_tile};
use super::{Choice, MappingReason, RuleSubject};
use crate::level::{Kind, Prop, Props};

/// What properties say about a kind.
#[derive(Default)]
struct Stated {
    outright: Option<Decision>,
    flag: Option<NotionSource>,
    traits: Traits,
    /// As with `solid=false` or `bodyType=dynamic`.
    is_not_solid: bool,
}

fn saying(clue: usize, gist: NameMeaning) -> Option<NotionSource> {
    let NameMeaning { notion, word, is_exact, .. } = gist;
    Some(NotionSource { clue, notion: notion?, reason: MappingReason::Word(word), is_exact })
}

impl Mapper<'_> {
    pub fn layer(&mut self, facts: LayerFacts<'_>, group: Option<LayerMeaning>) -> LayerMeaning {
        let (clue, number) = (self.clue(RuleSubject::Layer, facts.name), self.layer_count);
        self.layer_count += 1;
        let stated = self.stated(facts.props, false);
        let gists = [NameMeaning::of(facts.class), self.clues[clue].gist];
        let traits = gists[0].traits | gists[1].traits | stated.traits;
        let named = gists.into_iter().find_map(|gist| saying(clue, gist));
        // "Below player" and "Final level" hold a whole scene.
        let most_tiles = |it: &NotionSource| match it.notion {
            Notion::Goal | Notion::Flag | Notion::Door => 64,
            _ if it.is_exact => 8,
            _ => 2,
        };
        let is_a_scene = |it: &NotionSource| it.notion.is_a_spot() && facts.tiles > most_tiles(it);
        let named = named.filter(|it| it.notion != Notion::Material && !is_a_scene(it));
        let flag = stated.flag.map(|flag| NotionSource { clue, ..flag });
        let inherited = group.and_then(|group| group.said);
        let in_art =
            inherited.filter(|it| it.notion == Notion::Art && !traits.has(Traits::COLLIDES));
        let said = flag.or(in_art).or(named).or(inherited);
        let said = said.filter(|it| !(it.notion.is_ground() && stated.is_not_solid));
        let by_property = self.ruled_property(facts.props).and_then(|clue| self.rule(clue));
        let fixed = (self.rule(clue).or(by_property))
            .or(group.and_then(|group| group.rule()))
            .or(stated.outright.map(|it| Decision { clue, ..it }))
            .or(group.and_then(|group| group.fixed));
        let mut meaning = LayerMeaning {
            clue,
            number,
            sort: facts.sort,
            fixed,
            said: said.filter(|_| fixed.is_none()),
            traits: traits | group.map_or(Traits::NONE, |group| group.traits),
            has_parallax: fixed.is_none()
                && (facts.has_parallax || group.is_some_and(|group| group.has_parallax)),
            collides: flag.is_some()
                || gists.iter().any(|gist| gist.states_solidity())
                || traits.has(Traits::COLLIDES)
                || group.is_some_and(|group| group.collides),
        };
        if let Some(said) = &mut meaning.said
            && said.notion == Notion::Platform
            && facts.is_thick
        {
            said.notion = Notion::Solid;
        }
        if let Some(found) = self.ground_guess.ground.filter(|found| found.layer == number) {
            let said =
                NotionSource { clue, notion: Notion::Solid, reason: found.reason, is_exact: true };
            (meaning.said, meaning.collides) = ((!found.goes_by_marks).then_some(said), true);
        }
        let (props, is_cell) = (Props::new(), facts.sort == LayerSort::Tiles);
        let bare = self.guess(MapThing { is_cell, ..MapThing::plain(&props, meaning) }, [None; 2]);
        let bare = fixed.unwrap_or(bare);
        self.clues[clue].idle = Some((bare.choice, bare.reason));
        meaning
    }

    fn stated(&mut self, props: &Props, is_cell: bool) -> Stated {
        let mut stated = Stated::default();
        if let Some(kind) = props.get(KIND_PROPERTY).and_then(Prop::as_str).and_then(kind_named) {
            let clue = self.clue(RuleSubject::Property, KIND_PROPERTY);
            let outright = Decision::new(clue, Choice::Kind(kind), MappingReason::Stated);
            return Stated { outright: Some(outright), ..stated };
        }
        let mut best_row = usize::MAX;
        for (name, value) in props {
            let holds = if is_cell { truth_on_a_tile(name, value) } else { truth(name, value) };
            let Some(holds) = holds else { continue };
            let clue = self.clue(RuleSubject::Property, name);
            let gist =
                if is_body_type(name) { NameMeaning::of("solid") } else { self.clues[clue].gist };
            if !gist.is_exact {
                continue;
            } else if !holds {
                stated.is_not_solid |= gist.states_solidity();
                continue;
            }
            stated.traits |= gist.traits.only(Traits::MECHANICS);
            // On an object, `damage: 1` and `start: 1` are amounts.
            let is_a_flag = is_cell || matches!(value, Prop::Bool(_));
            let counts = |notion: &Notion| match notion {
                Notion::Solid | Notion::Platform => !gist.traits.has(Traits::MECHANICS),
                Notion::Ladder | Notion::Rung => true,
                Notion::Hazard => is_a_flag || gist.word != "damage",
                Notion::Water | Notion::Spring | Notion::Checkpoint => is_cell,
                Notion::Goal | Notion::Enemy | Notion::Player | Notion::Start => is_a_flag,
                _ => false,
            };
            if let Some(notion) = gist.notion.filter(counts).filter(|_| gist.row < best_row) {
                let reason = MappingReason::Property;
                (best_row, stated.flag) =
                    (gist.row, Some(NotionSource { clue, notion, reason, is_exact: true }));
            }
        }
        stated
    }

    pub(super) fn guess(&mut self, thing: MapThing<'_>, classes: [Option<usize>; 2]) -> Decision {
        if let Some(clue) = classes[0].filter(|_| self.classes_are_kinds)
            && let Some(kind) = kind_named(thing.class)
            && !thing.props.contains_key(KIND_PROPERTY)
        {
            return Decision::new(clue, Choice::Kind(kind), MappingReason::Stated);
        }
        let (layer, stated) = (thing.layer, self.stated(thing.props, thing.is_cell));
        if let Some(outright) = stated.outright {
            return outright;
        } else if layer.has_parallax {
            return Decision::new(layer.clue, thing.idle(), MappingReason::Parallax);
        }
        let found = self.ground_guess.ground.filter(|found| found.layer == layer.number);
        if let Some(tile) = thing.tile.filter(|it| found.and_then(|it| it.air) == Some(it.in_map)) {
            let clue = self.clue(RuleSubject::Tile, &tile.key());
            return Decision::new(clue, Choice::LeaveOut, MappingReason::Air);
        }
        let has_class = classes[0].is_some_and(|clue| !self.clues[clue].gist.is_vague());
        let (name, hint) = (self.name(thing.name), self.name(thing.hint));
        let own = [classes[0], classes[1], name, hint].into_iter().flatten();
        let traits =
            own.fold(stated.traits | layer.traits, |all, it| all | self.clues[it].gist.traits);

        let said = |clue: Option<usize>| saying(clue?, self.clues[clue?].gist);
        let fits = |it: &NotionSource| self.fits(*it, &thing, stated.is_not_solid, traits);
        // A class that matches nothing outweighs the name, but any player is better than none.
        let by_name = said(name).and_then(|it| match it.notion {
            _ if thing.is_cell || !has_class => Some(it),
            Notion::Player if it.is_exact => Some(NotionSource { is_exact: false, ..it }),
            _ => None,
        });
        let in_order = match has_class {
            true => [said(classes[0]), said(classes[1]), by_name],
            // The class "spawn" is the start only if no name says what is spawned.
            false => {
                let is_exact = name.is_none_or(|it| self.clues[it].gist.is_vague());
                [
                    said(classes[1]),
                    by_name,
                    said(classes[0]).map(|it| NotionSource { is_exact, ..it }),
                ]
            }
        };
        let by_words = in_order.into_iter().flatten().find(fits);
        let by_flag = stated.flag.filter(|flag| match by_words.map(|it| it.notion) {
            Some(Notion::Player | Notion::Enemy) => thing.is_cell,
            // A static body is also how water gets its sensor, and a spring is solid too.
            Some(Notion::Water) => !is_body_type(&self.clues[flag.clue].key.name),
            Some(Notion::Hazard | Notion::Ladder | Notion::Rung) if thing.is_cell => {
                flag.notion != Notion::Solid
            }
            Some(Notion::Spring) if self.is_full => flag.notion != Notion::Solid,
            _ => true,
        });
        let by_flag =
            by_flag.filter(|flag| !(thing.is_cell && layer.is_art() && flag.notion.is_ground()));
        let is_named = name.is_some() || has_class;
        let by_layer = layer.said.filter(|it| match it.notion {
            _ if thing.form == Form::Text => false,
            Notion::Solid | Notion::Platform => {
                !stated.is_not_solid
                    && thing.form != Form::Point
                    && !self.doubts(&layer, thing.tile.is_some() || thing.is_cell)
                    && (thing.is_cell || !(has_class || found.is_some() && is_named))
            }
            Notion::Ladder | Notion::Rung => thing.is_cell || !has_class,
            _ => true,
        });
        let by_hint = said(hint).filter(|it| !it.notion.is_ground() && fits(it));

        let decision = if let Some(said) = by_flag.or(by_words) {
            self.decided(said, &thing, false)
        } else if let Some(fixed) = layer.fixed.filter(|it| it.is_stated() && !has_class) {
            return fixed;
        } else if let Some(said) = by_layer {
            let is_exact = said.is_exact && !(said.notion == Notion::Start && is_named);
            self.decided(NotionSource { is_exact, ..said }, &thing, true)
        } else if let Some(said) = by_hint {
            self.decided(NotionSource { is_exact: false, ..said }, &thing, false)
        } else if thing.is_cell
            && thing.is_shape
            && self.ground_guess.trusts_shapes
            && !stated.is_not_solid
        {
            Decision::new(layer.clue, Choice::Kind(Kind::Solid), MappingReason::HasShapes)
        } else {
            let is_doubted = layer.notion().is_some_and(Notion::is_ground)
                && self.doubts(&layer, thing.tile.is_some() || thing.is_cell);
            let (clue, reason) = match classes[0] {
                None if is_doubted => (layer.clue, MappingReason::SolidsElsewhere),
                class => (class.unwrap_or(layer.clue), MappingReason::NoMatch),
            };
            Decision::new(clue, thing.idle(), reason)
        };
        let own = classes[0].filter(|_| has_class).or(name);
        Decision { traits, ..self.or_a_creature(decision, &thing, own) }
    }

    /// Whether the map tells its solids in another way than by this layer's name.
    pub(super) fn doubts(&self, layer: &LayerMeaning, is_picture: bool) -> bool {
        !layer.collides
            && match self.ground_guess.marks {
                SolidMarks::None => false,
                SolidMarks::OverTiles => is_picture,
                SolidMarks::OverAll => is_picture || layer.notion() == Some(Notion::Solid),
            }
    }

    /// Whether a word of a thing's own can mean that for it.
    fn fits(
        &self,
        said: NotionSource,
        thing: &MapThing<'_>,
        is_not_solid: bool,
        traits: Traits,
    ) -> bool {
        let layer = &thing.layer;
        let is_in_ground = layer.notion().is_some_and(Notion::is_ground);
        match said.notion {
            _ if thing.form == Form::Text => false,
            // Among solids, "platform 3" is only what one of them is called.
            Notion::Platform
                if layer.notion() == Some(Notion::Solid)
                    && self.clues[said.clue].key.subject == RuleSubject::Name
                    && !(thing.is_cell || traits.has(Traits::MECHANICS)) =>
            {
                false
            }
            Notion::Solid | Notion::Platform => {
                let is_outweighed = thing.is_cell
                    && self.doubts(layer, true)
                    && !thing.is_shape
                    && !self.clues[said.clue].gist.states_solidity();
                !(is_not_solid || layer.is_art() || is_outweighed)
                    && (thing.form != Form::Point || traits.has(Traits::MOVES))
                    && layer.notion().is_none_or(|it| {
                        // "Block" on a layer of hazards says only what shape the hazard has.
                        !matches!(it, Notion::Hazard | Notion::Rung) || thing.is_cell
                    })
            }
            Notion::Material => false,
            Notion::Art | Notion::Aside if is_in_ground => thing.is_cell || said.is_exact,
            // The floor at the start may well be called "start".
            Notion::Start | Notion::End if is_in_ground => thing.form == Form::Point,
            Notion::Door | Notion::Flag | Notion::End | Notion::Enemy => !layer.is_art(),
            Notion::Art | Notion::Aside => said.is_exact || layer.notion() != Some(Notion::Enemy),
            _ => true,
        }
    }

    fn decided(&self, said: NotionSource, thing: &MapThing<'_>, is_the_layers: bool) -> Decision {
        let NotionSource { clue, notion, reason, is_exact } = said;
        let is_class = self.clues[clue].key.subject == RuleSubject::Class;
        let (kind, reason) = match notion {
            Notion::Platform if is_class && thing.form == Form::FlatLine => {
                (Some(Kind::Rung), MappingReason::FlatPlatform)
            }
            Notion::Platform if self.ground_guess.has_other_ground => {
                (Some(Kind::Rung), MappingReason::BesideGround)
            }
            // Left out, it would be a hole in the floor.
            Notion::Spring if thing.is_cell && !self.is_full => (Some(Kind::Solid), reason),
            _ => (self.kind_for(notion), reason),
        };
        Decision {
            notion: Some(notion),
            likelihood: Likelihood::of(notion, is_exact, is_the_layers),
            ..Decision::new(clue, kind.map_or(thing.idle(), Choice::Kind), reason)
        }
    }

    /// An IntGrid value goes by its own name, its group's and then its layer's.
    pub(super) fn guess_value(
        &self,
        clue: usize,
        names: [Option<&str>; 2],
        layer: LayerMeaning,
    ) -> Decision {
        if layer.has_parallax {
            return Decision::new(layer.clue, Choice::LeaveOut, MappingReason::Parallax);
        }
        let gists = names.map(|name| name.map(NameMeaning::of).unwrap_or_default());
        let [own, group] = gists.map(|gist| saying(clue, gist));
        let (material, own) = match own {
            Some(it) if it.notion == Notion::Material => (own, None),
            _ => (None, own),
        };
        let as_solid = |it: NotionSource| match it.notion {
            Notion::Material => NotionSource { notion: Notion::Solid, ..it },
            _ => it,
        };
        let is_unnamed = names[0].is_none();
        let by_layer = layer.said.map(|it| NotionSource { clue, ..it }).filter(|it| {
            !(is_unnamed
                && it.notion == Notion::Solid
                && matches!(it.reason, MappingReason::Word(_)))
        });
        let is_outweighed = self.ground_guess.marks == SolidMarks::OverAll && layer.said.is_none();
        // Wood beside a layer of walls is as likely a beam behind the player.
        let is_scenery =
            material.is_some() && self.ground_guess.has_ground_grid && layer.said.is_none();
        let material = material.filter(|_| !is_outweighed && !is_scenery && layer.fixed.is_none());
        let said =
            own.or(group).map(as_solid).filter(|it| !(layer.is_art() && it.notion.is_ground()));
        let props = Props::new();
        let decision = match said.or(by_layer).or(material.map(as_solid)) {
            Some(said) if said.notion == Notion::Art => {
                Decision::new(clue, Choice::LeaveOut, said.reason)
            }
            Some(said) => self.decided(said, &MapThing::plain(&props, layer), false),
            None if is_scenery => Decision::new(clue, MARKER, MappingReason::SolidsElsewhere),
            None if !is_unnamed => Decision::new(clue, MARKER, MappingReason::NoMatch),
            None if is_outweighed => Decision::new(clue, MARKER, MappingReason::SolidsElsewhere),
            None => Decision::new(clue, Choice::Kind(Kind::Solid), MappingReason::Unnamed),
        };
        Decision { traits: gists[0].traits | gists[1].traits | layer.traits, ..decision }
    }
}
