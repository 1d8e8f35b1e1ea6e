//! Appends records to a file that this process has to itself.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::RunError;
use crate::record::EXTENSION;

/// A write outlives the process at once. This bounds what a power cut takes.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    /// Whether the file may end in the middle of a line.
    torn: bool,
    synced: Instant,
}

impl Journal {
    /// Goes on in the file of this `name`, so that restarts do not multiply the files. If another
    /// process is writing that, or there are no locks to tell by, it starts a new one: on a network
    /// file system two writers could overwrite each other.
    pub(crate) fn open(directory: &Path, name: &str) -> Result<Self, RunError> {
        for attempt in 1.. {
            let suffix = if attempt == 1 { String::new() } else { format!(".{attempt}") };
            let path = directory.join(format!("{name}{suffix}.{EXTENSION}"));
            let failure = RunError::io("write", &path);
            if let Some(mut file) = claim(&path).map_err(&failure)? {
                let torn = is_torn(&mut file).map_err(failure)?;
                return Ok(Self { path, file, torn, synced: Instant::now() });
            }
        }
        unreachable!("some name is free")
    }

    /// Adds a line in one write, so that no signal parts it.
    pub(crate) fn append(&mut self, record: String) -> Result<(), RunError> {
        let line = format!("{}{record}\n", if self.torn { "\n" } else { "" });
        let mut written = self.file.write_all(line.as_bytes());
        self.torn = written.is_err();
        if written.is_ok() && self.synced.elapsed() > SYNC_INTERVAL {
            (written, self.synced) = (self.file.sync_data(), Instant::now());
        }
        written.map_err(|cause| RunError::Unsaved { path: self.path.clone(), cause, record })
    }

    pub(crate) fn close(self) -> Result<(), RunError> {
        self.file.sync_data().map_err(RunError::io("write", &self.path))
    }
}

/// Opens `path` for appending, unless another process may be doing so.
fn claim(path: &Path) -> io::Result<Option<File>> {
    let open = |new| File::options().read(true).append(true).create_new(new).open(path);
    let (file, is_new) = match open(true) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => match open(false) {
            // It may be another user's.
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => return Ok(None),
            file => (file?, false),
        },
        file => (file?, true),
    };
    // Windows would keep readers out of a locked file.
    let locked = if cfg!(unix) {
        file.try_lock()
    } else {
        Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))
    };
    Ok(match locked {
        Ok(()) => Some(file),
        Err(TryLockError::WouldBlock) => None,
        Err(TryLockError::Error(_)) => is_new.then_some(file),
    })
}

fn is_torn(file: &mut File) -> io::Result<bool> {
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    Ok(last != [b'\n'])
}
