//! Scratch copies of a folder, so that no program changes a submission or another case's files.

use std::fs;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

/// Every case gets a copy, so a huge folder would fill the disk.
const MOST_BYTES: u64 = 1 << 30;

/// What to do with a symbolic link that leads out of the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutwardLinks {
    /// A student's own link could lead to another's work.
    Drop,
    /// A build may link to its tools.
    Keep,
}

/// Copies what `from` holds into the folder `to`, leaving out pipes, sockets and devices.
pub fn copy(from: &Path, to: &Path, outward: OutwardLinks) -> io::Result<()> {
    let (from, mut bytes) = (from.canonicalize()?, 0);
    for entry in WalkDir::new(&from).min_depth(1) {
        let entry = entry?;
        let twin = |path: &Path| path.strip_prefix(&from).map(|inner| to.join(inner));
        let (path, kind) = (entry.path(), entry.file_type());
        let copy = twin(path).map_err(io::Error::other)?;
        if kind.is_dir() {
            fs::create_dir(copy)?;
        } else if kind.is_file() {
            bytes += entry.metadata()?.len();
            if bytes > MOST_BYTES {
                return Err(io::Error::other("it is larger than the limit of 1 GiB"));
            }
            fs::copy(path, &copy)?;
            allow_writing(&copy)?;
        } else if kind.is_symlink()
            && let Ok(target) = path.canonicalize()
        {
            match twin(&target) {
                Ok(inner) => link(&target, &inner, &copy)?,
                Err(_) if outward == OutwardLinks::Keep => link(&target, &target, &copy)?,
                Err(_) => {}
            }
        }
    }
    Ok(())
}

/// Submissions are often kept read-only, but a build must be able to replace their files.
#[cfg(unix)]
fn allow_writing(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | 0o200))
}

#[cfg(not(unix))]
#[expect(clippy::permissions_set_readonly_false, reason = "the lint is about Unix's other users")]
fn allow_writing(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

#[cfg(unix)]
fn link(_original: &Path, target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Making a link needs special rights on Windows, so the file is copied.
#[cfg(not(unix))]
fn link(original: &Path, _target: &Path, link: &Path) -> io::Result<()> {
    if original.is_file() { fs::copy(original, link).map(drop) } else { Ok(()) }
}
