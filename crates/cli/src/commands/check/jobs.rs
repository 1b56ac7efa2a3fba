//! Doing several things at a time, and reporting them in order.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

/// Each result is reported as soon as those before it have been. An error in that starts no more work.
pub(super) fn in_order<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
    mut report: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let taken = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..jobs.min(items.len()) {
            let (sender, taken, work) = (sender.clone(), &taken, &work);
            scope.spawn(move || {
                loop {
                    let index = taken.fetch_add(1, Relaxed);
                    if index >= items.len() || sender.send((index, work(&items[index]))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (index, done) in results {
            waiting.insert(index, done);
            while let Some(done) = waiting.remove(&next) {
                report(done)?;
                next += 1;
            }
        }
        Ok(())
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
