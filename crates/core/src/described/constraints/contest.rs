//! Inputs in the layout of a `stdin:` rule.

use serde_json::Value;

use super::checking::{Constraints, Field};
use super::formula::{Formula, Interval};
use super::variables::Variable;
use crate::model::{Input, Parameter, Table, Test, text};
use crate::text::{glimpse, next_word_on_line};

/// Rows of numbers have spaces, and rows of characters none.
pub(crate) fn write(constraints: &Constraints, input: &Input) -> String {
    let layout = &constraints.layout();
    let count = constraints.tests.as_ref().map(|_| format!("{}\n", input.tests().len()));
    count
        .into_iter()
        .chain(input.tests().iter().map(|test| write_test(constraints, layout, test)))
        .collect()
}

fn write_test(constraints: &Constraints, layout: &[Vec<Field>], tables: &[Table]) -> String {
    let known = constraints.variables.values_in(tables);
    let field = |field: &Field| match field {
        Field::Number(formula) => formula.span(&known).0.to_string(),
        Field::Argument(index) => rows(&constraints.signature.parameters[*index], &tables[*index]),
    };
    // A table with no rows takes no line.
    let lines = layout
        .iter()
        .filter(|line| !matches!(line[..], [Field::Argument(it)] if tables[it].rows == 0));
    lines.map(|line| line.iter().map(field).collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn rows(parameter: &Parameter, table: &Table) -> String {
    let word = |(col, &cell): (usize, &i64)| {
        if parameter.has_text_in(col) { text(&[cell]) } else { cell.to_string() }
    };
    let row = |row: usize| match parameter.is_text() {
        true => text(parameter.row(table, row)),
        false => table.row(row).iter().enumerate().map(word).collect::<Vec<_>>().join(" "),
    };
    (0..table.rows).map(row).collect::<Vec<_>>().join("\n")
}

/// Reads one input off the front of `text`. A size that is not written is that of the lines.
pub(crate) fn read(constraints: &Constraints, text: &mut &str) -> Result<Input, String> {
    let layout = &constraints.layout();
    if constraints.tests.is_none() {
        return match read_test(constraints, layout, text) {
            Ok(test) => Ok(Input::of(&constraints.signature, vec![test])),
            Err(why) if constraints.stdin.is_none() => Err(format!("{why} ({USUAL_LAYOUT})")),
            Err(why) => Err(why),
        };
    }
    let mut reader = LayoutReader { constraints, known: Vec::new(), text, is_within_line: false };
    let count = reader.number()?;
    reader.finish_line();
    let test = |number| {
        read_test(constraints, layout, text)
            .map_err(|why| format!("test {number} of {count}: {why}"))
    };
    let tests: Vec<Test> = (1..=count).map(test).collect::<Result<_, _>>()?;
    if tests.is_empty() {
        Err(format!("its count of tests is {count}"))
    } else {
        Ok(Input::of(&constraints.signature, tests))
    }
}

fn read_test(
    constraints: &Constraints,
    layout: &[Vec<Field>],
    text: &mut &str,
) -> Result<Test, String> {
    let (whole, variables) = (*text, &constraints.variables);
    let mut reader =
        LayoutReader { constraints, known: variables.bounds.clone(), text, is_within_line: false };
    let mut values = vec![Value::Null; constraints.signature.parameters.len()];
    for (number, line) in layout.iter().enumerate() {
        for field in line {
            match field {
                Field::Number(formula) => reader.size(formula)?,
                Field::Argument(index) => {
                    values[*index] =
                        reader.argument(*index, line.len() == 1, &layout[number + 1..])?;
                }
            }
        }
        // With no `stdin:` rule, only its own line tells a size from the first item.
        if constraints.stdin.is_none()
            && matches!(line[0], Field::Number(_))
            && let Some(word) = next_word_on_line(reader.text)
        {
            return Err(format!("`{}` follows a size on its line", glimpse(word)));
        }
    }
    reader.finish_line();
    let input = constraints.signature.read(&values)?;
    let written = write_test(constraints, layout, &input);
    let is_same = |(given, due): &(&str, &str)| {
        given == due || given.parse::<i64>().is_ok_and(|it| it.to_string() == *due)
    };
    let mut words = whole.split_whitespace().zip(written.split_whitespace());
    match words.find(|pair| !is_same(pair)) {
        Some((given, due)) => Err(format!("it says {given} where the rest makes that {due}")),
        None => Ok(input),
    }
}

const TOO_SHORT: &str = "it ends too soon";
const USUAL_LAYOUT: &str = "without brackets or quotes, each argument comes in turn, and a list or a grid \
                            follows a line with its size";

struct LayoutReader<'a, 'text> {
    constraints: &'a Constraints,
    known: Vec<Interval>,
    text: &'a mut &'text str,
    is_within_line: bool,
}

impl<'text> LayoutReader<'_, 'text> {
    fn word(&mut self) -> Result<&'text str, String> {
        let word = self.text.split_whitespace().next().ok_or(TOO_SHORT)?;
        (*self.text, self.is_within_line) = (&self.text.trim_start()[word.len()..], true);
        Ok(word)
    }

    fn number(&mut self) -> Result<i64, String> {
        let word = self.word()?;
        word.parse().map_err(|_| format!("`{word}` is not an integer"))
    }

    fn finish_line(&mut self) {
        if std::mem::take(&mut self.is_within_line) {
            *self.text = self.text.trim_start_matches(' ').strip_prefix('\n').unwrap_or(self.text);
        }
    }

    /// The next line whole, with its spaces. It may be empty.
    fn line(&mut self) -> Result<&'text str, String> {
        self.finish_line();
        let line = self.text.lines().next().ok_or(TOO_SHORT)?;
        (*self.text, self.is_within_line) = (&self.text[line.len()..], true);
        Ok(line)
    }

    fn size(&mut self, formula: &Formula) -> Result<(), String> {
        let (value, (low, high)) = (self.number()?.into(), formula.span(&self.known));
        if !(low..=high).contains(&value) {
            return Err(format!("{value} is not a size or number that the rules allow there"));
        }
        if let Formula::Variable(variable) = formula {
            self.known[*variable] = (value, value);
        }
        Ok(())
    }

    /// The least and the most that it can be, by what has been read.
    fn length(&self, variable: Variable) -> Result<Interval, String> {
        let variables = &self.constraints.variables;
        let narrowed = variables
            .index(variable)
            .map_or(Some((1, 1)), |at| variables.narrowed(at, &self.known));
        narrowed.ok_or_else(|| {
            format!("`{}` breaks a rule", variable.written(&self.constraints.signature))
        })
    }

    fn argument(
        &mut self,
        index: usize,
        is_alone: bool,
        later: &[Vec<Field>],
    ) -> Result<Value, String> {
        let Constraints { signature, variables, .. } = self.constraints;
        let (parameter, (narrowest, widest)) =
            (&signature.parameters[index], self.length(Variable::Cols(index))?);
        let count = match self.length(Variable::Rows(index))? {
            (low, high) if low == high => low as usize,
            _ => self.rows_before(index, later)?,
        };
        // The width of a list of words is that of its longest.
        let width = variables.index(Variable::Cols(index)).filter(|_| parameter.is_ragged);
        let has_blanks = width.map_or(narrowest, |it| variables.bounds[it].0) == 0
            || self.constraints.domain(index, None, &self.known).contains(b' ');
        let mut rows = Vec::new();
        for _ in 0..count {
            rows.push(match parameter.is_text() {
                true if widest == 0 && self.text.trim().is_empty() => Value::from(""),
                true if has_blanks && is_alone && parameter.depth > 0 => Value::from(self.line()?),
                true => Value::from(self.word()?),
                false => {
                    let on_the_line = || {
                        self.text
                            .trim_start()
                            .lines()
                            .next()
                            .map_or(0, |it| it.split_whitespace().count())
                    };
                    let width = if narrowest == widest { widest as usize } else { on_the_line() };
                    let cell = |col| match parameter.has_text_in(col) {
                        true => self.word().map(Value::from),
                        false => self.number().map(Value::from),
                    };
                    (0..width).map(cell).collect::<Result<_, _>>()?
                }
            });
        }
        let value = match parameter.depth {
            2 => rows.into(),
            0 if !parameter.is_text() => rows[0][0].take(),
            _ => rows.swap_remove(0),
        };
        if let (Some(at), Some(value)) = (variables.index(Variable::Item(index, 0)), value.as_i64())
        {
            self.known[at] = (value.into(), value.into());
        }
        Ok(value)
    }

    /// The lines that are left, but for those that the rest of the layout takes.
    fn rows_before(&self, index: usize, later: &[Vec<Field>]) -> Result<usize, String> {
        let parameters = &self.constraints.signature.parameters;
        if later
            .iter()
            .flatten()
            .any(|it| matches!(it, Field::Argument(it) if parameters[*it].depth == 2))
        {
            return Err(format!(
                "nothing says where `{}` ends, as its size does not come before it",
                parameters[index].name
            ));
        }
        let lines = self.text.lines().filter(|line| !line.trim().is_empty()).count();
        lines.checked_sub(later.len()).ok_or(TOO_SHORT.into())
    }
}
