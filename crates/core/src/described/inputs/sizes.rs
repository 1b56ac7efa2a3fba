//! Choosing the size of a new input's grid, and its other single numbers to suit that.

use super::boards;
use super::generator::{Generator, Proportion, Singles};
use crate::described::constraints::formula::Interval;
use crate::described::constraints::variables::{COLS, ROWS, Variable};
use crate::described::constraints::{bounds, cell_lists};
use crate::generate::domain::Domain;
use crate::generate::palette::uniform;
use crate::model::{Dice, number_of_size};

/// The share of grids with a side next to one of the solution's constants.
const CONSTANT_SIDE: f64 = 0.1;
/// A list is no longer than its grid has cells, or than this, but for a small share of any length.
const SHORT_LIST: usize = 4;
const LIST_OF_ANY_LENGTH: f64 = 0.02;
/// The share of boards whose size has nothing to do with the count of their listed cells.
const HUGE_BOARDS: f64 = 0.35;

impl Generator {
    pub fn choose_variables(
        &self,
        proportion: Proportion,
        singles: Singles,
        dice: &mut Dice,
    ) -> Option<Vec<Interval>> {
        if self.constraints.signature.is_sized_by_numbers() {
            return self.choose_numbers(singles, dice);
        }
        let (rows, cols) = self.size(proportion, dice);
        let room = (rows * cols).max(SHORT_LIST) as i128;
        // Counts and budgets are mostly of interest at the grid's own scale, and all at once.
        let scale = dice.one_of(&[0, 0, rows.min(cols) / 2, rows.min(cols) / 2, rows + cols]);
        let board = self.board_size(rows, singles, dice);
        self.variables.choose(|variable, (low, high)| {
            let domain = Domain::range(low, high);
            if let Some(&(_, side)) = board.iter().find(|(it, _)| *it == Some(variable)) {
                return side
                    .map_or_else(|| self.values(domain).notable(dice).into(), |it| it as i128);
            }
            match (self.variables.all[variable], singles) {
                _ if variable == ROWS => rows as i128,
                _ if variable == COLS => cols as i128,
                (Variable::Item(..), Singles::Lowest) => low,
                (Variable::Item(..), Singles::Highest) => high,
                (Variable::Item(..), _) if scale > 0 => {
                    i128::from(domain.nearest(0)) + dice.pick(0..=scale) as i128
                }
                (Variable::Item(..), _) => self.values(domain).notable(dice).into(),
                _ if dice.chance(LIST_OF_ANY_LENGTH) => {
                    dice.skewed(low as usize..=high as usize) as i128
                }
                _ if dice.extreme() => high.min(room),
                _ => uniform(&Domain::range(low, high.min(room).max(low)), dice).into(),
            }
        })
    }

    /// Where there is nothing but single numbers, the size that is aimed at bounds them all.
    fn choose_numbers(&self, singles: Singles, dice: &mut Dice) -> Option<Vec<Interval>> {
        // The usual spread of sizes would give hardly any number of two digits.
        let is_spread = dice.aim().is_none() && dice.chance(0.5);
        let area = if is_spread {
            dice.skewed(1..=self.largest_area)
        } else {
            dice.area(self.largest_area)
        };
        let most =
            i128::from(if area < self.largest_area { number_of_size(area) } else { u64::MAX });
        self.variables.choose(|variable, (low, high)| {
            let (fewest, highest) = self.variables.bounds[variable];
            let least = 0.clamp(fewest, highest);
            let domain =
                Domain::range((least - most).clamp(low, high), (least + most).clamp(low, high));
            i128::from(match singles {
                Singles::Lowest => domain.lowest(),
                Singles::Highest => domain.highest(),
                Singles::Any if dice.chance(0.5) => uniform(&domain, dice),
                Singles::Any => {
                    let values = self.values(domain);
                    values
                        .domain
                        .nearest(i128::from(values.notable(dice)) + dice.one_of(&[0, 0, -1, 1]))
                }
            })
        })
    }

    /// Picks sides that are just long enough for `cells` listed cells, and gives each with its variable.
    /// A side with no length may have any that is notable.
    fn board_size(
        &self,
        cells: usize,
        singles: Singles,
        dice: &mut Dice,
    ) -> Vec<(Option<usize>, Option<usize>)> {
        if !self.has_board || matches!(singles, Singles::Highest) {
            return Vec::new();
        }
        let sides = [0, 1]
            .map(|axis| cell_lists::side(&self.constraints, self.constraints.signature.main, axis));
        let area = cells * dice.pick(1..=3) + dice.pick(0..=SHORT_LIST);
        let size =
            if sides[0] == sides[1] { [area.isqrt() + 1; 2] } else { boards::any_size(area, dice) };
        let is_huge = dice.chance(HUGE_BOARDS);
        sides.into_iter().zip(size.map(|side| (!is_huge).then_some(side))).collect()
    }

    fn size(&self, proportion: Proportion, dice: &mut Dice) -> (usize, usize) {
        let [(fewest_rows, most_rows), (fewest_cols, most_cols)] = [ROWS, COLS]
            .map(|side| self.variables.bounds[side])
            .map(|(low, high)| (low as usize, high as usize));
        let (mut rows, cols) = match proportion {
            _ if self.is_square => {
                let side = dice.side(fewest_rows..=most_rows);
                return (side, side);
            }
            Proportion::Any => dice.size_within(most_rows, most_cols, self.largest_area),
            _ => {
                let area = dice.area(self.largest_area);
                // Where both sides can be longest at once, the square has done that already.
                let has_room = most_rows * most_cols <= self.largest_area;
                let (rows, cols) = match proportion {
                    Proportion::Wide if has_room => (fewest_rows, most_cols),
                    Proportion::Tall if has_room => (area / fewest_cols, fewest_cols),
                    Proportion::Wide => (area / most_cols, most_cols),
                    Proportion::Tall => (area, most_cols),
                    Proportion::ThinWide => (fewest_rows + 1, most_cols),
                    Proportion::ThinTall => (area / (fewest_cols + 1), fewest_cols + 1),
                    _ => (area.isqrt().max(area / most_cols), most_cols),
                };
                let rows = rows.clamp(1, most_rows);
                (rows, cols.min(area / rows))
            }
        };
        let area = rows * cols;
        if matches!(proportion, Proportion::Any)
            && !self.constants.is_empty()
            && dice.chance(CONSTANT_SIDE)
        {
            let side = dice.one_of(&self.constants).saturating_add(dice.value(-1..=2).into());
            if let Some(side) = usize::try_from(side).ok().filter(|side| (1..=area).contains(side))
            {
                rows = dice.one_of(&[side, area / side]);
            }
        }
        // Where more rows need more columns, fewer rows keep the area near what was asked for.
        rows = rows.clamp(fewest_rows, most_rows);
        let cols_needed =
            |rows: usize| bounds::columns(&self.variables, rows as i128).map_or(1, |cols| cols.0);
        while rows > fewest_rows && rows * cols_needed(rows) as usize > area {
            rows = (rows * 3 / 4).max(fewest_rows);
        }
        (rows, (area / rows).max(1))
    }
}
