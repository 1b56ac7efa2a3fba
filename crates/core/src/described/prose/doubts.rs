//! Sentences of a statement that may change what is right, and that no rule answers to.
//!
//! They are never obeyed, as that would be a guess. A failure that one of them could explain is
//! reported as inconclusive instead.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::described::constraints::answers::ONLY_THE_ORDER;
use crate::described::constraints::checking::{Constraints, Content};
use crate::model::{Doubt, Kind};
use crate::text::{clipped, pattern};

/// The most characters that are quoted of a sentence.
const LONGEST_QUOTE: usize = 200;

/// In a draft, it stands before a line of the statement that no rule answers to.
pub(crate) const NOT_READ: &str = "# not read: ";

/// One kind of sentence.
struct Wording {
    pattern: &'static str,
    /// Whether it speaks of the input, which `is_valid` settles. If not, `is_correct` does.
    is_on_input: bool,
    is_settled_by: fn(&Constraints) -> bool,
    explains: fn(Kind, &str) -> bool,
    remedy: &'static str,
}

const ON_INPUT: Wording = Wording {
    pattern: "",
    is_on_input: true,
    is_settled_by: |_| false,
    explains: |_, _| true,
    remedy: "define `is_valid`, or write it as a rule and delete the sentence",
};

/// A sentence is of the first kind that it matches.
const WORDINGS: [Wording; 8] = [
    Wording {
        pattern: "^# not read: ",
        remedy: "write it as a rule and delete its comment, or give a --validator",
        ..ON_INPUT
    },
    Wording {
        pattern: r"any order|order .*does(?: not|n't) matter|任[意何]顺序",
        is_on_input: false,
        is_settled_by: |rules| rules.leeway.any_order,
        explains: |_, detail| detail == ONLY_THE_ORDER,
        remedy: "add the rule `answer in any order`",
    },
    Wording {
        pattern: r"(?:return|print|output|find|construct) any\b|\bany (?:one )?of them|\bany\b.*(?:is|be) accepted|返回(?:其中)?任(?:意|何?一)",
        is_on_input: false,
        is_settled_by: |_| false,
        explains: |kind, _| matches!(kind, Kind::WrongAnswer | Kind::BrokenRelation),
        remedy: "define `is_correct`",
    },
    Wording {
        pattern: r"\bsorted\b|(?:is|are) in \S+(?:creasing|scending) order|(?:[升降]序|递[增减]顺序)排列",
        is_settled_by: |rules| has(rules, |it| matches!(it, Content::Sorted(_))),
        remedy: "add a rule such as `rows of grid are sorted`",
        ..ON_INPUT
    },
    Wording {
        pattern: r"(?:matrix|grid|array) of (?:distinct|unique)|\ball .* are (?:distinct|unique)|所有.*互不相同",
        is_settled_by: |rules| has(rules, |it| matches!(it, Content::Distinct(_))),
        remedy: "add a rule such as `distinct(grid)`",
        ..ON_INPUT
    },
    Wording {
        pattern: r"(?:there (?:is|are)|contains) exactly|恰好有",
        is_settled_by: |rules| has(rules, |it| matches!(it, Content::Count(..) | Content::Sum(_))),
        remedy: "add a rule such as `count(grid == 1) == 1`, or define `is_valid`",
        ..ON_INPUT
    },
    Wording {
        pattern: r"answer (?:will |always )?(?:fits?\b|be less than)|保证答案小于",
        is_settled_by: |rules| !rules.answer_bounds.is_empty(),
        remedy: "add a rule such as `answer <= 2147483647`",
        ..ON_INPUT
    },
    Wording { pattern: r"guarantee|generated (?:such|so) that|保证", ..ON_INPUT },
];

fn has(rules: &Constraints, is_wanted: fn(&Content) -> bool) -> bool {
    rules.contents.iter().any(|rule| is_wanted(&rule.content))
}

/// The sentences of a text that are of one of those kinds, without their markup.
pub(crate) fn sentences(prose: &str) -> Vec<String> {
    let plain = pattern!(r"</?[a-z]+[^<>]*>|\*\*|`").replace_all(prose, "");
    let mut found = Vec::new();
    for sentence in pattern!(r"[.!?]\s|。|\n\s*\n").split(&plain) {
        let sentence = Vec::from_iter(sentence.split_whitespace()).join(" ");
        if wording_of(&sentence).is_some() {
            found.push(sentence);
        }
    }
    found
}

fn wording_of(sentence: &str) -> Option<&'static Wording> {
    static PATTERNS: LazyLock<[Regex; WORDINGS.len()]> =
        LazyLock::new(|| WORDINGS.map(|it| Regex::new(it.pattern).expect("it is valid")));
    let sentence = sentence.to_lowercase();
    // What follows "return", as in "return them sorted", is no promise about the input.
    let on_input = pattern!(r"\b(?:return|print)\b|返回").split(&sentence).next()?;
    for (wording, pattern) in WORDINGS.iter().zip(&*PATTERNS) {
        if pattern.is_match(if wording.is_on_input { on_input } else { &sentence }) {
            return Some(wording);
        }
    }
    None
}

/// Those of the sentences that neither the rules nor the user's code settle.
pub(crate) fn unsettled(
    sentences: &[String],
    rules: &Constraints,
    has_is_valid: bool,
    has_is_correct: bool,
) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for sentence in sentences {
        let Some(wording) = wording_of(sentence) else { continue };
        let has_code = if wording.is_on_input { has_is_valid } else { has_is_correct };
        if !has_code && !(wording.is_settled_by)(rules) {
            let (sentence, remedy) =
                (clipped(sentence.trim_start_matches(NOT_READ), LONGEST_QUOTE), wording.remedy);
            doubts.push(Doubt {
                cause: format!("the statement says \"{sentence}\", and no rule answers to that"),
                explains: wording.explains,
                remedy: format!("{remedy}; if the sentence has no bearing on this, delete it"),
            });
        }
    }
    doubts
}
