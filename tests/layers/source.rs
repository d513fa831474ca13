//! The crate's source, as the paths that each file names. It reads tokens and not syntax, so it
//! sees into macros. Code that only tests compile is left out.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub type ModulePath = Vec<String>;

#[derive(Default)]
pub struct File {
    pub path: String,
    pub module: ModulePath,
    /// Each path in a `use` or in the code, as it is written.
    pub paths: Vec<ModulePath>,
    /// The names that a `use` brings in, and for what.
    names: Vec<(String, ModulePath)>,
    pub types: Vec<String>,
}

pub struct Crate {
    pub files: Vec<File>,
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn is_test_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    let text = || group.to_string().replace(' ', "");
    group.delimiter() == Delimiter::Bracket
        && ["[cfg(test)", "[cfg(all(test,", "[cfg(doctest)"].iter().any(|it| text().starts_with(it))
}

impl File {
    fn new(path: &str, text: &str) -> Self {
        let parts = path.trim_end_matches(".rs").split('/').skip(1);
        let module =
            parts.filter(|it| !["mod", "lib", "main"].contains(it)).map(Into::into).collect();
        let mut file = Self { path: path.into(), module, ..Self::default() };
        file.scan(text.parse().unwrap(), &[], false);
        file
    }

    /// `prefix` is what stands before the braces of a `use` that these tokens are in.
    fn scan(&mut self, tokens: TokenStream, prefix: &[String], mut in_use: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut rest, mut path) = (&tokens[..], prefix.to_vec());
        while let [token, after @ ..] = rest {
            rest = after;
            let goes_on = is(rest.first(), ":") && is(rest.get(1), ":");
            match token {
                _ if is_test_attribute(token) => {
                    let end = rest.iter().position(|it| is_block(it) || is(Some(it), ";"));
                    rest = &rest[end.map_or(rest.len(), |end| end + 1)..];
                }
                TokenTree::Group(group) => {
                    let prefix = std::mem::replace(&mut path, prefix.to_vec());
                    self.scan(group.stream(), if in_use { &prefix } else { &[] }, in_use);
                }
                TokenTree::Ident(word) if word == "use" => in_use = !is(rest.first(), "<"),
                TokenTree::Ident(word)
                    if ["struct", "enum", "trait"].iter().any(|it| word == it) =>
                {
                    if let Some(TokenTree::Ident(name)) = rest.first() {
                        self.types.push(name.to_string());
                    }
                }
                TokenTree::Ident(word) if goes_on => {
                    path.push(word.to_string());
                    rest = &rest[2..];
                }
                TokenTree::Ident(_) | TokenTree::Punct(_) if in_use || !path.is_empty() => {
                    let mut whole = std::mem::replace(&mut path, prefix.to_vec());
                    match token.to_string().as_str() {
                        ";" => in_use = false,
                        "," => {}
                        last => {
                            whole.extend((last != "self").then(|| last.to_owned()));
                            let mut name = whole.last().unwrap().clone();
                            if in_use && is(rest.first(), "as") {
                                (name, rest) = (rest[1].to_string(), &rest[2..]);
                            }
                            self.names.extend(in_use.then(|| (name, whole.clone())));
                            self.paths.push(whole);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

fn read_folder(folder: &Path, files: &mut Vec<File>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|name| name == "tests" || name == "testing") {
            continue;
        }
        match path.is_dir() {
            true => read_folder(&path, files),
            false => files.push(File::new(
                &path.to_string_lossy().replace('\\', "/"),
                &fs::read_to_string(&path).unwrap(),
            )),
        }
    }
}

impl Crate {
    pub fn read(folder: &str) -> Self {
        let mut files = Vec::new();
        read_folder(Path::new(folder), &mut files);
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { files }
    }

    pub fn of<const N: usize>(files: [(&str, &str); N]) -> Self {
        Self { files: files.iter().map(|(path, text)| File::new(path, text)).collect() }
    }

    pub fn is_folder(&self, module: &[String]) -> bool {
        self.files.iter().any(|it| it.module.len() > module.len() && it.module.starts_with(module))
    }

    /// Each file, with the module that defines each thing of this crate that it names.
    pub fn imports(&self) -> impl Iterator<Item = (&File, ModulePath)> {
        self.files.iter().flat_map(move |file| {
            file.paths.iter().filter_map(move |path| Some((file, self.home(&file.module, path)?)))
        })
    }

    /// Where `path`, as written in `module`, leads through any re-exports.
    fn home(&self, module: &[String], path: &[String]) -> Option<ModulePath> {
        let mut here = module.to_vec();
        for (place, part) in path.iter().enumerate() {
            let child = [&here[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => here.clear(),
                "self" => {}
                "super" => drop(here.pop()),
                _ if self.files.iter().any(|it| it.module == child) => here = child,
                _ if place == 0 => return None,
                _ => {
                    let file = self.files.iter().find(|it| it.module == here)?;
                    let Some((_, meant)) = file.names.iter().find(|(name, _)| name == part) else {
                        break;
                    };
                    return self.home(&here, &[meant, &path[place + 1..]].concat());
                }
            }
        }
        Some(here)
    }
}
