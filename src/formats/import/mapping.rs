//! The table of what each layer, class and value became, and why.

use std::fmt;

use super::{Choice, Concern, ImportReport, RuleKey, RuleSubject};

/// A key has two rows if its things went two ways, as the objects and the tiles of one class may.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MappingRow {
    /// With this key a rule overrules the row.
    pub key: RuleKey,
    pub choice: Choice,
    pub reason: MappingReason,
    /// The objects, tiles or cells that this row decided, before merging. It may be none, as for a
    /// layer whose objects all have classes.
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MappingReason {
    Rule,
    /// The map names the kind itself, as one that Cholla exported does.
    Stated,
    Property,
    Word(&'static str),
    FlatPlatform,
    BesideGround,
    Unnamed,
    HasShapes,
    OnlyGrid,
    HoldsStart,
    LikeliestGround,
    Air,
    Parallax,
    /// It might have been the start or the goal.
    Outranked,
    /// A layer's name suggests solids, but the map marks its solids in another way.
    SolidsElsewhere,
    NoMatch,
    Picture,
}

impl fmt::Display for MappingReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule => "a rule says so",
            Self::Stated => "the map names the kind",
            Self::Property => "a property says so",
            Self::Word(word) => return write!(f, "it has the word \"{word}\""),
            Self::FlatPlatform => "it is a platform drawn as a flat line",
            Self::Unnamed => "the value has no name",
            Self::BesideGround => "it is a platform beside other ground",
            Self::HasShapes => "its tiles have collision shapes",
            Self::OnlyGrid => "it is the only tile layer, and nothing else gives a floor",
            Self::HoldsStart => "the start stands on it, and on nothing else",
            Self::LikeliestGround => "nothing else gives a floor, and it looks most like one",
            Self::Air => "it fills the empty part of the ground's layer",
            Self::Parallax => "it has parallax, and so no fixed place",
            Self::Outranked => "it is not alone, or the map has a likelier start or goal",
            Self::SolidsElsewhere => "the map has a collision layer, or marks what is solid",
            Self::NoMatch => "it matches no kind",
            Self::Picture => "it is only a picture",
        })
    }
}

impl MappingRow {
    pub(super) fn tell(&self, report: &mut ImportReport, has_art: bool) {
        let (choice, reason) = (self.choice, self.reason);
        let (concern, what) = match (choice, reason) {
            _ if self.count == 0 => return,
            (Choice::LeaveOut, _) if has_art && self.key.subject != RuleSubject::Value => {
                (Concern::Guessed, format!("left out but for its art, as {reason}"))
            }
            (Choice::LeaveOut, _) => (Concern::LeftOut, format!("left out, as {reason}")),
            (_, MappingReason::Rule | MappingReason::Stated) => return,
            (_, MappingReason::Unnamed) => {
                (Concern::Approximated, format!("an unnamed value was taken as {choice}"))
            }
            _ => (Concern::Guessed, format!("taken as {choice}, as {reason}")),
        };
        report.add(concern, &what, self.key.to_string(), self.count);
    }
}
