//! Each formula comes out once, as TeX.

use semdom_core::dev::html;
use semdom_core::dev::math::{delimited, delimited_with_dollars, formula, may_be_formula, uses_single_dollars};

/// The page's text, with each formula between dollars.
fn read(page: &str) -> String {
    let dom = html::parse(page.to_owned());
    let (mut text, mut next) = (String::new(), Some(dom.root()));
    while let Some(node) = next {
        let found = may_be_formula(node).then(|| formula(node)).flatten();
        match &found {
            Some(found) if found.tex.is_empty() => {}
            Some(found) => text += &format!("{0}{1}{0}", if found.display { "$$" } else { "$" }, found.tex),
            None => text += node.text().unwrap_or_default(),
        }
        next = node.first_child().filter(|_| found.is_none()).or_else(|| node.next_outside(dom.root()));
    }
    text
}

const MATHML: &str =
    "<math><semantics><mi>y</mi><annotation encoding=application/x-tex>x^2</annotation></semantics></math>";

#[test]
fn katex() {
    let katex =
        format!("<span class=katex><span class=katex-mathml>{MATHML}</span><span class=katex-html>x2</span></span>");
    assert_eq!(read(&katex), "$x^2$");
    assert_eq!(read(&format!("<span class=katex-display>{katex}</span>")), "$$x^2$$");
    assert_eq!(read("<b data-latex=x^2><span class=katex><span class=katex-html>x2</span></span></b>"), "$x^2$");
    assert_eq!(read("<div class=katex><p>Prose about KaTeX</p></div>"), "Prose about KaTeX");
}

#[test]
fn mathjax_2() {
    let twins = format!(
        "<span class=MathJax_Preview>x2</span><div class=MathJax_Display><span class=MathJax>x2{MATHML}</span></div>"
    );
    assert_eq!(read(&format!("{twins}<script type='math/tex; mode=display'>x^2</script>")), "$$x^2$$");
    assert_eq!(read(&twins), "$$x^2$$");
    assert_eq!(read("<span class=MathJax_Preview>x2</span> alone"), "x2 alone");
    assert_eq!(read("<script type=math/tex>a % why\n + 5\\%</script>"), "$a + 5\\%$");
}

#[test]
fn mathjax_3() {
    let glyph = |kind: &str, code: &str| format!("<mjx-{kind}><mjx-c class=mjx-c{code}></mjx-c></mjx-{kind}>");
    let (x, one, two) = (glyph("mi", "1D465"), glyph("mn", "31"), glyph("mn", "32"));
    let drawn = format!(
        "<mjx-math><mjx-msubsup>{x}<mjx-script>{two}<mjx-spacer></mjx-spacer>{one}</mjx-script></mjx-msubsup></mjx-math>"
    );
    assert_eq!(read(&format!("<mjx-container display=true>{drawn}</mjx-container>")), "$$x_{1}^{2}$$");
    assert_eq!(
        read(&format!("<mjx-container>{drawn}<mjx-assistive-mml>{MATHML}</mjx-assistive-mml></mjx-container>")),
        "$x^2$"
    );
    let sum = glyph("mo", "2211");
    let lower =
        format!("<mjx-box><mjx-munder><mjx-base>{sum}</mjx-base><mjx-under>{one}</mjx-under></mjx-munder></mjx-box>");
    let limits = format!("<mjx-math><mjx-munderover><mjx-over>{two}</mjx-over>{lower}</mjx-munderover></mjx-math>");
    assert_eq!(read(&format!("<mjx-container>{limits}</mjx-container>")), r"$\sum_{1}^{2}$");
    let svg = "<svg><g><g data-mml-node=math><g data-mml-node=mfrac><g data-mml-node=mn><use data-c=31 /></g>\
        <g data-mml-node=mi><use data-c=1D70B /></g><rect/></g></g></g></svg>";
    assert_eq!(read(&format!("<mjx-container>{svg}</mjx-container>")), r"$\frac{1}{\pi}$");
}

#[test]
fn wiki_maths() {
    let page =
        r"<span class=mwe-math-element><span style=display:none><math alttext='{\displaystyle \{a\}}'></math></span>";
    assert_eq!(read(&format!("{page}<img class=mwe-math-fallback-image-inline alt=a></span>")), r"$\{a\}$");
    assert_eq!(read(r"<math alttext='{\displaystyle a}+{b}'></math>"), r"${\displaystyle a}+{b}$");
}

