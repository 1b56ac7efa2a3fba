//! The `gridfuzz` command, with the built-in problems.

fn main() -> std::process::ExitCode {
    macro_rules! problems {
        ($($module:ident::$problem:ident,)*) => { vec![$(&gridfuzz::$module::BUILT_IN),*] };
    }
    gridfuzz_cli::main(include!(concat!(env!("OUT_DIR"), "/problems.rs")))
}
