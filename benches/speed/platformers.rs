//! Ordinary platformers, made by dice: ledges at all heights with gaps, crates, lifts and low roofs.

use cholla::{Kind, Level, Object, Path, Rect, Vec2};

struct Dice(u64);

impl Dice {
    /// SplitMix64, cut down to a range that includes both ends.
    fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + ((mixed ^ mixed >> 31) % (most - least + 1) as u64) as i32
    }

    fn percent(&mut self, chance: i32) -> bool {
        self.between(1, 100) <= chance
    }
}

fn add(level: &mut Level, kind: Kind, name: &str, [x, y, w, h]: [i32; 4]) {
    let id = format!("{name}-{}", level.objects.len());
    level.objects.push(Object::new(kind, id, Rect::new(x, y, w, h)));
}

fn add_lift(level: &mut Level, [x, y]: [i32; 2], to: Vec2, speed: i32) {
    add(level, Kind::Solid, "lift", [x, y - 16, 64, 16]);
    let mut path = Path::default();
    (path.points, path.speed) = (vec![to - Vec2::new(0, 16)], speed.into());
    level.objects.last_mut().into_iter().for_each(|lift| lift.path = Some(path.clone().into()));
}

/// It has the default movement, by which a jump rises 100 and clears a gap of about 200.
pub fn platformer(seed: u64) -> Level {
    let (dice, mut level) = (&mut Dice(seed), Level::new(Rect::new(0, 0, 1, 900)));
    let (mut x, mut top, ledges) = (0, dice.between(64, 240), dice.between(4, 8));
    add(&mut level, Kind::Player, "hero", [20, top, 24, 32]);
    for ledge in 1..=ledges {
        let width = dice.between(180, 420);
        add(&mut level, Kind::Solid, "ledge", [x, 0, width, top]);
        if dice.percent(35) {
            let side = dice.between(24, 48);
            add(
                &mut level,
                Kind::Crate,
                "crate",
                [x + dice.between(60, width - 100), top, side, side],
            );
        } else if dice.percent(30) {
            add(
                &mut level,
                Kind::Cactus,
                "cactus",
                [x + dice.between(80, width - 90), top, 24, 32],
            );
        }
        x += width;
        if ledge == ledges {
            break;
        }
        let (mut gap, mut rise) = (dice.between(40, 230), dice.between(-90, 70));
        match dice.between(1, 10) {
            1 | 2 => (gap, rise) = (0, dice.between(20, 150)),
            3 => {
                (gap, rise) = (dice.between(300, 700), dice.between(-40, 40));
                let end = Vec2::new(x + gap - 64 - dice.between(10, 230), top);
                add_lift(&mut level, [x + 4, top], end, dice.between(60, 140));
            }
            4 => {
                (gap, rise) = (dice.between(80, 160), dice.between(140, 300).min(620 - top));
                let end = Vec2::new(x + 8, top + (rise - dice.between(0, 130)).max(20));
                add_lift(&mut level, [x + 8, top], end, dice.between(60, 140));
            }
            5..=7 => {
                let (over, y) = (dice.between(0, 100), top + rise.max(0) + dice.between(44, 130));
                add(
                    &mut level,
                    Kind::Solid,
                    "roof",
                    [x - over, y, gap + 2 * over, dice.between(16, 200)],
                );
            }
            _ => {}
        }
        (x, top) = (x + gap, (top + rise).clamp(32, 700));
    }
    add(&mut level, Kind::Goal, "flag", [x - 40, top, 32, 64]);
    level.settings.bounds.w = x.into();
    level
}
