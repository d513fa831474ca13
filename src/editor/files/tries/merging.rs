//! Adding tries to a level's replays, so that none is there twice.

use foldhash::{HashMap, HashSet};

use crate::editor::document::Document;
use crate::formats::Try;
use crate::input::Script;
use crate::level::Replay;

pub struct Merger {
    pub replays: Vec<Replay>,
    /// How many were new, or have gone on since they were last handed in.
    pub added: usize,
    /// How many were there already.
    pub known: usize,
    /// The places of the replays that have each seed.
    by_seed: HashMap<u64, Vec<usize>>,
    names: HashSet<String>,
    last_number: usize,
}

fn begins_with(whole: &Script, start: &Script) -> bool {
    start.ticks() <= whole.ticks() && whole.resized(start.ticks()) == *start
}

impl Merger {
    pub fn new(document: &Document) -> Self {
        let mut by_seed = HashMap::<_, Vec<_>>::default();
        for (place, replay) in document.replays().iter().enumerate() {
            replay.seed.into_iter().for_each(|seed| by_seed.entry(seed).or_default().push(place));
        }
        let names = document.takes().map(|(_, take)| take.name.clone()).collect();
        let replays = document.replays().to_vec();
        Self { replays, added: 0, known: 0, by_seed, names, last_number: 0 }
    }

    /// Two tries of one file are two tries, however alike.
    pub fn add_file(&mut self, tries: Vec<Try>) {
        let mut claimed = HashSet::default();
        for Try { seed, inputs, .. } in tries {
            let place = match self.earlier_copy(seed, &inputs, &claimed) {
                Some(place) => self.continue_at(place, inputs),
                None => self.append(seed, inputs),
            };
            claimed.insert(place);
        }
    }

    /// A tester who saves in the middle of a try, and again later, hands in its beginning too. A
    /// game gives each try a seed of its own, which tells the two from tries that merely start alike.
    fn earlier_copy(&self, seed: u64, inputs: &Script, claimed: &HashSet<usize>) -> Option<usize> {
        let places = self.by_seed.get(&seed)?;
        places.iter().copied().filter(|place| !claimed.contains(place)).find(|&place| {
            let old = &self.replays[place];
            let overlaps = || begins_with(inputs, &old.inputs) || begins_with(&old.inputs, inputs);
            old.inputs == *inputs || (places.len() == 1 && old.is_try() && overlaps())
        })
    }

    fn continue_at(&mut self, place: usize, inputs: Script) -> usize {
        if inputs.ticks() > self.replays[place].inputs.ticks() {
            self.replays[place].inputs = inputs;
            self.added += 1;
        } else {
            self.known += 1;
        }
        place
    }

    fn append(&mut self, seed: u64, inputs: Script) -> usize {
        self.last_number += 1;
        while self.names.contains(&Replay::name_of_try(self.last_number)) {
            self.last_number += 1;
        }
        let (place, name) = (self.replays.len(), Replay::name_of_try(self.last_number));
        // It expects nothing, since the level is about to be changed because of it.
        self.replays.push(Replay { seed: Some(seed), ..Replay::new(name, inputs) });
        self.by_seed.entry(seed).or_default().push(place);
        self.added += 1;
        place
    }
}
