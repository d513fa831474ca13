//! Reading a name: its words, and what they come to.

use heck::ToSnakeCase;

use super::notion::{Notion, Traits};
use super::vocabulary::{KnownWord, PICKUPS, look_up};
use crate::level::{Kind, Prop};

/// Names a kind outright.
pub const KIND_PROPERTY: &str = "cholla.kind";
/// The most words in a phrase, and in a name that runs them together.
const MOST_JOINED: usize = 3;
const LONGEST_WORD: usize = 32;

/// A name as lower-case words with a space between each two. Digits and signs only part them.
pub fn words_of(name: &str) -> String {
    let letters = name.chars().filter(|c| !matches!(c, '\'' | '’'));
    let letters: String = letters.map(|c| if c.is_numeric() { ' ' } else { c }).collect();
    letters.to_snake_case().replace('_', " ")
}

/// What a name comes to.
#[derive(Clone, Copy, Debug, Default)]
pub struct NameMeaning {
    pub notion: Option<Notion>,
    /// The word that gives the notion.
    pub word: &'static str,
    /// Of two gists, the one with the lower row decides.
    pub row: usize,
    pub traits: Traits,
    /// Whether every word is known and none speaks of something else.
    pub is_exact: bool,
}

impl NameMeaning {
    pub fn of(name: &str) -> Self {
        let (known, are_all_known) = known_words(&words_of(name));
        let traits = known.iter().fold(Traits::NONE, |all, word| all | word.traits);
        let notions = || known.iter().filter_map(|word| Some((word.notion?, word.text)));
        let has = |wanted: &[Notion]| notions().any(|((_, notion), _)| wanted.contains(&notion));
        let last_lock =
            notions().map(|it| it.0.1).rfind(|it| *it == Notion::Door || it.is_switch());
        let gives_way = |notion: Notion| match notion {
            Notion::Art => traits.has(Traits::COLLIDES) && !traits.has(Traits::NEGATED),
            Notion::Player => has(&[Notion::Solid, Notion::Platform, Notion::Aside]),
            Notion::Door if has(&[Notion::Start]) => true,
            // A "door key" is a key, and a "key door" a door.
            Notion::Door | Notion::Key | Notion::Lever | Notion::Button => {
                last_lock != Some(notion)
            }
            Notion::End => !are_all_known,
            _ => false,
        };
        let best = notions().filter(|it| !gives_way(it.0.1)).min_by_key(|it| it.0.0);
        let Some(((row, notion), word)) = best else {
            return Self { traits, is_exact: are_all_known, ..Self::default() };
        };
        let is_akin = |other: Notion| match notion {
            Notion::Player => other == Notion::Start,
            Notion::Goal => matches!(other, Notion::Door | Notion::Flag | Notion::End),
            Notion::Rung => other.is_ground(),
            _ => false,
        };
        let is_exact = are_all_known && notions().all(|it| it.0.1 == notion || is_akin(it.0.1));
        let notion = match notion {
            Notion::Solid if traits.has(Traits::NEGATED) => Notion::Art,
            Notion::Enemy if traits.has(Traits::LIMITS) => Notion::Aside,
            Notion::Door | Notion::Flag if has(&[Notion::End]) => Notion::Goal,
            other => other,
        };
        Self { notion: Some(notion), word, row, traits, is_exact }
    }

    /// Whether it says no more than that something is there, as "entity" does.
    pub fn is_vague(self) -> bool {
        self.is_exact && self.notion.is_none_or(|notion| notion == Notion::Start)
    }

    pub fn is_a_pickup(self) -> bool {
        self.notion == Some(Notion::Key) || PICKUPS.split(' ').any(|word| word == self.word)
    }

    /// Whether it speaks of being solid, and not of what a solid might look like.
    pub fn states_solidity(self) -> bool {
        self.notion == Some(Notion::Solid)
            && (self.traits.has(Traits::COLLIDES)
                || ["solid", "blocked", "blocking", "impassable"].contains(&self.word))
    }
}

/// Also says whether that is all of them.
fn known_words(words: &str) -> (Vec<KnownWord>, bool) {
    let words: Vec<_> = words.split_whitespace().collect();
    let (mut known, mut are_all_known, mut rest) = (Vec::new(), true, &words[..]);
    while let [first, ..] = rest {
        let mut lengths = (2..=MOST_JOINED.min(rest.len())).rev();
        let phrase = lengths.find_map(|count| Some((look_up(&rest[..count].concat())?, count)));
        match phrase {
            Some((word, _)) => known.push(word),
            None => are_all_known &= split(first, MOST_JOINED, &mut known),
        }
        rest = &rest[phrase.map_or(1, |(_, count)| count)..];
    }
    (known, are_all_known)
}

