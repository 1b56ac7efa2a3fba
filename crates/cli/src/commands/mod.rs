//! The command line, with a file or a folder for each command.

#[cfg_attr(not(unix), path = "against_elsewhere.rs")]
mod against;
mod arguments;
#[cfg(unix)]
mod check;
mod corpus;
mod files;
mod generate;
mod list;
mod mistakes;
mod paste;
mod problem;
mod run;
mod solve;
mod terminal;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::built_in::PROBLEMS;
use gridfuzz_core::model::BuiltIn;

const HELP: &str = "\
Finds the smallest input that breaks a solution of a grid problem.

Check a solution against a brute force, given the problem's constraints:
  gridfuzz check fast.cpp --against brute.py --problem constraints.txt
The same with your own generator in place of the constraints:
  gridfuzz check fast.cpp --against brute.py --gen gen.py
Check a solution of a built-in problem, which `gridfuzz list` describes:
  gridfuzz check solution.py

{usage-heading} {usage}

{all-args}

Exit status: 0 all is well, 1 a solver is wrong, 2 inconclusive or an error.";

#[derive(Parser)]
#[command(name = "gridfuzz", version, help_template = HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(unix)]
    Check(check::Check),
    Run(run::RunCommand),
    Solve(solve::Solve),
    Gen(generate::Generate),
    Corpus(corpus::CorpusCommand),
    Mistakes(mistakes::Mistakes),
    List(list::List),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridfuzz completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Well = 0,
    Wrong = 1,
    Unusable = 2,
}

impl Status {
    fn wrong_if(wrong: bool) -> Self {
        if wrong { Self::Wrong } else { Self::Well }
    }
}

/// Runs the command that the process's arguments name.
pub fn main(problems: Vec<&'static BuiltIn>) -> ExitCode {
    PROBLEMS.get_or_init(|| problems);
    let status = match Cli::parse().command {
        #[cfg(unix)]
        Command::Check(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Gen(command) => command.run(),
        Command::Corpus(command) => command.run(),
        Command::Mistakes(command) => command.run(),
        Command::List(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridfuzz", &mut script);
            terminal::say(String::from_utf8_lossy(&script)).map(|()| Status::Well)
        }
    };
    let status = status.unwrap_or_else(|error| {
        if error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return Status::Well;
        }
        terminal::warn_of_error(format_args!("{error:#}"));
        Status::Unusable
    });
    ExitCode::from(status as u8)
}
