use crate::level::physics::{MovementOverrides, PhysicsOverrides};
use crate::level::wire::inline;
use crate::level::{Movement, Physics, Settings};

impl Settings {
    /// The text of a tuning file that holds this level's values.
    pub(crate) fn tuning_text(&self) -> String {
        let physics = inline(&PhysicsOverrides::between(Physics::default(), self.physics));
        let movement = inline(&MovementOverrides::between(Movement::default(), self.movement));
        format!("(\n    physics: {physics},\n    movement: {movement},\n)\n")
    }
}
