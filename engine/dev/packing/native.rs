//! Packing a game for an operating system.

use super::packed_file::PackedFile;
use super::system::System;
use super::{app_bundle, executable, icons, runtimes};
use crate::Fault;
use crate::content::{EngineVersion, Picture};
use crate::script::Rules;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Writes a game for a system, or for this one if none is asked for.
pub(super) fn write(
    asked_for: Option<System>,
    rules: &Rules,
    archive: Vec<u8>,
    path: PathBuf,
) -> Result<PackedFile, Fault> {
    let system = asked_for.unwrap_or(System::THIS);
    check_extension(system, &path)?;
    let mut warning = None;
    let program = if asked_for.is_some() {
        runtimes::read_player(system)?
    } else if rules.content.engine_version == EngineVersion::FIRST {
        // Release 0.1 packed the whole command, and a game of that time may rely on it.
        executable::read_this_program()?
    } else {
        // `cargo run` builds no player, and `pack` with no target has never needed a runtime.
        runtimes::read_player(system).or_else(|fault| {
            let outcome = "so the file is this whole command, with the bundled games in it";
            warning = Some(fault.note(outcome).warning());
            executable::read_this_program()
        })?
    };
    let file = match system {
        System::Linux => executable::write(program, &archive, path)?,
        System::Windows => {
            let icon = rules.content.game.presentation.icon.as_ref();
            executable::write(as_windowed_program(program, icon)?, &archive, path)?
        }
        System::MacOs => app_bundle::write(program, archive, rules, path)?,
    };
    Ok(PackedFile { warning, ..file })
}

/// Refuses a name that promises another sort of file, or that the system would not run.
fn check_extension(system: System, path: &Path) -> Result<(), Fault> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let advice = match (extension.to_str(), system) {
        (Some("exe"), System::Windows) | (Some("app"), System::MacOs) => return Ok(()),
        (Some("exe"), _) => "use --target windows for Windows",
        (Some("app"), _) => "use --target macos for macOS",
        (Some("html" | "htm"), _) => "use --target web for a page",
        (_, System::Linux) => return Ok(()),
        (_, System::Windows) => "its name must end in .exe",
        (_, System::MacOs) => "its name must end in .app",
    };
    let message = format!("pack would write a program for {system} here; {advice}");
    Err(Fault::in_file(path.display(), message))
}

/// Marks a Windows program as one that opens no console, and gives its file an icon.
fn as_windowed_program(program: Vec<u8>, icon: Option<&Picture>) -> Result<Vec<u8>, Fault> {
    fn damaged(cause: impl Display) -> Fault {
        Fault::new(format!("the Windows runtime is damaged: {cause}"))
    }
    let mut image = editpe::Image::parse(program).map_err(damaged)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    if let Some(picture) = icon {
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        let icon = icons::ico(picture)?;
        resources.set_main_icon(icon).map_err(damaged)?;
        image.set_resource_directory(resources).map_err(damaged)?;
    }
    Ok(image.data().into())
}
