//! What the solver found, as text and as JSON.

use serde_json::{Value, json};

use crate::level::Status;
use crate::limits::{Grouped, counted};
use crate::sim::World;
use crate::solve::{Difficulty, Discoveries, Jump, Proof, Trap, Traps, Verdict};

pub struct Answer {
    pub text: String,
    pub json: Value,
    pub is_found: bool,
}

impl Answer {
    /// With the jumps of a route, or what else is worth asking.
    pub fn in_full(world: &World, verdict: &Verdict, known: &Discoveries) -> Self {
        let mut answer = Self::of(verdict);
        match verdict {
            Verdict::Beatable(_) => {
                if let Some(jumps) = &known.jumps {
                    answer.add_jumps(jumps);
                    answer.add_rating(jumps, known.is_eased);
                }
            }
            Verdict::Unbeatable(Proof::NoGoal) => {
                answer.text += "\nFor an endless level, ask with `--survive SECONDS`.";
            }
            _ if world.objects().any(|object| object.priority != 0) => {
                answer.text += "\nThe button S, which swaps priorities, is not tried.";
            }
            _ => {}
        }
        answer
    }

    pub fn of(verdict: &Verdict) -> Self {
        let (text, json) = match verdict {
            Verdict::Beatable(route) => {
                let (inputs, ticks) = (route.inputs.to_string(), route.inputs.ticks());
                let ending = if route.status == Status::Won { "wins in" } else { "survives for" };
                (
                    format!(
                        "beatable: this run {ending} {}\n{inputs}",
                        counted(ticks as usize, "tick")
                    ),
                    json!({"verdict": "beatable", "inputs": inputs, "ticks": ticks, "seed": route.seed}),
                )
            }
            Verdict::Unbeatable(reason) => {
                let objects: Vec<_> = reason.objects();
                let json = json!({"verdict": "unbeatable", "reason": reason.to_string(), "objects": objects});
                (format!("unbeatable: {reason}"), json)
            }
            Verdict::Unknown(effort) => {
                let json = json!({
                    "verdict": "unknown",
                    "reason": effort.to_string(),
                    "searched_ticks": effort.ticks,
                    "furthest": effort.furthest,
                });
                (format!("unknown: {effort}"), json)
            }
        };
        Self { text, json, is_found: matches!(verdict, Verdict::Beatable(_)) }
    }

    fn add_jumps(&mut self, jumps: &[Jump]) {
        for jump in jumps {
            let (tick, difficulty, from) = (jump.tick, jump.difficulty(), jump.origin());
            self.text += &format!("\n  tick {tick:>5}  {jump:<28} {difficulty:<14} {from}");
            if jump.is_cramped {
                self.text += ", rated by its stretch of ground";
            }
        }
        let entry = |jump: &Jump| {
            json!({
                "kind": jump.kind.name(),
                "tick": jump.tick,
                "rect": jump.place,
                "from": jump.from,
                "window": jump.window(),
                "early": jump.early,
                "late": jump.late,
                "open": jump.is_open,
                "cramped": jump.is_cramped,
            })
        };
        self.json["jumps"] = jumps.iter().map(entry).collect();
    }

    fn add_rating(&mut self, jumps: &[Jump], is_settled: bool) {
        let (rating, narrowest) = (Difficulty::of_route(jumps), Jump::narrowest(jumps));
        self.text += &match narrowest {
            Some(jump) => format!("\nrating: {rating}, by the jump at tick {}", jump.tick),
            None => format!("\nrating: {rating}, with no jump"),
        };
        if !is_settled {
            self.text += "; the budget ran out while looking for an easier route";
        }
        self.json["rating"] = rating.to_string().into();
        self.json["narrowest"] = narrowest.map(Jump::window).into();
        self.json["rating_finished"] = is_settled.into();
    }

    /// The worst of the verdicts, and each seed that has no run.
    pub fn of_seeds(verdicts: &[(u64, Verdict)]) -> Self {
        let failed =
            || verdicts.iter().filter(|(_, verdict)| !matches!(verdict, Verdict::Beatable(_)));
        let found = verdicts.len() - failed().count();
        let verdict = match () {
            () if found == verdicts.len() => "beatable",
            () if failed().any(|(_, verdict)| matches!(verdict, Verdict::Unbeatable(_))) => {
                "unbeatable"
            }
            () => "unknown",
        };
        let mut text = format!(
            "a run was found for {} of {}",
            Grouped(found),
            counted(verdicts.len(), "seed")
        );
        text.extend(
            failed().map(|(seed, verdict)| format!("\n  seed {seed}: {}", Self::of(verdict).text)),
        );
        let each = verdicts.iter().map(|(seed, verdict)| {
            let mut json = Self::of(verdict).json;
            json["seed"] = (*seed).into();
            json
        });
        let json = json!({
            "verdict": verdict,
            "failed_seeds": failed().map(|(seed, _)| seed).collect::<Vec<_>>(),
            "seeds": each.collect::<Vec<_>>(),
        });
        Self { text, json, is_found: found == verdicts.len() }
    }

    pub fn add_traps(&mut self, Traps { found, is_settled }: &Traps) {
        self.text += &match found.len() {
            0 => "\nno trap was found".into(),
            count => format!("\n{}", counted(count, "trap")),
        };
        if !is_settled {
            self.text += " before the budget ran out";
        }
        for trap in found {
            self.text += &format!("\n  {trap}: {}\n    {}", trap.reason, trap.inputs);
        }
        let entry = |trap: &Trap| {
            json!({
                "rect": trap.rect,
                "inputs": trap.inputs.to_string(),
                "reason": trap.reason.to_string(),
                "objects": trap.reason.objects(),
                "on": trap.footing,
                "stay": trap.stay.to_string(),
            })
        };
        self.json["traps"] = found.iter().map(entry).collect();
        self.json["traps_finished"] = (*is_settled).into();
        self.is_found &= found.is_empty();
    }
}
