//! The words that the importer knows. A phrase is written without its spaces.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::notion::{Notion, Traits};

const COLLISION: &str = "collision colision collide collider collidable collideable colliding \
                         hitbox physics";
const BELTS: &str = "conveyor conveyer belt treadmill";
const BREAKING: &str = "breakable destructible destructable destroyable smashable cracked";
const CRUMBLING: &str = "crumble crumbling crumbly collapsing";
const ICE: &str = "ice icy slippery";
const LIFTS: &str = "lift elevator";
pub const PICKUPS: &str = "coin gem diamond fruit item pickup collectible collectable powerup \
                           treasure chest heart health potion star";
const SLOPES: &str = "slope sloped ramp incline";
const WAYS: &str = "path waypoint keypoint keyframe patrol route";

/// The first row that matches decides, so "lava rock" and "player death zone" are hazards. The
/// later rows hold words that also come as mere adjectives, as in "fire door" and "slime block".
const NOTIONS: &[(Notion, &[&str])] = &[
    (
        Notion::Art,
        &["background bg backdrop back behind decoration decorative decor deco detail scenery \
           parallax shadow overlay lighting fake"],
    ),
    (
        Notion::Aside,
        &[
            WAYS,
            "text label hint tutorial camera sound music trapdoor waterfall empty nothing none",
        ],
    ),
    (
        Notion::Hazard,
        &["cactus cacti spike spiky lava hazard hazardous death dead deadly kill killer killing \
           lethal bomb donttouch saw sawblade buzzsaw trap thorn danger dangerous damage damaging \
           hurt harm harmful"],
    ),
    (Notion::Ladder, &["ladder climb climbable climbing"]),
    (
        Notion::Rung,
        &["rung oneway jumpthrough jumpthru passthrough dropthrough fallthrough semisolid"],
    ),
    (Notion::Checkpoint, &["checkpoint savepoint respawn"]),
    (Notion::Spring, &["spring springboard trampoline bouncer bounce bouncy jumppad launchpad"]),
    (Notion::Player, &["player hero"]),
    (
        Notion::Goal,
        &["goal exit finish victory win nextlevel levelend endlevel endoflevel levelcomplete"],
    ),
    (Notion::Door, &["door doorway gate portal teleporter warp"]),
    (Notion::Key, &["key"]),
    (Notion::Lever, &["lever switch"]),
    (Notion::Button, &["button pressureplate"]),
    (Notion::Enemy, &["enemy mob monster foe baddie badguy"]),
    (Notion::Platform, &["platform", LIFTS]),
    (Notion::Water, &["water liquid swim swimmable"]),
    (
        Notion::Solid,
        &[
            COLLISION,
            "solid wall dirt stone rock ground terrain floor ceiling land surface block blocked \
             blocking blocker brick pipe obstacle barrier impassable",
            SLOPES,
            BELTS,
            BREAKING,
            CRUMBLING,
        ],
    ),
    (Notion::Aside, &[PICKUPS, "npc sign air"]),
    (
        Notion::Enemy,
        &["boss slime zombie skeleton goblin orc ghost bat spider snail snake crab worm bee rat \
           goomba koopa boar wolf turret"],
    ),
    (Notion::Hazard, &["fire acid poison laser mine landmine blade pit"]),
    (Notion::Ladder, &["vine"]),
    (Notion::Start, &["start starting spawn begin enter entrance entry"]),
    (Notion::Flag, &["flag flagpole trophy"]),
    (Notion::End, &["end ending final"]),
    (Notion::Solid, &[ICE]),
    (Notion::Material, &["grass sand snow wood metal earth soil mud concrete steel"]),
    (Notion::Art, &["sky cloud tree bush plant foliage leaves flower prop light far"]),
];

const TRAITS: &[(Traits, &[&str])] = &[
    (Traits::ICY, &[ICE]),
    (Traits::BELT, &[BELTS]),
    (Traits::BREAKS, &[BREAKING]),
    (Traits::FALLS, &[CRUMBLING, "falling fall fragile disappearing vanishing"]),
    (Traits::MOVES, &[LIFTS, "moving move mover"]),
    (Traits::SLOPED, &[SLOPES]),
    (Traits::LEFT, &["left"]),
    (Traits::UPSIDE_DOWN, &["ceiling roof invert inverted"]),
    (Traits::COLLIDES, &[COLLISION]),
    (Traits::NEGATED, &["no non not"]),
    (Traits::LIMITS, &[COLLISION, "wall block blocker barrier bound boundary limit turn stop"]),
    (Traits::WAY, &[WAYS, "target destination dest to node track"]),
    // These say nothing, so a name that has them is still exact.
    (
        Traits::NONE,
        &["is has the main point pos position location level layer object obj entity actor \
           character sprite tile zone area marker trigger sensor line"],
    ),
];

#[derive(Clone, Copy)]
pub struct KnownWord {
    pub text: &'static str,
    /// With its row. The lower wins.
    pub notion: Option<(usize, Notion)>,
    pub traits: Traits,
}

static KNOWN: LazyLock<HashMap<&str, KnownWord>> = LazyLock::new(|| {
    let mut known = HashMap::default();
    let each = |lists: &'static [&str]| lists.iter().flat_map(|list| list.split(' '));
    let plain = |text| KnownWord { text, notion: None, traits: Traits::NONE };
    for (row, (notion, lists)) in NOTIONS.iter().enumerate() {
        for text in each(lists) {
            known.insert(text, KnownWord { notion: Some((row, *notion)), ..plain(text) });
        }
    }
    for (traits, lists) in TRAITS {
        each(lists).for_each(|text| known.entry(text).or_insert(plain(text)).traits |= *traits);
    }
    known
});

/// A word in lower case, which may be a plural.
pub fn look_up(word: &str) -> Option<KnownWord> {
    let find = |word: &str| KNOWN.get(word).copied();
    find(word).or_else(|| {
        let stem = word.strip_suffix('s')?;
        let hissing = || stem.strip_suffix('e').filter(|it| it.ends_with(['s', 'x', 'h']));
        (find(stem).or_else(|| find(hissing()?)))
            .or_else(|| find(&format!("{}y", stem.strip_suffix("ie")?)))
    })
}
