//! The shapes in which macOS and iOS take a library.

use super::{Files, Platform, System};
use anyhow::Result;
use plist::{Dictionary, Value};

const OLDEST_IOS: &str = "12.0";
/// macOS 11 is the first to run on Apple silicon. Left to itself, zig asks for a recent one.
pub const OLDEST_SYSTEMS: [(&str, &str); 2] =
    [("MACOSX_DEPLOYMENT_TARGET", "11.0"), ("IPHONEOS_DEPLOYMENT_TARGET", OLDEST_IOS)];
/// Godot looks for a framework with the same name as the xcframework.
const FRAMEWORK: &str = "libheft.ios";

pub fn link_arguments(platform: &Platform) -> Vec<String> {
    let name = match platform.system {
        System::Ios => format!("{FRAMEWORK}.framework/{FRAMEWORK}"),
        _ => platform.file_name().to_owned(),
    };
    // Signing adds a command to the header. With no room there, it overwrites the first code.
    vec!["-Wl,-headerpad_max_install_names".into(), format!("-Wl,-install_name,@rpath/{name}")]
}

/// One file for several processors, as Godot's own exports are.
pub fn universal(libraries: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    let (mut writer, mut contents) = (fat_macho::FatWriter::new(), Vec::new());
    libraries.into_iter().try_for_each(|library| writer.add(library))?;
    writer.write_to(&mut contents)?;
    Ok(contents)
}

/// `libraries` has the device's first, and then the simulators'. Each is wrapped in a framework,
/// because the App Store refuses a bare library, and two static Rust libraries in one game clash.
pub fn xcframework(platform: &Platform, mut libraries: Vec<Vec<u8>>) -> Result<Files> {
    let slices = [
        ("ios-arm64", "iPhoneOS", &["arm64"][..], libraries.remove(0)),
        (
            "ios-arm64_x86_64-simulator",
            "iPhoneSimulator",
            &["arm64", "x86_64"],
            universal(libraries)?,
        ),
    ];
    let (mut files, mut listed) = (Files::new(), Vec::new());
    for (folder, device, architectures, library) in slices {
        let framework = format!("{}/{folder}/{FRAMEWORK}.framework", platform.file);
        files.push((format!("{framework}/{FRAMEWORK}"), library));
        files.push((format!("{framework}/Info.plist"), to_xml(framework_info(device))?));
        files.push((format!("{framework}/PrivacyInfo.xcprivacy"), to_xml(privacy_manifest())?));
        let mut entry = Dictionary::from_iter([
            ("LibraryIdentifier", Value::from(folder)),
            ("LibraryPath", format!("{FRAMEWORK}.framework").into()),
            ("SupportedArchitectures", list(architectures)),
            ("SupportedPlatform", "ios".into()),
        ]);
        if folder.ends_with("simulator") {
            entry.insert("SupportedPlatformVariant".into(), "simulator".into());
        }
        listed.push(entry.into());
    }
    let info = Dictionary::from_iter([
        ("AvailableLibraries", Value::Array(listed)),
        ("CFBundlePackageType", "XFWK".into()),
        ("XCFrameworkFormatVersion", "1.0".into()),
    ]);
    files.push((format!("{}/Info.plist", platform.file), to_xml(info)?));
    Ok(files)
}

fn framework_info(device: &str) -> Dictionary {
    Dictionary::from_iter([
        ("CFBundleExecutable", Value::from(FRAMEWORK)),
        ("CFBundleIdentifier", "addons.heft".into()),
        ("CFBundleInfoDictionaryVersion", "6.0".into()),
        ("CFBundleName", "Heft".into()),
        ("CFBundlePackageType", "FMWK".into()),
        ("CFBundleShortVersionString", env!("CARGO_PKG_VERSION").into()),
        ("CFBundleSupportedPlatforms", list(&[device])),
        ("CFBundleVersion", env!("CARGO_PKG_VERSION").into()),
        ("MinimumOSVersion", OLDEST_IOS.into()),
    ])
}

/// The App Store refuses a framework that calls `stat` and gives no reason. Rust's standard library does, on
/// the app's own files, to print a panic's backtrace. C617.1 is Apple's code for files in the app's container.
fn privacy_manifest() -> Dictionary {
    let file_times = Dictionary::from_iter([
        ("NSPrivacyAccessedAPIType", Value::from("NSPrivacyAccessedAPICategoryFileTimestamp")),
        ("NSPrivacyAccessedAPITypeReasons", list(&["C617.1"])),
    ]);
    Dictionary::from_iter([
        ("NSPrivacyAccessedAPITypes", Value::Array(vec![file_times.into()])),
        ("NSPrivacyCollectedDataTypes", list(&[])),
        ("NSPrivacyTracking", false.into()),
        ("NSPrivacyTrackingDomains", list(&[])),
    ])
}

fn list(words: &[&str]) -> Value {
    Value::Array(words.iter().map(|&word| word.into()).collect())
}

fn to_xml(dictionary: Dictionary) -> Result<Vec<u8>> {
    let mut xml = Vec::new();
    Value::from(dictionary).to_writer_xml(&mut xml)?;
    Ok(xml)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::PLATFORMS;

    /// The header of a 64-bit Mach-O library with nothing in it.
    fn empty_library(processor: u32) -> Vec<u8> {
        let header = [0xfeed_facf, processor, 0, 6, 0, 0, 0, 0];
        header.into_iter().flat_map(u32::to_le_bytes).chain([0; 64]).collect()
    }

    #[test]
    fn an_xcframework_holds_every_library_that_its_lists_name() {
        let (arm, intel) = (empty_library(0x0100_000c), empty_library(0x0100_0007));
        let ios = PLATFORMS.iter().find(|platform| platform.system == System::Ios).unwrap();
        let files = xcframework(ios, vec![arm.clone(), arm.clone(), intel]).unwrap();
        let read = |path: String| &files.iter().find(|file| file.0 == path).unwrap().1;
        let info = |folder: &str| {
            let xml = read(format!("{folder}/Info.plist"));
            Value::from_reader_xml(&xml[..]).unwrap().into_dictionary().unwrap()
        };
        let executable = |slice: &Value| {
            let text = |key| slice.as_dictionary().unwrap()[key].as_string().unwrap();
            let folder = [ios.file, text("LibraryIdentifier"), text("LibraryPath")].join("/");
            let privacy = String::from_utf8_lossy(read(format!("{folder}/PrivacyInfo.xcprivacy")));
            assert!(privacy.contains("CategoryFileTimestamp") && privacy.contains("C617.1"));
            read(format!("{folder}/{}", info(&folder)["CFBundleExecutable"].as_string().unwrap()))
        };
        let top = info(ios.file);
        let found: Vec<_> =
            top["AvailableLibraries"].as_array().unwrap().iter().map(executable).collect();
        assert_eq!(*found[0], arm);
        assert_eq!(
            found[1][..8],
            [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 2],
            "two simulators in one file"
        );
        assert_eq!(ios.file_name(), format!("{FRAMEWORK}.xcframework"));
    }
}
