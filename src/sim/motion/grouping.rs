//! Groups the bodies that may meet into islands, each with all that its members may run into.

use super::island::{Island, Pair};
use super::member::IslandMember;
use super::reach::Planner;
use crate::geometry::Vec2;
use crate::sim::situation::Situation;

impl Planner {
    fn leader_of(&mut self, mut index: usize) -> usize {
        while self.plans[index].leader != index {
            let next = self.plans[self.plans[index].leader].leader;
            self.plans[index].leader = next;
            index = next;
        }
        index
    }

    pub(super) fn form_islands(&mut self, situation: Situation<'_>) {
        // A pair of moving bodies is listed once, under the later body.
        for (plan, other, lap) in &mut self.neighbours {
            let body = self.plans[*plan].body;
            if let Some(other_plan) = self.roles[*other].plan().filter(|_| body < *other) {
                (*plan, *other, *lap) = (other_plan, body, -*lap);
            }
        }
        self.neighbours.sort_unstable();
        self.neighbours.dedup();
        for entry in 0..self.neighbours.len() {
            let (plan, other, _) = self.neighbours[entry];
            if let Some(other_plan) = self.roles[other].plan() {
                let (a, b) = (self.leader_of(plan), self.leader_of(other_plan));
                self.plans[a.max(b)].leader = a.min(b);
            }
        }
        self.order.clear();
        for index in 0..self.plans.len() {
            let leader = self.leader_of(index);
            self.order.push((leader, self.plans[index].body, index));
        }
        self.order.sort_unstable();
        self.island_count = 0;
        for group in self.order.chunk_by(|a, b| a.0 == b.0) {
            if self.islands.len() == self.island_count {
                self.islands.push(Island::default());
            }
            let island = &mut self.islands[self.island_count];
            self.island_count += 1;
            island.clear();
            for (seat, &(_, body, index)) in group.iter().enumerate() {
                self.plans[index].seat = seat;
                let plan = &self.plans[index];
                island.near_motion |= plan.near_motion;
                island.add_member(IslandMember::of(situation, body, plan.intent));
                self.survey.hand_to(island, situation, plan.scenery.clone());
                let listed =
                    &self.neighbours[self.neighbours.partition_point(|(of, ..)| *of < index)..];
                for &(_, other, lap) in listed.iter().take_while(|(of, ..)| *of == index) {
                    match self.roles[other].plan() {
                        Some(other) => island.pairs.push(Pair {
                            a: self.plans[other].seat,
                            b: seat,
                            lap: -lap,
                            impact: None,
                        }),
                        None => island.add_obstacle(
                            situation,
                            situation.body(other).moved(Vec2::new(lap, 0)),
                            0..0,
                        ),
                    }
                }
            }
        }
    }
}
