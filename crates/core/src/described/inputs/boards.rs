//! Lists of cells. Such a list is a picture on a board: the grid, or one of which only the size is given.

use std::collections::HashSet;

use crate::described::constraints::formula::Interval;
use crate::generate::domain::Domain;
use crate::generate::palette::{Values, uniform};
use crate::generate::recipe::Recipe;
use crate::model::{Dice, Table};
use crate::text::Ink;
use crate::text::drawing::Drawing;

/// A board is painted whole if it has up to this many cells for each that is wanted, or up to `SMALL_BOARD`.
const WHOLE_BOARD: usize = 6;
const SMALL_BOARD: usize = 36;
/// A larger one gets up to this many small pictures. With none, its cells are scattered.
const MOST_PICTURES: usize = 4;
/// The share of lists with a cell twice, where the rules allow that.
const REPEATS: f64 = 0.2;
/// More rows or columns than this are no longer a picture that can be taken in.
const MOST_DRAWN: usize = 30;

/// A height and a width for about this many cells: as square, as thin or as uneven as may be.
pub(crate) fn any_size(cells: usize, dice: &mut Dice) -> [usize; 2] {
    let (thin, any) = (dice.pick(1..=3), dice.skewed(1..=cells));
    let short = dice.one_of(&[cells.isqrt(), cells.isqrt(), cells.isqrt(), thin, any]).min(cells);
    let sides = [short, cells.div_ceil(short)];
    if dice.chance(0.5) { sides } else { [sides[1], sides[0]] }
}

/// About `wanted` cells in any order, and as many as `count` allows unless the board has no room for them.
pub(crate) fn picture(
    lines: &[Domain],
    wanted: usize,
    count: Interval,
    may_repeat: bool,
    dice: &mut Dice,
) -> Vec<[i64; 2]> {
    let sides = [lines[0].size(), lines[1].size()];
    let area = sides[0].saturating_mul(sides[1]);
    let is_small = area <= (WHOLE_BOARD * wanted).max(SMALL_BOARD) as i128;
    let pictures = if is_small { 1 } else { dice.pick(0..=MOST_PICTURES) };
    let mut cells = Vec::new();
    for _ in 0..pictures {
        let size = match is_small {
            true => sides,
            false => any_size(2 * wanted.div_ceil(pictures) + 2, dice).map(|it| it as i128),
        };
        let [rows, cols] = [0, 1].map(|axis| size[axis].min(sides[axis]) as usize);
        // At an edge, in a corner, or far from the others.
        let [top, left] = [(0, rows), (1, cols)].map(|(axis, length)| {
            let places = Values {
                domain: Domain::range(0, sides[axis] - length as i128),
                favoured: Vec::new(),
            };
            i128::from(places.notable(dice))
        });
        let ink = Values { domain: Domain::range(0, 1), favoured: Vec::new() };
        let painted = Recipe::any(&ink, dice).paint((rows, cols), &ink.domain, dice).cells;
        for at in (0..painted.len()).filter(|&at| painted[at] == 1) {
            cells.push([
                lines[0].nth(top + (at / cols) as i128),
                lines[1].nth(left + (at % cols) as i128),
            ]);
        }
    }
    let mut seen = HashSet::new();
    cells.retain(|&cell| seen.insert(cell));
    let wished = if dice.extreme() || cells.is_empty() { wanted } else { cells.len() };
    let count = (wished as i128).clamp(count.0.max(1), count.1.max(1)) as usize;
    if is_small && cells.len() < count {
        // Drawing at random would take long to find the last free cells.
        let mut all: Vec<_> = (0..area)
            .map(|at| [lines[0].nth(at / sides[1]), lines[1].nth(at % sides[1])])
            .collect();
        dice.shuffle(&mut all);
        cells.extend(all.into_iter().filter(|cell| !seen.contains(cell)));
    }
    while cells.len() < count && (!is_small || may_repeat) {
        let cell = [uniform(&lines[0], dice), uniform(&lines[1], dice)];
        cells.extend((seen.insert(cell) || may_repeat).then_some(cell));
    }
    cells.truncate(count);
    if may_repeat && dice.chance(REPEATS) {
        let twice = dice.index(cells.len());
        cells[twice] = dice.one_of(&cells);
    }
    // In reading order, against it, or in none.
    match dice.pick(0..=3) {
        0 => cells.sort_unstable(),
        1 => cells.reverse(),
        _ => dice.shuffle(&mut cells),
    }
    cells
}

/// The lines that hold a cell, and a few empty ones beside each.
fn lines_of_interest(list: &Table, axis: usize, lines: &Domain) -> Vec<i64> {
    let used =
        (0..list.rows).map(|row| list.get(row, axis)).chain([lines.lowest(), lines.highest()]);
    let near = used.flat_map(|line| [line.saturating_sub(1), line, line.saturating_add(1)]);
    let mut kept: Vec<i64> = near.filter(|&line| lines.contains(line)).collect();
    kept.sort_unstable();
    kept.dedup();
    kept
}

/// The same picture with the wide gaps closed, which makes room to shrink the board.
pub(crate) fn compacted(list: &Table, columns: &[Domain]) -> Table {
    let mut list = list.clone();
    for (axis, lines) in columns.iter().enumerate().take(2) {
        let kept = lines_of_interest(&list, axis, lines);
        for row in list.cells.chunks_mut(list.cols.max(1)) {
            row[axis] = lines.nth(kept.partition_point(|&line| line < row[axis]) as i128);
        }
    }
    list
}

/// Draws a board of which only the size is given. Its lines are numbered as the list has them.
pub(crate) fn draw(list: &Table, columns: &[Domain], drawing: &mut Drawing) {
    let is_whole = columns[..2].iter().all(|lines| lines.size() <= MOST_DRAWN as i128);
    let [rows, cols] = [0, 1].map(|axis| {
        let all = || (0..columns[axis].size()).map(|rank| columns[axis].nth(rank)).collect();
        if is_whole { all() } else { lines_of_interest(list, axis, &columns[axis]) }
    });
    if !is_whole {
        drawing.line(format_args!(
            "Only lines at an edge or near a listed cell are drawn, and no more than {MOST_DRAWN}."
        ));
    }
    let listed: HashSet<&[i64]> = (0..list.rows).map(|row| &list.row(row)[..2]).collect();
    let [rows, cols] = [&rows, &cols].map(|lines| &lines[..lines.len().min(MOST_DRAWN)]);
    let pitch = 1 + cols.iter().map(|col| col.to_string().len()).max().unwrap_or(0);
    let sign = |row, col| if listed.contains(&[row, col][..]) { "#" } else { "." };
    drawing.numbered(rows, cols, pitch, |row, col| (sign(row, col).into(), Ink::Plain));
}
