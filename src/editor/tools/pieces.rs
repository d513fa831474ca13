//! What the tools for keys, doors and the like make.

use super::CanvasView;
use crate::editor::edit::{COIN, SignalNamer};
use crate::explain::Net;
use crate::geometry::{Fixed, Rect};
use crate::level::condition::{Demand, is_signal_name};
use crate::level::{Acts, Logic, Movement, Object, Terrain};
use crate::scene::Piece;
use crate::sim::Key;

impl Piece {
    /// Its usual size, in quarters of a cell.
    pub(super) const fn quarters(self) -> [i64; 2] {
        match self {
            Self::Key => [8, 6],
            Self::Lever => [8, 8],
            Self::Coin => [4, 4],
            Self::Plate => [12, 2],
            Self::Door => [8, 32],
            Self::Crumbling => [16, 4],
            Self::Breakable => [8, 8],
            Self::Ice | Self::Belt => [24, 4],
            Self::Water | Self::Wind | Self::LowGravity => [24, 16],
        }
    }

    pub(super) const fn stands(self) -> bool {
        matches!(self, Self::Lever | Self::Plate | Self::Door)
    }

    pub(super) const fn hint(self) -> &'static str {
        match self {
            Self::Key => "Click to place a key · The door that is drawn next opens with it",
            Self::Coin => "Click to place a coin · Wire one to a goal or a gate to count them all",
            Self::Lever => "Click to place a lever · T wires it to a door or a lift",
            Self::Plate => {
                "Click to place a plate, for the player or a crate · T wires it to a door or a lift"
            }
            Self::Door => {
                "Drag to draw a door, or click · It opens with the last switch that has no wire"
            }
            Self::Crumbling => "Drag to draw a block that goes soon after it is stood on, or click",
            Self::Breakable => "Drag to draw a block that a jump from below breaks, or click",
            Self::Ice => "Drag to draw ice, or click · Any solid, rung or slope can have less grip",
            Self::Belt => "Drag the way that the belt runs, or click · Shift+H turns it round",
            Self::Water => "Drag to draw water, or click · In it, every press of Jump is a stroke",
            Self::Wind => {
                "Drag the way that the wind blows, or click · Shift+H and Shift+V turn it"
            }
            Self::LowGravity => "Drag to draw a zone of low gravity, or click",
        }
    }
}

impl CanvasView<'_> {
    /// With no id and no place yet.
    pub(super) fn new_piece(&self, piece: Piece) -> Object {
        let switch = |acts| Logic { signal: self.signal_to_give(), acts, ..Logic::default() };
        let logic = match piece {
            Piece::Key => switch(Acts::Pickup),
            Piece::Lever => switch(Acts::Toggle),
            Piece::Plate => switch(Acts::Hold),
            Piece::Coin => Logic { signal: COIN.into(), ..Logic::default() },
            Piece::Door => {
                Logic { when: format!("!{}", self.signal_to_heed()), ..Logic::default() }
            }
            Piece::Crumbling => Logic {
                crumbles: Some(Fixed::ONE / 2),
                returns: Some(3.into()),
                ..Logic::default()
            },
            Piece::Breakable => Logic { breaks: true, ..Logic::default() },
            Piece::Ice | Piece::Belt | Piece::Water | Piece::Wind | Piece::LowGravity => {
                return self.new_terrain(piece);
            }
        };
        let points = i32::from(piece == Piece::Coin);
        Object {
            points,
            logic: Some(logic.into()),
            ..Object::new(piece.kind(), "", Rect::default())
        }
    }

    /// Its speeds follow the player's, so that it suits a level of any scale.
    fn new_terrain(&self, piece: Piece) -> Object {
        let Movement { run_speed, jump_speed, .. } = self.settings().movement;
        let pace = if run_speed.is_zero() { jump_speed / 4 } else { run_speed / 2 };
        let pace = if pace.is_zero() { self.settings().editor.grid * 8 } else { pace };
        let mut object = Object::new(piece.kind(), "", Rect::default());
        let mut terrain = Terrain::default();
        match piece {
            Piece::Ice => terrain.grip = Fixed::ONE / 10,
            Piece::Belt => terrain.belt = pace,
            Piece::Wind => terrain.wind.x = pace,
            Piece::Water => {
                (terrain.swim, terrain.max_fall) = (true, Some(pace));
                (terrain.run_scale, object.gravity_scale) = (Fixed::ONE * 3 / 5, Fixed::ONE / 2);
            }
            _ => object.gravity_scale = Fixed::ONE * 2 / 5,
        }
        Object { terrain: terrain.unless_default(), ..object }
    }

    /// That of the newest door which has no switch, or else an unused one.
    fn signal_to_give(&self) -> String {
        self.newest_signal(|net| {
            let waiting =
                net.listeners.iter().filter(|it| !matches!(it.demand, Demand::AtLeast(_)));
            waiting.map(|it| it.key).max().filter(|_| net.switches.is_empty())
        })
    }

    /// That of the newest switch which nothing heeds, or else an unused one.
    fn signal_to_heed(&self) -> String {
        self.newest_signal(|net| {
            let newest = net.switches.iter().copied().max().filter(|_| net.listeners.is_empty());
            newest.filter(|key| Piece::of(self.world().at(*key)) != Some(Piece::Coin))
        })
    }

    fn newest_signal(&self, loose_end: impl Fn(&Net) -> Option<Key>) -> String {
        let wiring = self.wiring();
        let nets = wiring.nets().filter(|(name, _)| is_signal_name(name));
        let newest = nets.filter_map(|(name, net)| Some((loose_end(net)?, name))).max();
        newest.map_or_else(|| SignalNamer::new(self.wiring()).colour(), |(_, name)| name.to_owned())
    }
}
