//! The `gridfuzz` command.

fn main() -> std::process::ExitCode {
    gridfuzz::cli::main()
}
