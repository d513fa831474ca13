use serde_json::{Value, json};

use crate::common::{FLOOR, Folder, HERO, level};

const QUARTER: [&str; 2] =
    [r#"Marker(id: "b", rect: (5, 5, 10, 10))"#, r#"Solid(id: "a", rect: (0, 0, 10, 10))"#];

fn pairs(objects: &[&str]) -> Vec<Value> {
    let printed = Folder::with(level(objects, &[])).run(0, &["overlaps", "level.ron", "--json"]);
    serde_json::from_str(&printed.out).unwrap()
}

#[test]
fn json_has_every_measure_and_a_is_the_earlier_id() {
    let expected = json!({
        "a": "a", "b": "b", "intersection": [5, 5, 5, 5], "area": 25,
        "percent_a": 25, "percent_b": 25, "percent_smaller": 25, "percent_union": 14.285714,
        "depth": [-5, -5], "push": [0, -5],
    });
    assert_eq!(pairs(&QUARTER), [expected]);
}

#[test]
fn people_get_sentences() {
    assert_eq!(
        Folder::with(level(&QUARTER, &[])).run(0, &["overlaps", "level.ron"]).out,
        "a overlaps b in (5, 5, 5, 5), area 25\n    \
         25% of a, 25% of b, 25% of the smaller, 14.285714% of the union\n    \
         depth (-5, -5), push a by (0, -5)\n\
         1 overlap\n"
    );
}

#[test]
fn touching_is_no_overlap_even_in_decimals() {
    let tenths = ["Solid(rect: (50.1, 0, 0.2, 1))", "Solid(rect: (50.3, 0, 1, 1))"];
    assert_eq!(pairs(&[FLOOR, HERO, tenths[0], tenths[1]]), [Value::Null; 0]);
}

#[test]
fn each_pair_comes_once_in_the_order_of_the_ids_which_stay_text() {
    let found = pairs(&[
        r#"Goal(id: "c \"1\"", rect: (0, 0, 9, 9))"#,
        r#"Rung(id: "7", rect: (1, 1, 9, 9))"#,
        r#"Cactus(id: "b\n", rect: (2, 2, 9, 9))"#,
    ]);
    let ids: Vec<_> = found.iter().map(|pair| [&pair["a"], &pair["b"]]).collect();
    assert_eq!(ids, [["7", "b\n"], ["7", "c \"1\""], ["b\n", "c \"1\""]]);
}
