//! What a pass makes of the records of observed numbers: it shows them, and stores their holders.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{SaveNote, Setup, new_case};
use crate::corpus::{KEPT_FOR_RECORD, Stored};
use crate::generate::records::Holder;
use crate::model::lock;
use crate::text::{grouped, printable};

/// A record as a run ends with it, in a form that a fuzzer's worker can send to its parent.
#[derive(Debug, Serialize, Deserialize)]
pub struct FinalRecord {
    pub name: String,
    pub value: i128,
    /// How it is shown.
    pub line: String,
    /// The text of its holder's file, unless that is stored already.
    case: Option<String>,
}

impl Setup {
    pub fn final_records(&self) -> Vec<FinalRecord> {
        let (stored, mut holders) = (lock(&self.stored_holders).clone(), self.records.observed());
        holders.retain(|name, new| stored.get(name).is_none_or(|old| new.score > old.score));
        let mut all = stored;
        all.extend(holders.clone());

        let mut records = Vec::new();
        for (name, Holder { score: value, input, answer }) in all {
            let shown = printable(&name).replace('\n', " ");
            let line = format!("record of {shown}: {}, on {}", grouped(value), input.in_short());
            let case = holders.contains_key(&name).then(|| {
                let why =
                    format!("When this was saved, it held the record of {shown}, with {value}.");
                let kept_for = Some(format!("{KEPT_FOR_RECORD} {shown}"));
                Stored { kept_for, ..new_case(&self.spec, &input, &answer, why) }.to_string()
            });
            records.push(FinalRecord { name, value, line, case });
        }
        records
    }

    /// Stores the holder, if it beats every stored case.
    pub fn save_record(&self, record: &FinalRecord) -> Option<SaveNote> {
        let (note, is_saved) = match self.write_holder(record) {
            Ok(path) => (format!("saved {} for the {}", path?, record.line), true),
            Err(error) => (format!("warning: not saved ({error}): the {}", record.line), false),
        };
        Some(SaveNote { goal: record.name.clone(), note, is_saved, edges: Vec::new() })
    }

    fn write_holder(
        &self,
        FinalRecord { name, value, case, .. }: &FinalRecord,
    ) -> Result<Option<String>> {
        let mut holders = lock(&self.stored_holders);
        let is_better = holders.get(name).is_none_or(|old| *value > old.score);
        let Some(case) = case.as_ref().filter(|_| is_better) else { return Ok(None) };
        let Some(mut writer) = self.corpus.open(&self.spec)? else { return Ok(None) };
        let case = Stored::parse(&self.spec, Path::new(""), case.as_bytes())?;
        let holder =
            Holder { score: *value, input: case.input.clone(), answer: case.answer.clone() };
        let beaten = holders.insert(name.clone(), holder).map(|old| old.input);
        // One input may hold several records.
        if writer.cases.iter().any(|old| old.input == case.input) {
            return Ok(None);
        }
        // The beaten holder gives way, or a corpus would grow with every run. No other case ever does.
        let beaten = beaten.filter(|input| holders.values().all(|other| other.input != *input));
        let gives_way = |old: &Stored| {
            Some(&old.input) == beaten.as_ref()
                && old.kept_for == case.kept_for
                && writer.has(old)
                && !old.may_be_anothers
        };
        Ok(Some(match writer.cases.iter().position(gives_way) {
            Some(index) => writer.replace(index, case)?,
            None => writer.add(&case.kept_for.clone().unwrap_or_default(), case)?,
        }))
    }
}
