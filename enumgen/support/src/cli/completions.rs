//! The `completions` subcommand.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Outcome, print};
use crate::Result;

/// The arguments of `completions`.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct Completions {
    /// The shell that will load the script
    shell: Shell,
}

impl Completions {
    /// Prints the script that completes the command `C`.
    pub fn deliver<C: CommandFactory>(self) -> Result<Outcome> {
        let (mut command, mut script) = (C::command(), Vec::new());
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        print(&String::from_utf8_lossy(&script)).map(|()| Outcome::Success)
    }
}
