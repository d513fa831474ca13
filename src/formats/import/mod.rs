//! What all importers share: the mapping to kinds, shapes as rectangles, the report, and merging.
//!
//! An importer reads its file, and hands each layer, object and cell to a [`Builder`] in the map's
//! own coordinates, with y pointing down. It is an `async fn`, and pauses as it goes.

mod builder;
mod cells;
mod linked;
mod mapper;
mod mapping;
mod numbers;
mod outcome;
mod outline;
mod progress;
mod property;
mod reimport;
mod report;
mod rules;
mod words;

pub(super) use builder::{Builder, Naming};
pub(super) use cells::Cells;
pub(super) use linked::load_linked;
pub(super) use mapper::{Decision, Form, LayerMeaning, MapThing};
pub use mapping::{MappingReason, MappingRow};
pub(super) use numbers::{Capped, Pixels, whole_number};
pub use outcome::{ImportError, ImportOptions, Imported};
pub(super) use outline::MapOutline;
pub(super) use progress::{BYTES_AT_ONCE, ImportMeter, THINGS_AT_ONCE, watched};
pub use progress::{ImportListener, ImportProgress, ImportWatcher};
pub(super) use property::MapProperty;
pub use reimport::reimport;
pub(super) use report::quoted;
pub use report::{Concern, ImportNote, ImportReport};
pub use rules::{Choice, RuleKey, RuleSubject, Rules};
pub(super) use words::{KIND_PROPERTY, is_body_type};
