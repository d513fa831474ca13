use super::Cutout;
use super::wardrobe::Wardrobe;
use super::wearer::{Stance, Wearer};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{Sheet, Sprite};

impl<'a> Wardrobe<'a> {
    fn tile_of(&self, sprite: &Sprite, velocity: Vec2, stance: Stance) -> u32 {
        let beat = (self.seconds * sprite.fps.to_f64()) as usize;
        let (frames, at) = match stance {
            Stance { is_active: true, .. } => (&sprite.active, beat),
            Stance { is_climbing: true, .. } if velocity == Vec2::ZERO => (&sprite.climb, 0),
            Stance { is_climbing: true, .. } => (&sprite.climb, beat),
            Stance { is_airborne: true, .. } if !sprite.jump.is_empty() => {
                let is_rising = velocity.y > Fixed::ZERO;
                (&sprite.jump, if is_rising { 0 } else { sprite.jump.len() - 1 })
            }
            _ if !velocity.x.is_zero() => (&sprite.run, beat),
            _ => (&sprite.idle, beat),
        };
        let pick = |frames: &[u32], at: usize| Some(frames[at.checked_rem(frames.len())?]);
        pick(frames, at).or_else(|| pick(&sprite.idle, beat)).unwrap_or(0)
    }

    pub(super) fn frame(
        &self,
        &Wearer { rect, velocity, stance, .. }: &Wearer<'_>,
        sprite: &Sprite,
        sheet: &'a Sheet,
    ) -> Cutout<'a> {
        let size = match sheet.tile_size() {
            _ if sprite.fit => rect.size(),
            _ if let Some(size) = sprite.size => size,
            Vec2 { x, y } if sprite.flip.diagonal => Vec2 { x: y, y: x },
            size => size,
        };
        let forwards = if stance.faces_left { -sprite.offset.x } else { sprite.offset.x };
        let x = rect.x + (rect.w - size.x) / 2 + forwards;
        let place = Rect::at(Vec2 { x, y: rect.y + sprite.offset.y }, size);
        let index = sheet.shown(self.tile_of(sprite, velocity, stance), self.seconds);
        Cutout {
            flip: sprite.flip.mirrored_if(stance.faces_left),
            ..Cutout::of(sheet, index, place)
        }
    }
}
