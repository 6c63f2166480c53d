//! Writing a file in one step, so that a crash or a full disk leaves the old one whole.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// A temporary file beside the one that it is to replace. Dropping it changes nothing, so making one
/// also checks, before long work, that the result can be kept.
pub(crate) struct Draft {
    file: NamedTempFile,
    /// The path as the user gave it, and with links followed.
    name: PathBuf,
    target: PathBuf,
}

fn unwritable(path: &Path, cause: &io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}

impl Draft {
    pub(crate) fn new(path: &Path) -> Result<Draft> {
        Draft::beside(path).map_err(|error| Error::input(unwritable(path, &error)))
    }

    fn beside(path: &Path) -> io::Result<Draft> {
        // A link stays a link, and the file that it names is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        let folder = target.parent().filter(|_| old.as_ref().is_none_or(|old| old.is_file()));
        let folder = folder.ok_or_else(|| io::Error::other("it is not a regular file"))?;
        // The crate's own way to create a file would make it private to its owner.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(".cgt-").make_in(folder, create)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Draft { file, name: path.into(), target })
    }

    /// Fills the file by `write`, and puts it in place.
    pub(crate) fn finish(self, write: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
        let Draft { file, name, target } = self;
        let written = write(file.as_file()).and_then(|()| file.as_file().sync_all());
        let kept = written.and_then(|()| Ok(file.persist(target)?));
        kept.map(drop).map_err(|error| Error::failed(unwritable(&name, &error)))
    }
}
