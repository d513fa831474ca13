use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use crate::check::overlaps_as_drawn;
use crate::explain::Meeting;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::limits::counted;

/// List every overlapping pair in a level as it is drawn
#[derive(clap::Args)]
pub struct Overlaps {
    /// The level, or a link
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    file: super::Given,
    #[command(flatten)]
    maps: super::MapOptions,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

impl Overlaps {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (world, _) = super::load(&self.file, self.maps)?;
        let mut count = 0;
        for row in overlaps_as_drawn(&world).map(OverlapRow::from) {
            if self.json {
                out.write_all(if count == 0 { b"[" } else { b",\n " })?;
                serde_json::to_writer(&mut *out, &row).map_err(io::Error::from)?;
            } else {
                writeln!(out, "{row}")?;
            }
            count += 1;
        }
        match (self.json, count) {
            (true, 0) => writeln!(out, "[]")?,
            (true, _) => writeln!(out, "]")?,
            (false, _) => writeln!(out, "{}", counted(count, "overlap"))?,
        }
        Ok(())
    }
}

/// An overlap as it is printed. Percentages have six decimals, like every other number.
#[derive(Serialize)]
pub struct OverlapRow {
    a: Id,
    b: Id,
    intersection: Rect,
    #[serde(serialize_with = "whole_if_possible")]
    area: f64,
    percent_a: Fixed,
    percent_b: Fixed,
    percent_smaller: Fixed,
    percent_union: Fixed,
    depth: Vec2,
    push: Vec2,
}

/// An area has up to twelve decimals and fourteen digits before them, which no `Fixed` holds.
fn whole_if_possible<S: serde::Serializer>(area: &f64, out: S) -> Result<S::Ok, S::Error> {
    if area.fract() == 0.0 { out.serialize_i64(*area as i64) } else { out.serialize_f64(*area) }
}

impl From<Meeting> for OverlapRow {
    fn from(Meeting { a, b, overlap, .. }: Meeting) -> Self {
        Self {
            a,
            b,
            intersection: overlap.intersection,
            area: overlap.area,
            percent_a: overlap.percent_a.into(),
            percent_b: overlap.percent_b.into(),
            percent_smaller: overlap.percent_smaller.into(),
            percent_union: overlap.percent_union.into(),
            depth: overlap.depth,
            push: overlap.push,
        }
    }
}

impl std::fmt::Display for OverlapRow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { a, b, intersection, area, depth, push, .. } = self;
        writeln!(f, "{a} overlaps {b} in {intersection}, area {area}")?;
        writeln!(
            f,
            "    {}% of {a}, {}% of {b}, {}% of the smaller, {}% of the union",
            self.percent_a, self.percent_b, self.percent_smaller, self.percent_union
        )?;
        write!(f, "    depth {depth}, push {a} by {push}")
    }
}
