//! Text on the canvas. A label that finds no free place is left out, so labels never pile up.

use emath::{Align, Align2};

use super::{Area, Offset, Picture, Role};

const MOST_LABELS: usize = 24;
const PADDING: Offset = Offset::new(5.0, 2.0);
/// How far from its subject a label is tried, in points.
const DISTANCES: [f32; 3] = [5.0, 24.0, 48.0];
const SIDES: [Align2; 8] = [
    Align2::RIGHT_CENTER,
    Align2::CENTER_TOP,
    Align2::CENTER_BOTTOM,
    Align2::LEFT_CENTER,
    Align2::RIGHT_TOP,
    Align2::LEFT_TOP,
    Align2::RIGHT_BOTTOM,
    Align2::LEFT_BOTTOM,
];

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// What it is about. It goes beside this.
    pub subject: Area,
    /// Wordings from the fullest to the shortest. The first that finds room is used.
    pub texts: Vec<String>,
    pub role: Role,
    /// Higher goes first.
    pub rank: u8,
    /// Whether it is left out, rather than cover another's subject or what is to be kept clear.
    pub is_discreet: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedLabel {
    pub area: Area,
    pub subject: Area,
    pub text: String,
    pub role: Role,
}

impl Picture {
    pub fn label(&mut self, subject: Area, rank: u8, role: Role, texts: impl Into<Vec<String>>) {
        self.add_label(Label { subject, texts: texts.into(), role, rank, is_discreet: false });
    }

    pub fn add_label(&mut self, label: Label) {
        if label.subject.intersects(self.view.screen) {
            self.labels.push(Label { subject: label.subject.intersect(self.view.screen), ..label });
        }
    }

    /// Finds room for the labels within `room`. `measure` gives the size of a text.
    pub fn place_labels(&self, room: Area, measure: impl Fn(&str) -> Offset) -> Vec<PlacedLabel> {
        let mut wanted: Vec<_> = self.labels.iter().collect();
        wanted.sort_by_key(|label| std::cmp::Reverse(label.rank));
        wanted.dedup();
        wanted.truncate(2 * MOST_LABELS);
        let mut placed: Vec<PlacedLabel> = Vec::new();
        for label in &wanted {
            let is_free = |area: &Area| {
                room.contains_rect(*area)
                    && placed.iter().all(|other| !other.area.expand(2.0).intersects(*area))
            };
            let hides_nothing =
                |area: &Area| wanted.iter().all(|other| !other.subject.intersects(*area));
            let found = label.texts.iter().find_map(|text| {
                let mut free = spots(label, measure(text) + 2.0 * PADDING).filter(is_free);
                let is_clear = |area: &Area| self.keep_clear.iter().all(|it| !it.intersects(*area));
                let area = match label.is_discreet {
                    true => free.filter(hides_nothing).find(is_clear)?,
                    false => free.clone().find(hides_nothing).or_else(|| free.next())?,
                };
                Some(PlacedLabel {
                    area,
                    subject: label.subject,
                    text: text.clone(),
                    role: label.role,
                })
            });
            placed.extend(found);
        }
        placed.truncate(MOST_LABELS);
        placed
    }
}

fn spots(label: &Label, size: Offset) -> impl Iterator<Item = Area> + Clone + use<> {
    let (subject, mut sides) = (label.subject, SIDES);
    if label.is_discreet {
        // Below first, which is mostly ground.
        sides.sort_by_key(|side| (side.y() != Align::Max, side.x() != Align::Center));
    }
    DISTANCES.into_iter().flat_map(move |distance| {
        sides.map(|side| {
            side.flipped().anchor_size(side.pos_in_rect(&subject.expand(distance)), size)
        })
    })
}

#[cfg(test)]
mod tests {
    use emath::{pos2, vec2};

    use super::*;
    use crate::scene::Viewport;

    #[test]
    fn a_crowd_of_labels_never_piles_up() {
        let screen = Area::from_min_size(pos2(0.0, 0.0), vec2(400.0, 300.0));
        let mut picture =
            Picture::new(Viewport::fitting(crate::Rect::new(0, 0, 4, 3), screen, 0.0));
        for n in 0..200_u8 {
            let subject = Area::from_min_size(pos2(f32::from(n) * 2.0, 150.0), vec2(5.0, 5.0));
            picture.label(subject, n, Role::Push, [format!("label number {n}"), n.to_string()]);
        }
        let placed = picture.place_labels(screen, |text| vec2(7.0 * text.len() as f32, 14.0));

        assert_eq!(placed[0].text, "label number 199", "the highest rank goes first");
        for (index, label) in placed.iter().enumerate() {
            assert!(screen.contains_rect(label.area));
            assert!(placed[..index].iter().all(|other| !other.area.intersects(label.area)));
        }
    }
}
