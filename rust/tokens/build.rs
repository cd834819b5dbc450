//! Writes the tables that `src/layout.rs` describes: the vocabulary from tiktoken-rs, the classes from regex-syntax.

#[path = "src/layout.rs"]
mod layout;

use std::path::Path;

use layout::{BLOCK, EMPTY, class};
use regex_syntax::hir::{Class, HirKind};

/// The ranks above these are special tokens, which ordinary text never gives.
const TOKENS: u32 = 199_998;

fn main() {
    println!("cargo::rerun-if-changed=src/layout.rs");
    write_vocabulary();
    write_classes();
}

fn write_vocabulary() {
    let encoding = tiktoken_rs::o200k_base().expect("tiktoken-rs carries the vocabulary");
    let (mut slots, mut tokens) = (vec![EMPTY; layout::SLOTS], Vec::new());
    // The commonest tokens come first, and so get the slot that is tried first.
    for rank in 0..TOKENS {
        let token = encoding.decode_bytes(&[rank]).expect("the ranks have no gap");
        let (check, mut places) = layout::places(&token);
        let free = places.find(|&place| slots[place] == EMPTY).expect("there are more slots than tokens");
        slots[free] = check | tokens.len() as u32;
        tokens.push(u8::try_from(token.len()).expect("a token is short"));
        tokens.extend(token);
    }
    assert!(tokens.len() < layout::OFFSET_MASK as usize);
    write("slots", &slots.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    write("tokens", &tokens);
}

fn write_classes() {
    let mut classes = vec![class::SIGN; char::MAX as usize + 1];
    for (pattern, class) in [
        (r"[\p{Lu}\p{Lt}]", class::UPPER),
        (r"\p{Ll}", class::LOWER),
        (r"[\p{Lm}\p{Lo}]", class::UPPER | class::LOWER),
        (r"\p{M}", class::UPPER | class::LOWER | class::SIGN),
        (r"\p{N}", class::NUMBER),
        (r"\s", class::SPACE),
        (r"[\r\n]", class::SPACE | class::LINE_BREAK),
    ] {
        let parsed = regex_syntax::parse(pattern).expect("the pattern is valid");
        let HirKind::Class(Class::Unicode(set)) = parsed.kind() else { panic!("{pattern} is not a class") };
        for range in set.ranges() {
            classes[range.start() as usize..=range.end() as usize].fill(class);
        }
    }
    let (mut numbers, mut blocks) = (Vec::new(), Vec::new());
    for block in classes.chunks(BLOCK) {
        let number = blocks.iter().position(|&known| known == block).unwrap_or_else(|| {
            blocks.push(block);
            blocks.len() - 1
        });
        numbers.push(u8::try_from(number).expect("most blocks are alike"));
    }
    write("block_numbers", &numbers);
    write("blocks", &blocks.concat());
}

fn write(name: &str, table: &[u8]) {
    let folder = std::env::var_os("OUT_DIR").expect("Cargo names the folder");
    std::fs::write(Path::new(&folder).join(name), table).expect("the folder is writable");
}
