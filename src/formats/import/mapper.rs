//! Deciding each thing's kind, and keeping count of what decided it.
//!
//! Rules go before guesses. Guesses go by a property, the class, the name and then the layer.

use foldhash::HashMap;

use super::words::{KIND_PROPERTY, Stated, Words, is_body_type, kind_named};
use super::{Choice, MappingReason, MappingRow, RuleKey, RuleSubject, Rules};
use crate::level::{Kind, Props};

/// An object, or one collision shape of a tile, as far as its kind is concerned.
#[derive(Clone, Copy)]
pub struct MapThing<'a> {
    pub form: Form,
    /// A tile in a layer, as opposed to an object.
    pub is_cell: bool,
    pub props: &'a Props,
    pub class: &'a str,
    pub shape_class: &'a str,
    pub name: &'a str,
    pub layer: LayerMeaning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Area,
    FlatLine,
    /// A point or a text, which nobody means as a wall.
    Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    clue: usize,
    pub choice: Choice,
    reason: MappingReason,
}

impl Decision {
    /// Whether the class is the kind's own name, and so says nothing more.
    pub fn is_stated(self) -> bool {
        self.reason == MappingReason::Stated
    }
}

/// What a layer gives to the things in it that nothing else decides.
#[derive(Clone, Copy)]
pub struct LayerMeaning {
    clue: usize,
    decision: Option<Decision>,
    /// Why there is no decision.
    otherwise: MappingReason,
}

/// One layer, class, value, property or name.
struct Clue {
    key: RuleKey,
    words: Words,
    guess: Option<(Kind, &'static str)>,
    rule: Option<Choice>,
    /// Its row if it decides nothing.
    idle: Option<(Choice, MappingReason)>,
    tallies: Vec<(Choice, MappingReason, usize)>,
}

pub struct Mapper<'a> {
    rules: &'a Rules,
    clues: Vec<Clue>,
    by_name: [HashMap<String, usize>; RuleSubject::ALL.len()],
    /// Whether a class that is a kind's name means that kind, as in a map that Cholla wrote.
    pub classes_are_kinds: bool,
    /// Whether the map has a collision layer or body types, so that other layers imply no solids.
    pub marks_its_solids: bool,
}

const MARKER: Choice = Choice::Kind(Kind::Marker);
const SOLID: Choice = Choice::Kind(Kind::Solid);

