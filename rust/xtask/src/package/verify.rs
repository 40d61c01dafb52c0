//! Trying the zip as a game would: in a new project outside this one.

use crate::engine::Engine;
use crate::export::{self, Preset};
use crate::library::{Platform, System};
use crate::process::Captured;
use crate::web::{self, Page};
use crate::{paths, project};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

const SETTINGS: &str = "config_version=5\n[application]\nrun/main_scene=\"res://game.tscn\"\n";

pub fn verify(archive: &Path, platforms: &[&Platform]) -> Result<()> {
    let engine = Engine::find_for_addon()?;
    let folder = tempfile::tempdir()?;
    let game = folder.path();
    paths::copy_folder(&paths::root().join("tests/new_game"), game)?;
    std::fs::remove_file(game.join(".gdignore"))?;
    paths::write(&game.join("project.godot"), SETTINGS)?;
    zip::ZipArchive::new(std::fs::File::open(archive)?)?.extract(game)?;
    project::import(&engine, game)?;
    judge("in a new project", play(engine.command(game))?)?;
    let exported = export::run(&engine, game, &Preset::desktop(engine.release_template()?)?)?;
    judge("in its release export", play(Command::new(exported))?)?;
    for platform in platforms.iter().filter(|platform| platform.system == System::Web) {
        let threads = platform.has_web_threads();
        let preset = Preset::web(engine.web_template(threads, "release")?, threads);
        let page = Page {
            index: export::run(&engine, game, &preset)?,
            arguments: Vec::new(),
            size: (640, 480),
        };
        let place = format!("in a browser, as {}", platform.name);
        judge(&place, web::play(&page, Duration::from_secs(120))?)?;
    }
    Ok(())
}

fn play(mut game: Command) -> Result<Captured> {
    project::capture(game.args(["--headless", "--fixed-fps", "60", "--quit-after", "600"]))
}

fn judge(place: &str, run: Captured) -> Result<()> {
    let log = project::clean_log(run)?;
    ensure!(log.contains("Heft works."), "the zip does not work {place}:\n{log}");
    println!("The zip works {place}.");
    Ok(())
}
