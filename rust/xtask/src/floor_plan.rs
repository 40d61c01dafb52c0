//! Holds the source to the layout that docs/architecture.md describes.

use crate::paths;
use std::collections::{BTreeMap, BTreeSet};

/// Each top-level module of a crate, with the others that it names.
type Uses = BTreeMap<String, BTreeSet<String>>;

/// The module of each Rust file in a crate, and the file's text.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = paths::root().join("rust").join(folder).join("src");
    let source = |file: std::path::PathBuf| {
        let module = paths::with_slashes(&file).split(['/', '.']).next().unwrap().to_owned();
        (module, std::fs::read_to_string(root.join(file)).unwrap())
    };
    paths::files(&root).unwrap().into_iter().map(source).collect()
}

/// The first name of every path that starts at `crate::`, with `crate::{a, b::c}` giving a and b.
fn modules_named(source: &str) -> Vec<String> {
    let first_name = |path: &str| {
        let is_name = |c: &char| c.is_alphanumeric() || *c == '_';
        path.trim_start().chars().take_while(is_name).collect::<String>()
    };
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        if !path.starts_with('{') {
            names.push(first_name(path));
            continue;
        }
        let mut depth = 0;
        for (at, character) in path.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

fn uses(sources: &[(String, String)]) -> Uses {
    let mut uses = Uses::new();
    for (module, text) in sources {
        let others = modules_named(text).into_iter().filter(|name| name != module);
        uses.entry(module.clone()).or_default().extend(others);
    }
    uses
}

/// What is left after taking away, again and again, each module that uses none of the rest.
fn in_circles(mut uses: Uses) -> Uses {
    let is_lowest =
        |uses: &Uses, module: &String| !uses[module].iter().any(|used| uses.contains_key(used));
    while let Some(lowest) = uses.keys().find(|module| is_lowest(&uses, module)).cloned() {
        uses.remove(&lowest);
    }
    uses
}

#[test]
fn folders_depend_one_way() {
    for folder in ["core", "extension"] {
        assert_eq!(in_circles(uses(&sources(folder))), Uses::new(), "a circle in rust/{folder}");
    }
}

#[test]
fn a_circle_is_noticed_however_it_is_spelled() {
    let plan = |last: &str| {
        let files = [("a", "use crate::b::X;"), ("b", "crate::c::f()"), ("c", last)];
        in_circles(uses(&files.map(|(module, text)| (module.into(), text.into())))).len()
    };
    assert_eq!(plan("use crate::{d::{a, b}, c};"), 0);
    assert_eq!(plan("use crate::{d::{e, f},\n a};"), 3);
}

#[test]
fn the_foundations_call_no_feature() {
    const FOUNDATIONS: [&str; 3] = ["support", "frame", "binding"];
    let uses = uses(&sources("extension"));
    for folder in FOUNDATIONS {
        let above: Vec<_> =
            uses[folder].iter().filter(|used| !FOUNDATIONS.contains(&used.as_str())).collect();
        assert!(above.is_empty(), "{folder} uses {above:?}");
    }
}

#[test]
fn a_feature_has_the_same_folder_in_both_crates() {
    let extension = uses(&sources("extension"));
    for entry in std::fs::read_dir(paths::root().join("rust/core/src")).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        assert!(entry.path().is_file() || extension.contains_key(&name), "{name}");
    }
}

#[test]
fn features_keep_their_state_in_one_thread_local() {
    for (module, text) in sources("extension") {
        assert!(module == "support" || !text.contains("thread_local!"), "{module}: use `state`");
    }
}
