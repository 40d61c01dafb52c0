//! Making heft.gdextension list exactly the libraries that are beside it.
//!
//! The repository's copy lists them all. Godot fails an export whose library is listed but missing.

use crate::paths;
use anyhow::Result;

pub const FILE: &str = "heft.gdextension";

/// The manifest, without the libraries for which `is_there` says false.
pub fn listing(is_there: impl Fn(&str) -> bool) -> Result<String> {
    let whole = std::fs::read_to_string(paths::root().join(paths::ADDON).join(FILE))?;
    let is_kept = |line: &&str| library_in(line).is_none_or(&is_there);
    Ok(whole.lines().filter(is_kept).map(|line| format!("{line}\n")).collect())
}

/// Rewrites the manifest of a copy of the addon, for the libraries that it holds.
pub fn update(addon: &std::path::Path) -> Result<()> {
    paths::write(&addon.join(FILE), listing(|file| addon.join(file).exists())?)
}

fn library_in(line: &str) -> Option<&str> {
    line.split('"').nth(1).filter(|value| value.starts_with("bin/"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::PLATFORMS;

    fn libraries(manifest: &str) -> Vec<&str> {
        manifest.lines().filter_map(library_in).collect()
    }

    #[test]
    fn the_repository_lists_every_platform_and_no_other() {
        let files: Vec<_> = PLATFORMS.iter().map(|platform| platform.file).collect();
        assert_eq!(libraries(&listing(|_| true).unwrap()), files);
    }

    #[test]
    fn a_copy_lists_what_it_holds_and_keeps_the_rest_of_the_file() {
        let addon = tempfile::tempdir().unwrap();
        paths::write(&addon.path().join("bin/libheft.macos.dylib"), "").unwrap();
        paths::write(&addon.path().join("bin/libheft.ios.xcframework/Info.plist"), "").unwrap();
        update(addon.path()).unwrap();
        let manifest = std::fs::read_to_string(addon.path().join(FILE)).unwrap();
        assert_eq!(
            libraries(&manifest),
            ["bin/libheft.macos.dylib", "bin/libheft.ios.xcframework"]
        );
        assert!(manifest.contains("entry_symbol") && manifest.contains("icons/heft.svg"));
    }
}
