//! What a game says beside its bodies: a lane for its log, and one for each of its values.

use std::collections::VecDeque;

use egui::scroll_area::ScrollSource;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, FontId, Mesh, Painter, Pos2, Rect, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2,
};

use super::axis::TickAxis;
use crate::editor::{Editor, PlaybackVerb, Tracing};
use crate::scene::Role;
use crate::trace::{LogLine, TraceTake, TraceValue, ValueSeries};
use crate::ui::tracing::VALUE_DECIMALS;
use crate::window::theme::Colored;

/// In points.
const LANE: f32 = 17.0;
const PLOTS: std::ops::RangeInclusive<f32> = LANE..=110.0;
const FONT: FontId = FontId::proportional(11.0);
const WIDEST_NAME: f32 = 140.0;
const ROOM_FOR_WORDS: f32 = 44.0;
/// How near a line of the log the pointer takes it.
const LINE_PULL: f32 = 5.0;

type Change = (u64, TraceValue);

/// Whether a take has anything to show here.
pub fn has_any(take: &TraceTake) -> bool {
    !take.values().is_empty() || !take.log().is_empty()
}

/// How wide the column of the lanes' names must be.
pub fn room_for_names(ui: &Ui, tracing: &Tracing) -> f32 {
    let width = |series: &ValueSeries| {
        ui.painter().layout_no_wrap(series.name.to_string(), FONT, ui.color(Role::Muted)).size().x
    };
    let widest = tracing.read(|take| take.values().iter().map(width).fold(0.0, f32::max));
    widest.min(WIDEST_NAME).ceil() + 8.0
}

pub fn show(ui: &mut Ui, editor: &Editor, tracing: &Tracing, axis: TickAxis) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add_space(2.0);
    let room = ui.available_height();
    // The wheel zooms the ticks.
    let list = ScrollArea::vertical().scroll_source(ScrollSource::SCROLL_BAR);
    list.min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        tracing.read(|take| {
            let plots = take.values().iter().filter(|it| it.is_numeric()).count();
            let lanes = take.values().len() - plots + usize::from(!take.log().is_empty());
            let share = (room - (LANE + 2.0) * lanes as f32) / plots.max(1) as f32 - 2.0;
            let lanes =
                ValueLanes { editor, axis, plot: share.clamp(*PLOTS.start(), *PLOTS.end()) };
            if !take.log().is_empty() {
                lanes.log(ui, take.log());
            }
            take.values().iter().for_each(|series| lanes.series(ui, series));
        });
    });
}

struct ValueLanes<'a> {
    editor: &'a Editor,
    axis: TickAxis,
    /// The height of a number's.
    plot: f32,
}

