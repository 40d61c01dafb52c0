//! Getting the addon to a game: as a zip for every system, or straight into a project.

mod cross;
mod notices;
mod verify;

pub use cross::System;

use crate::{library, paths};
use anyhow::{Result, ensure};
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

/// Paths below addons/heft/, with their contents.
type Files = Vec<(String, Vec<u8>)>;

pub fn package(systems: &[System], verify: bool) -> Result<()> {
    let systems: Vec<_> =
        System::ALL.into_iter().filter(|system| systems.contains(system)).collect();
    cross::check_toolchains(&systems)?;
    let mut files = portable_files()?;
    for system in systems {
        files.push(cross::build(system)?);
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(
            format!("{}/{name}", paths::ADDON),
            zip::write::SimpleFileOptions::default(),
        )?;
        zip.write_all(&contents)?;
    }
    let archive = paths::root().join(format!("dist/heft-{}.zip", env!("CARGO_PKG_VERSION")));
    paths::write(&archive.with_file_name(".gdignore"), "")?;
    paths::write(&archive, zip.finish()?.into_inner())?;
    println!("Wrote {}", archive.display());
    if verify { verify::verify(&archive) } else { Ok(()) }
}

pub fn install(game: &Path) -> Result<()> {
    ensure!(
        game.join("project.godot").is_file(),
        "{} has no project.godot; give the game's top folder",
        game.display()
    );
    library::build(true)?;
    let (name, addon) = (
        library::file_in_addon(std::env::consts::OS, std::env::consts::ARCH),
        game.join(paths::ADDON),
    );
    let library = fs::read(paths::root().join(paths::ADDON).join(&name))?;
    for (name, contents) in portable_files()?.into_iter().chain([(name, library)]) {
        paths::write(&addon.join(name), contents)?;
    }
    println!("Heft is in {}, built for this system.", addon.display());
    Ok(())
}

/// Everything but the libraries.
fn portable_files() -> Result<Files> {
    let addon = paths::root().join(paths::ADDON);
    let mut files = vec![
        ("LICENSE".into(), fs::read(paths::root().join("LICENSE"))?),
        ("THIRD-PARTY.txt".into(), notices::gather()?.into_bytes()),
    ];
    for file in paths::files(&addon)?.into_iter().filter(|file| !file.starts_with("bin")) {
        files.push((paths::with_slashes(&file), fs::read(addon.join(file))?));
    }
    Ok(files)
}
