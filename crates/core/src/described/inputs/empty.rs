//! Tests whose main table has no cells, where a rule such as `0 <= m` allows them. No recipe paints one,
//! so they are made once.

use super::generator::Generator;
use crate::described::constraints::variables::{COLS, ROWS};
use crate::model::{Dice, Test};

/// For the side that is not 0: none either, the least, and enough for a loop or a window to run.
const OTHER_SIDES: [i128; 3] = [0, 1, 3];
/// Each shape comes with the other arguments of this many small inputs.
const SAMPLES: u64 = 8;

/// The smallest shapes come first.
pub(crate) fn inputs(generator: &Generator) -> Vec<Test> {
    let (constraints, mut found) = (&generator.constraints, Vec::new());
    let variables = &constraints.variables;
    let shapes = OTHER_SIDES.into_iter().flat_map(|side| [[0, side], [side, 0]]);
    let may_be_empty = [ROWS, COLS].iter().any(|&side| variables.bounds[side].0 == 0);
    for shape in shapes.filter(|_| may_be_empty) {
        let like_a_sample = |dice: &mut Dice| {
            let sample = generator.build_near(1, dice)?.to_vec();
            let wishes = variables.values_in(&sample);
            let known = variables.choose(|it, _| *shape.get(it).unwrap_or(&wishes[it].0))?;
            let is_empty = known[ROWS].0 * known[COLS].0 == 0;
            is_empty.then(|| generator.finish(sample, &known, dice).ok())?
        };
        for input in (0..SAMPLES).filter_map(|sample| Dice::seeded(0, sample, like_a_sample)) {
            if !found.contains(&input) {
                found.push(input);
            }
        }
    }
    found
}
