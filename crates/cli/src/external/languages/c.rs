use anyhow::{Result, ensure};

use super::c_family::{self, compiler};
use super::{BuildDir, Built, Call, Declared, Language, complaint, pattern};

pub(super) const C: Language = Language {
    noise: c_family::NOISE,
    arguments,
    ..Language::new("C", &["c"], || tree_sitter_c::LANGUAGE.into(), build)
};

/// What a parameter is for. LeetCode follows each array with its sizes.
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Argument,
    Size,
    ColumnSizes,
    /// One number for all the rows, as older problems have it.
    Columns,
    ReturnSize,
    ReturnColumnSizes,
}

fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    if let Some(call) = call {
        dir.write("driver.c", include_str!("driver.c"))?;
        dir.write("gridfuzz_call.c", &calling_code(&dir, call)?)?;
    }
    let compilers = [compiler(&["gcc", "cc"], "gcc or clang"), compiler(&["clang"], "")];
    // LeetCode's standard, or else the compiler's own. With GNU's meaning of `inline`, such a helper always links.
    let dialects = &|_: &_| vec![vec!["-std=gnu11", "-fgnu89-inline"], Vec::new()];
    let driver = call.map(|_| vec!["driver.c".into()]);
    match c_family::compile(&mut dir, compilers, dialects, driver) {
        Err(error) if complaint(&error).contains("UT_hash_handle") => {
            Err(error.context("it needs uthash.h, installed or beside the file"))
        }
        built => built,
    }
}

fn depth(type_text: &str) -> usize {
    type_text.matches(['*', '[']).count()
}

/// The type of the numbers or characters at the bottom.
fn leaf(parameter: &Declared) -> &str {
    parameter.type_text.trim_end_matches(['*', '[', ']'])
}

fn roles(parameters: &[Declared]) -> Vec<Passing> {
    let is_for_result = pattern(r"\A(?i:return|ret_?(?:size|col)|columnSizes\z)");
    let is_for_columns = pattern(r"(?i:col(?:umn)?s?(?:_?sizes?)?)\z|\A(?:width|[mn])\z");
    let (mut roles, mut array): (Vec<Passing>, Option<&Declared>) = (Vec::new(), None);
    for (index, parameter) in parameters.iter().enumerate() {
        let (name, levels) = (&parameter.name, depth(&parameter.type_text));
        let array_levels = array.map_or(0, |array| depth(&array.type_text));
        // A string needs no size, so what follows it is one only if it is named after it.
        let needs_size = array.is_some_and(|array| {
            array_levels > 1 || leaf(array) != "char" || name.starts_with(&array.name)
        });
        // Whatever its name, a pointer to `int` with no size after it is no array of the input.
        let next = parameters.get(index + 1).map(|next| depth(&next.type_text));
        let lacks_size = leaf(parameter) == "int" && next != Some(0);
        let has_rows = array_levels > 1 && array.is_some_and(|array| leaf(array) != "char");
        let role = match (roles.last(), levels) {
            (_, 1) if is_for_result.is_match(name) => Passing::ReturnSize,
            (_, 2) if is_for_result.is_match(name) => Passing::ReturnColumnSizes,
            (Some(Passing::Argument), 0) if needs_size => Passing::Size,
            (Some(Passing::Size), 0 | 1) if array_levels > 1 && is_for_columns.is_match(name) => {
                if levels == 0 {
                    Passing::Columns
                } else {
                    Passing::ColumnSizes
                }
            }
            (Some(Passing::Size), 1) if array_levels > 1 && (has_rows || lacks_size) => {
                Passing::ColumnSizes
            }
            (Some(Passing::ReturnSize), 2) if lacks_size => Passing::ReturnColumnSizes,
            (Some(_), 1) if lacks_size => Passing::ReturnSize,
            _ => Passing::Argument,
        };
        if role == Passing::Argument {
            array = Some(parameter).filter(|_| levels > 0);
        }
        roles.push(role);
    }
    roles
}

/// Each array as one parameter, with its type as other languages would write it.
fn arguments(parameters: &[Declared]) -> Vec<Declared> {
    let roles = roles(parameters);
    let mut arguments = Vec::new();
    for (index, parameter) in
        parameters.iter().enumerate().filter(|it| roles[it.0] == Passing::Argument)
    {
        let is_size = |role: &&Passing| {
            matches!(role, Passing::Size | Passing::ColumnSizes | Passing::Columns)
        };
        let sizes = roles[index + 1..].iter().take_while(is_size).count();
        let type_text = match depth(&parameter.type_text) {
            levels if leaf(parameter) == "char" && levels > sizes => {
                format!("string{}", "[]".repeat(sizes))
            }
            levels => format!("{}{}", leaf(parameter), "[]".repeat(levels)),
        };
        arguments.push(Declared { type_text, ..parameter.clone() });
    }
    arguments
}

/// The function that reads the arguments, calls the solution, and writes its answer.
fn calling_code(dir: &BuildDir, Call { function, in_place, .. }: &Call) -> Result<String> {
    let roles = roles(&function.all_parameters);
    let (mut code, mut passed, mut values) = (String::new(), Vec::new(), Vec::new());
    for (parameter, role) in function.all_parameters.iter().zip(&roles) {
        let levels = depth(&parameter.type_text);
        ensure!(
            !parameter.type_text.contains("][") && !parameter.type_text.contains('('),
            "`{}` is an array of a fixed width; gridfuzz passes a grid as LeetCode does, as rows by pointer",
            parameter.name
        );
        if *role == Passing::Argument {
            let (name, stars) = (format!("gridfuzz_{}", values.len()), "*".repeat(levels));
            code += &format!(
                "{} {stars}{name}; GRIDFUZZ_READ({name}, {levels}, {stars}{name});\n",
                leaf(parameter)
            );
            values.push((name, levels));
        }
        let name = values.last().map_or("", |(name, _)| name);
        passed.push(match role {
            Passing::Argument if levels > 0 => format!("(void*){name}"),
            Passing::Argument => name.into(),
            Passing::Size => format!("{name}_sizes.size"),
            Passing::ColumnSizes => format!("{name}_sizes.column_sizes"),
            Passing::Columns => format!("({name}_sizes.size ? *{name}_sizes.column_sizes : 0)"),
            Passing::ReturnSize => "&gridfuzz_answer_sizes.size".into(),
            Passing::ReturnColumnSizes => "&gridfuzz_answer_sizes.column_sizes".into(),
        });
    }
    let call = format!("{}({})", function.name, passed.join(", "));
    let (call, (answer, levels)) = match in_place {
        Some(index) => (call, values[*index].clone()),
        None => {
            let result = &dir.source.code[function.item.start..][..function.preamble.len()];
            let sizes = roles
                .iter()
                .filter(|it| matches!(it, Passing::ReturnSize | Passing::ReturnColumnSizes));
            ensure!(
                depth(result) <= sizes.count() + usize::from(result.contains("char")),
                "`{}` returns an array, so it needs LeetCode's `returnSize`, and for rows `returnColumnSizes`",
                function.name
            );
            (
                format!("__auto_type gridfuzz_answer = {call}"),
                ("gridfuzz_answer".into(), depth(result)),
            )
        }
    };
    let stars = "*".repeat(levels);
    Ok(format!(
        "{code}GRIDFUZZ_CALL({call});\nGRIDFUZZ_WRITE({answer}, {levels}, {stars}{answer});\n"
    ))
}
