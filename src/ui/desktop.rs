//! What the editor needs of each desktop that it does not get by default.

use eframe::{EventLoopBuilder, UserEvent};

/// The default menu ends the program on Cmd+Q, with no question. Without it that is a key like any
/// other.
#[cfg(target_os = "macos")]
pub fn prepare(events: &mut EventLoopBuilder<UserEvent>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(events, false);
}

/// Dropped files do not reach a Wayland window, so the editor goes through XWayland if it can.
#[cfg(target_os = "linux")]
pub fn prepare(events: &mut EventLoopBuilder<UserEvent>) {
    let display = std::env::var("DISPLAY").unwrap_or_default();
    if socket_of(&display).is_some_and(|socket| socket.exists())
        && xkbcommon_dl::x11::xkbcommon_x11_option().is_some()
    {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(events);
    }
}

#[cfg(not(any(target_os = "macos", target_os = "linux")))]
pub fn prepare(_: &mut EventLoopBuilder<UserEvent>) {}

/// After a window could not be opened through XWayland, starts the program again without it. A
/// process gets only one try at a display.
pub fn try_another_display() {
    #[cfg(target_os = "linux")]
    if ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .all(|name| std::env::var_os(name).is_some_and(|it| !it.is_empty()))
        && let Ok(program) = std::env::current_exe()
    {
        let mut again = std::process::Command::new(program);
        // If this fails too, the first error is the one to tell.
        let _ = std::os::unix::process::CommandExt::exec(
            again.args(std::env::args_os().skip(1)).env_remove("DISPLAY"),
        );
    }
}

/// Where the X server of a local display such as `:0` or `:1.0` listens.
#[cfg(target_os = "linux")]
fn socket_of(display: &str) -> Option<std::path::PathBuf> {
    let number: u32 = display.strip_prefix(':')?.split('.').next()?.parse().ok()?;
    Some(format!("/tmp/.X11-unix/X{number}").into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn only_a_local_display_is_preferred_to_wayland() {
        let sockets = [":1.0", "", "far:0"].map(super::socket_of);
        assert_eq!(sockets, [Some("/tmp/.X11-unix/X1".into()), None, None]);
    }
}
