//! Deciding each thing's kind, and keeping count of what decided it. Rules go before guesses.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::creatures::Creature;
use super::decision::{Decision, Form, GroundGuess, LayerMeaning, MARKER, MapThing};
use super::notion::{Likelihood, Notion, Traits};
use super::words::{NameMeaning, spells, truth, words_of};
use super::{Choice, MappingReason, MappingRow, RuleKey, RuleSubject, Rules};
use crate::level::{Kind, Prop, Props};

/// Properties whose text serves as a name.
const LABELS: [&str; 6] = ["type", "kind", "class", "name", "tiletype", "collision"];

/// An object with no properties and no tile: its layer's number, its form, its class and its name.
type PlainObject = (usize, Form, [Option<usize>; 2]);

/// One layer, class, value, property, name or tile.
pub struct Clue {
    pub key: RuleKey,
    pub gist: NameMeaning,
    pub creature: Option<Creature>,
    rule: Option<Choice>,
    /// Its row if it decides nothing.
    pub idle: Option<(Choice, MappingReason)>,
    tallies: Vec<(Choice, MappingReason, usize)>,
}

pub struct Mapper<'a> {
    rules: &'a Rules,
    pub(super) clues: Vec<Clue>,
    by_name: [HashMap<String, usize>; RuleSubject::ALL.len()],
    /// Whether a class that is a kind's name means that kind, as in a map that Cholla wrote.
    pub classes_are_kinds: bool,
    /// Whether it takes what only version 2 of the level file holds.
    pub is_full: bool,
    pub ground_guess: GroundGuess,
    pub(super) layer_count: usize,
    /// The last name without its final number, and its clue. Like names come in runs.
    last_name: (String, Option<usize>),
    /// So do like objects.
    last_plain: Option<(PlainObject, Decision)>,
    /// What a full import would add, and how many of each.
    pub(super) withheld: BTreeMap<&'static str, usize>,
}

impl<'a> Mapper<'a> {
    pub fn new(rules: &'a Rules, ground_guess: GroundGuess, is_full: bool) -> Self {
        let (clues, by_name, withheld, last_name, last_plain) = Default::default();
        let classes_are_kinds = false;
        Self {
            rules,
            clues,
            by_name,
            classes_are_kinds,
            is_full,
            ground_guess,
            layer_count: 0,
            last_name,
            last_plain,
            withheld,
        }
    }

    /// A layer of pictures or other things that give no objects, `count` of them.
    pub fn picture_layer(&mut self, name: &str, count: usize) {
        let clue = self.clue(RuleSubject::Layer, name);
        self.count(Decision::new(clue, Choice::LeaveOut, MappingReason::Picture), count);
    }

    pub fn thing(&mut self, mut thing: MapThing<'_>) -> Decision {
        let classes = [thing.class, thing.shape_class]
            .map(|class| (!class.is_empty()).then(|| self.clue(RuleSubject::Class, class)));
        if thing.name.is_empty() {
            thing.name = label(thing.props);
        }
        let is_plain = thing.props.is_empty() && thing.tile.is_none() && thing.hint.is_empty();
        let guess = if is_plain && !self.classes_are_kinds {
            let question = (thing.layer.number, thing.form, [classes[0], self.name(thing.name)]);
            let known = self.last_plain.filter(|(last, _)| *last == question);
            let guess = known.map_or_else(|| self.guess(thing, classes), |(_, guess)| guess);
            self.last_plain.insert((question, guess)).1
        } else {
            self.guess(thing, classes)
        };
        let by_layer = thing.layer.rule();
        let ruled = (by_layer.filter(|it| it.choice == Choice::LeaveOut))
            .or_else(|| self.own_rule(thing, classes))
            .or(by_layer.filter(|_| guess.choice == thing.idle() && !guess.is_stated()));
        ruled.map_or(guess, |rule| overruled(guess, rule))
    }

    fn own_rule(&mut self, thing: MapThing<'_>, classes: [Option<usize>; 2]) -> Option<Decision> {
        let rules = self.rules;
        if rules.is_empty() {
            return None;
        }
        let tile = thing.tile.and_then(|it| rules.for_tile(it.tileset, it.id, it.in_map));
        let tile = tile.map(|key| self.clue(RuleSubject::Tile, key));
        let [name, hint] = [thing.name, thing.hint]
            .map(|name| rules.speak_of(RuleSubject::Name).then(|| self.name(name)).flatten());
        let property = self.ruled_property(thing.props);
        let clues = [tile, name, classes[0], classes[1], property, hint];
        clues.into_iter().flatten().find_map(|clue| self.rule(clue))
    }

    /// A rule with a value goes before one without, which holds unless the property says no.
    pub(super) fn ruled_property(&mut self, props: &Props) -> Option<usize> {
        let rules = self.rules;
        if !rules.speak_of(RuleSubject::Property) {
            return None;
        }
        let with_values = props.iter().map(|(name, value)| match value {
            Prop::Text(text) => format!("{name}={text}"),
            Prop::Bool(holds) => format!("{name}={holds}"),
            Prop::Int(number) => format!("{name}={number}"),
            Prop::Float(number) => format!("{name}={number}"),
        });
        let affirmed = props.iter().filter(|(name, value)| truth(name, value) != Some(false));
        let ruled = |key: &String| rules.get(RuleSubject::Property, key).is_some();
        let by_row = affirmed.map(|(name, _)| name.clone()).filter(ruled).min_by_key(|name| {
            let gist = NameMeaning::of(name);
            (gist.notion.is_some(), gist.row)
        });
        let key = with_values.into_iter().find(ruled).or(by_row)?;
        Some(self.clue(RuleSubject::Property, &key))
    }

