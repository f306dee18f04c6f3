//! `gridwright pack`.

use crate::ending::Status;
use crate::options::SharedArgs;
use crate::output;
use anyhow::Result;
use clap::Args;
use gridwright::internal::pack;
use std::path::PathBuf;

/// Make a mod into one zip file, or a game with its mods into one executable
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright pack short_fuses
  gridwright pack coin_chase --mod night --out coin_chase_by_night")]
pub struct PackCommand {
    #[arg(value_name = "GAME|MOD")]
    name: String,
    /// [default: NAME.zip for a mod, NAME for a game]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl PackCommand {
    /// Writes the file, and prints its name and size.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let selection = shared.selection(&self.name);
        let file = pack(&shared.project()?, &selection, self.out.as_deref())?;
        let kilobytes = file.bytes.div_ceil(1000);
        output::print(format!("wrote {} ({kilobytes} kB)", file.path.display()));
        Ok(Status::Success)
    }
}
