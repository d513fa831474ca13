//! Enemies that the vocabulary misses. A wrong enemy is worse than a marker, so these words count
//! only at the end of a name, and for an object that is nothing else.

use super::decision::{Decision, Form, MARKER, MapThing};
use super::mapper::Mapper;
use super::notion::Notion;
use super::words::words_of;
use super::{Choice, MappingReason};
use crate::level::{Kind, Prop, Props};

const HOSTILE: &str = "turtle piranha scorpion wasp hornet beetle shark troll ogre demon imp \
                       vampire mummy golem gargoyle bandit";
/// As likely to be a friend, the hero or scenery.
const DOUBTFUL: &str = "chicken bird crow eagle duck frog toad pig rhino bunny rabbit opossum fish \
                        lizard dragon mushroom robot drone alien knight soldier guard archer";
/// Words of the properties that something has if it roams or fights.
const HABITS: &str = "patrol speed damage attack chase aggro";

impl Mapper<'_> {
    /// That decision, unless the thing is a creature by its class, or else its name or its layer's.
    pub(super) fn or_a_creature(
        &self,
        decision: Decision,
        thing: &MapThing<'_>,
        own: Option<usize>,
    ) -> Decision {
        let is_spawned =
            decision.notion == Some(Notion::Start) && decision.clue == thing.layer.clue;
        let is_unknown = decision.choice == MARKER && decision.reason == MappingReason::NoMatch;
        if !(is_unknown || is_spawned && self.is_full)
            || thing.is_cell
            || thing.form == Form::Text
            || thing.layer.is_art()
        {
            return decision;
        }
        let clue = own.unwrap_or(thing.layer.clue);
        let Some(creature) = self.clues[clue].creature else { return decision };
        let notion = Some(Notion::Enemy);
        match creature {
            Creature { is_hostile: false, .. } if !roams(thing.props) => decision,
            // The notion lets the report say what a full import would add.
            _ if !self.is_full => Decision { notion, ..decision },
            Creature { word, .. } => Decision {
                notion,
                ..Decision::new(clue, Choice::Kind(Kind::Enemy), MappingReason::Word(word))
            },
        }
    }
}

#[derive(Clone, Copy)]
pub struct Creature {
    word: &'static str,
    is_hostile: bool,
}

impl Creature {
    pub fn named(name: &str) -> Option<Self> {
        let words = words_of(name);
        let last = words.split_whitespace().next_back()?;
        [(HOSTILE, true), (DOUBTFUL, false)].into_iter().find_map(|(list, is_hostile)| {
            let word =
                list.split(' ').find(|it| matches!(last.strip_prefix(it), Some("" | "s")))?;
            Some(Self { word, is_hostile })
        })
    }
}

fn roams(props: &Props) -> bool {
    let is_set = |value: &Prop| *value != Prop::Bool(false) && value.as_f64() != Some(0.0);
    let is_a_habit = |word: &str| HABITS.split(' ').any(|habit| habit == word);
    props.iter().any(|(name, value)| is_set(value) && words_of(name).split(' ').any(is_a_habit))
}
