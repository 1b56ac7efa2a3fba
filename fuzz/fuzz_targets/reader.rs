//! Any text is a pasted grid of each problem or is refused, and what is read prints and reads back.

#![no_main]

use std::sync::LazyLock;

use gridfuzz::{Forest, Matrix, Snakes, Stones};
use gridfuzz_core::model::Rules;
use gridfuzz_core::reader::assert_reads_back;
use gridfuzz_core::typed::adapter::Typed;

/// Setting a problem up takes far longer than reading a text.
static PROBLEMS: LazyLock<[Box<dyn Rules>; 4]> = LazyLock::new(|| {
    [
        Box::new(Typed::<Stones>::default()),
        Box::new(Typed::<Forest>::default()),
        Box::new(Typed::<Matrix>::default()),
        Box::new(Typed::<Snakes>::default()),
    ]
});

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for rules in PROBLEMS.iter() {
        assert_reads_back(&**rules, text);
    }
});
