use std::sync::Arc;

use crate::check::{Assessment, Placing};
use crate::scene::{Offset, Thumbnail};

/// A level of the world, as its file has it.
#[derive(Clone, Debug, PartialEq)]
pub struct FolderEntry {
    pub placing: Placing,
    /// Why it does not open.
    pub error: Option<String>,
    /// `None` until it has been read.
    pub cover: Option<Arc<Cover>>,
    pub assessment: Option<Arc<Assessment>>,
    /// What is wrong with its `next` links, as clauses.
    pub link_flaws: Vec<String>,
    /// Whether it takes its values from the open level's tuning file.
    pub shares_tuning: bool,
    /// What the changes to that file have made worse in it, as clauses.
    pub losses: Vec<String>,
    /// Whether nothing more is being found out.
    pub is_settled: bool,
}

/// What a level looks like, whatever its tuning.
#[derive(Debug, PartialEq)]
pub struct Cover {
    pub title: String,
    pub thumbnail: Thumbnail,
    /// What it calls its tuning file.
    pub tuning: Option<String>,
}

impl FolderEntry {
    /// In points.
    pub const THUMBNAIL: Offset = Offset::new(68.0, 42.0);

    pub(super) fn unread(placing: Placing) -> Self {
        Self {
            placing,
            error: None,
            cover: None,
            assessment: None,
            link_flaws: Vec::new(),
            shares_tuning: false,
            losses: Vec::new(),
            is_settled: false,
        }
    }
}