#[test]
fn images_of_tex() {
    assert_eq!(read(r"<img src='/latex.php?latex=x' alt='\pi r^2'>"), r"$\pi r^2$");
    assert_eq!(read(r"<img class=ql-img-displayed-equation alt='\[ a=b \]'>"), "$$a=b$$");
    assert_eq!(read("<img class=latex src=latex-gloves.jpg alt='Latex gloves'><img src=a.png alt=x_1>"), "");
}

#[test]
fn presentation_mathml() {
    for (mathml, tex) in [
        ("<mfrac><mn>1</mn><msqrt><mi>α</mi><mi>x</mi></msqrt></mfrac>", r"\frac{1}{\sqrt{\alpha x}}"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        (
            "<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mi>sin</mi><mo>&#x2061;</mo><mi>x</mi>",
            r"\sum_{i}^{n}\sin x",
        ),
        ("<mover><mi mathvariant=bold>v</mi><mo>→</mo></mover>", r"\vec{\mathbf{v}}"),
        ("<msup><mfenced><mi>a</mi><mi>b</mi></mfenced><mn>2</mn></msup>", "{(a,b)}^{2}"),
        (
            "<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>0</mn></mtd></mtr><mtr></mtr></mtable>",
            r"\begin{matrix}1 & 0 \\ \end{matrix}",
        ),
        ("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>", "{}^{14}C"),
        ("<mtext>$5 {each}</mtext><mphantom><mi>x</mi></mphantom>", r"\text{\$5 \{each\}}"),
        ("<mfrac><mn>1</mn></mfrac>", "1"),
    ] {
        assert_eq!(read(&format!("<math>{mathml}</math>")), format!("${tex}$"));
    }
    assert_eq!(read("<math alttext='x squared'><msup><mi>x</mi><mn>2</mn></msup></math>"), "$x^{2}$");
}

#[test]
fn deep_mathml_needs_no_deep_stack() {
    let page = format!("<math>{}<mi>x</mi>", "<msqrt>".repeat(5_000));
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(move || read(&page));
    assert!(thread.unwrap().join().unwrap().contains(r"\sqrt{x}"));
}

#[test]
fn tex_awaiting_a_script() {
    let text = r"é \(a_1\), \[b\], $$c$$, $d$, \begin{align*}e\end{align*} and \(open";
    let found: Vec<_> = delimited(text).map(|(whole, inner, display)| (&text[whole], &text[inner], display)).collect();
    let environment = r"\begin{align*}e\end{align*}";
    assert_eq!(
        found,
        [(r"\(a_1\)", "a_1", false), (r"\[b\]", "b", true), ("$$c$$", "c", true), (environment, environment, true)]
    );
    assert_eq!(delimited_with_dollars(text).count(), 5);
}

#[test]
fn prices_and_prose_are_not_tex() {
    for text in
        ["$5 or $10", "$5-$10", "5$ or 10$", "$$ - $$$", "$$ · Italian · $$", r"\$x\$", r"\[citation needed\]", "\\é$"]
    {
        assert_eq!(delimited_with_dollars(text).next(), None, "{text}");
    }
}

#[test]
fn single_dollars_need_the_page_to_ask() {
    let asks = |script: &str| uses_single_dollars(&html::parse(format!("<script>{script}</script>")));
    assert!(asks("MathJax = {tex: {inlineMath: [['$', '$']]}}"));
    assert!(asks(r#"renderMathInElement(b, {delimiters: [{left: "$", right: "$"}]})"#));
    assert!(!asks("MathJax = {}; currency = '$'"));
}

#[test]
fn only_an_odd_backslash_escapes_a_dollar() {
    let text = r"$$a \$ \text{if $b$} \\$$";
    assert_eq!(delimited(text).map(|(whole, ..)| whole).collect::<Vec<_>>(), vec![0..text.len(); 1]);
}

#[test]
fn many_delimiters_that_never_close() {
    for opener in [r"\( ", r"\[ ", r"\begin{align} ", r"\$$$ ", r"\\$$ "] {
        assert_eq!(delimited_with_dollars(&opener.repeat(100_000)).filter(|found| !found.2).count(), 0, "{opener}");
    }
}
