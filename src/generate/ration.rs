//! Sharing a fuzzer's time between small and large inputs.
//!
//! Small inputs earn credit for each class of large ones, and a class waits while it is in debt. So
//! large inputs cannot starve the small, nor the heaviest the rest.

use super::schedule::SMALL;
use crate::model::Input;

/// The costs from which a large input takes milliseconds, and a good part of a second, under the
/// address sanitizer.
const HEAVY: i64 = 60_000;
const HEAVIEST: i64 = 1_000_000;
/// The heaviest class earns this many times less than the others.
const HEAVIEST_DISCOUNT: i64 = 3;
/// The cost of the few dozen small inputs that come before any large one.
const HEAD_START: i64 = 15_000;
/// Making an input costs this much for each cell, even if it is then turned away.
const MAKING_PER_CELL: i64 = 4;

/// The credit of each class.
pub(super) struct Ration {
    large: i64,
    heavy: i64,
    heaviest: i64,
}

impl Ration {
    /// Every class starts in debt, since most bugs show on small inputs.
    pub fn new() -> Self {
        Self { large: -HEAD_START, heavy: -HEAVY, heaviest: -2 * HEAVIEST }
    }

    pub fn allows_large(&self) -> bool {
        self.large >= 0
    }

    /// Charges for an input, and says whether it is its turn.
    pub fn admits(&mut self, input: &Input, cost: u64) -> bool {
        let cost = cost.min(u32::MAX.into()) as i64;
        if input.area() <= SMALL {
            // Unused credit lapses, or it would come back as a long run of large inputs.
            self.large = HEAVY.min(self.large + cost);
            self.heavy = HEAVY.min(self.heavy + cost);
            self.heaviest = HEAVY.min(self.heaviest + cost / HEAVIEST_DISCOUNT);
            return true;
        }
        match cost {
            ..HEAVY => self.large -= cost,
            HEAVY..HEAVIEST if self.heavy >= 0 => self.heavy -= cost,
            HEAVIEST.. if self.heaviest >= 0 => self.heaviest -= cost,
            _ => {
                self.large -= MAKING_PER_CELL * input.area() as i64;
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Grid;

    #[test]
    fn a_heavy_input_waits_until_small_ones_have_cost_as_much() {
        let [small, large] = [1, 50].map(|side| Input::new(Grid::filled(side, side, 0)));
        let mut ration = Ration::new();
        assert!(!ration.admits(&large, 100_000));
        assert!(ration.admits(&small, 60_000));
        assert!(!ration.admits(&large, 5_000_000), "the heaviest have their own credit");
        assert!(ration.admits(&large, 100_000));
        assert!(!ration.admits(&large, 100_000));
        assert!(ration.admits(&small, 100_000) && ration.admits(&large, 100_000));
    }
}
