//! The default mapping: which words and properties mean which kind.

use heck::ToSnakeCase;

use crate::level::{Kind, Prop, Props};

/// The first row that matches decides, so "lava rock" and "player death zone" are cacti.
const WORDS: [(Kind, &[&str]); 6] = [
    (
        Kind::Cactus,
        &["cactus", "cacti", "spike", "lava", "hazard", "death", "killing", "bomb", "dont touch"],
    ),
    (Kind::Ladder, &["ladder", "climbable"]),
    (Kind::Rung, &["rung", "one way", "oneway", "jump through", "jumpthrough"]),
    (Kind::Player, &["player", "hero"]),
    (Kind::Goal, &["goal", "exit"]),
    (Kind::Solid, &["solid", "collision", "wall", "dirt", "stone", "rock", "ground"]),
];

/// Properties that give a kind when they are true, in the same order.
const FLAGS: [(Kind, &[&str]); 4] = [
    (Kind::Cactus, &["hazard"]),
    (Kind::Ladder, &["ladder", "climbable"]),
    (Kind::Rung, &["oneway", "jumpthrough"]),
    (Kind::Solid, &["solid", "collides", "collidable", "collision"]),
];

/// Names a kind outright.
pub const KIND_PROPERTY: &str = "cholla.kind";

/// A name as lower-case words with a space between each two. Digits and signs only part them.
pub struct Words(pub String);

impl Words {
    pub fn of(name: &str) -> Self {
        let letters = name.chars().filter(|c| !matches!(c, '\'' | '’'));
        let letters: String = letters.map(|c| if c.is_numeric() { ' ' } else { c }).collect();
        Self(letters.to_snake_case().replace('_', " "))
    }

    /// Whether it holds these whole words, with or without a plural s.
    pub fn has(&self, phrase: &str) -> bool {
        self.0.match_indices(phrase).any(|(start, _)| {
            let (before, after) = (&self.0[..start], &self.0[start + phrase.len()..]);
            let after = after.strip_prefix('s').unwrap_or(after);
            (before.is_empty() || before.ends_with(' '))
                && (after.is_empty() || after.starts_with(' '))
        })
    }

    /// The kind that the words suggest, and the word that does.
    pub fn kind(&self) -> Option<(Kind, &'static str)> {
        let mut all =
            WORDS.iter().flat_map(|(kind, words)| words.iter().map(|word| (*kind, *word)));
        all.find(|(_, word)| self.has(word)).filter(|(kind, _)| self.allows(*kind))
    }

    /// On a layer, "platforms" means solids too.
    pub fn layer_kind(&self) -> Option<(Kind, &'static str)> {
        let are_platforms = self.has("platform") && self.allows(Kind::Solid);
        self.kind().or(are_platforms.then_some((Kind::Solid, "platforms")))
    }

    /// Water is never solid.
    pub fn allows(&self, kind: Kind) -> bool {
        kind != Kind::Solid || !self.has("water")
    }
}

/// What an object's properties say about its kind.
#[derive(Default)]
pub struct Stated<'a> {
    /// The kind, and the name of the property that gives it.
    pub kind: Option<(Kind, &'a str)>,
    /// As with `solid=false` or `bodyType=dynamic`.
    pub is_not_solid: bool,
}

impl<'a> Stated<'a> {
    pub fn by(props: &'a Props) -> Self {
        let mut stated = Self::default();
        if let Some(kind) = props.get(KIND_PROPERTY).and_then(Prop::as_str).and_then(kind_named) {
            return Self { kind: Some((kind, KIND_PROPERTY)), ..stated };
        }
        let rank = |kind: Kind| FLAGS.iter().position(|(ranked, _)| *ranked == kind);
        for (name, value) in props {
            match flag(name, value) {
                Some((kind, true)) if stated.kind.is_none_or(|(old, _)| rank(kind) < rank(old)) => {
                    stated.kind = Some((kind, name));
                }
                Some((Kind::Solid, false)) => stated.is_not_solid = true,
                _ => {}
            }
        }
        stated
    }
}

pub fn kind_named(name: &str) -> Option<Kind> {
    Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
}

pub fn is_body_type(property: &str) -> bool {
    spells(property, "bodytype")
}

/// The kind that a property speaks of, and whether it says yes.
fn flag(name: &str, value: &Prop) -> Option<(Kind, bool)> {
    if is_body_type(name) {
        let body = value.as_str().filter(|body| !body.is_empty())?;
        return Some((Kind::Solid, spells(body, "static") || spells(body, "staticbody")));
    }
    let holds = match value {
        Prop::Bool(holds) => *holds,
        Prop::Int(number @ (0 | 1)) => *number == 1,
        // Tiled had no typed properties before 0.16.
        Prop::Text(text) if text == "1" || text.eq_ignore_ascii_case("true") => true,
        Prop::Text(text) if text == "0" || text.eq_ignore_ascii_case("false") => false,
        _ => return None,
    };
    let name = name.strip_prefix("is").or(name.strip_prefix("Is")).unwrap_or(name);
    let (kind, _) = FLAGS.iter().find(|(_, flags)| flags.iter().any(|flag| spells(name, flag)))?;
    Some((*kind, holds))
}

/// Whether the text is those lower-case letters, whatever its case and its separators.
fn spells(text: &str, letters: &str) -> bool {
    let text = text.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' '));
    text.map(|byte| byte.to_ascii_lowercase()).eq(letters.bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_decide_in_any_spelling() {
        let cases: [(Option<Kind>, &[&str]); 7] = [
            (Some(Kind::Cactus), &["Spikes2", "Don't Touch", "DontTouch", "Player Death Zones"]),
            (Some(Kind::Ladder), &["LADDERS", "stone_ladder", "isClimbable"]),
            (Some(Kind::Rung), &["OneWayPlatforms", "one-way", "jump_through"]),
            (Some(Kind::Player), &["PlayerStart", "main player", "hero_1"]),
            (Some(Kind::Goal), &["Exit", "level goals"]),
            (Some(Kind::Solid), &["Collisions", "rock_old", "NPCWall"]),
            (
                None,
                &["Background", "wallpaper", "rocket", "spawn", "door", "WaterWall", "platform"],
            ),
        ];
        for (kind, names) in cases {
            for name in names {
                assert_eq!(Words::of(name).kind().map(|(kind, _)| kind), kind, "{name}");
            }
        }
    }

    #[test]
    fn a_one_way_flag_outranks_a_solid_one() {
        let props = Props::from(["isSolid", "one_way"].map(|name| (name.into(), Prop::Bool(true))));
        assert_eq!(Stated::by(&props).kind, Some((Kind::Rung, "one_way")));
    }
}
