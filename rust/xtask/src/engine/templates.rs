//! Finding an engine's export templates, or getting them.

use super::download::Release;
use super::{Engine, cache, debian, source, variable};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

impl Engine {
    /// `$GODOT_RELEASE_TEMPLATE`, or Debian's beside the engine, or that of `$HEFT_GODOT_RELEASE`.
    pub fn release_template(&self) -> Result<PathBuf> {
        let template = match variable("GODOT_RELEASE_TEMPLATE") {
            Some(chosen) => chosen.into(),
            // The templates are a download of over a gigabyte, so only a named release brings them.
            None if variable("HEFT_GODOT_RELEASE").is_some() && cfg!(target_os = "linux") => {
                let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "x86_64" };
                self.official_template(&format!("linux_release.{architecture}"))?
            }
            None => self.path.with_file_name("godot-template-release"),
        };
        ensure!(template.is_file(), "set GODOT_RELEASE_TEMPLATE to a release export template");
        Ok(template)
    }

    /// A template with extension support. `build` is `debug` or `release`; a template that is built
    /// from source serves as both.
    pub fn web_template(&self, threads: bool, build: &str) -> Result<PathBuf> {
        let name = if threads { "GODOT_WEB_THREADS_TEMPLATE" } else { "GODOT_WEB_TEMPLATE" };
        let fix = format!("set {name} to a web export template with extension support");
        if let Some(chosen) = variable(name).map(PathBuf::from) {
            ensure!(chosen.is_file(), "{} is not a file; {fix}", chosen.display());
            return Ok(chosen);
        }
        let build_folder = cache()?.join("source");
        if let Some(built) = source::cached_web_template(&build_folder, threads) {
            return Ok(built);
        }
        let kind = if threads { "" } else { "_nothreads" };
        match self.official_template(&format!("web_dlink{kind}_{build}.zip")) {
            Err(error) if debian::is_this_machine() => {
                eprintln!("{error:#}.\nBuilding a template from Debian's source instead. This is done once.");
                source::build_web_template(&build_folder, threads)
            }
            official => official,
        }
        .context(fix)
    }

    fn official_template(&self, file: &str) -> Result<PathBuf> {
        let (release, cache) = (Release::named(&self.release), cache()?);
        release.fetch_templates(&cache)?;
        Ok(release.template(&cache, file))
    }
}
