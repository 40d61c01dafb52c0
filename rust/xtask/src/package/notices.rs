//! The licences of the code that is linked into the library.

use crate::{paths, process};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

const PREAMBLE: &str = "\
Heft's libraries contain the Rust standard library (MIT OR Apache-2.0) and the crates below,
unmodified. Each crate's source is at the address beside it.

godot-rust is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/. That licence
covers godot-rust's own files, not your game. Ship this notice with a game that uses Heft.

";

pub fn gather() -> Result<String> {
    let tree =
        ["tree", "--package=heft", "--edges=normal,no-proc-macro", "--target=all", "--prefix=none"];
    let linked = process::output(process::cargo().args(tree))?;
    let metadata = process::output(process::cargo().args(["metadata", "--format-version=1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;

    let mut notices = PREAMBLE.to_owned();
    let mut users_by_text = BTreeMap::<String, Vec<&str>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null()
            || !linked.lines().any(|line| line.trim_end_matches(" (*)") == title)
        {
            continue;
        }
        writeln!(notices, "{title}, {}, {}", field("license"), field("repository"))?;
        let folder =
            Path::new(field("manifest_path")).parent().context("a manifest has no folder")?;
        for file in paths::files(folder)? {
            if paths::with_slashes(&file).to_uppercase().starts_with("LICENSE") {
                let text = std::fs::read_to_string(folder.join(file))?;
                users_by_text.entry(text.trim().to_owned()).or_default().push(field("name"));
            }
        }
    }
    for (text, users) in users_by_text {
        write!(notices, "\n{}\n{}\n\n{text}\n", "=".repeat(80), users.join(", "))?;
    }
    Ok(notices)
}
