mod report;
mod window;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use crate::geometry::Fixed;
use crate::level::text::Source;
use crate::limits::{self, Grouped};
use crate::trace::TraceOptions;

/// Find the collision bugs in a trace that any game has printed
#[derive(clap::Args)]
pub struct DebugTrace {
    /// The trace, or - for standard input
    file: PathBuf,
    /// Take what stands still from this level or map, and not from the trace's header
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    maps: super::MapOptions,
    /// How deep an overlap may be, and how far from flush a seam, in the trace's units
    #[arg(long, value_name = "UNITS", default_value = "1", value_parser = tolerance)]
    #[arg(allow_negative_numbers = true)]
    tolerance: Fixed,
    /// Open no window: list the findings, and exit with 1 if there are any
    #[arg(long)]
    report: bool,
    /// Print the findings as one JSON array
    #[arg(long, requires = "report")]
    json: bool,
}

fn tolerance(text: &str) -> Result<Fixed, String> {
    let tolerance = text.parse().ok().filter(|it| (Fixed::ZERO..=limits::COORDINATE).contains(it));
    tolerance.ok_or_else(|| format!("expected a number from 0 to {}", Grouped(limits::COORDINATE)))
}

impl DebugTrace {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let options = self.options()?;
        let unreadable =
            |error| Failure::Other(format!("{}: cannot read it: {error}", self.name()));
        if !self.report {
            let input = window::input((!self.is_piped()).then_some(&self.file));
            return window::show(input.map_err(unreadable)?, options);
        }
        let input = self.open().map_err(unreadable)?;
        let trace = report::read(input, options).map_err(unreadable)?;
        report::print(&trace, &self.name(), self.json, out)
    }

    fn options(&self) -> Result<TraceOptions, Failure> {
        let load = |path: &PathBuf| self.maps.read(path, Source::load(path)?);
        let level = self.level.as_ref().map(load).transpose()?.map(|it| Arc::new(it.level));
        Ok(TraceOptions { level, tolerance: self.tolerance, ..TraceOptions::default() })
    }

    fn is_piped(&self) -> bool {
        self.file == Path::new("-")
    }

    /// What messages call the trace.
    fn name(&self) -> String {
        if self.is_piped() { "<stdin>".into() } else { self.file.display().to_string() }
    }

    fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(if self.is_piped() { Box::new(io::stdin()) } else { Box::new(File::open(&self.file)?) })
    }
}
