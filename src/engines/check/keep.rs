//! Storing a failure in a corpus, where the next check starts from it.

use std::path::Path;

use anyhow::{Context, Result};

use super::report::Summary;
use super::verdict::{Confirmed, MOST_EARLIER_INPUTS, Verdict};
use crate::corpus::{Corpus, Stored};
use crate::harness::{Finding, Setup, failure_case};
use crate::model::Answer;
use crate::timeouts::NEEDED_ANSWER;

/// If it cannot be stored, the summary says why.
pub(crate) fn keep(summary: &mut Summary, corpus: &Corpus) {
    let Verdict::Fail(confirmed) = &summary.verdict else { return };
    // The folders above the file are nothing that a shared corpus should tell.
    let file = Path::new(&summary.file);
    let solution =
        if file.is_file() { file.file_name().unwrap_or_default() } else { "a command".as_ref() };
    match store(confirmed, &solution.to_string_lossy(), corpus) {
        Ok(path) => summary.saved = Some(path),
        Err(error) => summary.remarks.push(format!("not saved: {error:#}")),
    }
}

fn store(
    Confirmed { failure, after, .. }: &Confirmed,
    solution: &str,
    corpus: &Corpus,
) -> Result<String> {
    let (rules, Finding { input, expected, .. }) = (failure.rules(), failure.finding());
    let (name, case) = failure_case(&**rules, input, expected, &failure.headline(solution));
    let earlier = if after.len() <= MOST_EARLIER_INPUTS { after.clone() } else { Vec::new() };
    let earlier = Setup::new(rules.clone()).run(move |session| {
        let mut cases = Vec::new();
        for input in earlier {
            let answer = session.reference.ask(&input, NEEDED_ANSWER)?;
            let why = "It leaves state behind on which the next case failed.".into();
            cases.push(Stored::new(input, answer.map_or(Answer::Unknown, |it| it.answer), why));
        }
        Ok(cases)
    })?;

    let mut writer = corpus.open(&**rules)?.context("there is no folder")?;
    // Cases are replayed in the order of their names, and a hyphen comes before the extension's dot.
    for (number, case) in (1..).zip(earlier) {
        writer.add_unless_held(&format!("{name}-before{number}"), case)?;
    }
    Ok(writer.add_unless_held(&name, case)?.0)
}
