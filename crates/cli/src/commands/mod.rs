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

use crate::built_in::BuiltIn;

const EXAMPLES: &str = "\
Examples:
  gridfuzz check fast.cpp --against brute.py --problem oranges.txt
  gridfuzz check solution.py            the same for a built-in problem
  gridfuzz check solution.py --input -  paste the grid that a judge rejected
  gridfuzz run                          test the four built-in solvers
  gridfuzz solve forest --explain       paste a grid, and see its answer's proof
  gridfuzz gen snakes --edge chained-ladders

A problem is a file with its constraints, or one of the four that are built in:
stones 2850, forest 675, matrix 542, snakes 909.
Exit status: 0 all is well, 1 a solver is wrong, 2 inconclusive, or bad usage or input.";

/// Fuzzing and differential testing for any grid problem, with four built in
#[derive(Parser)]
#[command(name = "gridfuzz", version, after_help = EXAMPLES)]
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
pub fn main(problems: Vec<BuiltIn>) -> ExitCode {
    BuiltIn::register(problems);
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
