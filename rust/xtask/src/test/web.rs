//! Running a suite as a web export, in a browser.

use super::suite::Run;
use super::{Launcher, stage_for_export};
use crate::engine::Engine;
use crate::export::{self, Preset};
use crate::process::Captured;
use crate::web::{self, Browser, Page};
use anyhow::Result;
use std::collections::HashMap;
use std::path::PathBuf;
use tempfile::TempDir;

/// How many times longer than on the desktop a suite may take.
const SLOWNESS: u32 = 4;
/// The compatibility suite reads the released scenes.
const KEEP_SCENES_AS_TEXT: &str = "[editor]\nexport/convert_text_resources_to_binary=false";

pub struct Web {
    /// An export's feature tags are fixed, so there is one for each set of them.
    pages: HashMap<Vec<&'static str>, PathBuf>,
    _project: TempDir,
}

impl Web {
    pub fn new(engine: &Engine, runs: &[Run], threads: bool, release: bool) -> Result<Self> {
        Browser::find()?;
        let (project, mut pages) = (tempfile::tempdir()?, HashMap::new());
        stage_for_export(engine, project.path(), KEEP_SCENES_AS_TEXT)?;
        std::fs::remove_file(project.path().join("docs/.gdignore"))?;
        web::add_library(project.path(), threads, release)?;
        let mut preset = Preset::web(engine.web_template(threads, "debug")?, threads);
        preset.with_sources = true;
        for run in runs {
            preset.features = run.features();
            if !pages.contains_key(&preset.features) {
                pages.insert(run.features(), export::run(engine, project.path(), &preset)?);
            }
        }
        Ok(Self { pages, _project: project })
    }
}

impl Launcher for Web {
    fn launch(&self, run: &Run) -> Result<Captured> {
        // Not `--headless`: the web's main loop then reads a display server that is not there.
        let is_drawn = run.has("render") || run.has("web");
        let undrawn = (!is_drawn).then(|| "--disable-render-loop".to_owned());
        let arguments = undrawn.into_iter().chain(run.arguments()).collect();
        let index = self.pages[&run.features()].clone();
        web::play(&Page { index, arguments, size: run.window_size() }, run.time_limit()? * SLOWNESS)
    }
}
