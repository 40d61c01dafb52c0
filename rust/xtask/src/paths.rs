//! Where things are, and copying them about.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs};
use walkdir::WalkDir;

pub const ADDON: &str = "addons/heft";

/// The repository, which is also the Godot project.
pub fn root() -> PathBuf {
    let manifest = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(2).expect("xtask is in rust/xtask").to_owned()
}

/// Cargo's build output.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("rust/target".into()))
}

/// The files below `folder`, relative to it, in a stable order.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// A relative path as Godot and zip files spell it.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    files(from)?.iter().try_for_each(|file| copy(&from.join(file), &to.join(file)))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, fs::read(from).with_context(|| format!("cannot read {}", from.display()))?)
}

/// Writes a new file in place of the old one: changing a library that is loaded crashes its host.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        if path.exists() {
            fs::remove_file(path)?;
        }
        fs::write(path, contents)
    };
    write().with_context(|| {
        format!("cannot write {}; if Godot has it open, close Godot", path.display())
    })
}
