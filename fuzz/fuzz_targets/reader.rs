#![no_main]

#[path = "../../src/problems/mod.rs"]
pub mod problems;

use gridfuzz::assert_reads_back;
use problems::{forest::Forest, matrix::Matrix, snakes::Snakes, stones::Stones};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    assert_reads_back::<Stones>(text);
    assert_reads_back::<Forest>(text);
    assert_reads_back::<Matrix>(text);
    assert_reads_back::<Snakes>(text);
});
