//! What a run says about itself, as records.

use cholla::{Color, Cutout, Id, Rises};

use crate::records::{
    Contact, Drawn, Event, FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, GROUNDED, HIT_CROSSED,
    HIT_GROUND, Hit, NO_KIND, Overlap, Placed, RISES_LEFT, Rect, Ref, Summary, Vec2,
};
use crate::{DrawnSort, Result, Session, Status};

fn bit(bit: u32, is_set: bool) -> u32 {
    if is_set { bit } else { 0 }
}

fn packed(color: Color) -> u32 {
    u32::from_be_bytes(color.0)
}

impl Session {
    /// The tick, the score, the status and the view.
    pub fn summary(&self) -> Summary {
        let status = match self.run.status() {
            cholla::Status::Running => Status::Running,
            cholla::Status::Won => Status::Won,
            cholla::Status::Dead => Status::Dead,
        };
        Summary {
            tick: self.run.tick(),
            score: self.run.score(),
            status: status as u32,
            tick_rate: self.stage.tick_rate(),
            view: self.run.view().into(),
        }
    }

    /// A fingerprint of the whole state, the same in every language.
    pub fn hash(&self) -> u64 {
        self.run.hash()
    }

    /// How many switches of that signal are active.
    pub fn signal(&self, name: &str) -> u32 {
        self.run.signal(name)
    }

    /// The player, if the level has one and it is not switched off.
    pub fn player(&self) -> Option<Placed> {
        self.run.player().map(|it| self.placed(&it))
    }

    /// The object with that id, unless it is switched off or gone.
    pub fn get(&self, id: &str) -> Option<Placed> {
        self.run.get(id).map(|it| self.placed(&it))
    }

    /// All that overlaps `area` now, by id.
    pub fn overlapping(&self, area: Rect) -> Result<Vec<Placed>> {
        Ok(self.run.overlapping(area.exact()?).iter().map(|it| self.placed(it)).collect())
    }

    /// What shows in `view` now, from the back to the front.
    pub fn drawing(&self, view: Rect) -> Result<Vec<Drawn>> {
        Ok(self.run.drawing(view.exact()?).iter().filter_map(|it| self.drawn(it)).collect())
    }

    /// What happened during the last tick.
    pub fn events(&self) -> Vec<Event> {
        let event = |it: cholla::Event| Event {
            kind: it.kind.code(),
            body: self.stage.find_given(&it.body),
            object: it.object.map_or(Ref::NOTHING, |id| self.stage.find_given(&id)),
        };
        self.run.events().into_iter().map(event).collect()
    }

    /// What pressed on what during the last tick.
    pub fn contacts(&self) -> Vec<Contact> {
        let contact = |it: cholla::Contact| Contact {
            a: self.stage.find_given(&it.a),
            b: self.stage.find_given(&it.b),
            normal: it.normal.into(),
            push: it.push.into(),
        };
        self.run.contacts().into_iter().map(contact).collect()
    }

    /// Where a box ends up if it slides by that much as the player would. With that come what
    /// stopped it, earliest first, and then what it crossed.
    pub fn sweep(&self, rect: Rect, by: Vec2) -> Result<(Rect, Vec<Hit>)> {
        let slide = self.run.sweep(rect.exact()?, by.exact()?);
        let hit = |it: &cholla::Hit| Hit {
            object: self.stage.find_given(&it.id),
            flags: bit(HIT_GROUND, it.is_ground),
            reserved: 0,
            normal: it.normal.into(),
            push: it.push.into(),
            fraction: it.fraction,
        };
        let crossed = |id: &Id| Hit {
            object: self.stage.find_given(id),
            flags: HIT_CROSSED,
            ..Hit::default()
        };
        let met = slide.hits.iter().map(hit).chain(slide.crossed.iter().map(crossed));
        Ok((slide.rect.into(), met.collect()))
    }

    fn placed(&self, it: &cholla::Placed<'_>) -> Placed {
        let rises_left =
            it.kind == cholla::Kind::Slope && it.object.terrain_or_default().rises == Rises::Left;
        Placed {
            object: self.stage.find_in(it.object, &it.id),
            kind: it.kind.code(),
            flags: bit(GROUNDED, it.grounded) | bit(RISES_LEFT, rises_left),
            rect: it.rect.into(),
            velocity: it.velocity.into(),
        }
    }

    /// A tile whose sheet is lost is left out.
    fn drawn(&self, it: &cholla::Drawn<'_>) -> Option<Drawn> {
        let blank = |sort: DrawnSort, rect: cholla::Rect, color| Drawn {
            sort: sort as u32,
            image: -1,
            object: Ref::NOTHING,
            kind: NO_KIND,
            rect: rect.into(),
            color: packed(color),
            ..Drawn::default()
        };
        Some(match *it {
            cholla::Drawn::Object(ref it) => {
                let Placed { object, kind, flags, .. } = self.placed(it);
                let color = it.object.color().unwrap_or(Color::WHITE);
                Drawn { object, kind, flags, ..blank(DrawnSort::Object, it.rect, color) }
            }
            cholla::Drawn::Fill(rect, color) => blank(DrawnSort::Fill, rect, color),
            cholla::Drawn::Image(Cutout {
                image, see_through, source, rect, flip, tint, ..
            }) => Drawn {
                image: self.stage.image(image)?,
                source: source.into(),
                flip: bit(FLIP_HORIZONTAL, flip.horizontal)
                    | bit(FLIP_VERTICAL, flip.vertical)
                    | bit(FLIP_DIAGONAL, flip.diagonal),
                see_through: see_through.map_or(0, packed),
                ..blank(DrawnSort::Image, rect, tint)
            },
            _ => return None,
        })
    }
}

/// How two rectangles overlap, if they share any area.
pub fn overlap(a: Rect, b: Rect) -> Result<Option<Overlap>> {
    Ok(a.exact()?.overlap(b.exact()?).map(|it| Overlap {
        intersection: it.intersection.into(),
        area: it.area,
        percent_a: it.percent_a,
        percent_b: it.percent_b,
        percent_smaller: it.percent_smaller,
        percent_union: it.percent_union,
        depth: it.depth.into(),
        push: it.push.into(),
    }))
}
