//! Doing several things at a time, and reporting them in order.

use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use anyhow::Result;
use gridfuzz_core::model::lock;

/// Each result is reported as soon as those before it have been. An error in that starts no more work.
pub(super) fn in_order<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
    report: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let (senders, results): (Vec<_>, Vec<_>) = items.iter().map(|_| mpsc::channel()).unzip();
    let waiting = Mutex::new(items.iter().zip(senders));
    let take = || lock(&waiting).next();
    thread::scope(|scope| {
        for _ in 0..jobs.min(items.len()) {
            scope.spawn(|| {
                iter::from_fn(take).try_for_each(|(item, sender)| sender.send(work(item)).ok())
            });
        }
        results.into_iter().flatten().try_for_each(report)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn work_overlaps_and_is_reported_in_order() {
        // The first item cannot end before the last has begun.
        let (meeting, mut reported) = (Barrier::new(2), Vec::new());
        let work = |&item: &u32| {
            if item == 1 || item == 4 {
                meeting.wait();
            }
            item
        };
        let report = |item| {
            reported.push(item);
            Ok(())
        };
        in_order(&[1, 2, 3, 4], 2, work, report).unwrap();
        assert_eq!(reported, [1, 2, 3, 4]);
    }
}
