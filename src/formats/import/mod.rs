//! What all importers share: the mapping to kinds, shapes as rectangles, the report, and merging.
//!
//! An importer reads its file, and hands each layer, object and cell to a [`Builder`] in the map's
//! own coordinates, with y pointing down. It is an `async fn`, and pauses as it goes. If the level
//! speaks against its [`GroundGuess`], it does so once more.

pub(super) mod art;
mod builder;
pub(super) mod camera;
mod cells;
mod creatures;
mod decision;
mod election;
mod ground;
mod guess;
mod linked;
mod mapper;
mod mapping;
mod mechanics;
mod motion;
mod notion;
mod numbers;
mod origin;
mod outcome;
mod outline;
mod picking;
mod pinning;
mod progress;
mod property;
mod reimport;
mod report;
mod rules;
mod slopes;
mod vocabulary;
mod wiring;
mod words;

pub(super) use builder::Builder;
pub(super) use cells::Cells;
pub(super) use decision::{
    Decision, Form, GroundGuess, LayerFacts, LayerMeaning, LayerSort, MapThing, SolidMarks,
    TileNumber,
};
pub(super) use ground::GroundCandidate;
pub(super) use linked::load_linked;
pub(super) use mapper::Mapper;
pub use mapping::{MappingReason, MappingRow};
pub(super) use notion::{Notion, Traits};
pub(super) use numbers::{Capped, Loose, Pixels, whole_number};
pub(super) use origin::{MapOrigin, MapReference, MapTies, Naming};
pub use outcome::{ImportError, ImportOptions, Imported};
pub(super) use outline::MapOutline;
pub use pinning::choices_made;
pub(super) use progress::{BYTES_AT_ONCE, ImportMeter, THINGS_AT_ONCE};
pub use progress::{ImportListener, ImportProgress};
pub(super) use property::MapProperty;
pub use reimport::{reimport, replaced_layers};
pub use report::{Concern, ImportNote, ImportReport};
pub(super) use report::{named, quoted};
pub use rules::{Choice, RuleKey, RuleSubject, Rules};
pub(super) use slopes::Filling;
pub(super) use words::{KIND_PROPERTY, NameMeaning, is_body_type, marks_a_solid};
