//! Holds the source tree to the table of modules in `docs/architecture.md`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use crate::{
    imports::{circling, graph, sources},
    repository,
};

const MAX_FILES_IN_A_FOLDER: usize = 14;

/// The folders and files that each row of the table names, from the top.
fn documented_rows() -> Vec<Vec<String>> {
    let docs = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let section = docs.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let first_cells = section.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    first_cells.map(|cell| cell.split('`').step_by(2).map(String::from).collect()).collect()
}

#[test]
fn every_import_points_down_the_table() {
    let rows = documented_rows();
    let is_named = |name: &String, module: &str| name.split(['/', '.']).next() == Some(module);
    let row_of = |module: &str| rows.iter().position(|row| row.iter().any(|name| is_named(name, module)));
    for (module, imports) in graph(sources(&repository("src"))) {
        for (own, other) in imports.iter().filter_map(|import| module.first().zip(import.first())) {
            assert!(own == other || row_of(other) > row_of(own), "{module:?} imports {other}");
        }
    }
}

#[test]
fn no_files_import_from_each_other_in_a_circle() {
    assert_eq!(circling(graph(sources(&repository("src")))), [""; 0]);
}

#[test]
fn the_table_names_every_folder_and_none_is_crowded() {
    let mut sizes = BTreeMap::<String, usize>::new();
    for (module, _) in sources(&repository("src")).iter().filter(|(module, _)| !module.is_empty()) {
        let has_mod_file = repository("src").join(module.join("/")).join("mod.rs").exists();
        let folder = &module[..module.len() - usize::from(!has_mod_file)];
        let is_file = repository("src").join(&module[0]).with_extension("rs").exists();
        *sizes.entry(if is_file { format!("{}.rs", module[0]) } else { folder.join("/") + "/" }).or_default() += 1;
    }
    assert_eq!(sizes.keys().cloned().collect::<BTreeSet<_>>(), documented_rows().into_iter().flatten().collect());
    assert!(sizes.values().all(|&files| files <= MAX_FILES_IN_A_FOLDER), "{sizes:?}");
}
