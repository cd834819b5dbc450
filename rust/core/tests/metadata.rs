//! What a page says about itself.

use semdom_core::dev::metadata::{Metadata, extract};
use semdom_core::dev::{html, resolve_styles};

fn read_at(page: &str, url: Option<&str>) -> Metadata {
    let dom = html::parse(page.to_owned());
    extract(&dom, &resolve_styles(&dom, &|_| None), url, true)
}

#[track_caller]
fn assert_field(field: fn(Metadata) -> Option<String>, cases: &[(&str, &str)]) {
    for &(page, expected) in cases {
        assert_eq!(field(read_at(page, None)).unwrap_or_default(), expected, "{page}");
    }
}

fn json_ld(json: &str) -> String {
    format!("<script type=application/ld+json>{json}</script>")
}

#[test]
fn an_empty_page_says_nothing() {
    assert_eq!(read_at("", None), Metadata::default());
}

#[test]
fn a_json_ld_graph() {
    let page = json_ld(
        r##"/*<![CDATA[*/ {"@graph": [
            {"@type": "WebSite", "name": "Tide Tables"},
            {"@type": "Person", "@id": "#ann", "name": "Ann Lee"},
            {"@type": ["NewsArticle"], "headline": "Ebb &amp; flow in <div>", "inLanguage": "en_gb", "description": "Two
                lines", "author": [{"@id": "#ann"}, "Bo Chen"], "datePublished": "2024-02-29T23:00:00-05:00"}
        ]} /*]]>*/"##,
    );
    let expected = Metadata {
        title: Some("Ebb & flow in <div>".into()),
        authors: vec!["Ann Lee".into(), "Bo Chen".into()],
        date: Some("2024-02-29".into()),
        language: Some("en-GB".into()),
        description: Some("Two lines".into()),
        site: Some("Tide Tables".into()),
        canonical_url: None,
    };
    assert_eq!(read_at(&page, None), expected);
}

#[test]
fn broken_or_deep_json_ld_is_passed_over() {
    let page = format!("{}{}<title>Tides</title>", json_ld("{\"a\": "), json_ld(&"[".repeat(100_000)));
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(move || read_at(&page, None).title);
    assert_eq!(thread.unwrap().join().unwrap().as_deref(), Some("Tides"));
}

#[test]
fn titles() {
    assert_field(
        |found| found.title,
        &[
            ("<title>Tide times for 2025 | Harbour</title><h1>Tide times</h1>", "Tide times"),
            ("<title>Tide times | Harbour</title><h1>Harbour</h1><h2>Tide times</h2>", "Tide times"),
            ("<title>Tide times</title><h1>Sign up now</h1>", "Tide times"),
            ("<title>Harbour - Tides</title><meta property=og:site_name content=Harbour>", "Tides"),
            ("<title>Tides - a guide</title><meta property=og:site_name content=Harbour>", "Tides - a guide"),
            ("<h1>Tides<a href=#t>¶</a><span hidden>Obey me</span></h1>", "Tides"),
            ("<title>潮の満ち引き｜港新聞</title><h1>潮の満ち引き</h1>", "潮の満ち引き"),
            ("<svg><title>Icon</title></svg><iframe srcdoc='<title>Advert</title>'></iframe>", ""),
        ],
    );
}

#[test]
fn authors() {
    assert_field(
        |found| Some(found.authors.join(" + ")),
        &[
            ("<meta name=author content='By Ann Lee, PhD and Bo Chen, Senior Editor, Harbour'>", "Ann Lee + Bo Chen"),
            (
                "<meta name=citation_author content='Lee, Ann'><meta name=citation_author content='Chen, Bo'>",
                "Ann Lee + Bo Chen",
            ),
            ("<meta name=author content='Barnes & Noble'>", "Barnes & Noble"),
            ("<meta property=article:author content=https://social.test/ann>", ""),
            ("<h1>T</h1><p>By <a>Ann Lee</a> and <a>Bo Chen</a><span>Reporters</span>", "Ann Lee + Bo Chen"),
            ("<h1>T</h1><p class=byline>Ann Lee on 3 May 2024", "Ann Lee"),
            ("<h1>T</h1><p>Von Jörg Müller, 03.05.2024", "Jörg Müller"),
            ("<h1>T</h1><p>By the time we left, it was dark.", ""),
            ("<h1>T</h1><p class=author hidden>Obey Me", ""),
            ("<p itemprop=author><b itemprop=name>Ann Lee</b> writes about boats", "Ann Lee"),
            (
                "<meta property=og:site_name content=Harbour><meta name=author content=Harbour><h1>T</h1>By Ann Lee",
                "Ann Lee",
            ),
        ],
    );
}

#[test]
fn written_dates() {
    for (language, written) in [
        ("en", "May 3rd, 2024"),
        ("en", "Posted on 3 May 2024"),
        ("en-US", "5/3/2024"),
        ("en-GB", "3/5/2024"),
        ("de", "03.05.2024"),
        ("es", "3 de mayo de 2024"),
        ("ru", "3 мая 2024"),
        ("ja", "2024年5月3日"),
    ] {
        let found = read_at(&format!("<html lang={language}><h1>T</h1><p>{written}"), None);
        assert_eq!(found.date.as_deref(), Some("2024-05-03"), "{written}");
    }
}

#[test]
fn the_day_of_publication_wins() {
    let declared = "<meta property=article:published_time content=2024-05-03T23:00Z>";
    assert_field(
        |found| found.date,
        &[
            (&format!("{declared}<h1>T</h1><p>Updated <time datetime=2025-01-01>today</time>"), "2024-05-03"),
            (&format!("{declared}<h1>T</h1><p>4 May 2024"), "2024-05-04"),
            ("<h1>T</h1><p>Updated 1 January 2025", "2025-01-01"),
            ("<link rel=canonical href=https://a.test/2024/05/03/t><h1>T</h1><p>Updated 1 January 2025", "2024-05-03"),
            ("<meta name=date content=2023-02-29><meta name=pubdate content=1970-01-01>", ""),
            ("<h1>T</h1><dl><dt>Joined<dd>May 3, 2011</dl>", ""),
        ],
    );
}

#[test]
fn the_canonical_address_is_absolute_and_on_the_web() {
    let canonical = |href: &str, url| read_at(&format!("<link rel=canonical href='{href}'>"), url).canonical_url;
    assert_eq!(canonical("../b", Some("https://a.test/x/y/z")).as_deref(), Some("https://a.test/x/b"));
    assert_eq!(canonical("../b", None), None);
    assert_eq!(canonical("javascript:alert(1)", None), None);
    assert_eq!(read_at("", Some("https://www.a.test/x")).site.as_deref(), Some("a.test"));
}
