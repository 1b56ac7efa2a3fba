//! Drawing an input of a described problem.

use std::collections::HashMap;

use super::boards;
use super::generator::Generator;
use crate::described::constraints::cell_lists;
use crate::described::constraints::roles::Role;
use crate::model::{Input, NO_LETTER, text};
use crate::text::drawing::Drawing;

/// For the points among the arguments, in turn.
const MARKS: [char; 4] = ['@', '$', '%', '&'];

/// Several tests are only shown as the text that a program reads.
pub(crate) fn draw(generator: &Generator, input: &Input, drawing: &mut Drawing) {
    let [tables] = input.tests() else { return };
    let constraints = &generator.constraints;
    let (grid, parameters) = (constraints.signature.main, &constraints.signature.parameters);
    let mut drawn: Vec<usize> =
        (0..tables.len()).filter(|&index| parameters[index].depth == 2).collect();
    let (known, mut marks) = (generator.variables.values_in(tables), HashMap::<_, String>::new());
    for (&(row, col), mark) in generator.roles.points.iter().zip(MARKS) {
        marks.entry((known[row].0 as i64, known[col].0 as i64)).or_default().push(mark);
        let name =
            |variable: usize| &*parameters[generator.variables.all[variable].parameter()].name;
        let mut names = vec![name(row), name(col)];
        names.dedup();
        drawing.line(format_args!("{mark} marks `{}`.", names.join(", ")));
    }
    if let Some(columns) = generator.board(tables) {
        boards::draw(&tables[grid], &columns, drawing);
        drawn.retain(|&index| index != grid);
    } else if let Some(&list) = drawn
        .iter()
        .find(|&&it| tables[it].cols == 2 && generator.roles.of_arguments[it] == Role::Cells)
        && let Some(columns) = constraints.columns(list, &known)
        && let Some([top, left]) = cell_lists::origin_on_grid(&columns, 0, &tables[grid])
    {
        for cell in tables[list].cells.chunks(2) {
            let mark = marks.entry((cell[0] - top, cell[1] - left)).or_default();
            *mark = mark.replace('*', "") + "*";
        }
        drawing.line(format_args!("* marks the cells in `{}`.", parameters[list].name));
        drawn.retain(|&index| index != list);
    }
    for &index in &drawn {
        let (parameter, table) = (&parameters[index], &tables[index]);
        if drawn.len() > 1 || generator.has_board {
            drawing.line(format_args!("{}:", parameter.name));
        }
        drawing.table(table.rows, table.cols, |row, col| {
            let mark = marks.get(&(row as i64, col as i64)).filter(|_| index == grid);
            let mark = mark.map_or("", String::as_str);
            match table.get(row, col) {
                NO_LETTER if parameter.is_ragged => String::new(),
                code if parameter.has_text_in(col) => format!("{mark}{}", text(&[code])),
                number => format!("{mark}{number}"),
            }
        });
    }
}
