//! How long semdom's parser takes beside the Rust parsers that it could have been.
//!
//!     cargo run --release --manifest-path corpus/bench/parsers/Cargo.toml -- DATA

use std::hint::black_box;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use semdom_core::Input;
use semdom_core::dev::read;

const ROUNDS: usize = 7;

fn semdom(page: &str) {
    black_box(read(Input::Bytes(page.as_bytes().into()), &Default::default()).expect("a page"));
}

/// Tokens alone, through its cheapest interface.
fn html5gum(page: &str) {
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: html5gum::Span<()>| {
        black_box(event);
        None::<()>
    });
    emitter.naively_switch_states(true);
    html5gum::Tokenizer::new_with_emitter(page, emitter).for_each(drop);
}

/// Into scraper's arena.
fn html5ever(page: &str) {
    black_box(scraper::Html::parse_document(page));
}

/// Every fourth of the pages that still have their scripts.
fn pages(data: &Path) -> std::io::Result<Vec<String>> {
    let mut paths: Vec<_> = data.join("wcxb/dev/html").read_dir()?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut pages = Vec::new();
    for path in paths {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(std::fs::File::open(path)?).read_to_end(&mut bytes)?;
        pages.push(String::from_utf8_lossy(&bytes).into_owned());
    }
    Ok(pages.into_iter().filter(|page| page.contains("<script")).step_by(4).collect())
}

fn main() -> std::io::Result<()> {
    let pages = pages(Path::new(&std::env::args().nth(1).expect("the data folder, as an argument")))?;
    println!("{} pages of {} KB", pages.len(), pages.iter().map(String::len).sum::<usize>() / pages.len() / 1000);
    for (name, parse) in [("semdom", semdom as fn(&str)), ("html5gum", html5gum), ("html5ever", html5ever)] {
        let mut best = vec![Duration::MAX; pages.len()];
        for _ in 0..ROUNDS {
            for (page, best) in pages.iter().zip(&mut best) {
                let start = Instant::now();
                parse(page);
                *best = start.elapsed().min(*best);
            }
        }
        println!("{name:10} {:.2?} a page", best.iter().sum::<Duration>() / pages.len() as u32);
    }
    Ok(())
}
