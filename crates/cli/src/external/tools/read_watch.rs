//! Noticing whether a child process reads a file.

use std::io;

/// Linux tells of each read, even on a file system that keeps no times of access. Closing this is
/// slow, so one serves for many files.
#[cfg(target_os = "linux")]
pub(super) struct ReadWatch(std::os::fd::OwnedFd);

#[cfg(target_os = "linux")]
impl ReadWatch {
    pub fn new() -> io::Result<Self> {
        use rustix::fs::inotify::{CreateFlags, init};
        Ok(Self(init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?))
    }

    /// Gives the result of `work`, and whether the file was read meanwhile.
    pub fn during<T>(&self, path: &str, work: impl FnOnce() -> T) -> io::Result<(T, bool)> {
        use rustix::fs::inotify::{ReadFlags, Reader, WatchFlags, add_watch};
        let watch = add_watch(&self.0, path, WatchFlags::ACCESS)?;
        let (result, mut was_read) = (work(), false);
        let mut buffer = [std::mem::MaybeUninit::uninit(); 256];
        let mut events = Reader::new(&self.0, &mut buffer);
        while let Ok(event) = events.next() {
            was_read |= event.wd() == watch && event.events().contains(ReadFlags::ACCESS);
        }
        Ok((result, was_read))
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) struct ReadWatch;

#[cfg(not(target_os = "linux"))]
impl ReadWatch {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn during<T>(&self, path: &str, work: impl FnOnce() -> T) -> io::Result<(T, bool)> {
        let never = std::time::UNIX_EPOCH;
        std::fs::File::open(path)?.set_times(std::fs::FileTimes::new().set_accessed(never))?;
        Ok((work(), std::fs::metadata(path)?.accessed()? > never))
    }
}
