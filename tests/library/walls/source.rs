//! Reads Rust source far enough to tell what it names, imports and defines outside its tests.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The names of a path. Those of a module start with `crate`.
pub type Segments = Vec<String>;

const TEST_ATTRIBUTES: [&str; 2] = ["#[cfg(test)]", "#[cfg(any(test, fuzzing))]"];

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    /// `pub(crate)`, `pub(super)` and the like.
    Restricted,
    Public,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Module,
    /// A struct, an enum, a trait or an alias, but no associated type.
    Type,
    /// One name that a `use` binds, which is `*` for a glob.
    Use,
}

pub struct Item {
    pub kind: ItemKind,
    pub module: Segments,
    pub name: String,
    pub visibility: Visibility,
    /// What a `use` binds, or the full path of any other item.
    pub path: Segments,
}

/// A path in code, outside any `use`. The last name of a macro ends with `!`.
pub struct Mention {
    pub module: Segments,
    pub path: Segments,
}

/// One file without its tests. In all its paths `self` and `super` are resolved.
pub struct Source {
    /// The file's path within `src/`.
    pub name: String,
    pub module: Segments,
    /// The lines of tests are left empty.
    pub text: String,
    pub items: Vec<Item>,
    pub mentions: Vec<Mention>,
}

/// Reads the files under `src` that are built into the product.
pub fn read_tree(src: &Path) -> Vec<Source> {
    let (mut sources, mut for_tests) = (Vec::new(), Vec::new());
    for file in walkdir::WalkDir::new(src).sort_by_file_name() {
        let path = file.unwrap().into_path();
        let name = path.strip_prefix(src).unwrap().to_str().unwrap();
        if name.ends_with(".rs") && name != "main.rs" {
            let code = fs::read_to_string(&path).unwrap();
            let source = Source::new(name, &code);
            let modules = test_modules(&code).map(|name| [&source.module[..], &[name]].concat());
            for_tests.extend(modules);
            sources.push(source);
        }
    }
    sources.retain(|source| !for_tests.iter().any(|test| source.module.starts_with(test)));
    sources
}

/// The modules in files of their own that `code` declares for tests alone.
fn test_modules(code: &str) -> impl Iterator<Item = String> {
    let pairs = code.lines().zip(code.lines().skip(1));
    let items = pairs.filter(|(attribute, _)| TEST_ATTRIBUTES.contains(attribute));
    items.filter_map(|(_, item)| Some(item.strip_suffix(';')?.split_once("mod ")?.1.to_owned()))
}

impl Source {
    pub fn new(name: &str, code: &str) -> Self {
        let names = name.trim_end_matches(".rs").split('/');
        let names = names.filter(|&name| name != "mod" && name != "lib");
        let module: Segments = ["crate"].into_iter().chain(names).map(From::from).collect();
        let text = without_tests(code);
        let tokens = text.parse();
        let tokens = tokens.unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut source = Self {
            name: name.to_owned(),
            module: module.clone(),
            text,
            items: Vec::new(),
            mentions: Vec::new(),
        };
        source.scan(tokens, &module, false);
        source
    }

    /// The folder of `src/` that holds the file. It is empty for `lib.rs`.
    pub fn folder(&self) -> &str {
        self.module.get(1).map_or("", |name| name)
    }

    /// Every path that the file writes, in a `use` or elsewhere.
    pub fn paths(&self) -> impl Iterator<Item = &Segments> {
        let uses = self.items.iter().filter(|item| item.kind == ItemKind::Use);
        let mentions = self.mentions.iter().map(|mention| &mention.path);
        uses.map(|item| &item.path).chain(mentions)
    }

