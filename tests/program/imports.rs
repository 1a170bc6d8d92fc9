//! Which source file imports from which.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, UseTree, Visibility, visit::Visit};
use walkdir::WalkDir;

/// A module's path from the crate's root, or any path as it is written.
pub type Names = Vec<String>;
pub type Graph = BTreeMap<Names, BTreeSet<Names>>;

#[derive(Default)]
struct Module {
    /// What each imported name stands for.
    aliases: BTreeMap<String, Names>,
    /// The paths that its own code needs, which a re-export is not.
    paths: Vec<Names>,
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: Names, is_needed: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_needed);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, path.clone(), is_needed));
            }
            UseTree::Name(name) => (name.ident.to_string(), name.ident.to_string()),
            UseTree::Rename(name) => (name.ident.to_string(), name.rename.to_string()),
            UseTree::Glob(_) => ("*".into(), "*".into()),
        };
        path.push(name);
        self.paths.extend(is_needed.then(|| path.clone()));
        self.aliases.insert(alias, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(import) => self.import(&import.tree, Vec::new(), matches!(import.vis, Visibility::Inherited)),
            // Inline modules hold tests.
            Item::Mod(_) => {}
            _ => syn::visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Names = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.paths.extend((names.len() > 1).then_some(names));
        syn::visit::visit_path(self, path);
    }
}

/// The module that defines what `path` names in the module `at`. That is `at` itself for another crate's item.
fn home(modules: &BTreeMap<Names, Module>, mut at: Names, path: &[String]) -> Names {
    for (index, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        let is_last = index + 1 == path.len();
        match (name.as_str(), modules[&at].aliases.get(name)) {
            ("crate", _) => at.clear(),
            ("super", _) => drop(at.pop()),
            ("self", _) => {}
            // A function may be named after its module.
            (_, Some(alias)) if is_last && index > 0 && name != "*" => return home(modules, at, alias),
            _ if modules.contains_key(&child) => at = child,
            _ => break,
        }
    }
    at
}

pub fn graph(sources: impl IntoIterator<Item = (Names, String)>) -> Graph {
    let parse = |(name, code): (Names, String)| {
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&code).unwrap());
        (name, module)
    };
    let modules: BTreeMap<_, _> = sources.into_iter().map(parse).collect();
    let imports = |(name, module): (&Names, &Module)| {
        let homes = module.paths.iter().map(|path| home(&modules, name.clone(), path));
        (name.clone(), homes.filter(|home| home != name).collect())
    };
    modules.iter().map(imports).collect()
}

/// Each of the library's modules, with its code.
pub fn sources(src: &Path) -> Vec<(Names, String)> {
    let files = WalkDir::new(src).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|kind| kind == "rs") && !path.ends_with("main.rs"));
    let source = |path: std::path::PathBuf| {
        let module = path.strip_prefix(src).unwrap().with_extension("");
        let names = module.iter().map(|name| name.to_str().unwrap().to_owned());
        (names.filter(|name| name != "mod" && name != "lib").collect(), fs::read_to_string(path).unwrap())
    };
    files.map(source).collect()
}

/// The modules that lie on a circle, or between two.
pub fn circling(mut graph: Graph) -> Vec<String> {
    loop {
        let imported: BTreeSet<&Names> = graph.values().flatten().collect();
        let is_end =
            |name: &&Names| !imported.contains(name) || !graph[*name].iter().any(|next| graph.contains_key(next));
        let Some(end) = graph.keys().find(is_end).cloned() else { break };
        graph.remove(&end);
    }
    graph.keys().map(|name| name.join("::")).collect()
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let circle = |last: &str| {
        let files = [
            ("", "mod a; mod d;"),
            ("a", "mod b; mod c; pub(crate) use b::B; pub(crate) use c::C;"),
            ("a b", "use super::{C as Other}; pub(crate) struct B;"),
            ("a c", "pub(super) struct C(crate::d::D);"),
            ("d", last),
        ];
        circling(graph(files.map(|(name, code)| (name.split_whitespace().map(Into::into).collect(), code.into()))))
    };
    assert_eq!(circle("use crate::a::B; struct D;"), ["a::b", "a::c", "d"]);
    assert!(circle("use std::fmt; struct D; // crate::a::B").is_empty());
}
