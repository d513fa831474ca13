use std::sync::Arc;

use super::{FROZEN, only_take, read, tiles, walk, written};
use crate::geometry::{Rect, Vec2};
use crate::level::text::Encoding;
use crate::level::{Kind, Level};
use crate::trace::read::LINE_MIB;
use crate::trace::{TraceOptions, TraceReader, TraceValue};

fn flaws(text: &str) -> Vec<String> {
    read(text).flaws().iter().map(ToString::to_string).collect()
}

#[test]
fn every_key_of_version_1_is_read() {
    let trace = read(FROZEN);
    let take = trace.takes().next().unwrap();
    let (axes, tick) = (take.header().axes, take.at(2).unwrap());
    let hero = tick.body("hero").unwrap();
    assert_eq!((take.header().tick_rate, take.header().stills.objects().len()), (50, 5));
    assert_eq!(hero.rect, Some(Rect::new(36.000_001, -320, 24, 32)));
    assert_eq!(axes.to_trace(hero.rect.unwrap()), Rect::new(48.000_001, 304, 24, 32));
    assert_eq!((hero.wanted, hero.velocity), (Some(Vec2::new(4, -0.5)), Some(Vec2::new(200, -25))));
    assert_eq!((hero.kind, hero.grounded), (Kind::Player, Some(true)));
    assert_eq!((tick.body("7").unwrap().kind, &tick.off[..]), (Kind::Crate, &["door".into()][..]));
    assert_eq!(tick.contacts[0].push, Vec2::new(0, 0.5));
    assert_eq!((take.events()[0].tick, take.events()[0].kind.as_str()), (2, "land"));
    let values: Vec<_> = take.values().iter().map(|it| it.at(3).unwrap().clone()).collect();
    assert_eq!(
        values,
        [TraceValue::Text("run".into()), TraceValue::Number(79.5), TraceValue::Flag(true)]
    );
    let log: Vec<_> = take.log().iter().map(|line| (line.tick, line.text.as_str())).collect();
    assert_eq!(log, [(1, "Starting the café 🌵"), (2, "  opened the door")]);
}

#[test]
fn a_refused_number_is_quoted_whole_and_alone() {
    let long = "9".repeat(50);
    for (tick, quoted) in [
        ("9007199254740992", "`9007199254740992`".to_owned()),
        ("-1", "`-1`".to_owned()),
        (&long, format!("`{}…`", &long[..40])),
    ] {
        let flaws = flaws(&format!("{{\"tick\":{tick},\"bodies\":[]}}\n{{\"bodies\":[]}}\n"));
        assert!(flaws[0].contains(&quoted), "{flaws:?}");
    }
}

