//! Leaving the terminal as it was found, when a signal ends the program in the middle of a prompt.

/// Notes the settings that the line editor will change, and returns a function that puts them back.
#[cfg(unix)]
pub(super) fn restorer() -> impl Fn() + Send {
    use std::io;

    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};

    let settings = tcgetattr(io::stdin()).ok();
    move || {
        if let Some(settings) = &settings {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, settings);
        }
    }
}

/// On Windows, the shell resets its console itself.
#[cfg(not(unix))]
pub(super) fn restorer() -> impl Fn() + Send {
    || {}
}
