//! What the mapper is asked about, and what it answers.

use super::notion::{Likelihood, Notion, Traits};
use super::{Choice, MappingReason};
use crate::level::{Kind, Props};

pub const MARKER: Choice = Choice::Kind(Kind::Marker);

/// An object, or one collision shape of a tile, as far as its kind is concerned.
#[derive(Clone, Copy)]
pub struct MapThing<'a> {
    pub form: Form,
    /// A tile in a layer, as opposed to an object.
    pub is_cell: bool,
    pub tile: Option<TileNumber<'a>>,
    /// Whether it is a collision shape.
    pub is_shape: bool,
    pub props: &'a Props,
    pub class: &'a str,
    pub shape_class: &'a str,
    pub name: &'a str,
    /// The name of its template or its image, or its tags. It counts when nothing else does.
    pub hint: &'a str,
    pub layer: LayerMeaning,
}

impl<'a> MapThing<'a> {
    /// An object of which nothing more is known.
    pub fn plain(props: &'a Props, layer: LayerMeaning) -> Self {
        Self {
            form: Form::Area,
            is_cell: false,
            tile: None,
            is_shape: false,
            props,
            class: "",
            shape_class: "",
            name: "",
            hint: "",
            layer,
        }
    }

    /// What it becomes if it is nothing in particular.
    pub(super) fn idle(&self) -> Choice {
        if self.is_cell { Choice::LeaveOut } else { MARKER }
    }
}

#[derive(Clone, Copy)]
pub struct TileNumber<'a> {
    pub tileset: &'a str,
    /// Within its tileset.
    pub id: u32,
    /// As the map's layers have it.
    pub in_map: u32,
}

impl TileNumber<'_> {
    /// As a rule spells it.
    pub fn key(self) -> String {
        match self.tileset {
            "" => self.in_map.to_string(),
            tileset => format!("{tileset}:{}", self.id),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Area,
    FlatLine,
    /// Nobody means one as a wall.
    Point,
    /// Its name is of what it speaks about.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub(super) clue: usize,
    pub choice: Choice,
    pub(super) reason: MappingReason,
    pub notion: Option<Notion>,
    pub traits: Traits,
    pub(super) likelihood: Likelihood,
}

impl Decision {
    pub(super) fn new(clue: usize, choice: Choice, reason: MappingReason) -> Self {
        let (notion, traits, likelihood) = Default::default();
        Self { clue, choice, reason, notion, traits, likelihood }
    }

    /// Whether the class is the kind's own name, and so says nothing more.
    pub fn is_stated(self) -> bool {
        self.reason == MappingReason::Stated
    }

    pub fn is_footing(self) -> bool {
        matches!(self.choice, Choice::Kind(Kind::Solid | Kind::Rung))
    }

    pub fn is_a_moving_platform(self) -> bool {
        self.is_footing() && self.traits.has(Traits::MOVES)
    }

    /// What only a full import makes of it, for the report.
    pub(super) fn extras(self) -> impl Iterator<Item = &'static str> {
        const OF_GROUND: [(Traits, &str); 4] = [
            (Traits::ICY, "ice"),
            (Traits::BELT, "belts"),
            (Traits::BREAKS, "breakable blocks"),
            (Traits::FALLS, "falling blocks"),
        ];
        let own = match self.notion {
            Some(Notion::Enemy) => Some("enemies"),
            Some(Notion::Checkpoint) => Some("checkpoints"),
            Some(Notion::Water) => Some("water"),
            Some(Notion::Spring) => Some("springs"),
            _ => None,
        };
        let of_ground = OF_GROUND.into_iter().filter(move |(it, _)| self.traits.has(*it));
        let of_ground = of_ground.filter(move |_| self.is_footing()).map(|(_, noun)| noun);
        own.filter(|_| self.reason != MappingReason::Rule).into_iter().chain(of_ground)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerSort {
    Tiles,
    Objects,
    /// An IntGrid.
    Values,
}

/// A layer or a group, as far as its meaning is concerned.
#[derive(Clone, Copy)]
pub struct LayerFacts<'a> {
    pub name: &'a str,
    pub class: &'a str,
    pub props: &'a Props,
    pub sort: LayerSort,
    pub has_parallax: bool,
    /// Whether most of its tiles lie under others, as those of one-way platforms do not.
    pub is_thick: bool,
    /// How many it holds. It may be left at 0 unless [`Notion::is_a_spot`] holds for its name.
    pub tiles: usize,
}

/// What a layer gives to the things in it that nothing else decides.
#[derive(Clone, Copy)]
pub struct LayerMeaning {
    pub(super) clue: usize,
    /// Layers are numbered in the order in which the mapper meets them.
    pub number: usize,
    pub(super) sort: LayerSort,
    /// By a rule, or by `cholla.kind`.
    pub(super) fixed: Option<Decision>,
    pub(super) said: Option<NotionSource>,
    pub(super) traits: Traits,
    pub(super) has_parallax: bool,
    /// Whether it is known to be for collision, so that no other layer outweighs it.
    pub(super) collides: bool,
}

impl LayerMeaning {
    pub(super) fn notion(&self) -> Option<Notion> {
        self.said.map(|said| said.notion)
    }

    pub(super) fn rule(&self) -> Option<Decision> {
        self.fixed.filter(|it| it.reason == MappingReason::Rule)
    }

    pub(super) fn is_art(&self) -> bool {
        self.notion() == Some(Notion::Art)
    }
}

/// A notion, and what gives it.
#[derive(Clone, Copy)]
pub struct NotionSource {
    pub clue: usize,
    pub notion: Notion,
    pub reason: MappingReason,
    pub is_exact: bool,
}

/// How a map tells its solids, if not by the names of its layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SolidMarks {
    #[default]
    None,
    /// Tiles are art unless they are marked.
    OverTiles,
    /// So are shapes.
    OverAll,
}

/// What is believed of a map as a whole. The level that comes of it may lead to a better one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroundGuess {
    pub marks: SolidMarks,
    /// Whether there is ground besides what is called a platform.
    pub has_other_ground: bool,
    /// Whether an IntGrid is called walls, ground or the like.
    pub has_ground_grid: bool,
    /// Whether tiles are solid by having collision shapes.
    pub trusts_shapes: bool,
    pub ground: Option<FoundGround>,
}

/// A layer that is the ground although its name does not say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundGround {
    pub(super) layer: usize,
    pub(super) reason: MappingReason,
    /// Whether only those of its tiles count that are marked as solid.
    pub goes_by_marks: bool,
    /// In a layer with no empty cells, the tile that stands for them.
    pub air: Option<u32>,
}