#[test]
fn any_encoding_and_any_chunks_read_alike() {
    let expected = written(&read(FROZEN));
    let text = FROZEN.replace('\r', "");
    let [windows, doubled, old_mac] = ["\r\n", "\r\r\n", "\r"].map(|end| text.replace('\n', end));
    let mut files =
        vec![doubled.into_bytes(), old_mac.into(), text.replace("\n{", "\n \t{").into()];
    let marked = [Encoding::Utf8WithMark, Encoding::Utf16Little, Encoding::Utf16Big];
    files.extend(marked.map(|encoding| encoding.encode(&windows)));
    files.push(Encoding::Utf16Little.encode(text.trim_end()).split_off(2));
    for (file, chunk) in files.iter().flat_map(|file| [1, 3, 4096].map(|chunk| (file, chunk))) {
        let mut reader = TraceReader::new(TraceOptions::default());
        file.chunks(chunk).for_each(|bytes| reader.feed(bytes));
        assert_eq!(written(&reader.into_trace()), expected);
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let first = read(FROZEN);
    let second = read(&written(&first));
    assert_eq!((second.flaws(), second.findings()), (&[][..], first.findings()));
    for (a, b) in first.takes().zip(second.takes()) {
        assert!(a.ticks_from(0).eq(b.ticks_from(0)));
        assert_eq!((a.events(), a.log(), a.level()), (b.events(), b.log(), b.level()));
        assert!(a.values().iter().all(|series| b.values().contains(series)));
    }
}

#[test]
fn a_lower_tick_or_a_header_starts_a_take() {
    let tick = |number: &str| format!("{{{number}\"bodies\": []}}\n");
    let ticks =
        [r#""tick": 5, "#, "", r#""tick": 9.0, "#, r#""tick": 9, "#, r#""tick": 2, "#].map(tick);
    let trace =
        read(&[tiles(""), tiles(""), ticks.concat(), tiles(""), tick(""), tiles("")].concat());
    let takes = trace.takes().map(|take| take.ticks_from(0).map(|it| it.tick).collect::<Vec<_>>());
    assert_eq!(takes.collect::<Vec<_>>(), [vec![5, 6, 9, 9], vec![2], vec![0]]);
    assert_eq!(trace.take(2).unwrap().header().stills.objects().len(), 10);
    assert_eq!(trace.take(1).unwrap().at(8).unwrap().tick, 6);
}

#[test]
fn a_version_on_every_tick_starts_no_takes() {
    let trace = read(&"{\"trace\": 1, \"bodies\": {}, \"values\": [], \"off\": null}\n".repeat(3));
    assert_eq!(only_take(&trace).last_tick(), Some(2));
}

#[test]
fn a_malformed_line_is_named_and_skipped() {
    for (line, complaint) in [
        (r#"{"tick": 4, "bod"#, "2:17: the line ends too soon"),
        (r#"{"bodies": [{"id": "é", "rect": [1, 2, 3]}]}"#, "2:41: expected four numbers"),
        (r#"{"bodies": [{"id": "a"}]}"#, "`a` lacks its `rect`"),
        (r#"{"bodies": [{"rect": [1, 2, 3, 4]}]}"#, "lacks its `id`"),
        (r#"{"tick": -1, "bodies": []}"#, "2:10: expected a whole `tick`"),
        (r#"{"tick": 1e17, "bodies": []}"#, "from 0 to 2^53 - 1"),
        (r#"{"tick": 1}"#, "a tick needs `bodies`"),
        (r#"{'bodies': []}"#, "expected text in double quotes"),
        (r#"{"bodies": []}{"bodies": []}"#, "one on each line"),
        (r#"{"bodies": [], "file": "C:\games"}"#, "bad escape"),
        (&format!(r#"{{"deep": {}"#, "[".repeat(100_000)), "brackets nest over 100 deep"),
    ] {
        let good = walk(&[(0, 0)], "", "");
        let text = format!("{good}{line}\r\n{good}");
        let [flaw] = flaws(&text).try_into().unwrap();
        assert!(flaw.starts_with("2:") && flaw.contains(complaint), "{flaw}");
        assert_eq!((read(&text).tick_count(), read(&text).skipped_lines()), (2, 1));
    }
}

#[test]
fn an_odd_object_or_kind_is_doubted_once_and_the_rest_is_kept() {
    let text = tiles(r#"{"rect": [NaN, 0, 1, 1]}, {"rect": [1, 2, 3, 4], "colour": "red"}"#)
        + &walk(&[(0, 0), (1, 0)], r#", "kind": "Goblin""#, "");
    let [object, kind] = flaws(&text).try_into().unwrap();
    assert!(object.starts_with("1: object 11 is left out") && kind.contains("`Goblin`"));
    assert_eq!(read(&text).newest().header().stills.objects()[10].id, "solid_1_2_3_4");
}

#[test]
fn an_overlong_line_is_refused_and_the_rest_kept() {
    let mut reader = TraceReader::new(TraceOptions::default());
    reader.feed(b"{\"bodies\": [");
    let spaces = vec![b' '; 1 << 20];
    (0..LINE_MIB).for_each(|_| reader.feed(&spaces));
    reader.feed(format!("]}}\n{}", walk(&[(0, 0)], "", "")).as_bytes());
    let trace = reader.into_trace();
    assert_eq!(trace.flaws()[0].to_string(), "1: a line has at most 64 MiB; the line is skipped");
    assert_eq!(trace.tick_count(), 1);
}

#[test]
fn a_level_gives_what_stands_still_and_y_down_starts_at_its_top() {
    let level = r#"(version: 2, bounds: (0, -100, 400, 300), objects: [
        Solid(id: "floor", rect: (0, 0, 400, 20)), Solid(id: "lift", rect: (0, 90, 9, 9), velocity: (0, 9)),
        Crate(id: "box", rect: (0, 50, 9, 9)), Enemy(id: "bat", rect: (0, 70, 9, 9), velocity: (9, 0))])"#;
    let level = Some(Arc::new(Level::from_ron(level).unwrap()));
    let bat = r#", {"id": "bat", "kind": "Enemy", "rect": [99, 185, 8, 8]}"#;
    let text = tiles("").replacen('{', r#"{"y": "down", "#, 1) + &walk(&[(40, 175)], "", bat);
    let trace =
        TraceReader::read(text.as_bytes(), TraceOptions { level, ..TraceOptions::default() });
    assert_eq!(only_take(&trace).header().stills.objects().len(), 1);
    let [finding] = trace.findings().try_into().unwrap();
    assert!(finding.says().contains("(40, 175) it needed a push of (0, -3)"), "{}", finding.says());
}

#[test]
fn a_value_past_the_limit_of_names_is_left_out_with_a_warning() {
    let tick = |count: usize| {
        let values: Vec<_> = (0..count).map(|name| format!(r#""v{name}": 1"#)).collect();
        format!("{{\"bodies\": [], \"values\": {{{}}}}}\n", values.join(", "))
    };
    let text = tick(200) + &tick(201) + &tick(202);
    assert_eq!(
        flaws(&text),
        ["2: a take has at most 200 names of `values`, and others are left out"]
    );
    assert_eq!(read(&text).newest().values().len(), 200);
}

#[test]
fn a_tick_rate_past_its_limit_is_told_the_limit() {
    let [flaw] = flaws(r#"{"trace": 1, "tick_rate": 2000000}"#).try_into().unwrap();
    assert!(flaw.contains("from 1 to 1,000,000") && flaw.ends_with("taken to be 60"), "{flaw}");
}
