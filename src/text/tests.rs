use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};

use super::*;
use crate::{learn::Lesson, rules::Kind};

/// Each message's id, with the arguments that it uses.
fn catalogue(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut catalogue = BTreeMap::<String, BTreeSet<String>>::new();
    let mut id = "";
    for line in Words(language).source().lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(|c: char| c.is_ascii_lowercase()) {
            id = line.split(' ').next().unwrap();
            assert!(Words(language).bundle().has_message(id), "{id} does not parse");
            assert!(
                catalogue.insert(id.to_owned(), BTreeSet::new()).is_none(),
                "{id} stands twice"
            );
        }
        for after in line.split('$').skip(1) {
            catalogue.get_mut(id).unwrap().insert(after.split(' ').next().unwrap().to_owned());
        }
    }
    catalogue
}

fn sources(folder: &Path) -> String {
    let read = |entry: fs::DirEntry| match entry.path() {
        path if path.is_dir() => sources(&path),
        path => fs::read_to_string(path).unwrap(),
    };
    fs::read_dir(folder).unwrap().flatten().map(read).collect()
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    let english = catalogue(Language::English);
    assert_eq!(catalogue(Language::Simplified), english);
    assert_eq!(catalogue(Language::Traditional), english);
}

/// The id and the arguments of each `tr!`.
fn uses(code: TokenStream, found: &mut BTreeSet<(String, BTreeSet<String>)>) {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let [.., TokenTree::Ident(name), TokenTree::Punct(_)] = &tokens[..index]
            && name == "tr"
        {
            let inside: Vec<String> =
                group.stream().into_iter().map(|token| token.to_string()).collect();
            let mut parts = inside.split(|token| token == ",").skip(1).filter_map(<[_]>::first);
            let id = parts.next().unwrap().trim_matches('"').to_owned();
            found.insert((id, parts.cloned().collect()));
        }
        uses(group.stream(), found);
    }
}

#[test]
fn every_message_is_used_and_every_use_fits_its_message() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut used = BTreeSet::new();
    uses(code.parse().unwrap(), &mut used);
    for lesson in Kind::ALL.into_iter().flat_map(Lesson::all) {
        let steps = (1..=lesson.step_count()).map(|step| format!("-{step}"));
        for ending in steps.chain([String::new()]) {
            used.insert((format!("lesson-{}{ending}", lesson.name), BTreeSet::new()));
        }
    }
    let written = BTreeSet::from_iter(catalogue(Language::English));
    let unwritten: Vec<_> = used.difference(&written).collect();
    assert!(unwritten.is_empty(), "no message fits {unwritten:?}");
    let unused: Vec<_> = written.difference(&used).collect();
    assert!(unused.is_empty(), "nothing uses {unused:?}");
}

#[test]
fn arguments_stand_bare() {
    assert_eq!(tr!(Words(Language::Traditional), "peer-left", name = "阿明"), "阿明 已經離開。");
}

#[test]
fn system_locales_find_their_language() {
    for (tag, language) in [
        ("en_GB.UTF-8", Some(Language::English)),
        ("zh", Some(Language::Simplified)),
        ("zh-SG", Some(Language::Simplified)),
        ("zh-Hans-HK", Some(Language::Simplified)),
        ("zh_TW.Big5", Some(Language::Traditional)),
        ("zh-HK", Some(Language::Traditional)),
        ("zh-Hant", Some(Language::Traditional)),
        ("fr-FR", None),
    ] {
        assert_eq!(language_of(tag), language, "{tag}");
    }
}
