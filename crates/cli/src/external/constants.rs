//! The numbers in a solution's source. A sentinel, a modulus or an array's size is where the
//! solution changes its mind, so the generator tries each as a value and as a size.

use tree_sitter::Node;

use super::outline::descendants;
use gridfuzz_core::model::without_repeats;

/// Numbers this near to 0 are in every program, and the generator tries them anyway.
const ORDINARY: u64 = 4;
/// A longer expression is no constant that a person wrote. This bounds the recursion, too.
const LONGEST_EXPRESSION: usize = 60;
/// With more than this, as in a pasted test case, each would get too few turns.
const MOST_CONSTANTS: usize = 40;

pub(super) fn constants(root: Node, text: &str) -> Vec<i64> {
    let nodes = descendants(root, |it| it.kind().contains("string") || value(it, text).is_some());
    let mut found = without_repeats(nodes.into_iter().filter_map(|node| value(node, text)));
    found.retain(|value| value.unsigned_abs() > ORDINARY);
    found.truncate(MOST_CONSTANTS);
    found
}

/// What a literal comes to, or arithmetic on literals such as `1e9 + 7`.
fn value(node: Node, text: &str) -> Option<i64> {
    let (kind, code) = (node.kind(), &text[node.byte_range()]);
    if code.len() > LONGEST_EXPRESSION {
        return None;
    }
    let parts: Vec<Node> = node.children(&mut node.walk()).collect();
    match parts[..] {
        // The body of a `#define` is not parsed.
        [] => literal(code.trim()),
        [sign, operand] if sign.kind() == "-" => value(operand, text)?.checked_neg(),
        [_, inner, _] if kind == "parenthesized_expression" => value(inner, text),
        _ if kind.contains("cast_expression") => value(node.child_by_field_name("value")?, text),
        [left, operator, right] if kind.starts_with("binary") => {
            let (left, right) = (value(left, text)?, value(right, text)?);
            match operator.kind() {
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                "*" => left.checked_mul(right),
                "/" | "//" => left.checked_div(right),
                "**" => left.checked_pow(right.try_into().ok()?),
                "<<" => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}

fn literal(code: &str) -> Option<i64> {
    if let Some(magnitude) = code.strip_prefix('-') {
        return Some(-literal(magnitude)?);
    }
    let code = code.to_ascii_lowercase().replace(['_', '\''], "");
    // Suffixes such as `LL`, `u32` and `n` start with one of these letters.
    let digits =
        code.split(['l', 'u', 'i', 'n']).next().filter(|it| it.starts_with(char::is_numeric))?;
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return i64::from_str_radix(hexadecimal, 16).ok();
    }
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    digits.parse().ok().or_else(|| Some(digits.parse().ok().filter(is_whole)? as i64))
}
