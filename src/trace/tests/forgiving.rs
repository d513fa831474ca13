//! One odd key or line costs nothing but itself.

use super::{only_take, read, tiles, walk, written};
use crate::geometry::Rect;

const FALL: [(i32, i32); 2] = [(40, 20), (40, -60)];

/// How many findings, warnings and skipped lines there are.
fn counts(text: &str) -> (usize, usize, u64) {
    let trace = read(text);
    (trace.finding_count(), trace.flaws().len(), trace.skipped_lines())
}

#[test]
fn a_log_line_in_json_is_no_header() {
    for log in [r#"{"level": "info", "tick_rate": 60}"#, r#"{"msg": "hi", "objects": []}"#] {
        assert_eq!(counts(&format!("{}{log}\n{}", tiles(""), walk(&FALL, "", ""))), (1, 1, 1));
    }
    let versioned = walk(&FALL, "", "").replace(r#"{"bodies""#, r#"{"trace": 1, "bodies""#);
    assert_eq!(counts(&(tiles("") + &versioned)), (1, 0, 0));
}

#[test]
fn a_later_header_needs_no_version_and_one_without_solids_is_noted() {
    let fall = walk(&FALL, "", "");
    let header = tiles("").replace(r#""trace": 1"#, r#""map": "cave""#);
    let trace = read(&[&header, &fall, &header, &fall, "{\"y\": \"up\"}\n", &fall].concat());
    assert_eq!((trace.finding_count(), trace.first_take_without_solids()), (2, Some(3)));
}

#[test]
fn a_bad_tick_rate_costs_only_itself_and_unknown_axes_stop_the_judging() {
    let with = |key: &str| tiles("").replacen('{', &format!("{{{key}, "), 1) + &walk(&FALL, "", "");
    assert_eq!(counts(&with(r#""tick_rate": 0"#)), (1, 1, 0));
    for key in [r#""y": "sideways""#, r#""anchor": [0.5, 1]"#] {
        assert_eq!(counts(&with(key)), (0, 1, 0));
        assert_eq!(read(&written(&read(&with(key)))).unjudged_ticks(), 2);
    }
}

#[test]
fn a_misshapen_optional_key_is_one_warning() {
    for key in [r#""velocity": {"x": 1}"#, r#""wanted": [1, 2, 0]"#, r#""grounded": "yes""#] {
        assert_eq!(counts(&(tiles("") + &walk(&FALL, &format!(", {key}"), ""))), (1, 1, 0));
    }
    for key in [r#""events": [1, 2]"#, r#""contacts": [["a", "b"]]"#, r#""values": [1]"#] {
        let ticks = walk(&FALL, "", "").replace(r#"{"bodies""#, &format!(r#"{{{key}, "bodies""#));
        assert_eq!(counts(&(tiles("") + &ticks)), (1, 1, 0), "{key}");
    }
}

#[test]
fn an_object_outlives_a_bad_field_and_one_that_moves_is_named() {
    let stand = |keys: &str| {
        let object = format!(r#"{{"rect": [0, 0, 64, 64], {keys}}}"#);
        counts(&(tiles(&object) + &walk(&[(4, 12)], "", "")))
    };
    assert_eq!(stand(r#""color": "red""#), (1, 1, 0));
    assert_eq!(stand(r#""kind": "Slope", "rises": "left""#), (1, 0, 0));
    assert_eq!(stand(r#""velocity": [1, 0]"#), (0, 1, 0));
}

#[test]
fn a_negative_size_keeps_its_anchor() {
    let place = |anchor: &str| {
        let tick = r#"{"bodies": [{"id": "hero", "rect": [0, 15, 10, -10]}]}"#;
        only_take(&read(&format!("{{\"anchor\": \"{anchor}\"}}\n{tick}"))).cast()[0].rect
    };
    assert_eq!(place("center"), Rect::new(-5, 10, 10, 10));
    assert_eq!(place("corner"), Rect::new(0, 5, 10, 10));
}

#[test]
fn a_body_beyond_the_limits_is_warned_of() {
    assert_eq!(counts(&walk(&[(1e12, 0)], "", "")), (0, 1, 0));
}

#[test]
fn lines_are_numbered_as_an_editor_does() {
    for (text, number) in [("a\n10%\r20%\n{", 3), ("a\r\nb\r\n{", 3), ("a\rb\r{", 3)] {
        assert_eq!(read(text).flaws()[0].line, number, "{text:?}");
    }
}

#[test]
fn what_a_crash_leaves_is_written_too() {
    let text = [&tiles(""), &walk(&FALL, "", ""), "{\"tick\": 2, \"bo\n", &tiles(""), "Traceback"];
    let saved = written(&read(&text.concat()));
    assert!(saved.contains("skipped: {\"tick\": 2, \"bo\n") && saved.ends_with("Traceback\n"));
}
