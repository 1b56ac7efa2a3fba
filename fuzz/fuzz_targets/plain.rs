//! A target with none of the harness: no mutator, no shrinking and no stored cases.
//!
//! `arbitrary` turns any bytes into a `Case<Stones>`: a 3×3 grid with nine stones in all. The bitmask
//! DP must agree with the reference, a search over single moves.

#![no_main]

use gridfuzz::stones::bitmask_dp;
use gridfuzz::{Case, Problem, Stones};

libfuzzer_sys::fuzz_target!(|case: Case<Stones>| {
    assert_eq!(bitmask_dp(&case), Stones::reference(&case));
});
