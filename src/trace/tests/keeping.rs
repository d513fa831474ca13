use super::{only_take, read, tiles, walk};
use crate::frames::{Focus, FrameSource, MarkKind};
use crate::geometry::{Rect, Vec2};
use crate::sim::{EventKind, World};
use crate::trace::{TakeCursor, Trace, TraceOptions, TraceReader};

const MEMORY: usize = 1 << 20;

/// Feeds so many lines, and checks after each that the trace keeps to its memory.
fn endless(count: u64, line: impl Fn(u64) -> String) -> Trace {
    let mut reader = TraceReader::new(TraceOptions { memory: MEMORY, ..TraceOptions::default() });
    for number in 0..count {
        reader.feed(line(number).as_bytes());
        assert!(reader.trace().bytes() <= MEMORY);
    }
    reader.into_trace()
}

#[test]
fn an_endless_take_drops_its_oldest_ticks_but_not_their_findings() {
    let trace = endless(6000, |tick| {
        let (x, long) = (if tick == 0 { "NaN" } else { "1.5" }, "x".repeat(50));
        format!(
            "{{\"bodies\": [{{\"id\": \"{long}{tick}\", \"rect\": [{x}, 0, 1, 1]}}], \
             \"values\": {{\"n\": {tick}, \"same\": true}}, \"events\": [\"ping\"]}}\nlog {tick}\n"
        )
    });
    let (take, dropped) = (only_take(&trace), trace.dropped().unwrap());
    let first = take.first_tick().unwrap();
    assert_eq!((dropped.ticks, dropped.log_lines, take.last_tick()), (first, first, Some(5999)));
    assert_eq!(
        (take.at(first - 1), take.events()[0].tick, take.log()[0].tick),
        (None, first, first)
    );
    assert!(take.values().iter().all(|series| series.at(first).is_some()));
    assert!(take.ticks_from(0).map(|it| it.tick).eq(first..6000));
    assert_eq!(trace.findings()[0].tick, 0);
}

#[test]
fn endless_takes_and_an_endless_log_are_dropped_too() {
    let takes = endless(500, |_| tiles("") + &walk(&[(0, 0)], "", ""));
    assert_eq!(takes.dropped().unwrap().ticks + takes.takes().count() as u64, 500);
    assert!(takes.take(1).is_none() && takes.take(500).is_some());
    let log = endless(2000, |_| "x".repeat(1000) + "\n").dropped().unwrap();
    assert!(log.to_string().ends_with("log lines to save memory"), "{log}");
}

#[test]
fn a_cursor_gives_frames_whose_keys_are_those_of_the_takes_level() {
    let lift = r#", {"id": "t9", "kind": "Solid", "rect": [0, 99, 32, 32]}"#;
    let trace = read(&(tiles("") + &walk(&[(40, 0), (44, 0)], r#", "wanted": [4, -0.5]"#, lift)));
    let (take, mut cursor) = (only_take(&trace), TakeCursor::default());
    let world = World::new(take.level()).unwrap();
    cursor.seek(take, 99);
    let focus = Focus { area: Rect::new(0, -99, 999, 999), body: Some(10), ..Focus::default() };
    let frame = cursor.frame(&focus).unwrap();
    assert!(frame.actors.iter().all(|actor| world.at(actor.key).id == actor.id));
    assert_eq!((frame.tick, frame.actors.len(), &frame.off[..]), (1, 2, &[9][..]));
    assert_eq!(frame.player.unwrap().velocity, Vec2::new(240, 0));
    let [contact] = frame.contacts.try_into().unwrap();
    assert_eq!((contact.b.as_str(), contact.push), ("t1", Vec2::new(0, 0.5)));
    assert_eq!(frame.reading.unwrap().push, 0.5);
}

#[test]
fn a_timeline_grows_in_slices_as_the_take_does() {
    let (mut reader, mut cursor) =
        (TraceReader::new(TraceOptions::default()), TakeCursor::default());
    reader.feed(walk(&[(0, 0), (1, 0), (1, 0)], "", "").as_bytes());
    assert!(!cursor.chart(reader.trace().newest(), None, 2));
    assert!(cursor.chart(reader.trace().newest(), None, 2));
    let jump = walk(&[(9, 9)], r#", "placed": true"#, "").replacen(
        '{',
        r#"{"events": ["jump", "quack"], "#,
        1,
    );
    reader.feed(jump.as_bytes());
    assert!(cursor.chart(reader.trace().newest(), None, 2));
    let timeline = cursor.timeline().unwrap();
    assert_eq!(
        (timeline.length, timeline.readings.len(), &timeline.placements[..]),
        (3, 4, &[3][..])
    );
    assert!(timeline.trails[0].points.iter().map(|(tick, _)| *tick).eq([0, 1, 3]));
    assert!(
        timeline
            .marks
            .iter()
            .map(|it| (it.tick, it.kind))
            .eq([(3, MarkKind::Event(EventKind::Jump))])
    );
}

#[test]
fn the_overlap_plot_counts_moving_solids() {
    let press = r#", {"id": "press", "kind": "Solid", "rect": [0, 4, 99, 9]}"#;
    let (trace, mut cursor) = (read(&walk(&[(0, 0)], "", press)), TakeCursor::default());
    assert!(cursor.chart(only_take(&trace), None, 9));
    assert_eq!(cursor.timeline().unwrap().readings[0].1.overlap, 50.0);
}

#[test]
fn a_clone_of_a_take_stays_as_it_was_while_the_reading_goes_on() {
    let mut reader = TraceReader::new(TraceOptions::default());
    reader.feed(walk(&[(0, 0)], "", "").as_bytes());
    let (clone, mut cursor) = (reader.trace().newest().clone(), TakeCursor::default());
    reader.feed((walk(&[(1, 0)], "", "") + &tiles("") + &walk(&[(2, 0)], "", "")).as_bytes());
    assert_eq!(
        [&clone, reader.trace().take(1).unwrap()].map(|it| it.last_tick()),
        [Some(0), Some(1)]
    );
    cursor.seek(&clone, 0);
    assert!(cursor.is_at(&clone, 0) && !cursor.is_at(reader.trace().newest(), 0));
}
