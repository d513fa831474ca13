//! Following what moves. This is most of a tick's work, so it seldom allocates or looks up an id.

use cholla::{Id, Placed, Rect};

use super::Mirror;
use crate::Run;
use crate::interpolation::Glide;

pub struct Mover {
    /// The run's own name for it, which holds only within one level.
    handle: (u32, u32),
    rect: Rect,
    pub id: Id,
}

impl Mirror<'_, '_, '_> {
    pub(super) fn follow_moving(&mut self, run: &Run, leaps: impl Fn(&Id) -> bool) {
        self.objects.update += 1;
        std::mem::swap(&mut self.objects.glides, &mut self.objects.earlier_glides);
        let mut moving = std::mem::take(&mut self.objects.moving);
        // From the first that is out of step with the last update, the list is made anew.
        let (mut place, mut doubted) = (0, Vec::new());
        run.for_each_awake(|handle, rect, describe| {
            match moving.get_mut(place).filter(|known| known.handle == handle) {
                Some(known) if known.rect == rect => {}
                Some(known) => {
                    known.rect = rect;
                    self.shift(&known.id, rect, !leaps(&known.id));
                }
                None => {
                    doubted.extend(moving.drain(place..));
                    let now = describe();
                    self.show(&now, !leaps(&now.id));
                    moving.push(Mover { handle, rect, id: now.id });
                }
            }
            place += 1;
        });
        doubted.extend(moving.drain(place..));
        self.objects.moving = moving;
        // What has left the list is gone, or asleep.
        for Mover { id, .. } in doubted {
            if self.objects.entries.get(&id).is_some_and(|it| it.seen != self.objects.update) {
                self.check(run, &id);
            }
        }
        self.land_stopped();
    }

    /// Landing one that glides on does no harm, so only the same place in the list is looked at.
    fn land_stopped(&mut self) {
        for (place, (entity, _)) in self.objects.earlier_glides.drain(..).enumerate() {
            if self.objects.glides.get(place).is_none_or(|(next, _)| *next != entity) {
                self.stagehand.land(entity);
            }
        }
    }

    pub(super) fn show(&mut self, now: &Placed<'_>, may_glide: bool) {
        if !self.objects.entries.contains_key(&now.id) {
            let entry = self.stagehand.spawn(self.root, &now.id, now.object, Some(now.rect));
            self.objects.entries.insert(now.id.clone(), entry);
        }
        self.shift(&now.id, now.rect, may_glide);
    }

    fn shift(&mut self, id: &Id, to: Rect, may_glide: bool) {
        let Some(entry) = self.objects.entries.get_mut(id) else { return };
        (entry.seen, entry.glide) = (self.objects.update, None);
        if entry.rect != to {
            entry.glide = (may_glide && entry.is_on).then_some(Glide { from: entry.rect, to });
            self.objects.glides.extend(entry.glide.map(|glide| (entry.entity, glide)));
            self.stagehand.place(entry, to);
        }
        self.stagehand.switch(entry, true);
    }
}
