use super::{read, tiles, walk};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::trace::{Evidence, TraceOptions, TraceReader};

const NOTHING: [&str; 0] = [];
const FALL: [(i32, i32); 3] = [(40, 90), (40, 20), (40, -60)];
const STUCK: [(i32, i32); 6] = [(48, 0), (52, 0), (56, 0), (56, 0), (56, 0), (56, 0)];
const WANTS: &str = r#", "wanted": [4, -0.25]"#;

/// Each as its kind, its first tick, how long it lasted and its object.
fn found(text: &str) -> Vec<String> {
    let trace = read(text);
    assert_eq!(trace.flaws(), []);
    let findings = trace.findings().into_iter();
    let line = |it: &crate::trace::TraceFinding| {
        let object = it.object.as_deref().unwrap_or("-");
        format!("{} {}+{} {object}", it.kind(), it.tick, it.ticks)
    };
    findings.map(line).collect()
}

#[test]
fn a_fall_through_the_floor_is_one_tunnel_even_at_a_seam() {
    assert_eq!(found(&(tiles("") + &walk(&FALL, "", ""))), ["tunnel 2+1 t1"]);
    assert_eq!(found(&(tiles("") + &walk(&[(61, 20), (61, -60)], "", ""))), ["tunnel 1+1 t2"]);
}