impl<'a> Mapper<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (clues, by_name) = Default::default();
        Self { rules, clues, by_name, classes_are_kinds: false, marks_its_solids: false }
    }

    pub fn is_collision_layer(&self, name: &str, class: &str) -> bool {
        self.rules.get(RuleSubject::Layer, name).is_none_or(|choice| choice == SOLID)
            && [name, class].map(Words::of).iter().any(|words| {
                words.has("collision") && words.kind().is_some_and(|(kind, _)| kind == Kind::Solid)
            })
    }

    /// A layer whose name means nothing, as in LDtk. A rule may still give it a meaning.
    pub fn plain_layer(&mut self, name: &str) -> LayerMeaning {
        let clue = self.clue(RuleSubject::Layer, name);
        self.clues[clue].idle.get_or_insert((MARKER, MappingReason::NoMatch));
        LayerMeaning { clue, decision: self.rule(clue), otherwise: MappingReason::NoMatch }
    }

    /// A layer of pictures or other things that give no objects, `count` of them.
    pub fn picture_layer(&mut self, name: &str, count: usize) {
        let clue = self.clue(RuleSubject::Layer, name);
        self.count(
            Decision { clue, choice: Choice::LeaveOut, reason: MappingReason::Picture },
            count,
        );
    }

    /// `fallback` is what becomes of the things in it that match nothing.
    pub fn layer(
        &mut self,
        [name, class]: [&str; 2],
        props: &Props,
        group: Option<LayerMeaning>,
        fallback: Choice,
    ) -> LayerMeaning {
        let (clue, stated, class) =
            (self.clue(RuleSubject::Layer, name), Stated::by(props), Words::of(class));
        let words = &self.clues[clue].words;
        let allows = |kind: Kind| {
            words.allows(kind)
                && class.allows(kind)
                && !(kind == Kind::Solid && stated.is_not_solid)
        };
        let named = class.layer_kind().or_else(|| words.layer_kind()).filter(|it| allows(it.0));
        let is_doubted = named.is_some_and(|(kind, _)| kind == Kind::Solid)
            && self.marks_its_solids
            && !(words.has("collision") || class.has("collision"));
        let inherited = group.and_then(|group| group.decision);
        let decision = (self.rule(clue))
            .or(inherited.filter(|group| group.reason == MappingReason::Rule))
            .or(stated.kind.map(|(kind, _)| decided(clue, kind, MappingReason::Property)))
            .or(named
                .filter(|_| !is_doubted)
                .map(|(kind, word)| decided(clue, kind, MappingReason::Word(word))))
            .or(inherited.filter(|group| group.choice.kind().is_some_and(allows)));
        let otherwise =
            if is_doubted { MappingReason::SolidsElsewhere } else { MappingReason::NoMatch };
        self.clues[clue].idle =
            Some(decision.map_or((fallback, otherwise), |it| (it.choice, it.reason)));
        LayerMeaning { clue, decision, otherwise }
    }

    pub fn thing(&mut self, thing: MapThing<'_>) -> Decision {
        let (layer, stated) = (thing.layer, Stated::by(thing.props));
        let by_layer_rule = layer.decision.filter(|it| it.reason == MappingReason::Rule);
        let classes = [thing.class, thing.shape_class]
            .map(|class| (!class.is_empty()).then(|| self.clue(RuleSubject::Class, class)));
        let property = stated.kind.map(|(_, name)| self.clue(RuleSubject::Property, name));
        let name = self.rules.speak_of(RuleSubject::Name).then(|| self.name(thing.name)).flatten();
        let mut clues = [name, classes[0], classes[1], property].into_iter().flatten();
        let ruled = by_layer_rule.filter(|it| it.choice == Choice::LeaveOut);
        let ruled = ruled.or_else(|| clues.find_map(|clue| self.rule(clue)));
        ruled.or_else(|| self.guess(thing, &stated, classes)).or(by_layer_rule).unwrap_or_else(
            || {
                let choice = if thing.is_cell { Choice::LeaveOut } else { MARKER };
                match classes[0] {
                    Some(clue) => Decision { clue, choice, reason: MappingReason::NoMatch },
                    None => Decision { clue: layer.clue, choice, reason: layer.otherwise },
                }
            },
        )
    }

    fn guess(
        &mut self,
        thing: MapThing<'_>,
        stated: &Stated<'_>,
        classes: [Option<usize>; 2],
    ) -> Option<Decision> {
        if let Some(clue) = classes[0].filter(|_| self.classes_are_kinds)
            && let Some(kind) = kind_named(thing.class)
            && !thing.props.contains_key(KIND_PROPERTY)
        {
            return Some(decided(clue, kind, MappingReason::Stated));
        }
        if let Some((kind, property)) = stated.kind {
            // A static body is also how water gets its sensor.
            let allows = |name| Words::of(name).allows(kind);
            if !is_body_type(property) || (allows(thing.class) && allows(thing.name)) {
                let reason = if property == KIND_PROPERTY {
                    MappingReason::Stated
                } else {
                    MappingReason::Property
                };
                return Some(decided(self.clue(RuleSubject::Property, property), kind, reason));
            }
        }
        let mut may_be_solid = !stated.is_not_solid && thing.form != Form::Label;
        let mut by_words = |clues: &[Clue], clue: usize| {
            let Clue { words, guess, key, .. } = &clues[clue];
            let fits = guess.filter(|(kind, _)| may_be_solid || *kind != Kind::Solid);
            if thing.form == Form::FlatLine
                && key.subject == RuleSubject::Class
                && fits.is_none_or(|(kind, _)| kind == Kind::Solid)
                && words.has("platform")
            {
                return Some(decided(clue, Kind::Rung, MappingReason::FlatPlatform));
            }
            may_be_solid &= fits.is_some() || words.allows(Kind::Solid);
            fits.map(|(kind, word)| decided(clue, kind, MappingReason::Word(word)))
        };
        let by_class = classes.into_iter().flatten().find_map(|clue| by_words(&self.clues, clue));
        let named =
            by_class.or_else(|| self.name(thing.name).and_then(|clue| by_words(&self.clues, clue)));
        let takes_layer = thing.is_cell || classes[0].is_none();
        named.or(thing
            .layer
            .decision
            .filter(|it| takes_layer && (may_be_solid || it.choice != SOLID)))
    }

    /// An IntGrid value. Its number never decides.
    pub fn value(&mut self, name: Option<&str>, number: i64, layer: LayerMeaning) -> Decision {
        let unnamed = format!("{}:{number}", self.clues[layer.clue].key.name);
        let clue = self.clue(RuleSubject::Value, name.unwrap_or(&unnamed));
        let by_layer_rule = layer.decision.filter(|it| it.reason == MappingReason::Rule);
        let guess = self.clues[clue].guess.filter(|_| name.is_some());
        (by_layer_rule.filter(|it| it.choice == Choice::LeaveOut))
            .or(self.rule(clue))
            .or(guess.map(|(kind, word)| decided(clue, kind, MappingReason::Word(word))))
            .or(by_layer_rule)
            .unwrap_or(match name {
                Some(_) => decided(clue, Kind::Marker, MappingReason::NoMatch),
                None => decided(clue, Kind::Solid, MappingReason::Unnamed),
            })
    }

    pub fn count(&mut self, Decision { clue, choice, reason }: Decision, count: usize) {
        let tallies = &mut self.clues[clue].tallies;
        match tallies.iter_mut().find(|tally| (tally.0, tally.1) == (choice, reason)) {
            Some((.., so_far)) => *so_far += count,
            None => tallies.push((choice, reason, count)),
        }
    }

    pub fn into_rows(self) -> Vec<MappingRow> {
        let rows = self.clues.into_iter().flat_map(|Clue { key, idle, mut tallies, .. }| {
            if tallies.is_empty() {
                tallies.extend(idle.map(|(choice, reason)| (choice, reason, 0)));
            }
            tallies.into_iter().map(move |(choice, reason, count)| MappingRow {
                key: key.clone(),
                choice,
                reason,
                count,
            })
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| row.key.subject);
        rows
    }

    fn rule(&self, clue: usize) -> Option<Decision> {
        self.clues[clue].rule.map(|choice| Decision { clue, choice, reason: MappingReason::Rule })
    }

    /// Names that differ only in their numbers are one clue, unless a rule singles one out.
    fn name(&mut self, name: &str) -> Option<usize> {
        if self.rules.get(RuleSubject::Name, name).is_some() {
            return Some(self.clue(RuleSubject::Name, name));
        }
        let Words(words) = Words::of(name);
        (!words.is_empty()).then(|| self.clue(RuleSubject::Name, &words))
    }

    fn clue(&mut self, subject: RuleSubject, name: &str) -> usize {
        if let Some(clue) = self.by_name[subject as usize].get(name) {
            return *clue;
        }
        let (words, rule) = (Words::of(name), self.rules.get(subject, name));
        let guess = words.kind();
        let unruled = guess.map_or((MARKER, MappingReason::NoMatch), |(kind, word)| {
            (Choice::Kind(kind), MappingReason::Word(word))
        });
        let is_always_listed = matches!(subject, RuleSubject::Class | RuleSubject::Value);
        let idle = rule
            .map(|choice| (choice, MappingReason::Rule))
            .or(is_always_listed.then_some(unruled));
        let key = RuleKey { subject, name: name.to_owned() };
        self.by_name[subject as usize].insert(name.to_owned(), self.clues.len());
        self.clues.push(Clue { key, words, guess, rule, idle, tallies: Vec::new() });
        self.clues.len() - 1
    }
}

fn decided(clue: usize, kind: Kind, reason: MappingReason) -> Decision {
    Decision { clue, choice: Choice::Kind(kind), reason }
}
