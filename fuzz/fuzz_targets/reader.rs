//! Any text is a pasted grid of each problem or is refused, and what is read prints and reads back.

#![no_main]

use std::sync::LazyLock;

use gridfuzz::{Forest, Matrix, Snakes, Stones};
use gridfuzz_core::model::Spec;
use gridfuzz_core::testing::assert_reads_back;
use gridfuzz_core::typed::adapter::spec_of;

/// Setting a problem up takes far longer than reading a text.
static PROBLEMS: LazyLock<[Spec; 4]> = LazyLock::new(|| {
    [spec_of::<Stones>(), spec_of::<Forest>(), spec_of::<Matrix>(), spec_of::<Snakes>()]
});

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for rules in PROBLEMS.iter() {
        assert_reads_back(rules, text);
    }
});