#[test]
fn only_what_solids_should_block_is_judged() {
    for keys in
        [r#""placed": true"#, r#""ghost": true"#, r#""turned": true"#, r#""kind": "Marker""#]
    {
        assert_eq!(found(&(tiles("") + &walk(&FALL, &format!(", {keys}"), ""))), NOTHING, "{keys}");
    }
    let player = tiles("") + &walk(&FALL, r#", "kind": "Player""#, "");
    assert_eq!(found(&player).len(), 1);
    assert_eq!(found(&player.replace(r#"{"bodies""#, r#"{"status": "won", "bodies""#)).len(), 1);
    assert_eq!(found(&player.replace(r#"{"bodies""#, r#"{"status": "dead", "bodies""#)), NOTHING);
}

#[test]
fn a_solid_that_is_off_at_either_tick_is_not_tunnelled() {
    for off_at in [1, 2] {
        let mut lines: Vec<_> = walk(&FALL, "", "").lines().map(String::from).collect();
        lines[off_at] = lines[off_at].replacen('{', r#"{"off": ["t1"], "#, 1);
        assert_eq!(found(&(tiles("") + &lines.join("\n"))), NOTHING);
    }
}

#[test]
fn rounding_a_corner_and_skimming_the_tiles_are_no_tunnels() {
    assert_eq!(found(&(tiles("") + &walk(&[(300, 2), (330, -50)], "", ""))), NOTHING);
    assert_eq!(found(&(tiles("") + &walk(&[(0, -0.2), (100, -0.2)], "", ""))), NOTHING);
}

#[test]
fn a_move_is_judged_across_skipped_and_repeated_ticks() {
    let fall = |gap: u32| {
        let second = walk(&FALL[2..], "", "").replacen('{', &format!(r#"{{"tick": {gap}, "#), 1);
        found(&(tiles("") + &walk(&FALL[1..2], "", "") + &second))
    };
    assert_eq!([fall(0), fall(600)], [["tunnel 0+1 t1"], ["tunnel 600+1 t1"]]);

    let twice = shaking(10, 1.0).into_iter().enumerate().map(|(tick, at)| {
        walk(&[at], "", "").replacen('{', &format!(r#"{{"tick": {tick}, "#), 1).repeat(2)
    });
    assert_eq!(found(&twice.collect::<String>()), ["jitter 2+8 -"]);
}

#[test]
fn a_rung_counts_only_downwards_and_by_more_than_the_body() {
    let rung = tiles(r#"{"id": "rung", "kind": "Rung", "rect": [0, 96, 64, 4]}"#);
    let between =
        |from: i32, to: i32| found(&(rung.clone() + &walk(&[(8, from), (8, to)], "", "")));
    assert_eq!(between(110, 80), ["tunnel 1+1 rung"]);
    assert_eq!([between(80, 110), between(100, 93), between(97, 70)], [NOTHING; 3]);
}

#[test]
fn a_moving_solid_is_judged_by_the_relative_move() {
    let tick = |hero: i32, wall: i32| {
        let wall = format!(r#", {{"id": "wall", "kind": "Solid", "rect": [{wall}, 0, 4, 50]}}"#);
        walk(&[(hero, 10)], "", &wall)
    };
    assert_eq!(found(&(tick(50, 20) + &tick(50, 90))), ["tunnel 1+1 wall"]);
    assert_eq!(found(&(tick(0, 20) + &tick(70, 90))), NOTHING);
    let wobbly = tick(50, 90).replace("4, 50", "4.000002, 50");
    assert_eq!(found(&(tick(50, 20) + &wobbly)), ["tunnel 1+1 wall"]);
}

#[test]
fn a_slope_is_its_triangle() {
    let slope = |rises: &str| {
        tiles(&format!(
            r#"{{"id": "s", "kind": "Slope", "rises": "{rises}", "rect": [0, 0, 64, 64]}}"#
        ))
    };
    let stand = walk(&[(4, 12)], "", "");
    assert_eq!(found(&(slope("Right") + &stand)), NOTHING);
    assert_eq!(found(&(slope("Left") + &stand)), ["inside 0+1 s"]);
}

#[test]
fn wading_through_tiles_is_one_episode_with_its_worst_figures() {
    let text = tiles("") + &walk(&[(8, 0), (8, -2), (40, -4), (72, -3), (72, -1)], "", "");
    assert_eq!(found(&text), ["inside 1+3 t1"]);
    let trace = read(&text);
    let Evidence::Inside { deepest, push, percent, .. } = trace.findings()[0].evidence else {
        panic!()
    };
    assert_eq!((deepest, push, percent), (2, Vec2::new(0, 4), 50.0));
    let lax = TraceOptions { tolerance: Fixed::from(4), ..TraceOptions::default() };
    assert_eq!(TraceReader::read(text.as_bytes(), lax).finding_count(), 0);
}

#[test]
fn a_sentence_has_the_games_own_numbers() {
    let header = r#"{"y": "down", "anchor": "center", "objects": [{"id": "f", "rect": [100, 216, 200, 32]}]}"#;
    let trace = read(&format!("{header}\n{}", walk(&[(50, 200)], "", "")));
    let says = trace.findings()[0].says();
    assert!(says.contains("at (50, 200) it needed a push of (0, -4)"), "{says}");
}

#[test]
fn a_snag_is_found_in_both_directions() {
    let text = tiles("") + &walk(&STUCK, WANTS, "");
    assert_eq!(found(&text), ["snag 3+3 t2"]);
    let Evidence::Snag { seam, .. } = read(&text).findings()[0].evidence else { panic!() };
    assert_eq!(seam, Vec2::new(64, 0));
    let leftwards = walk(&[(68, 0), (64, 0), (64, 0)], r#", "wanted": [-4, 0]"#, "");
    assert_eq!(found(&(tiles("") + &leftwards)), ["snag 2+1 t1"]);
}

#[test]
fn anything_else_in_the_way_is_no_snag() {
    let post = r#"{"id": "post", "rect": [64, 0, 8, 8]}"#;
    assert_eq!(found(&(tiles(post) + &walk(&STUCK, WANTS, ""))), NOTHING);
    assert_eq!(found(&(tiles("") + &walk(&STUCK, WANTS, &format!(", {post}")))), NOTHING);
    let told = |a: &str, b: &str, normal: i32| {
        let contact = format!(r#"{{"a": "{a}", "b": "{b}", "normal": [{normal}, 0]}}"#);
        let ticks = walk(&STUCK, WANTS, r#", {"id": "ball", "rect": [70, 0, 8, 8]}"#);
        let ticks =
            ticks.replace(r#"{"bodies""#, &format!(r#"{{"contacts": [{contact}], "bodies""#));
        found(&(tiles("") + &ticks))
    };
    assert_eq!([told("hero", "ball", -1), told("ball", "hero", 1)], [NOTHING; 2]);
    assert_eq!([told("hero", "tilemap", -1), told("hero", "t2", -1)], [["snag 3+3 t2"]; 2]);
}

#[test]
fn mud_and_whole_pixels_are_no_snags() {
    let creep: Vec<_> = (50..62).map(|x| (x, 0)).collect();
    assert_eq!(found(&(tiles("") + &walk(&creep, WANTS, ""))), NOTHING);
    let pixels: Vec<_> = (0..30).map(|tick| (50 + tick * 2 / 5, 0)).collect();
    assert_eq!(found(&(tiles("") + &walk(&pixels, r#", "wanted": [0.4, 0]"#, ""))), NOTHING);
}

fn shaking(ticks: i32, reach: f64) -> Vec<(i32, f64)> {
    (0..ticks).map(|tick| (40, reach * f64::from(tick % 2))).collect()
}

#[test]
fn jitter_takes_six_reversals_of_over_a_tenth_of_the_tolerance() {
    assert_eq!(found(&walk(&shaking(40, 0.2), "", "")), ["jitter 2+38 -"]);
    assert_eq!(found(&walk(&shaking(8, 0.2), "", "")), ["jitter 2+6 -"]);
    assert_eq!(found(&walk(&shaking(7, 0.2), "", "")), NOTHING);
    assert_eq!(found(&walk(&shaking(40, 0.1), "", "")), NOTHING);
}

#[test]
fn a_flickering_grounded_is_jitter_and_one_with_the_shaking() {
    for reach in [0.0, 0.5] {
        let ticks = shaking(20, reach).into_iter().zip([true, false].into_iter().cycle());
        let text: String =
            ticks.map(|(at, is)| walk(&[at], &format!(r#", "grounded": {is}"#), "")).collect();
        assert_eq!(found(&text), ["jitter 1+19 -"]);
    }
}

#[test]
fn riding_a_shaking_platform_or_changing_size_is_no_jitter() {
    let ride = shaking(20, 2.0).into_iter().map(|(x, y)| {
        walk(
            &[(x, y)],
            "",
            &format!(r#", {{"id": "p", "kind": "Solid", "rect": [0, {}, 99, 8]}}"#, y - 8.0),
        )
    });
    assert_eq!(found(&ride.collect::<String>()), NOTHING);
    let frames = ["[0, 0, 8, 8]", "[-1, 0, 10, 8]"].into_iter().cycle().take(20);
    let pulse = frames.map(|rect| format!("{{\"bodies\": [{{\"id\": 1, \"rect\": {rect}}}]}}\n"));
    assert_eq!(found(&pulse.collect::<String>()), NOTHING);
}

#[test]
fn ground_that_comes_and_goes_is_no_jitter() {
    let tick = |is_there: bool| {
        let off = if is_there { "{" } else { r#"{"off": ["t1"], "# };
        walk(&[(40, 0)], &format!(r#", "grounded": {is_there}"#), "").replacen('{', off, 1)
    };
    assert_eq!(found(&(tiles("") + &[true, false].map(tick).concat().repeat(10))), NOTHING);
}

#[test]
fn a_rectangle_that_is_not_numbers_is_one_finding_however_it_is_spelled() {
    let words =
        ["NaN", "null", "-Infinity", "nan", "-nan(ind)", "inf", "\"NaN\"", "1e999", "undefined"];
    let ticks = words.map(|word| walk(&[(777, 0)], "", "").replace("777", word)).concat();
    let text = walk(&[(1, 2)], "", "") + &ticks;
    assert_eq!(found(&text), ["invalid 1+9 -"]);
    assert_eq!(read(&text).findings()[0].area(), Some(Rect::new(1, 2, 8, 8)));
}

#[test]
fn bodies_are_followed_by_id_in_any_order_and_never_across_takes() {
    let (high, low) =
        (r#"{"id": 1, "rect": [40, 20, 8, 8]}"#, r#"{"id": 2, "rect": [40, -60, 8, 8]}"#);
    let swapped = format!("{{\"bodies\": [{high}, {low}]}}\n{{\"bodies\": [{low}, {high}]}}\n");
    assert_eq!(found(&(tiles("") + &swapped)), NOTHING);
    let takes = [&FALL[..2], &FALL[2..]].map(|places| tiles("") + &walk(places, "", ""));
    assert_eq!(found(&takes.concat()), NOTHING);

    let namesakes = read(&(tiles("") + &swapped.replace(r#""id": 2"#, r#""id": 1"#)));
    assert_eq!((namesakes.finding_count(), namesakes.flaws().len()), (0, 1));
}

#[test]
fn a_body_takes_the_place_of_a_still_object_only_if_it_is_the_same_thing() {
    let namesake = walk(&FALL, "", "").replace("hero", "t1");
    assert_eq!(found(&(tiles("") + &namesake)), ["tunnel 2+1 t1"]);
    let lifted = r#", {"id": "t1", "kind": "Solid", "rect": [32, 300, 32, 32]}"#;
    assert_eq!(found(&(tiles("") + &walk(&FALL, "", lifted))), NOTHING);
}

#[test]
fn a_tunnel_has_no_tolerance() {
    assert_eq!(found(&(tiles("") + &walk(&[(56.5, 20), (63.5, -60)], "", ""))).len(), 1);
    let beam = tiles(r#"{"id": "beam", "rect": [50, 7.5, 4, 99]}"#);
    assert_eq!(found(&(beam + &walk(&[(0, 0), (99, 0)], "", ""))), ["tunnel 1+1 beam"]);
}

#[test]
fn bouncing_on_a_lift_that_goes_one_way_is_jitter() {
    let ride = shaking(20, 0.7).into_iter().zip(0..).map(|((x, bounce), tick)| {
        let top = -0.2 * f64::from(tick);
        let lift =
            format!(r#", {{"id": "p", "kind": "Solid", "rect": [0, {}, 99, 8]}}"#, top - 8.0);
        walk(&[(x, top + bounce)], "", &lift)
    });
    assert_eq!(found(&ride.collect::<String>()), ["jitter 2+18 -"]);
}

#[test]
fn a_floor_and_a_wall_are_two_episodes() {
    let wall = tiles(r#"{"id": "wall", "rect": [64, 0, 10, 99]}"#);
    let places = [(50, -2), (59, -2), (59, 0)];
    assert_eq!(found(&(wall + &walk(&places, "", ""))), ["inside 0+2 t1", "inside 1+2 wall"]);
}

#[test]
fn a_push_leads_out_of_the_floor_and_not_into_the_next_tile() {
    let trace = read(&(tiles("") + &walk(&[(27, -7)], "", "")));
    let [finding] = trace.findings().try_into().unwrap();
    assert!(finding.says().contains("a push of (0, 7)"), "{}", finding.says());
}

#[test]
fn a_snag_may_be_slight_under_a_low_ceiling_or_across_skipped_ticks() {
    let slow = walk(&[(56.0, 0), (56.0, 0), (56.8, 0)], r#", "wanted": [0.8, 0]"#, "");
    assert_eq!(found(&(tiles("") + &slow)), ["snag 1+1 t2"]);
    let stuck = walk(&STUCK[2..4], WANTS, "");
    let lax = TraceOptions { tolerance: Fixed::from(5), ..TraceOptions::default() };
    assert_eq!(TraceReader::read((tiles("") + &stuck).as_bytes(), lax).finding_count(), 1);
    assert_eq!(found(&(tiles(r#"{"rect": [0, 7.99, 99, 5]}"#) + &stuck)), ["snag 1+1 t2"]);
    let late = stuck.replace("\n{", "\n{\"tick\": 99, ");
    assert_eq!(found(&(tiles("") + &late)), ["snag 99+1 t2"]);
}
