//! Follows names through modules and re-exports to the files that define them.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{Item, ItemKind, Segments, Source, Visibility};

/// For each file, the files that it imports, each with the names that it takes from there.
pub type Imports<'a> = BTreeMap<&'a str, BTreeMap<&'a str, BTreeSet<String>>>;

pub struct Modules<'a> {
    sources: &'a [Source],
    /// The file and the items of each module.
    modules: BTreeMap<&'a [String], (&'a str, Vec<&'a Item>)>,
}

impl<'a> Modules<'a> {
    pub fn new(sources: &'a [Source]) -> Self {
        let mut modules = BTreeMap::new();
        for source in sources {
            modules.insert(&source.module[..], (&*source.name, Vec::new()));
        }
        for source in sources {
            for item in &source.items {
                let inline = (&*source.name, Vec::new());
                if item.kind == ItemKind::Module {
                    modules.entry(&item.path).or_insert(inline.clone());
                }
                modules.entry(&item.module).or_insert(inline).1.push(item);
            }
        }
        Self { sources, modules }
    }

    fn items(&self, module: &[String]) -> &[&'a Item] {
        self.modules.get(module).map_or(&[], |found| &found.1)
    }

    /// The module that defines what `path` means in `module`, and the name that it has there.
    /// A module itself has no definition, and a name from another crate stays where it is written.
    fn definition(&self, module: &[String], path: &[String]) -> Option<(Segments, String)> {
        let (name, rest) = path.split_first()?;
        if name == "crate" {
            return self.definition(&path[..1], rest);
        }
        let name = name.trim_end_matches('!');
        let child = [module, &[name.to_owned()]].concat();
        let is_module = self.modules.contains_key(&child[..]);
        // A function may have the name of a module, as in `pub use inspect::inspect`.
        let binding = self.items(module).iter().find(|item| {
            item.kind == ItemKind::Use && item.name == name && name != "*" && {
                let is_circular = item.path[0] == name && !is_module;
                !is_circular && (rest.is_empty() || !is_module)
            }
        });
        match binding {
            Some(item) => self.definition(module, &[&item.path, rest].concat()),
            None if is_module => self.definition(&child, rest),
            None => Some((module.to_vec(), name.to_owned())),
        }
    }

    /// A `pub use` is no import, but a name that it binds is one wherever code mentions it.
    pub fn imports(&self) -> Imports<'a> {
        let mut imports = Imports::new();
        for source in self.sources {
            let uses = source.items.iter().filter(|item| {
                item.kind == ItemKind::Use && item.visibility == Visibility::Private
            });
            let uses = uses.map(|item| (&item.module, &item.path));
            let mentions = source.mentions.iter().map(|at| (&at.module, &at.path));
            let imported = imports.entry(&source.name).or_default();
            for (module, path) in BTreeSet::from_iter(uses.chain(mentions)) {
                // A lone word that is also the name of a module is most likely a variable.
                let child = [&module[..], path].concat();
                if !self.modules.contains_key(&child[..])
                    && let Some((home, name)) = self.definition(module, path)
                    && let Some(&(file, _)) = self.modules.get(&home[..])
                    && file != source.name
                {
                    imported.entry(file).or_default().insert(name);
                }
            }
        }
        imports
    }

    /// The full paths, as defined, of all that a public module lets other crates name.
    pub fn exports(&self, module: &[String]) -> Vec<Segments> {
        let items = self.items(module).iter();
        let public = items.filter(|item| item.visibility == Visibility::Public);
        let paths = public.flat_map(|item| match self.definition(module, &item.path) {
            Some((home, name)) => vec![[home, vec![name]].concat()],
            None => self.exports(&item.path),
        });
        paths.collect()
    }
}

/// The largest sets of files in which each imports every other, directly or not.
pub fn circles<'a>(imports: &Imports<'a>) -> BTreeSet<BTreeSet<&'a str>> {
    let reach = |file: &'a str| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![file]);
        while let Some(next) = pending.pop() {
            pending.extend(imports[next].keys().filter(|&&other| reached.insert(other)));
        }
        (file, reached)
    };
    let reached: BTreeMap<&str, BTreeSet<&str>> = imports.keys().copied().map(reach).collect();
    let circles = reached.iter().map(|(file, others)| {
        let others = others.iter().copied();
        BTreeSet::from_iter(others.filter(|other| reached[other].contains(file)))
    });
    circles.filter(|files| !files.is_empty()).collect()
}