    /// An IntGrid value, with the name of its group. Its number never decides.
    pub fn value(
        &mut self,
        [name, group]: [Option<&str>; 2],
        number: i64,
        layer: LayerMeaning,
    ) -> Decision {
        let unnamed = format!("{}:{number}", self.clues[layer.clue].key.name);
        let clue = self.clue(RuleSubject::Value, name.unwrap_or(&unnamed));
        let guess = self.guess_value(clue, [name, group], layer);
        let is_vague = guess.notion.is_none() || matches!(guess.choice, MARKER | Choice::LeaveOut);
        let ruled = (layer.rule().filter(|it| it.choice == Choice::LeaveOut))
            .or(self.rule(clue))
            .or(layer.rule().filter(|_| is_vague));
        ruled.map_or(guess, |rule| overruled(guess, rule))
    }

    pub fn count(&mut self, decision: Decision, count: usize) {
        let Decision { clue, choice, reason, .. } = decision;
        if decision.notion.is_some() || decision.traits != Traits::NONE {
            decision.extras().for_each(|what| self.withhold(what, count));
        }
        let tallies = &mut self.clues[clue].tallies;
        match tallies.iter_mut().find(|tally| (tally.0, tally.1) == (choice, reason)) {
            Some((.., so_far)) => *so_far += count,
            None => tallies.push((choice, reason, count)),
        }
    }

    /// Notes something that only a full import adds, unless this is one.
    pub fn withhold(&mut self, what: &'static str, count: usize) {
        if !self.is_full {
            *self.withheld.entry(what).or_default() += count;
        }
    }

    /// Corrects the count of things that were decided alike, and have all become markers since.
    pub(super) fn recount_as_markers(&mut self, decision: Decision, reason: MappingReason) {
        let tallies = &mut self.clues[decision.clue].tallies;
        let place =
            tallies.iter().position(|it| (it.0, it.1) == (decision.choice, decision.reason));
        if let Some((.., count)) = place.map(|place| tallies.remove(place)) {
            self.count(Decision::new(decision.clue, MARKER, reason), count);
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

    pub(super) fn rule(&self, clue: usize) -> Option<Decision> {
        self.clues[clue].rule.map(|choice| Decision::new(clue, choice, MappingReason::Rule))
    }

    /// Names that differ only in their numbers are one clue, unless a rule singles one out.
    pub(super) fn name(&mut self, name: &str) -> Option<usize> {
        if name.is_empty() {
            return None;
        } else if self.rules.get(RuleSubject::Name, name).is_some() {
            return Some(self.clue(RuleSubject::Name, name));
        }
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if stem != self.last_name.0 {
            let words = words_of(stem);
            let clue = (!words.is_empty()).then(|| self.clue(RuleSubject::Name, &words));
            self.last_name = (stem.to_owned(), clue);
        }
        self.last_name.1
    }

    pub(super) fn clue(&mut self, subject: RuleSubject, name: &str) -> usize {
        if let Some(clue) = self.by_name[subject as usize].get(name) {
            return *clue;
        }
        let (gist, rule) = (NameMeaning::of(name), self.rules.get(subject, name));
        let unruled = gist.notion.map_or((MARKER, MappingReason::NoMatch), |notion| {
            (self.kind_for(notion).map_or(MARKER, Choice::Kind), MappingReason::Word(gist.word))
        });
        let is_always_listed = matches!(subject, RuleSubject::Class | RuleSubject::Value);
        let idle = rule
            .map(|choice| (choice, MappingReason::Rule))
            .or(is_always_listed.then_some(unruled));
        let key = RuleKey { subject, name: name.to_owned() };
        self.by_name[subject as usize].insert(name.to_owned(), self.clues.len());
        let creature = Creature::named(name);
        self.clues.push(Clue { key, gist, creature, rule, idle, tallies: Vec::new() });
        self.clues.len() - 1
    }

    pub(super) fn kind_for(&self, notion: Notion) -> Option<Kind> {
        use Notion::*;
        let if_full = |kind| self.is_full.then_some(kind);
        match notion {
            Hazard => Some(Kind::Cactus),
            Ladder => Some(Kind::Ladder),
            Rung => Some(Kind::Rung),
            Platform if self.ground_guess.has_other_ground => Some(Kind::Rung),
            Solid | Platform => Some(Kind::Solid),
            Player | Start => Some(Kind::Player),
            Goal | End | Flag | Door => Some(Kind::Goal),
            Enemy => if_full(Kind::Enemy),
            Checkpoint => if_full(Kind::Checkpoint),
            Water => if_full(Kind::Zone),
            Spring => if_full(Kind::Rung),
            Art | Aside | Material | Key | Lever | Button => None,
        }
    }
}

/// A rule gives the kind. Ice stays ice, and a spring that is to be a rung stays a spring.
fn overruled(guess: Decision, rule: Decision) -> Decision {
    let notion = guess.notion.filter(|notion| match notion {
        Notion::Door => rule.choice != Choice::Kind(Kind::Goal),
        _ => guess.choice == rule.choice && !notion.is_ground(),
    });
    Decision { notion, traits: guess.traits, likelihood: Likelihood::Certain, ..rule }
}

fn label(props: &Props) -> &str {
    let is_label = |name: &str| LABELS.iter().any(|label| spells(name, label));
    let labels =
        props.iter().filter(|(name, value)| is_label(name) && truth(name, value).is_none());
    labels.filter_map(|(_, value)| value.as_str()).next_back().unwrap_or_default()
}