impl ValueLanes<'_> {
    /// Makes room for a lane, and gives it if it is in view. `tell` says what is at a tick, and
    /// may take a tick nearby instead.
    fn lane(
        &self,
        ui: &mut Ui,
        name: &str,
        height: f32,
        tell: impl Fn(u64) -> (u64, String),
    ) -> Option<Painter> {
        let (row, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, format!("Lane {name}")));
        if !ui.is_rect_visible(row) {
            return None;
        }
        let (gutter, lane) = row.split_left_right_at_x(self.axis.screen.min);
        let right = gutter.right_center() - vec2(6.0, 0.0);
        // Half a name is worse than none, in a lane that is being scrolled out of view.
        if ui.clip_rect().y_range().shrink(FONT.size / 2.0).contains(right.y) {
            let width = gutter.width() - 6.0;
            text(ui, ui.painter(), name, Align2::RIGHT_CENTER, right, width, Role::Muted);
        }
        ui.painter().rect_filled(lane, 2.0, ui.color(Role::Sunken.faded(0.6)));
        if let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) {
            let (tick, words) = tell(self.axis.nearest_tick(at.x));
            if response.is_pointer_button_down_on() && ui.input(|it| it.pointer.primary_down()) {
                self.editor.ask(PlaybackVerb::Seek(tick));
            } else if !words.is_empty() {
                response.on_hover_text_at_pointer(words);
            }
        }
        Some(ui.painter_at(lane))
    }

    /// Each line is written after its mark, as far as there is room before the next.
    fn log(&self, ui: &mut Ui, log: &VecDeque<LogLine>) {
        let from = |tick: u64| log.partition_point(|line| line.tick < tick);
        let tell = |tick: u64| {
            let distance = |it: u64| (self.axis.x(it as f64) - self.axis.x(tick as f64)).abs();
            let near = log.range(from(tick).saturating_sub(1)..).take(2).map(|line| line.tick);
            let near =
                near.filter(|it| distance(*it) <= LINE_PULL).min_by_key(|it| it.abs_diff(tick));
            let tick = near.unwrap_or(tick);
            let lines =
                log.range(from(tick)..from(tick + 1)).take(8).map(|line| line.text.as_str());
            (tick, lines.collect::<Vec<_>>().join("\n"))
        };
        let Some(painter) = self.lane(ui, "log", LANE, tell) else { return };
        let (lane, mut place) = (painter.clip_rect(), from(self.axis.first as u64));
        while let Some(line) = log.get(place).filter(|line| line.tick as f64 <= self.axis.last()) {
            let x = self.axis.x(line.tick as f64);
            place = from((self.axis.tick(x + 2.0) as u64).max(line.tick) + 1);
            let end = log.get(place).map_or(lane.right(), |next| self.axis.x(next.tick as f64));
            painter.vline(x, lane.y_range().shrink(2.0), (1.5, ui.color(Role::Marker)));
            let at = pos2(x + 4.0, lane.center().y);
            if end - x >= ROOM_FOR_WORDS {
                text(ui, &painter, &line.text, Align2::LEFT_CENTER, at, end - x - 8.0, Role::Text);
            }
        }
    }

    fn series(&self, ui: &mut Ui, series: &ValueSeries) {
        let tell = |tick| {
            let words = series.at(tick).map(|value| match value {
                TraceValue::Number(_) => value.shortened(VALUE_DECIMALS),
                _ => value.to_string(),
            });
            let words = words.map(|value| format!("{} is {value} at tick {tick}", series.name));
            (tick, words.unwrap_or_default())
        };
        let height = if series.is_numeric() { self.plot } else { LANE };
        let Some(painter) = self.lane(ui, &series.name, height, tell) else { return };
        match series.is_numeric() {
            true => self.plot(ui, &painter, series),
            false => self.states(ui, &painter, series),
        }
    }

    /// The changes in view, with the one before them, in runs that each begin within one point of
    /// the screen. Each run comes with the stretch that it lasts.
    fn runs<'c>(
        &self,
        changes: &'c VecDeque<Change>,
    ) -> impl Iterator<Item = ([f32; 2], impl DoubleEndedIterator<Item = &'c TraceValue> + Clone)>
    {
        let (axis, end) = (self.axis, self.editor.playback().length());
        let after = |tick: f64| changes.partition_point(|(at, _)| *at as f64 <= tick);
        let mut place = after(axis.first).saturating_sub(1);
        std::iter::from_fn(move || {
            let (tick, _) = changes.get(place).filter(|(tick, _)| *tick as f64 <= axis.last())?;
            let from = axis.x(*tick as f64).max(axis.screen.min);
            let run = place..after(axis.tick(from + 1.0)).max(place + 1);
            place = run.end;
            let to = axis.x(changes.get(place).map_or(end, |(tick, _)| *tick) as f64);
            Some(([from, to.min(axis.screen.max)], changes.range(run).map(|(_, value)| value)))
        })
    }

    /// In steps, with the least and the greatest of each run, so that a spike of one tick shows.
    fn plot(&self, ui: &Ui, painter: &Painter, series: &ValueSeries) {
        let mut points = Vec::new();
        for ([from, to], values) in self.runs(&series.changes) {
            let mut numbers = values.filter_map(|value| match value {
                TraceValue::Number(number) => Some(*number),
                _ => None,
            });
            let extremes = [f64::min, f64::max].map(|pick| numbers.clone().reduce(pick));
            points.extend(extremes.into_iter().flatten().map(|number| (from, number)));
            points.extend(numbers.next_back().into_iter().flat_map(|it| [(from, it), (to, it)]));
        }
        points.dedup();
        let [Some(low), Some(high)] =
            [f64::min, f64::max].map(|pick| points.iter().map(|(_, number)| *number).reduce(pick))
        else {
            return;
        };
        // Halved, the difference of any two is finite.
        let share = |it: f64| {
            if high > low { (it / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) } else { 0.5 }
        };
        let lane = painter.clip_rect().shrink2(vec2(0.0, 3.0));
        let points = points
            .iter()
            .map(|(x, it)| pos2(*x, lane.bottom() - lane.height() * share(*it) as f32));
        let points: Vec<_> = points.collect();
        let stroke = (1.3, ui.color(Role::of_signal(&series.name)));
        painter
            .extend(points.windows(2).map(|it| egui::Shape::line_segment([it[0], it[1]], stroke)));
        let [least, most] = [low, high].map(|it| TraceValue::Number(it).shortened(3));
        let range = if least == most { least } else { format!("{least} to {most}") };
        let range =
            ui.painter().layout_no_wrap(range, FontId::proportional(10.0), ui.color(Role::Muted));
        // At the left, since the newest ticks are the ones that are watched.
        let plate = Align2::LEFT_TOP.anchor_size(lane.left_top() + vec2(4.0, -2.0), range.size());
        painter.rect_filled(plate.expand2(vec2(3.0, 0.0)), 3.0, ui.color(Role::Sunken.faded(0.85)));
        painter.galley(plate.min, range, ui.color(Role::Muted));
    }

    /// A bar for each text, in a colour of its own, and for each stretch that is true.
    fn states(&self, ui: &Ui, painter: &Painter, series: &ValueSeries) {
        let (lane, mut bars, mut names) = (painter.clip_rect(), Mesh::default(), Vec::new());
        for ([from, to], mut values) in self.runs(&series.changes) {
            let Some(value) = values.rfind(|it| **it != TraceValue::Flag(false)) else { continue };
            let is_flag = matches!(value, TraceValue::Flag(_));
            // A run that ends false was true for less than a point.
            let lasts = !is_flag || series.at(self.axis.tick(to - 0.5) as u64) == Some(value);
            let to = if lasts { to } else { from }.max(from + 1.5);
            let name = if is_flag { series.name.to_string() } else { value.to_string() };
            let bar = Rect::from_x_y_ranges(from..=to, lane.y_range().shrink(1.0));
            bars.add_colored_rect(bar, ui.color(Role::of_signal(&name).faded(0.4)));
            names.extend((!is_flag).then_some((bar, name)));
        }
        painter.add(bars);
        for (bar, name) in names {
            let at = bar.left_center() + vec2(3.0, 0.0);
            text(ui, painter, &name, Align2::LEFT_CENTER, at, bar.width() - 5.0, Role::Text);
        }
    }
}

/// Cut to a width, or left out if that is too little to read.
fn text(ui: &Ui, painter: &Painter, text: &str, side: Align2, at: Pos2, width: f32, role: Role) {
    if width >= 18.0 {
        let mut job = LayoutJob::simple_singleline(text.into(), FONT, ui.color(role));
        job.wrap = TextWrapping::truncate_at_width(width);
        let galley = painter.layout_job(job);
        painter.galley(side.anchor_size(at, galley.size()).min, galley, ui.color(role));
    }
}
