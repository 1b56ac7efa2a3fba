//! The `gridfuzz` command, with the built-in problems.

use std::process::ExitCode;
use std::sync::LazyLock;

use gridfuzz::Listing;
use gridfuzz_cli::BuiltIn;

fn main() -> ExitCode {
    macro_rules! problems {
        ($($module:ident::$problem:ident,)*) => { vec![$(built_in::<gridfuzz::$problem>()),*] };
    }
    gridfuzz_cli::main(include!(concat!(env!("OUT_DIR"), "/problems.rs")))
}

fn built_in<P: Listing>() -> BuiltIn {
    BuiltIn {
        name: P::NAME,
        spec: LazyLock::new(|| P::spec().into()),
        number: P::NUMBER,
        title: P::TITLE,
        constraints: P::CONSTRAINTS,
        function: P::FUNCTION,
    }
}
