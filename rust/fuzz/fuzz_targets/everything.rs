//! Puts a page through every later stage.

use std::sync::LazyLock;

use semdom_core::{
    ChunkOptions, Error, Format, Input, InputFormat, Limits, Page, ParseOptions, Plan, Policy, Printer, ReadOptions,
    RenderOptions, Request, Selection, Side, Task, chunks, diff, relevant, render,
};

static POLICIES: LazyLock<[Policy; 5]> = LazyLock::new(|| {
    let terms = ["a", "the", "price", "é", "漢"].map(|word| vec![(word.to_owned(), 1.0)]);
    let values = ["price", "date", "time", "phone", "email", "address", "quantity"].map(str::to_owned);
    [Task::Read, Task::Find, Task::Pricing, Task::Form, Task::Navigate]
        .map(|task| Policy::new(task, &terms, &[], &values).unwrap())
});

/// Stands in for Python's layout, with a line for each entry.
struct Lines<'a>(&'a Page);

impl Printer for Lines<'_> {
    type Error = Error;

    fn print(&mut self, selection: &Selection, options: RenderOptions) -> Result<String, Error> {
        Ok(render(self.0, selection, options)?.texts().collect::<Vec<_>>().join("\n"))
    }

    fn count(&mut self, texts: &[String]) -> Result<Vec<usize>, Error> {
        Ok(texts.iter().map(|text| semdom_tokens::count(text)).collect())
    }
}

fn parse(bytes: &[u8]) -> Option<Page> {
    let is_markdown = bytes.starts_with(b"---") || bytes.starts_with(b"#");
    let format = if is_markdown { InputFormat::Markdown } else { InputFormat::Html };
    let read = ReadOptions { format, limits: Limits::new(1 << 20), ..Default::default() };
    Page::parse(Input::Bytes(bytes.into()), &ParseOptions { read, url: Some("https://a.test/b"), ..Default::default() })
        .ok()
}

/// The length chooses the options, so that one run stays quick and the fuzzer reaches them all.
pub fn run(bytes: &[u8]) {
    let Some(page) = parse(bytes) else { return };
    let choice = bytes.len();
    let focus = page.nodes().all.len().checked_sub(1 + choice % 11).filter(|_| choice % 7 == 0);
    for format in [Format::Semantic, Format::Markdown, Format::Text, Format::Json] {
        let options = RenderOptions { format, urls: choice % 5 < 3, images: true };
        let focus = focus.map(|node| page.id_of(node));
        let request = Request { policy: POLICIES.get(choice % 6), focus, content: Default::default(), render: options };
        let plan = Plan::new(&page, request).unwrap();
        for budget in [None, Some(choice % 97)] {
            render(&page, &plan.select(&page, budget), options).unwrap();
        }
        let sizes = ChunkOptions { max_tokens: 20 + choice % 101, overlap: choice % 3 * 4, render: options };
        let found = chunks(&page, &plan.select(&page, None), sizes, &mut Lines(&page)).unwrap();
        assert!(found.iter().all(|chunk| chunk.tokens == semdom_tokens::count(&chunk.text)));
    }
    _ = (page.metadata(), page.next_url());
    let records = semdom_core::Records::new(&page);
    _ = (records.offers(), records.posts(), records.items(), records.tables(), records.links(), page.declared_data());
    let side = |page| Side { page, relevant: None };
    assert!(diff(side(&page), side(&page)).changes.is_empty());
    // Swapping the halves moves lines. Changing a digit leaves a snapshot or an archive readable.
    let mut edited = bytes.to_vec();
    edited[choice / 2..].iter_mut().filter(|byte| byte.is_ascii_digit()).take(1).for_each(|digit| *digit ^= 1);
    let swapped = [&bytes[choice / 2..], &bytes[..choice / 2]].concat();
    for other in [swapped, edited].iter().filter_map(|bytes| parse(bytes)) {
        let [old, new] = [&page, &other].map(|page| POLICIES.get(choice % 6).map(|policy| relevant(page, policy)));
        diff(Side { page: &page, relevant: old.as_deref() }, Side { page: &other, relevant: new.as_deref() });
    }
}
