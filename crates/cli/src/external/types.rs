//! What the type of a parameter, in any of the languages, says of the value that it takes.

use super::outline::Declared;
use super::source::pattern;
use gridfuzz_core::model::{Notation, Parameter};

/// How many lists deep a type is, and what lies at the bottom. None if that cannot be told.
fn shape(type_text: &str) -> Option<(usize, Notation)> {
    let notation = [
        (r"\b(?:str|[sS]tring)\b", Notation::Strings),
        (r"\b(?:char|Character)\b|\](?:byte|rune)\b", Notation::Characters),
        (
            r"\b(?:int(?:32|64|64_t)?|long|Integer|Long|number|[iu](?:32|64|size))\b",
            Notation::Numbers,
        ),
    ];
    let (_, notation) = notation.into_iter().find(|(leaf, _)| pattern(leaf).is_match(type_text))?;
    let type_text = &type_text.replace("[,]", "[][]");
    let list = pattern(r"\[\s*\]|&\s*(?:mut\s*)?\[|(?i:vec|vector|list|sequence)\s*[<\[]|Array<");
    Some((list.find_iter(type_text).count(), notation))
}

/// The notation in which a declared parameter takes the argument, or none if it cannot take it.
pub(super) fn notation_for(declared: &Declared, due: &Parameter) -> Option<Notation> {
    match (shape(&declared.type_text), due.is_text()) {
        (None, _) => Some(due.notation),
        (Some((depth, Notation::Numbers)), false) if depth == due.depth => Some(Notation::Numbers),
        (Some((depth, Notation::Strings)), true) if depth + 1 == due.depth => {
            Some(Notation::Strings)
        }
        (Some((depth, Notation::Strings | Notation::Characters)), true) if depth == due.depth => {
            Some(Notation::Characters)
        }
        _ => None,
    }
}

pub(super) fn fits(declared: &[Declared], due: &[Parameter]) -> bool {
    declared.iter().zip(due).all(|(declared, due)| notation_for(declared, due).is_some())
}
