//! Any text is a pasted grid of each problem or is refused, and what is read prints and reads back.

#![no_main]

use gridfuzz::{Forest, Matrix, Snakes, Stones};
use gridfuzz_core::typed::adapter::assert_reads_back;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    assert_reads_back::<Stones>(text);
    assert_reads_back::<Forest>(text);
    assert_reads_back::<Matrix>(text);
    assert_reads_back::<Snakes>(text);
});
