use super::*;

const CTRL: Modifiers = Modifiers { ctrl: true, ..PLAIN };
const SHIFT: Modifiers = Modifiers { shift: true, ..PLAIN };

impl User {
    /// With `a` and `b` in a group, `c` in none, and nothing selected.
    fn grouped() -> Self {
        let mut user = Self::among(r#"Solid(id: "c", rect: (608, 208, 32, 32)),"#);
        user.selects(&["a", "b"]).does(Command::Group).selects(&[]);
        user
    }

    fn selected_ids(&self) -> Vec<&str> {
        let mut ids: Vec<_> = self.document().selected().map(|it| it.id.as_str()).collect();
        ids.sort_unstable();
        ids
    }

    fn group_sizes(&self) -> Vec<String> {
        let groups = self.document().groups();
        let mut all: Vec<_> =
            groups.iter().map(|(name, it)| format!("{name}: {}", it.len())).collect();
        all.sort();
        all
    }
}

#[test]
fn a_group_is_selected_and_moved_as_one_until_it_is_ungrouped() {
    let mut user = User::grouped();
    assert!(user.text().contains(r#"(160, 320, 64, 32), group: "group 1")"#));
    user.drags(at(190, 336), at(222, 336));
    assert_eq!((user.rect("a").x, user.rect("b").x), (192.into(), 352.into()));
    assert_eq!(user.selects(&[]).drags(at(340, 480), at(370, 420)).selected_ids(), ["a", "b"]);
    user.does(Command::Undo).selects(&["a", "b"]).does(Command::Ungroup).selects(&[]);
    assert_eq!(user.clicks(at(190, 336)).selected_ids(), ["a"]);
    assert!(user.text().contains("version: 1") && !user.text().contains("group"));
}

#[test]
fn shift_adds_and_removes_a_whole_group() {
    let mut user = User::grouped();
    let on_a = at(190, 336);
    assert_eq!(user.selects(&["c"]).drags_with(on_a, on_a, SHIFT).selected_ids(), ["a", "b", "c"]);
    assert_eq!(user.drags_with(on_a, on_a, SHIFT).selected_ids(), ["c"]);
}

#[test]
fn one_member_is_reached_by_ctrl_or_a_double_click_and_then_moves_alone() {
    let mut user = User::grouped();
    assert_eq!(user.drags_with(at(336, 416), at(336, 416), CTRL).selected_ids(), ["b"]);
    user.clicks(at(190, 336)).apply(ToolVerb::SelectMember(at(190, 336)));
    user.drags(at(190, 336), at(222, 336));
    assert_eq!((user.rect("a").x, user.rect("b").x), (192.into(), 320.into()));
}

#[test]
fn a_member_on_a_locked_layer_is_left_behind() {
    let mut user = User::grouped();
    user.selects(&["b"]).apply(EditVerb::MoveToLayer("back".into()));
    user.apply(EditVerb::ToggleLocked("back".into()));
    assert_eq!(user.clicks(at(190, 336)).selected_ids(), ["a"]);
}

#[test]
fn each_copy_of_a_group_is_a_group_of_its_own() {
    let mut user = User::grouped();
    user.selects(&["a", "b"])
        .types(Property::Field(crate::level::field::Field::Group, Axis::X), "stairs");
    user.does(Command::Duplicate).apply(EditVerb::Repeat(2, at(0, 16)));
    assert_eq!(user.group_sizes(), ["stairs 2: 2", "stairs 3: 2", "stairs 4: 2", "stairs: 2"]);

    let mut user = User::grouped();
    let [Request::Copy(text)] = &user.selects(&["a", "b"]).does(Command::Cut).take_requests()[..]
    else {
        panic!("nothing was copied")
    };
    (0..2).for_each(|_| user.apply(Verb::Paste(text.clone())));
    user.selects(&["a"]).does(Command::Duplicate);
    assert_eq!(user.group_sizes(), ["group 1: 2", "group 2: 2"]);
}

#[test]
fn aligning_keeps_a_group_in_shape_unless_it_is_all_that_is_selected() {
    let mut user = User::grouped();
    let bottoms = Command::Align(Axis::Y, Edge::Low);
    user.selects(&["a", "b", "c"]).does(bottoms);
    assert_eq!(["a", "b", "c"].map(|id| user.rect(id).y.round()), [208, 288, 208]);
    assert_eq!(user.selects(&["a", "b"]).does(bottoms).rect("b").y, 208.into());
}
