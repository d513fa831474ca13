//! However a map is damaged, importing it gives a valid level or an error, and never a panic.

use cholla::World;
use cholla::formats::ImportOptions;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::*;
use crate::ldtk;

fn maps() -> Vec<String> {
    let shapes = "<object type='wall' x='1' y='2' width='3' height='4' rotation='30'><ellipse/></object>\
                  <object type='lava' x='1' rotation='90'><polyline points='1,2 3,4 5,9'/></object>\
                  <object type='hero' x='5' y='6'><polygon points='1,2 7,4 5,9'/></object>";
    let tiled = tmx(&format!(
        "<tileset firstgid='1' tilewidth='8' tileheight='9' fillmode='preserve-aspect-fit' tilerendersize='grid'>\
         <tileoffset x='1' y='2'/><tile id='1'><objectgroup>{shapes}</objectgroup></tile></tileset>\
         <group offsetx='1' offsety='2'><layer name='walls'><data encoding='csv'>\
         <chunk x='1' y='2' width='2' height='1'>2,1</chunk></data></layer>\
         <objectgroup>{shapes}<object gid='2' x='1' y='2' width='3' height='4' rotation='5'/></objectgroup></group>"
    ));
    vec![
        tiled.replace("<map ", "<map infinite='1' "),
        tiled,
        ldtk::project(&[ldtk::level("Cave")]).to_string(),
        include_str!("../frozen/v1/level.tmx").into(),
        include_str!("../frozen/v1/level.tmj").into(),
    ]
}

const NUMBERS: [&str; 10] = [
    "0",
    "-1",
    "0.000001",
    "9999999",
    "-39999999",
    "40000000",
    "2147483647",
    "4294967295",
    "1e18",
    "536870914",
];

fn survives(map: &[u8]) -> Result<(), TestCaseError> {
    let folder = Folder::new();
    folder.write("map", map);
    if let Ok(imported) = folder.try_import("map", &ImportOptions::default()) {
        prop_assert!(World::new(imported.level).is_ok());
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn extreme_numbers(mut map in select(maps()), changes in prop::collection::vec((any::<Index>(), select(&NUMBERS[..])), 1..9)) {
        for (which, number) in changes {
            let is_part = |c: char| c.is_ascii_digit() || c == '.';
            let starts = map.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
            let starts: Vec<_> = starts.filter(|at| map[..*at].ends_with(['\'', '"', ':', ',', '[', ' '])).collect();
            let start = *which.get(&starts);
            let length = map[start..].find(|c| !is_part(c)).unwrap();
            map.replace_range(start..start + length, number);
        }
        survives(map.as_bytes())?;
    }

    #[test]
    fn moved_and_missing_text(map in select(maps()), places in any::<[Index; 3]>(), length in 0..40_usize) {
        let mut bytes = map.into_bytes();
        let [cut, from, to] = places.map(|place| place.index(bytes.len() - 80));
        bytes.drain(cut..cut + length % 5);
        let copy = bytes[from..from + length].to_vec();
        bytes.splice(to..to, copy);
        survives(&bytes)?;
    }
}
