//! The html5lib conformance tests, read from `$SEMDOM_DATA/html5lib`. docs/parsing.md lists the exceptions.
//!
//! A test cannot skip itself, so these are ignored, and `make test` includes them where that data folder exists.

use std::path::PathBuf;

use encoding_rs::Encoding;
use semdom_core::dev::{decode, html};

/// Each case of each file in a folder, as the file's name and the bytes after `#data`.
fn cases(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = PathBuf::from(std::env::var_os("SEMDOM_DATA").unwrap_or_default()).join("html5lib").join(folder);
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("SEMDOM_DATA lacks {}: {error}", folder.display()));
    let mut cases = Vec::new();
    for path in
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "dat"))
    {
        let file = [b"\n", &*std::fs::read(&path).unwrap()].concat();
        let starts: Vec<_> = memchr::memmem::find_iter(&file, b"\n#data\n").chain([file.len()]).collect();
        let name = path.file_name().unwrap().to_string_lossy();
        cases.extend(
            starts.windows(2).map(|pair| (name.to_string(), file[pair[0] + "\n#data".len()..pair[1]].to_vec())),
        );
    }
    cases
}

#[test]
#[ignore = "needs html5lib-tests in the folder that SEMDOM_DATA names"]
fn tree_construction() {
    let cases = cases("tree-construction");
    let (mut passed, mut failures) = (0, Vec::new());
    for (file, case) in cases {
        let case = String::from_utf8(case).unwrap();
        let (markup, rest) = case.split_once("\n#errors\n").unwrap();
        let markup = markup.strip_prefix('\n').unwrap_or(markup);
        if rest.lines().any(|line| line == "#script-on" || line == "#document-fragment") {
            continue;
        }
        let expected = rest.split_once("#document\n").unwrap().1.trim_end();
        let actual = html::dump(&html::parse_light_tree(markup.to_owned()));
        if actual.trim_end() == expected {
            passed += 1;
        } else {
            failures.push(format!("{file}: {markup:?}\nexpected:\n{expected}\nactual:\n{actual}"));
        }
    }
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
    assert!(passed > 1400, "only {passed} cases were found");
    println!("{passed} passed");
}

#[test]
#[ignore = "needs html5lib-tests in the folder that SEMDOM_DATA names"]
fn encoding() {
    let cases = cases("encoding");
    let mut failures = Vec::new();
    for (file, case) in &cases {
        let end = memchr::memmem::find(case, b"\n#encoding\n").unwrap();
        let (page, label) = (case.get(1..end).unwrap_or_default(), &case[end + "\n#encoding\n".len()..]);
        let (expected, actual) = (Encoding::for_label(label).unwrap(), decode::sniff(page));
        if actual != expected {
            failures.push(format!("{file}: {:.300?} is {expected:?}, not {actual:?}", String::from_utf8_lossy(page)));
        }
    }
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
    assert!(cases.len() > 70, "only {} cases were found", cases.len());
    println!("{} passed", cases.len());
}
