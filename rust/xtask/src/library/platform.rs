//! The libraries that the addon can hold.

use anyhow::{Context, Result, ensure};
use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Linux,
    Windows,
    Macos,
    Web,
    Android,
    Ios,
}

/// One line of heft.gdextension.
#[derive(Debug, PartialEq)]
pub struct Platform {
    pub system: System,
    /// What `--targets` calls it. The part before the dash stands for the whole system.
    pub name: &'static str,
    /// Below addons/heft/.
    pub file: &'static str,
    /// Apple's systems join several into one file.
    pub triples: &'static [&'static str],
}

const fn platform(
    system: System,
    name: &'static str,
    file: &'static str,
    triples: &'static [&'static str],
) -> Platform {
    Platform { system, name, file, triples }
}

#[rustfmt::skip]
pub const PLATFORMS: &[Platform] = &[
    platform(System::Linux, "linux-x86_64", "bin/libheft.linux.x86_64.so", &["x86_64-unknown-linux-gnu"]),
    platform(System::Linux, "linux-arm64", "bin/libheft.linux.arm64.so", &["aarch64-unknown-linux-gnu"]),
    platform(System::Windows, "windows-x86_64", "bin/heft.windows.x86_64.dll", &["x86_64-pc-windows-gnu"]),
    platform(System::Windows, "windows-arm64", "bin/heft.windows.arm64.dll", &["aarch64-pc-windows-gnullvm"]),
    platform(System::Macos, "macos", "bin/libheft.macos.dylib", &["aarch64-apple-darwin", "x86_64-apple-darwin"]),
    platform(System::Web, "web-nothreads", "bin/heft.web.nothreads.wasm", &["wasm32-unknown-emscripten"]),
    platform(System::Web, "web-threads", "bin/heft.web.threads.wasm", &["wasm32-unknown-emscripten"]),
    platform(System::Android, "android-arm64", "bin/libheft.android.arm64.so", &["aarch64-linux-android"]),
    platform(System::Android, "android-arm32", "bin/libheft.android.arm32.so", &["armv7-linux-androideabi"]),
    platform(System::Android, "android-x86_64", "bin/libheft.android.x86_64.so", &["x86_64-linux-android"]),
    platform(System::Ios, "ios", "bin/libheft.ios.xcframework", &["aarch64-apple-ios", "aarch64-apple-ios-sim", "x86_64-apple-ios"]),
];

impl Platform {
    pub fn host() -> Result<&'static Self> {
        let arch = if ARCH == "aarch64" { "arm64" } else { ARCH };
        let is_host =
            |platform: &&Self| platform.name == OS || platform.name == format!("{OS}-{arch}");
        PLATFORMS
            .iter()
            .find(is_host)
            .with_context(|| format!("Heft has no build for {OS} on {arch}"))
    }

    pub fn web(threads: bool) -> &'static Self {
        let is_wanted = |platform: &&Self| {
            platform.system == System::Web && platform.has_web_threads() == threads
        };
        PLATFORMS.iter().find(is_wanted).expect("both are listed")
    }

    /// The platforms that these names stand for, each once.
    pub fn named(names: &[String]) -> Result<Vec<&'static Self>> {
        for name in names {
            let known: Vec<_> = PLATFORMS.iter().map(|platform| platform.name).collect();
            ensure!(
                PLATFORMS.iter().any(|platform| platform.answers_to(name)),
                "there is no target {name:?}. Use all, a system such as linux, or one of {}",
                known.join(", ")
            );
        }
        Ok(PLATFORMS
            .iter()
            .filter(|platform| names.iter().any(|name| platform.answers_to(name)))
            .collect())
    }

    pub fn has_web_threads(&self) -> bool {
        self.name == "web-threads"
    }

    pub fn file_name(&self) -> &'static str {
        self.file.trim_start_matches("bin/")
    }

    fn answers_to(&self, name: &str) -> bool {
        name == "all" || name == self.name || self.name.split('-').next() == Some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(given: &[&str]) -> Result<Vec<&'static str>> {
        let given: Vec<_> = given.iter().map(|name| name.to_string()).collect();
        Ok(Platform::named(&given)?.iter().map(|platform| platform.name).collect())
    }

    #[test]
    fn a_name_is_a_system_or_one_library() {
        let found = names(&["web-threads", "linux", "linux-arm64"]).unwrap();
        assert_eq!(found, ["linux-x86_64", "linux-arm64", "web-threads"]);
        assert_eq!(names(&["all"]).unwrap().len(), PLATFORMS.len());
        assert!(names(&["linu"]).unwrap_err().to_string().contains("linux-x86_64"));
    }
}
