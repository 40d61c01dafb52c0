//! Playing a web export in a browser, on loopback.

mod browser;
mod server;

pub use browser::Browser;
pub use server::Server;

use crate::library::{Platform, cross, manifest};
use crate::paths;
use crate::process::{Captured, End};
use anyhow::Result;
use browser::Event;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// An export, and how to start it.
pub struct Page {
    pub index: PathBuf,
    /// The engine's command line.
    pub arguments: Vec<String>,
    /// The window's width and height.
    pub size: (u32, u32),
}

/// Builds a web library, and puts it in a project's copy of the addon.
pub fn add_library(project: &Path, threads: bool, release: bool) -> Result<()> {
    let (platform, addon) = (Platform::web(threads), project.join(paths::ADDON));
    cross::check_toolchains(&[platform])?;
    let profile = if release { cross::WEB_PROFILE } else { "web-dev" };
    paths::write(
        &addon.join(platform.file),
        cross::build(platform, platform.triples[0], profile)?,
    )?;
    manifest::update(&addon)
}

/// Plays a page until the game quits, and returns its console.
///
/// The game can print `@reload`, or `@hide SECONDS` to have its tab put in the background.
pub fn play(page: &Page, limit: Duration) -> Result<Captured> {
    let server = Server::start(page.index.clone(), &page.arguments)?;
    let mut browser = Browser::open(&server.address(), page.size)?;
    let (deadline, mut log) = (Instant::now() + limit, String::new());
    let end = loop {
        let line = match browser.next_event(deadline)? {
            Some(Event::Printed(line)) => line,
            // A template with extension support throws as it shuts down, with or without Heft.
            Some(Event::Failed(_)) if log.lines().any(|line| line == "@done") => {
                break End::Success;
            }
            Some(Event::Failed(how)) => break End::Failure(how),
            None => break End::OutOfTime,
        };
        log.extend([&line, "\n"]);
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("@reload", _) => browser.reload()?,
            ("@hide", seconds) => browser.hide_for(Duration::from_secs_f64(seconds.parse()?))?,
            (server::EXITED, "0") => break End::Success,
            (server::EXITED, status) => break End::Failure(format!("exit status: {status}")),
            _ => {}
        }
    };
    Ok(Captured { log, end })
}
