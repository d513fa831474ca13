//! What `--traps` adds to an answer.

use serde_json::json;

use super::Answer;
use crate::limits::counted;
use crate::solve::{Trap, Traps};

impl Answer {
    pub(super) fn add_traps(&mut self, Traps { found, is_settled }: &Traps) {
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
