//! The table of what each layer, class and value became, and why.

use std::fmt;

use super::{Choice, Concern, ImportReport, RuleKey};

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
    Unnamed,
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
            Self::SolidsElsewhere => "the map has a collision layer or body types",
            Self::NoMatch => "it matches no kind",
            Self::Picture => "it is only a picture",
        })
    }
}

impl MappingRow {
    pub(super) fn tell(&self, report: &mut ImportReport) {
        let (choice, reason) = (self.choice, self.reason);
        let (concern, what) = match (choice, reason) {
            _ if self.count == 0 => return,
            (Choice::LeaveOut, _) => (Concern::LeftOut, format!("left out, as {reason}")),
            (_, MappingReason::Rule | MappingReason::Stated) => return,
            (_, MappingReason::Unnamed) => {
                (Concern::Approximated, format!("an unnamed value was taken as {choice}"))
            }
            (_, MappingReason::NoMatch | MappingReason::SolidsElsewhere) => {
                (Concern::Guessed, format!("taken as {choice}, as {reason}"))
            }
            _ => (Concern::Guessed, format!("taken as {choice}")),
        };
        report.add(concern, &what, self.key.to_string(), self.count);
    }
}
