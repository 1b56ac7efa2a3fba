//! What a pass makes of the records of observed numbers: it shows them, and stores their holders.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Expected, Find, Limits, Setup, new_case};
use crate::corpus::{KEPT_FOR_RECORD, Stored};
use crate::generate::records::{Holder, Records};
use crate::text::{grouped, printable};

/// A record as it is shown.
#[derive(Debug, Serialize, Deserialize)]
pub struct Shown {
    pub name: String,
    pub value: i128,
    input: String,
}

impl Shown {
    pub fn line(&self) -> String {
        format!("record of {}: {}, on {}", self.name, grouped(self.value), self.input)
    }
}

impl Setup {
    pub fn shown_records(&self) -> Vec<Shown> {
        let show = |(name, Holder { score, input, .. })| Shown {
            name: printable(name),
            value: score,
            input: input.in_short(),
        };
        self.records.observed().into_iter().map(show).collect()
    }

    /// Stores each holder that beats every stored case.
    pub fn save_records(&self) -> Vec<Find> {
        self.try_to_save_records().unwrap_or_else(|error| {
            let note = format!("warning: a record was not saved ({})", printable(error));
            vec![Find { goal: "a record".into(), note, is_saved: false, edges: Vec::new() }]
        })
    }

    fn try_to_save_records(&self) -> Result<Vec<Find>> {
        let (spec, mut new, mut finds) = (&self.spec, self.records.observed(), Vec::new());
        if new.is_empty() {
            return Ok(finds);
        }
        let Some(mut writer) = self.corpus.open(spec)? else { return Ok(finds) };
        new.retain(|_, holder| writer.cases.iter().all(|case| case.input != holder.input));
        if new.is_empty() {
            return Ok(finds);
        }
        let mut standing = self.holders_among(writer.cases.clone())?;
        new.retain(|name, holder| standing.get(name).is_none_or(|old| holder.score > old.score));
        standing.retain(|name, _| !new.contains_key(name));

        for (name, Holder { score, input, answer }) in new {
            // One input may hold several records.
            if writer.cases.iter().any(|case| case.input == input) {
                continue;
            }
            let name = printable(name).replace('\n', " ");
            let goal = format!("{KEPT_FOR_RECORD}{name}").trim_end().to_owned();
            let why = format!("When this was saved, it held the record of {name}, with {score}.");
            let case =
                Stored { kept_for: Some(goal.clone()), ..new_case(spec, &input, &answer, why) };
            // The earlier holder gives way, or a corpus would grow with every run.
            let is_beaten = |old: &Stored| {
                old.kept_for == case.kept_for
                    && writer.has(old)
                    && !old.may_be_anothers
                    && standing.values().all(|it| it.input != old.input)
            };
            let path = match writer.cases.iter().position(is_beaten) {
                Some(index) => writer.replace(index, case)?,
                None => writer.add(&goal, case)?,
            };
            let note = format!("saved {path} for {goal}: {}", input.in_short());
            finds.push(Find {
                goal,
                note,
                is_saved: true,
                edges: spec.edges_shown(&input, &answer),
            });
        }
        Ok(finds)
    }

    /// The cases are run, since the code may have changed, and another process may have saved some.
    fn holders_among(&self, cases: Vec<Stored>) -> Result<BTreeMap<&'static str, Holder>> {
        Self { records: Records::default(), ..self.clone() }.run(move |session| {
            for Stored { input, answer, .. } in &cases {
                session.check(input, &Expected::of(answer), Limits::in_process().timeout)?;
            }
            Ok(session.records.observed())
        })
    }
}