/// Adds the known words that make up the whole of `text`, if there are such.
fn split(text: &str, most: usize, into: &mut Vec<KnownWord>) -> bool {
    if let Some(word) = look_up(text) {
        into.push(word);
        return true;
    }
    if most == 1 || text.len() > LONGEST_WORD {
        return false;
    }
    (2..text.len().saturating_sub(2)).rev().any(|at| {
        let Some((head, tail)) = text.split_at_checked(at) else { return false };
        let (Some(word), place) = (look_up(head), into.len()) else { return false };
        let fits = split(tail, most - 1, into);
        if fits {
            into.insert(place, word);
        }
        fits
    })
}

pub fn kind_named(name: &str) -> Option<Kind> {
    Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
}

pub fn is_body_type(property: &str) -> bool {
    spells(property, "bodytype")
}

/// Whether a property says yes or no, if it says either.
pub fn truth(name: &str, value: &Prop) -> Option<bool> {
    match value {
        Prop::Text(body) if is_body_type(name) => {
            (!body.is_empty()).then(|| spells(body, "static") || spells(body, "staticbody"))
        }
        Prop::Bool(holds) => Some(*holds),
        Prop::Int(number @ (0 | 1)) => Some(*number == 1),
        // Tiled had no typed properties before 0.16.
        Prop::Text(text) if ["1", "true", "yes"].iter().any(|it| spells(text, it)) => Some(true),
        Prop::Text(text) if ["0", "false", "no"].iter().any(|it| spells(text, it)) => Some(false),
        _ => None,
    }
}

/// A tile's property also says yes by being there with no value, or with an amount.
pub fn truth_on_a_tile(name: &str, value: &Prop) -> Option<bool> {
    truth(name, value).or_else(|| match value.as_str() {
        Some("") => (!is_body_type(name)).then_some(true),
        Some(text) => text.parse::<f64>().ok().map(|amount| amount != 0.0),
        None => value.as_f64().map(|amount| amount != 0.0),
    })
}

/// Whether a tile with this property is solid by it.
pub fn marks_a_solid(name: &str, value: &Prop) -> bool {
    truth_on_a_tile(name, value) == Some(true) && {
        let gist = NameMeaning::of(name);
        gist.is_exact && gist.states_solidity()
    }
}

/// Whether the text is those lower-case letters, whatever its case and its separators.
pub fn spells(text: &str, letters: &str) -> bool {
    let text = text.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' '));
    text.map(|byte| byte.to_ascii_lowercase()).eq(letters.bytes())
}

#[cfg(test)]
mod tests {
    use super::Notion::*;
    use super::*;

    #[test]
    fn whole_words_decide_in_any_spelling() {
        let cases: [(Option<Notion>, &[&str]); 13] = [
            (
                Some(Hazard),
                &["Spikes2", "Don't Touch", "killzone", "Player Death Zones", "isspike"],
            ),
            (Some(Ladder), &["LADDERS", "stone_ladder", "isClimbable"]),
            (Some(Rung), &["OneWayPlatforms", "one-way", "jump_through", "onewayplatform"]),
            (Some(Player), &["PlayerStart", "main player", "hero_1", "playerspawn"]),
            (Some(Start), &["StartPoint", "spawn", "start door"]),
            (Some(Goal), &["Exit", "level goals", "Next_Level", "flag_end", "exit door"]),
            (Some(Solid), &["Collisions", "rock_old", "NPCWall", "colliders", "slime block"]),
            (Some(Art), &["Background walls", "back ground", "noncollidable", "GroundDeco"]),
            (Some(Enemy), &["Enemies", "enemy_spawn", "Bats", "bosses"]),
            (Some(Aside), &["enemy colliders", "coin spawn", "trapdoor", "player path"]),
            (Some(Key), &["door key"]),
            (Some(Door), &["key door", "BossDoor"]),
            (None, &["wallpaper", "rocket", "foreground", "seesaw", "west end", "梯子", ""]),
        ];
        for (notion, names) in cases {
            for name in names {
                assert_eq!(NameMeaning::of(name).notion, notion, "{name}");
            }
        }
    }

    #[test]
    fn a_name_is_exact_if_no_word_says_anything_else() {
        for (name, is_exact) in
            [("PlayerStart", true), ("isSolid", true), ("exit_lamp", false), ("canClimb", false)]
        {
            assert_eq!(NameMeaning::of(name).is_exact, is_exact, "{name}");
        }
    }
}
