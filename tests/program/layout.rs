//! Holds the source tree to the table of modules in `docs/architecture.md`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::repository;

const MAX_FILES_IN_A_FOLDER: usize = 14;

/// The folders and files that each row of the table names, from the top.
fn documented_rows() -> Vec<Vec<String>> {
    let docs = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let section = docs.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let first_cells = section.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    first_cells.map(|cell| cell.split('`').step_by(2).map(String::from).collect()).collect()
}

/// The library's files, from `src`.
fn sources() -> Vec<PathBuf> {
    let entries = WalkDir::new(repository("src")).into_iter().map(|entry| entry.unwrap().into_path());
    let paths = entries.map(|path| path.strip_prefix(repository("src")).unwrap().to_owned());
    let is_root = |path: &Path| path == "lib.rs" || path == "main.rs" || path == "fuzz.rs";
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs") && !is_root(path)).collect()
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

/// What the code names directly beneath the crate's root. `depth` is the number of `super`s that lead there.
fn imports(code: &str, depth: usize) -> BTreeSet<String> {
    let code: String = code.lines().map(|line| line.split("//").next().unwrap_or_default()).collect();
    // An inline module of tests is one deeper than its file.
    let code = code.replace("use super::*", "").replace(&"super::".repeat(depth), "crate::");
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let mut nesting = 0;
        names.insert(first_word(path).to_owned());
        for (index, letter) in path.char_indices().filter(|_| path.starts_with('{')) {
            nesting += i32::from(letter == '{') - i32::from(letter == '}');
            match (nesting, letter) {
                (0, _) => break,
                (1, '{' | ',') => drop(names.insert(first_word(path[index + 1..].trim_start()).to_owned())),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn imports_are_found_however_they_are_written() {
    let code = "use crate::{\n a::{b, c},\n d,\n};\nfn f() { crate::e::g(super::super::h, super::i) } // crate::j";
    assert_eq!(imports(code, 2), ["a", "d", "e", "h"].map(String::from).into());
}

#[test]
fn every_import_points_down_the_table() {
    let rows = documented_rows();
    let row_of = |module: &str| rows.iter().position(|row| row.iter().any(|name| first_word(name) == module));
    for path in sources() {
        let module = first_word(path.to_str().unwrap());
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        for import in imports(&fs::read_to_string(repository("src").join(&path)).unwrap(), depth) {
            assert!(import == module || row_of(&import) > row_of(module), "{} imports {import}", path.display());
        }
    }
}

#[test]
fn the_table_names_every_folder_and_none_is_crowded() {
    let mut sizes = BTreeMap::<String, usize>::new();
    for path in sources() {
        let folder: String = path.parent().unwrap().iter().flat_map(|part| [part.to_str().unwrap(), "/"]).collect();
        let is_engine = folder.is_empty() || folder == "engine/";
        *sizes.entry(if is_engine { "engine.rs".into() } else { folder }).or_default() += 1;
    }
    assert_eq!(sizes.keys().cloned().collect::<BTreeSet<_>>(), documented_rows().into_iter().flatten().collect());
    assert!(sizes.values().all(|&files| files <= MAX_FILES_IN_A_FOLDER), "{sizes:?}");
}
