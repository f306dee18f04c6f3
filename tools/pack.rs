//! `gridwright pack`.

use crate::ending::Status;
use crate::options::SharedArgs;
use crate::output;
use anyhow::Result;
use clap::{Args, ValueEnum};
use gridwright::internal::{PackPlan, PackTarget, System, pack, pack_site};
use std::path::PathBuf;

/// Make a mod into one zip file, or a game with its mods into one program or web page
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright pack short_fuses
  gridwright pack coin_chase --mod night --out coin_chase_by_night
  gridwright pack coin_chase --target windows
  gridwright pack coin_chase --target web --out coin_chase.zip")]
pub struct PackCommand {
    #[arg(value_name = "GAME|MOD", required_unless_present = "launcher")]
    name: Option<String>,
    /// [default: NAME.zip for a mod, and NAME, NAME.exe, NAME.app or NAME.html for a game]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// What the game is for [default: this system]
    #[arg(long)]
    target: Option<Target>,
    /// Give players the workbench, which a web page cannot have
    #[arg(long)]
    workbench: bool,
    /// With --target web, pack the launcher with every game and mod
    #[arg(long, conflicts_with_all = ["name", "mods", "values"], requires = "target")]
    launcher: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// One page if the file ends in .html, or a site if it ends in .zip
    Web,
    /// One .exe file
    Windows,
    /// One executable
    Linux,
    /// An .app folder, which is untried
    Macos,
}

impl PackCommand {
    /// Writes the file, and prints its name and size.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let plan = PackPlan {
            target: match self.target {
                Some(Target::Web) => PackTarget::Web,
                Some(Target::Windows) => PackTarget::System(System::Windows),
                Some(Target::Linux) => PackTarget::System(System::Linux),
                Some(Target::Macos) => PackTarget::System(System::MacOs),
                None => PackTarget::Native,
            },
            out: self.out,
            has_workbench: self.workbench,
        };
        let project = shared.project()?;
        let file = match &self.name {
            Some(name) => pack(&project, &shared.selection(name), &plan)?,
            None => pack_site(&project, &plan)?,
        };
        if let Some(warning) = &file.warning {
            output::tell(warning);
        }
        let kilobytes = file.bytes.div_ceil(1000);
        output::print(format!("wrote {} ({kilobytes} kB)", file.path.display()));
        Ok(Status::Success)
    }
}