    fn scan(&mut self, code: TokenStream, module: &[String], is_in_impl: bool) {
        let tokens = Vec::from_iter(code);
        // The keywords and first names of paths since the item or statement began.
        let mut head: Vec<String> = Vec::new();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            at += 1;
            match (token, after) {
                (TokenTree::Group(group), _) => {
                    let is_body = group.delimiter() == Delimiter::Brace;
                    let has = |keyword| head.iter().any(|word| word == keyword);
                    let is_impl = is_body && (has("impl") || has("trait")) && !has("fn");
                    let inner = match before {
                        [.., keyword, name] if is_word(keyword, "mod") => vec![name.to_string()],
                        _ => Vec::new(),
                    };
                    self.scan(group.stream(), &[module, &inner].concat(), is_impl);
                    if is_body {
                        head.clear();
                    }
                }
                // `use<'a>` is a bound.
                (TokenTree::Ident(word), [next, ..]) if word == "use" && !is_mark(next, '<') => {
                    let tree = after.split(|token| is_mark(token, ';')).next().unwrap();
                    self.scan_use(tree, module, &[], visibility(before));
                    at += tree.len();
                }
                (TokenTree::Ident(word), [TokenTree::Ident(name), ..])
                    if let Some(kind) = declared_by(&word.to_string(), is_in_impl) =>
                {
                    self.items.push(Item {
                        kind,
                        module: module.to_vec(),
                        name: name.to_string(),
                        visibility: visibility(before),
                        path: [module, &[name.to_string()]].concat(),
                    });
                    head.push(word.to_string());
                    at += 1;
                }
                (TokenTree::Ident(word), _) => {
                    head.push(word.to_string());
                    let mut path = joined(&[], word.to_string(), module);
                    while let [first, second, TokenTree::Ident(name), ..] = &tokens[at..]
                        && is_mark(first, ':')
                        && is_mark(second, ':')
                    {
                        path = joined(&path, name.to_string(), module);
                        at += 3;
                    }
                    if let [mark, TokenTree::Group(_), ..] = &tokens[at..]
                        && is_mark(mark, '!')
                    {
                        path.last_mut().unwrap().push('!');
                    }
                    if !is_member(before, after) {
                        let module = module.to_vec();
                        self.mentions.push(Mention { module, path });
                    }
                }
                _ if is_mark(token, ';') => head.clear(),
                _ => {}
            }
        }
    }

    /// Adds an item for each name that the branches of a `use` bind.
    fn scan_use(
        &mut self,
        tree: &[TokenTree],
        module: &[String],
        prefix: &[String],
        visibility: Visibility,
    ) {
        for branch in tree.split(|token| is_mark(token, ',')) {
            let names = branch.iter().take_while(|token| !is_word(token, "as"));
            let path = names
                .filter(|token| matches!(token, TokenTree::Ident(_)) || is_mark(token, '*'))
                .fold(prefix.to_vec(), |path, name| {
                    joined(&path, name.to_string(), module)
                });
            let name = match branch {
                [] => continue,
                [.., TokenTree::Group(group)] => {
                    self.scan_use(&Vec::from_iter(group.stream()), module, &path, visibility);
                    continue;
                }
                [.., keyword, alias] if is_word(keyword, "as") => alias.to_string(),
                _ => path.last().unwrap().clone(),
            };
            self.items.push(Item {
                kind: ItemKind::Use,
                module: module.to_vec(),
                name,
                visibility,
                path,
            });
        }
    }
}

/// Empties the lines of each item, field or statement that is for tests, with its documentation.
fn without_tests(code: &str) -> String {
    let mut lines = Vec::from_iter(code.lines());
    let indent = |line: &str| line.len() - line.trim_start().len();
    while let Some(at) = (lines.iter()).position(|line| TEST_ATTRIBUTES.contains(&line.trim())) {
        let is_last = |&end: &usize| {
            let depth = indent(lines[end]).saturating_sub(indent(lines[at]));
            let may_end = match lines[end].chars().last() {
                Some(';') => depth <= 4,
                Some(',' | '}') => depth == 0,
                _ => false,
            };
            may_end
                && !lines[end].trim_start().starts_with("//")
                && lines[at..=end].join("\n").parse::<TokenStream>().is_ok()
        };
        let end = (at..lines.len()).find(is_last).expect("an item ends");
        let above = lines[..at].iter().rev();
        let docs = above.take_while(|line| line.trim_start().starts_with("///"));
        let start = at - docs.count();
        lines[start..=end].fill("");
    }
    lines.join("\n")
}

/// Adds a name to a path that is written in `module`.
fn joined(path: &[String], name: String, module: &[String]) -> Segments {
    let base = if path.is_empty() { module } else { path };
    match &*name {
        "self" => base.to_vec(),
        "super" => base[..base.len() - 1].to_vec(),
        _ => [path, &[name]].concat(),
    }
}

fn declared_by(keyword: &str, is_in_impl: bool) -> Option<ItemKind> {
    match keyword {
        "mod" => Some(ItemKind::Module),
        "struct" | "enum" | "trait" | "type" if !is_in_impl => Some(ItemKind::Type),
        _ => None,
    }
}

/// The visibility of the item whose keyword follows these tokens.
fn visibility(before: &[TokenTree]) -> Visibility {
    match before {
        [.., word] if is_word(word, "pub") => Visibility::Public,
        [.., word, TokenTree::Group(_)] if is_word(word, "pub") => Visibility::Restricted,
        _ => Visibility::Private,
    }
}

/// Whether the name between these tokens is that of a field, a method or a parameter.
fn is_member(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_accessed =
        matches!(before, [.., other, dot] if is_mark(dot, '.') && !is_mark(other, '.'));
    let is_labelled =
        matches!(after, [colon, other, ..] if is_mark(colon, ':') && !is_mark(other, ':'));
    is_accessed || is_labelled || before.last().is_some_and(|word| is_word(word, "fn"))
}

fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == wanted)
}

fn is_mark(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}
