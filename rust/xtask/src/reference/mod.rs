//! `cargo xtask reference`: docs/reference/ and the C# wrappers, both made from the editor's F1 help.

mod api;
mod csharp;
mod markdown;

use crate::engine::Engine;
use crate::{library, paths, project};
use anyhow::{Result, ensure};
use api::Class;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

const PAGES: &str = "docs/reference";
const WRAPPERS: &str = "addons/heft/csharp/HeftClasses.cs";

/// With `check`, it only fails if a file is not as it would be written.
pub fn write(check: bool) -> Result<()> {
    let (root, classes) = (paths::root(), read_help()?);
    let mut files = BTreeMap::from([
        (root.join(WRAPPERS), csharp::file(&classes)),
        (root.join(PAGES).join("README.md"), markdown::index(&classes)),
    ]);
    for class in &classes {
        files.insert(
            root.join(PAGES).join(format!("{}.md", class.name)),
            markdown::page(class, &classes),
        );
    }
    let old_pages = paths::files(&root.join(PAGES)).unwrap_or_default();
    let mut stale: Vec<PathBuf> =
        old_pages.iter().map(|page| root.join(PAGES).join(page)).collect();
    stale.retain(|page| !files.contains_key(page));
    files.retain(|path, text| fs::read_to_string(path).ok().as_ref() != Some(text));
    if check {
        stale.extend(files.into_keys());
        ensure!(
            stale.is_empty(),
            "run `cargo xtask reference`, because these are stale: {stale:#?}"
        );
        return Ok(());
    }
    stale.iter().try_for_each(fs::remove_file)?;
    files.iter().try_for_each(|(path, text)| paths::write(path, text))
}

/// The library has the words, and the engine adds the types and defaults to those.
fn read_help() -> Result<Vec<Class>> {
    let (engine, folder) = (Engine::find()?, tempfile::tempdir()?);
    library::build(false)?;
    project::import(&engine, &paths::root())?;
    let classes = folder.path().join("doc_classes");
    fs::create_dir(&classes)?;
    let godot = || {
        let mut command = engine.command(&paths::root());
        command.arg("--headless");
        command
    };
    let defaults = project::run_cleanly(
        godot().args(["-s", "res://tests/docs/dump_help.gd", "--"]).arg(&classes),
    )?;
    project::run_cleanly(godot().arg("--doctool").arg(folder.path()).arg("--gdextension-docs"))?;
    project::run_cleanly(
        godot()
            .arg("--doctool")
            .arg(&classes)
            .args(["--gdscript-docs", "res://addons/heft/effects"]),
    )?;
    let read = |file: &PathBuf| {
        let mut class = Class::parse(&fs::read_to_string(classes.join(file))?)?;
        for property in &mut class.properties {
            let start = format!("{}.{}=", class.name, property.name);
            if let Some(value) = defaults.lines().find_map(|line| line.strip_prefix(&start)) {
                property.value = Some(value.into());
            }
        }
        Ok(class)
    };
    paths::files(&classes)?.iter().map(read).collect()
}
