//! Numbers, rectangles and overlaps, through the public API.

use cholla::{Fixed, Rect, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const HAIR: Fixed = Fixed::from_millionths(1);

fn number(most: i64) -> impl Strategy<Value = Fixed> {
    (-most * 1_000_000..=most * 1_000_000).prop_map(Fixed::from_millionths)
}

/// Mostly in tenths and close together, so that edges often meet exactly.
fn rect() -> impl Strategy<Value = Rect> {
    let part = || prop_oneof![4 => (-9..9_i64).prop_map(|n| Fixed::from(0.1) * n), 1 => number(1)];
    [part(), part(), part(), part()]
        .prop_map(|[x, y, w, h]| Rect::new(x / 2, y / 2, w.abs().max(HAIR), h.abs().max(HAIR)))
}

#[test]
fn a_quarter_overlap() {
    let overlap = Rect::new(0, 0, 10, 10).overlap(Rect::new(5, 5, 10, 10)).unwrap();
    assert_eq!((overlap.intersection, overlap.area), (Rect::new(5, 5, 5, 5), 25.0));
    assert_eq!([overlap.percent_a, overlap.percent_b, overlap.percent_smaller], [25.0; 3]);
    assert_eq!(overlap.percent_union, 100.0 / 7.0);
    assert_eq!((overlap.depth, overlap.push), (Vec2::new(-5, -5), Vec2::new(0, -5)));
}

#[test]
fn a_contained_span_leaves_by_the_near_side() {
    let overlap = Rect::new(10, 45, 10, 10).overlap(Rect::new(0, 0, 100, 100)).unwrap();
    assert_eq!((overlap.depth, overlap.push), (Vec2::new(-20, 55), Vec2::new(-20, 0)));
    assert_eq!(
        [overlap.percent_a, overlap.percent_b, overlap.percent_smaller],
        [100.0, 1.0, 100.0]
    );
}

#[test]
fn touching_edges_and_corners_are_no_overlap() {
    let a = Rect::new(0.1, 0.1, 0.2, 0.2);
    assert_eq!(a.overlap(Rect::new(0.3, 0.1, 1, 1)), None);
    assert_eq!(a.overlap(Rect::new(0.3, 0.3, 1, 1)), None);
    assert!(a.overlaps(Rect::new(0.299_999, 0.299_999, 1, 1)));
    assert!(a.contains(a) && a.contains_point(Vec2::new(0.3, 0.3)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1024,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn overlap_is_symmetric(a in rect(), b in rect()) {
        prop_assert_eq!(a.intersection(b), b.intersection(a));
        prop_assert_eq!(a.contains(b), a.intersection(b) == Some(b));
        if let Some((ab, ba)) = a.overlap(b).zip(b.overlap(a)) {
            prop_assert!(a.contains(ab.intersection) && b.contains(ab.intersection));
            prop_assert_eq!((ab.area, ab.percent_a, ab.percent_union), (ba.area, ba.percent_b, ba.percent_union));
            prop_assert_eq!(ab.percent_smaller, ab.percent_a.max(ab.percent_b));
            prop_assert_eq!((ab.depth.x.abs(), ab.depth.y.abs()), (ba.depth.x.abs(), ba.depth.y.abs()));
        }
    }

    #[test]
    fn the_push_separates_and_nothing_shorter_does(a in rect(), b in rect()) {
        if let Some(overlap) = a.overlap(b) {
            let (Vec2 { x, y }, push) = (overlap.depth, overlap.push);
            for by in [push, Vec2::new(x, 0), Vec2::new(0, y)] {
                prop_assert!(!a.moved(by).overlaps(b));
            }
            let less = (push.x + push.y).abs() - HAIR;
            for by in [Vec2::new(less, 0), Vec2::new(0, less)] {
                prop_assert!(a.moved(by).overlaps(b) && a.moved(-by).overlaps(b));
            }
        }
    }

    #[test]
    fn ties_go_to_the_positive_side_and_to_y(a in rect(), margin in number(5).prop_map(Fixed::abs)) {
        let (square, side) = (Rect { h: a.w, ..a }, a.w + margin * 2);
        let overlap = square.overlap(Rect::new(a.x - margin, a.y - margin, side, side)).unwrap();
        let way = a.w + margin;
        prop_assert_eq!((overlap.depth, overlap.push), (Vec2::new(way, way), Vec2::new(0, way)));
    }

    #[test]
    fn a_shift_changes_nothing(a in rect(), b in rect(), x in number(10_000_000), y in number(10_000_000)) {
        let (by, mut expected) = (Vec2 { x, y }, a.overlap(b));
        expected.iter_mut().for_each(|it| it.intersection = it.intersection.moved(by));
        prop_assert_eq!(a.moved(by).overlap(b.moved(by)), expected);
    }

    #[test]
    fn decimals_survive_text_and_floats(n in number(1_000_000_000)) {
        prop_assert_eq!(n.to_string().parse(), Ok(n));
        prop_assert_eq!(Fixed::from(n.to_f64()), n);
    }

    #[test]
    fn a_seventh_decimal_rounds_to_the_nearest(whole in 0..10_000_000_i64, part in 0..10_000_000_i64) {
        let nearest = Fixed::from_millionths(whole * 1_000_000 + (part + 5) / 10);
        prop_assert_eq!(format!("{whole}.{part:07}").parse(), Ok(nearest));
        prop_assert_eq!(format!("-{whole}.{part:07}").parse(), Ok(-nearest));
    }

    #[test]
    fn products_round_to_the_nearest_and_symmetrically(a in number(1_000_000), b in number(1000)) {
        let exact = i128::from(a.millionths()) * i128::from(b.millionths());
        prop_assert!((i128::from((a * b).millionths()) * 1_000_000 - exact).abs() <= 500_000);
        prop_assert_eq!((-a * b, -a / 2), (-(a * b), -(a / 2)));
    }
}

/// Like bincode, it cannot say what comes next, and has to be told.
struct Binary(f64);

impl<'de> serde::Deserializer<'de> for Binary {
    type Error = serde::de::value::Error;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: serde::de::Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(serde::de::Error::custom("the bytes do not say what they are"))
    }

    fn deserialize_f64<V: serde::de::Visitor<'de>>(
        self,
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        visitor.visit_f64(self.0)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

#[test]
fn a_number_is_read_from_a_binary_format() {
    assert_eq!(serde::Deserialize::deserialize(Binary(2.5)), Ok(Fixed::from(2.5)));
}
