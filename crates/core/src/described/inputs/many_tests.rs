//! Inputs with several tests. State that is not reset between them is the classic bug, so most
//! inputs have a few, of mixed sizes.

use super::generator::Generator;
use crate::described::constraints::bounds::MOST_CELLS;
use crate::described::constraints::checking::{Breach, Constraints, MOST_TESTS, Tests};
use crate::described::constraints::variables::{COLS, ROWS};
use crate::model::{Dice, Input, Test};

/// The fewest cells that `with_most` starts by sharing out: what judges usually allow. A rule's smaller sum may be
/// of sides, and not of cells.
const CELLS_OF_MANY: usize = 200_000;
/// Many tests are drawn from this many different ones, which is quicker than making each.
const DIFFERENT: usize = 300;
/// The share of inputs at the largest size that have the most tests instead.
const MOST_AT_FULL_SIZE: f64 = 0.2;
/// The most tests of an ordinary input: enough for state to pass through one test to a third.
const FEW: usize = 4;

impl Tests {
    /// Fewer than the rules allow, where even the smallest tests would add up to too much.
    fn most(&self, generator: &Generator) -> usize {
        let [rows, cols] = [ROWS, COLS].map(|side| generator.variables.bounds[side].0 as usize);
        MOST_TESTS.min(MOST_CELLS / (rows * cols)).clamp(*self.count.start(), *self.count.end())
    }

    /// What one test adds to each total.
    fn shares(&self, constraints: &Constraints, test: &Test) -> Vec<i128> {
        let known = constraints.variables.values_in(test);
        self.totals.iter().map(|(added, ..)| added.span(&known).0).collect()
    }
}

/// The first rule that a whole input breaks.
pub(crate) fn breach(constraints: &Constraints, input: &Input) -> Option<Breach> {
    let count = input.tests().len();
    for (number, test) in (1..).zip(input.tests()) {
        if let Some(breach) = constraints.breach(test) {
            let place =
                format!("in test {number}, {}", breach.place).trim_end_matches([',', ' ']).into();
            return Some(if count > 1 { Breach { place, ..breach } } else { breach });
        }
    }
    let tests = constraints.tests.as_ref()?;
    if !tests.count.contains(&count) {
        return Some(Breach { rule: tests.rule, place: format!("the count is {count}") });
    }
    let shares: Vec<_> = input.tests().iter().map(|test| tests.shares(constraints, test)).collect();
    tests.totals.iter().enumerate().find_map(|(index, &(_, bound, rule))| {
        let sum: i128 = shares.iter().map(|share| share[index]).sum();
        (sum > bound).then(|| Breach { rule, place: format!("the sum is {sum}") })
    })
}

/// The tests of an input that has `main` among them, or the most tests that there can be in its place.
/// None if the fewest that the rules allow do not fit in its sums. `sweep` is the index that `main` was built by.
pub(crate) fn around(
    generator: &Generator,
    main: Test,
    sweep: Option<usize>,
    dice: &mut Dice,
) -> Option<Vec<Test>> {
    let Some(tests) = &generator.constraints.tests else { return Some(vec![main]) };
    let (fewest, most) = (*tests.count.start(), tests.most(generator));
    let cells = generator.constraints.signature.size_of(&main);
    if dice.extreme() && 2 * cells >= generator.largest_area && dice.chance(MOST_AT_FULL_SIZE) {
        return with_most(generator, sweep, dice);
    }
    // In tenths: one alone, one with a test for up to each cell, and the rest with a few.
    let count = match dice.pick(0..=9) {
        0 => 1,
        1 => dice.skewed(1..=cells),
        _ => dice.pick(2..=FEW),
    };
    let count = count.clamp(fewest, most);
    // A larger test leaves behind what a smaller one does not overwrite.
    let most_cells = if count > FEW { cells.div_ceil(count) } else { cells + cells / 2 };
    let other = |dice: &mut Dice| {
        let cells =
            if dice.chance(0.5) { dice.pick(1..=most_cells) } else { dice.skewed(1..=most_cells) };
        generator.build_near(cells, dice)
    };
    let others: Vec<Test> = (1..count.min(DIFFERENT)).filter_map(|_| other(dice)).collect();
    let mut all =
        fitting(generator, tests, [main].iter().chain(others.iter().cycle().take(count - 1)))?;
    let place = dice.index(all.len());
    all.swap(0, place);
    Some(all)
}

/// As many tests as there can be, each about as large as the sums then allow.
pub(crate) fn with_most(
    generator: &Generator,
    sweep: Option<usize>,
    dice: &mut Dice,
) -> Option<Vec<Test>> {
    let tests = generator.constraints.tests.as_ref()?;
    let count = tests.most(generator);
    let least_sum = tests.totals.iter().map(|&(_, bound, _)| bound).min().unwrap_or(i128::MAX);
    let shared = least_sum.clamp(CELLS_OF_MANY as i128, MOST_CELLS as i128) as usize;
    // Single numbers take no more room for being large.
    let mut cells = match generator.constraints.signature.is_sized_by_numbers() {
        true => generator.largest_area,
        false => (shared / count).clamp(1, generator.largest_area),
    };
    loop {
        let test = |_| {
            dice.aim_at(cells);
            generator.build(sweep, dice)
        };
        let different: Vec<Test> = (0..count.min(DIFFERENT)).filter_map(test).collect();
        let all = fitting(generator, tests, different.iter().cycle().take(count));
        if cells == 1 || all.as_ref().is_some_and(|all| all.len() == count) {
            return all;
        }
        cells /= 2;
    }
}

/// Those of the tests that the sums leave room for, if they are enough.
fn fitting<'a>(
    generator: &Generator,
    tests: &Tests,
    wanted: impl Iterator<Item = &'a Test>,
) -> Option<Vec<Test>> {
    let (mut all, mut room) = (Vec::new(), Vec::from_iter(tests.totals.iter().map(|it| it.1)));
    let mut cells = 0;
    for test in wanted {
        if cells > MOST_CELLS && all.len() >= *tests.count.start() {
            break;
        }
        let shares = tests.shares(&generator.constraints, test);
        if shares.iter().zip(&room).all(|(share, room)| share <= room) {
            room.iter_mut().zip(shares).for_each(|(room, share)| *room -= share);
            cells += test.iter().map(|table| table.cells.len()).sum::<usize>();
            all.push(test.clone());
        }
    }
    tests.count.contains(&all.len()).then_some(all)
}
