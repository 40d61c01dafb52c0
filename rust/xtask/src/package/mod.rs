//! Getting the addon to a game: as a zip for every system, or straight into a project.

mod notices;
mod verify;

use crate::library::{self, Files, PLATFORMS, Platform, System, cross, manifest};
use crate::paths;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

/// Up to Godot 4.6, the editor's installer drops a zip's top folder if there is nothing beside it,
/// which would put the addon in res://heft/. So this file is beside it.
const INSTALL_NOTE: (&str, &str) =
    ("heft-install.txt", "Copy addons/heft/ into your project. You do not need this file.\n");

/// With no `targets`, the desktop systems and any other whose tools are here.
pub fn package(targets: &[String], verify: bool) -> Result<()> {
    let platforms = if targets.is_empty() { buildable()? } else { Platform::named(targets)? };
    if verify {
        let host = Platform::host()?.name;
        ensure!(
            platforms.iter().any(|platform| platform.name == host),
            "--verify opens the zip in this machine's editor, so add {host} to --targets"
        );
    }
    cross::check_toolchains(&platforms).context("install these, or name fewer --targets")?;
    let mut files = portable_files()?;
    for platform in &platforms {
        files.extend(cross::build_release(platform)?);
    }
    let is_built = |file: &str| platforms.iter().any(|platform| platform.file == file);
    files.push((manifest::FILE.into(), manifest::listing(is_built)?.into_bytes()));

    let archive = paths::root().join(format!("dist/heft-{}.zip", env!("CARGO_PKG_VERSION")));
    paths::write(&archive.with_file_name(".gdignore"), "")?;
    paths::write(&archive, to_zip(files)?)?;
    println!("Wrote {}", archive.display());
    if verify { verify::verify(&archive, &platforms) } else { Ok(()) }
}

pub fn install(game: &Path) -> Result<()> {
    ensure!(
        game.join("project.godot").is_file(),
        "{} has no project.godot; give the game's top folder",
        game.display()
    );
    library::build(true)?;
    let (name, addon) = (Platform::host()?.file, game.join(paths::ADDON));
    let library = fs::read(paths::root().join(paths::ADDON).join(name))?;
    for (name, contents) in portable_files()?.into_iter().chain([(name.into(), library)]) {
        paths::write(&addon.join(name), contents)?;
    }
    manifest::update(&addon)?;
    println!("Heft is in {}, built for this system.", addon.display());
    for other in
        PLATFORMS.iter().filter(|other| other.file != name && addon.join(other.file).exists())
    {
        println!("{} was there already, and was not rebuilt.", other.file);
    }
    Ok(())
}

fn buildable() -> Result<Vec<&'static Platform>> {
    let mut platforms = Vec::new();
    for platform in PLATFORMS {
        let missing = cross::missing_tools(platform)?;
        let is_desktop = matches!(platform.system, System::Linux | System::Windows | System::Macos);
        let is_required = is_desktop && !platform.name.ends_with("arm64");
        if is_required || missing.is_empty() {
            platforms.push(platform);
        } else {
            println!("Leaving out {}. It needs: {}.", platform.name, missing.join("; "));
        }
    }
    Ok(platforms)
}

fn to_zip(files: Files) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let in_addon = |(name, contents)| (format!("{}/{name}", paths::ADDON), contents);
    let note = (INSTALL_NOTE.0.into(), INSTALL_NOTE.1.into());
    for (name, contents) in files.into_iter().map(in_addon).chain([note]) {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(&contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Everything but the libraries and the manifest.
fn portable_files() -> Result<Files> {
    let addon = paths::root().join(paths::ADDON);
    let mut files = vec![
        ("LICENSE".into(), fs::read(paths::root().join("LICENSE"))?),
        ("THIRD-PARTY.txt".into(), notices::gather()?.into_bytes()),
    ];
    let is_portable = |file: &PathBuf| !file.starts_with("bin") && file != manifest::FILE;
    for file in paths::files(&addon)?.into_iter().filter(is_portable) {
        files.push((paths::with_slashes(&file), fs::read(addon.join(file))?));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn the_addons_folder_is_not_alone_at_the_top_of_the_zip() {
        let zip = to_zip(vec![("README.md".into(), Vec::new())]).unwrap();
        let zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
        let names: BTreeSet<_> = zip.file_names().collect();
        assert_eq!(names, ["addons/heft/README.md", "heft-install.txt"].into());
    }
}
