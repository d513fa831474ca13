use crate::host::is_device_name;

/// In characters.
const LONGEST_NAME: usize = 60;

/// Why that cannot be the name of a file on every system.
pub fn objection_to_name(name: &str) -> Option<String> {
    let is_barred = |c: &char| c.is_control() || r#"/\:*?"<>|"#.contains(*c);
    match (name.trim(), name.chars().find(is_barred)) {
        ("", _) => Some("It needs a name".into()),
        (_, Some(barred)) => Some(format!("A name cannot hold {barred:?}")),
        (name, _) if name.starts_with('.') => Some("A name cannot start with a dot".into()),
        (name, _) if is_device_name(name) => Some("Windows keeps that name for itself".into()),
        (name, _) => (name.chars().count() > LONGEST_NAME)
            .then(|| format!("A name has at most {LONGEST_NAME} characters")),
    }
}
