//! References between objects, and the switches and doors that they make.

use foldhash::{HashMap, HashSet};
use serde_json::json;

use super::notion::Notion;
use super::{Builder, Concern, THINGS_AT_ONCE, quoted};
use crate::host::pause_every;
use crate::level::field::Field;
use crate::level::{Acts, Kind, Prop};

/// The place of each object that a reference can name.
pub type ByMapKey = HashMap<u64, usize>;

impl Builder<'_> {
    /// It is empty if nothing refers to anything.
    pub(super) async fn by_key(&self) -> ByMapKey {
        let mut by_key = ByMapKey::default();
        for (index, origin) in self.origins.iter().enumerate().take_while(|_| self.has_references) {
            pause_every(THINGS_AT_ONCE, index).await;
            if let Some(key) = origin.key {
                by_key.entry(key).or_insert(index);
            }
        }
        by_key
    }

    /// Each switch with something that it works. Either may refer to the other, and a switch may
    /// also give a door's name as text.
    pub(super) async fn switches(&self) -> Vec<[usize; 2]> {
        let notion = |index: usize| self.origins[index].decision.notion;
        let is_switch = |index: usize| {
            self.objects[index].kind == Kind::Marker && notion(index).is_some_and(Notion::is_switch)
        };
        if !self.has_switches {
            return Vec::new();
        }
        let can_be_worked = |index: usize| {
            use Kind::*;
            notion(index) == Some(Notion::Door)
                || matches!(self.objects[index].kind, Solid | Rung | Ladder | Cactus | Goal)
        };
        let doors = (0..self.objects.len()).filter(|index| notion(*index) == Some(Notion::Door));
        let doors: HashMap<_, _> = doors.map(|it| (self.objects[it].id.as_str(), it)).collect();
        let (by_key, mut pairs) = (self.by_key().await, Vec::new());
        for (index, origin) in self.origins.iter().enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            for other in origin.references().iter().flat_map(|it| &it.keys) {
                let Some(&other) = by_key.get(other) else { continue };
                let orders = [[index, other], [other, index]];
                pairs.extend(orders.into_iter().find(|[a, b]| is_switch(*a) && can_be_worked(*b)));
            }
            if is_switch(index) {
                let texts = self.objects[index].props.values().filter_map(Prop::as_str);
                let named = texts.filter(|it| !it.is_empty()).filter_map(|it| doors.get(it));
                pairs.extend(named.map(|door| [index, *door]));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Ids are final by now, and paths are set.
    pub(super) async fn wire(&mut self) {
        let pairs = self.switches().await;
        if !self.mapper.is_full {
            if !pairs.is_empty() {
                self.mapper.withhold("switches and doors", pairs.len());
            }
            return;
        }
        let mut wired = HashSet::default();
        for (count, [switch, target]) in pairs.into_iter().enumerate() {
            pause_every(THINGS_AT_ONCE, count).await;
            let signal = self.signal_of(switch);
            let object = &mut self.objects[target];
            if object.kind == Kind::Marker {
                object.kind = Kind::Solid;
                Field::clear_foreign(object);
            }
            let (is_goal, moves) = (object.kind == Kind::Goal, object.path.is_some());
            let logic = object.logic.get_or_insert_default();
            let (condition, joint, sign) = match (moves, is_goal) {
                (true, _) => (&mut logic.moves_when, " | ", ""),
                (_, true) => (&mut logic.when, " | ", ""),
                _ => (&mut logic.when, " & ", "!"),
            };
            // One that the map sets itself stays as it is.
            if condition.is_empty() || wired.contains(&target) {
                let joint = if wired.insert(target) { "" } else { joint };
                *condition += &format!("{joint}{sign}{signal}");
                let what = "it is worked by a switch, as one refers to the other";
                self.report.add(Concern::Guessed, what, quoted(&object.id), 1);
            }
        }
    }

    fn signal_of(&mut self, switch: usize) -> String {
        let object = &mut self.objects[switch];
        let logic = object.logic.get_or_insert_default();
        if logic.signal.is_empty() {
            let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            logic.signal = object.id.chars().map(plain).collect();
            logic.acts = match self.origins[switch].decision.notion {
                Some(Notion::Lever) => Acts::Toggle,
                // A game may keep the door open or not, and only this way can it be passed for sure.
                _ => Acts::Pickup,
            };
        }
        logic.signal.clone()
    }

    /// Puts ids in the place of the map's own numbers.
    pub(super) async fn name_references(&mut self) {
        let by_key = self.by_key().await;
        for index in (0..self.objects.len()).take_while(|_| self.has_references) {
            pause_every(THINGS_AT_ONCE, index).await;
            for reference in self.origins[index].references() {
                if !self.mapper.is_full {
                    self.mapper.withhold("references as ids", 1);
                    continue;
                }
                let id = |key| Some(self.objects[*by_key.get(key)?].id.as_str());
                let text = match reference.keys.iter().map(id).collect::<Option<Vec<_>>>() {
                    Some(ids) if reference.is_list => json!(ids).to_string(),
                    Some(ids) => ids.concat(),
                    None => {
                        let what = "a reference to something outside the level was kept as it is";
                        self.report.approximated(what, quoted(&reference.property));
                        continue;
                    }
                };
                if let Some(value) = self.objects[index].props.get_mut(&reference.property) {
                    *value = Prop::Text(text);
                }
            }
        }
    }
}
