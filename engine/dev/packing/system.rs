//! The systems that a game can be packed for.

use std::fmt;

/// An operating system.
#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
}

impl System {
    /// The one that this program runs on. Any other Unix is packed for as Linux is.
    pub const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// Its name after `--target`, which is also that of its folder among the runtimes.
    pub(super) fn target_name(self) -> String {
        self.to_string().to_lowercase()
    }

    /// How the name of a packed game ends.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Linux => "",
            Self::Windows => ".exe",
            Self::MacOs => ".app",
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
        })
    }
}
