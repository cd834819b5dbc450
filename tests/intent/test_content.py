"""What "read content" keeps and drops, on small pages that the model has never seen."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semdom

ENGLISH = [
    "The old lock keeper's house at Marsh End has stood empty since the flood, and the council has now agreed to sell.",
    "Engineers who surveyed the walls in March found the footings sound, although most of the roof must be replaced.",
    "A trust formed by boat owners hopes to open a workshop there, with two rooms upstairs for visiting apprentices.",
    "The sale still needs the consent of the river authority, which is expected to meet before the end of the summer.",
]
LANGUAGES = {
    "Japanese": [
        "川沿いの古い水門小屋は洪水のあと空き家になっていたが、町は今月、建物を売却する方針を正式に決めた。",
        "三月に行われた調査によると、基礎は健全だったものの、屋根の大部分は葺き替えが必要だという。",
        "船主たちがつくった団体は、ここに工房を開き、二階を見習い職人の宿にしたいと考えている。",
    ],
    "Thai": [
        "บ้านของผู้ดูแลประตูน้ำถูกทิ้งร้างมาตั้งแต่น้ำท่วมครั้งใหญ่ และเทศบาลได้ตกลงที่จะขายอาคารหลังนี้แล้ว",
        "วิศวกรที่สำรวจกำแพงเมื่อเดือนมีนาคมพบว่าฐานรากยังแข็งแรง แต่หลังคาส่วนใหญ่จำเป็นต้องเปลี่ยนใหม่",
        "กลุ่มเจ้าของเรือหวังว่าจะเปิดโรงซ่อมเรือที่นั่น โดยมีห้องพักสองห้องชั้นบนสำหรับช่างฝึกหัด",
    ],
    "Russian": [
        "Старый дом смотрителя шлюза пустует со времени наводнения, и теперь городской совет согласился его продать.",
        "Инженеры, осмотревшие стены в марте, признали фундамент прочным, хотя большую часть крыши придётся заменить.",
        "Товарищество владельцев лодок надеется открыть там мастерскую с двумя комнатами для приезжих учеников.",
    ],
    "Arabic": [
        "ظل بيت حارس الهويس القديم خاليا منذ الفيضان، وقد وافق المجلس البلدي الآن على بيعه في مزاد علني.",
        "ووجد المهندسون الذين عاينوا الجدران في مارس أن الأساسات سليمة، وإن كان معظم السقف يحتاج إلى استبدال.",
        "ويأمل أصحاب القوارب في افتتاح ورشة هناك، مع غرفتين في الطابق العلوي للمتدربين الزائرين.",
    ],
}
COMMENTS = """<section id="comments"><h2>2 comments</h2><ol class="comment-list">
<li class="comment"><div class="comment-author"><a href="/u/1">Heron</a></div>
<p>My grandfather kept that lock for thirty years, and I am glad that somebody will look after it.</p>
<div class="reply"><a href="#respond">Reply</a></div></li>
<li class="comment"><div class="comment-author"><a href="/u/2">Otter</a></div>
<p>They said the same about the mill, and look at the state of it now.</p></li></ol>
<div id="respond"><h3>Leave a reply</h3><form><p>Your address will not be published.</p><textarea></textarea>
<button>Post comment</button></form></div></section>"""


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def site(main):
    links = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ["Home", "Sport", "Weather", "Contact"])
    return f"""<title>Lock house to be sold | River Post</title>
    <div class="cookie-banner"><p>We use cookies to improve your experience.</p><button>Accept all</button></div>
    <header><nav><ul>{links}</ul></nav></header><main>{main}</main>
    <footer><p>© 2031 River Post. All rights reserved.</p><a href="/privacy">Privacy policy</a></footer>"""


def article(middle="", after=""):
    return site(f"""<article><h1>Lock house to be sold</h1><div class="byline">By <a href="/a">Ann Reed</a></div>
    <div class="entry-content">{paragraphs(ENGLISH[:2])}{middle}{paragraphs(ENGLISH[2:])}</div>
    <div class="share"><a href="https://social.test/share">Share this story</a></div></article>
    <aside class="related"><h2>Related stories</h2><ul><li><a href="/1">Bridge reopens after repairs</a></li>
    <li><a href="/2">Ferry fares to rise in spring</a></li></ul></aside>
    <div class="newsletter"><p>Sign up for our newsletter.</p><form><input type="email"></form></div>{after}""")


def read(html, format="text", **options):
    return semdom.convert(html, intent="read content", format=format, **options)


def test_the_text_of_an_article_is_its_body_alone():
    assert read(article(after=COMMENTS)) == "\n\n".join(ENGLISH) + "\n"


def test_markdown_starts_with_the_title():
    assert read(article(), "markdown") == "\n\n".join(["# Lock house to be sold", *ENGLISH]) + "\n"


def test_markdown_keeps_a_figure_and_its_caption_and_text_has_no_alt():
    html = article('<figure><img src="a.jpg" alt="A brick house"><figcaption>The house in 1952</figcaption></figure>')
    assert "![A brick house](a.jpg)\n\nThe house in 1952" in read(html, "markdown")
    assert "A brick house" not in read(html)


def test_icons_and_advertisements_are_not_figures():
    html = article('<div class="advert"><img src="ad.png" alt="Buy"></div><p><img src="i.png" width="16" alt="i"></p>')
    assert "![" not in read(html, "markdown")


def test_a_table_a_list_and_code_survive_whole_under_their_heading():
    text = read(
        article("""<h2>Costs</h2><table><tr><th>Work<th>Cost<tr><td>Roof<td>9,000<tr><td><a href="/d">Doors</a><td>400
        </table><ul><li>Slates from the quarry at Penn<li><a href="/lime">Lime</a><li>Oak for the rafters</ul>
        <pre>total = roof + doors\nprint(total)</pre>""")
    )
    assert "Costs\n\nWork\tCost\nRoof\t9,000\nDoors\t400\n\nSlates from the quarry at Penn\nLime\nOak" in text
    assert "total = roof + doors\nprint(total)" in text


def test_comments_are_kept_on_request_without_their_form():
    text = read(article(after=COMMENTS), comments=True)
    assert text.startswith(ENGLISH[0])
    assert "Heron\n\nMy grandfather kept that lock" in text
    assert text.endswith("look at the state of it now.\n")
    assert "Reply" not in text


def test_a_forum_keeps_its_replies():
    post = """<div class="message"><div class="message-user"><a href="/members/{0}">user{0}</a></div>
    <div class="message-body"><p>{1}</p></div><div class="actions"><a href="/quote">Quote</a></div></div>"""
    posts = "".join(post.format(*each) for each in enumerate(ENGLISH))
    text = read(site(f'<h1>Lock house to be sold</h1><div class="thread">{posts}</div>'))
    assert all(reply in text for reply in ENGLISH)
    assert "Quote" not in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_other_scripts_need_neither_spaces_nor_known_markup(language):
    body = LANGUAGES[language]
    links = "".join(f'<div><a href="/{at}">{body[0][at : at + 6]}</a></div>' for at in range(0, 36, 6))
    html = f"<div>{links}</div><div>{paragraphs(body)}</div><div>{links}<div>© 2031</div></div>"
    assert read(html) == "\n\n".join(body) + "\n"


@pytest.mark.parametrize("lean", ["precision", "balanced", "recall"])
@pytest.mark.parametrize("html", ["Hello", "<nav><a href=/>Hello</a></nav>", "<footer>Hello</footer>", "<h1>Hello"])
def test_a_page_with_text_is_never_empty(html, lean):
    assert read(html, lean=lean) == "Hello\n"


def test_a_page_of_one_image_keeps_it():
    assert read('<img src="a.png" alt="A map">', "markdown") == "![A map](a.png)\n"


def test_an_unknown_lean_is_refused():
    with pytest.raises(semdom.OptionError, match="choose from balanced, precision, recall"):
        read("<p>Hello", lean="speed")


PARTS = ["<div class=comments>", "</div>", "<h1>", "<h2>", "<ul><li>", "</ul>", "<table><tr><td>", "<td>", "</table>"]
PARTS += ["<a href=/>", "</a>", "<img src=a>", "<hr>", "<p>", "<details>", "<summary>", "<figure>", "<pre>", "<input>"]
PARTS += ["word ", "€5", "語", ENGLISH[0]]


@pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")
@given(st.lists(st.sampled_from(PARTS), max_size=40).map("".join), st.booleans())
def test_the_content_is_some_of_the_page(html, comments):
    page = semdom.parse(html)
    whole = page.render(format="text")
    content = page.render(intent="read content", format="text", comments=comments)
    assert bool(content) == bool(whole)
    words = iter(whole.split())
    assert all(word in words for word in content.split())
    assert page.render(intent="read content", format="markdown", comments=comments) or not whole


@pytest.mark.parametrize(
    "unit", ["<div class=comment>word ", "<ul><li>word", "<p>word", "<h2>word</h2><img src=a>", "<table><td>word<td>"]
)
def test_deep_and_long_pages_fit_a_small_stack(unit):
    found = []
    previous = threading.stack_size(256 * 1024)
    try:
        thread = threading.Thread(target=lambda: found.append(read(unit * 20_000, "markdown", comments=True)))
        thread.start()
        thread.join()
    finally:
        threading.stack_size(previous)
    assert "word" in found[0]


def test_a_small_page_loses_its_navigation():
    html = "<nav><a href=/>Home</a></nav><main><h1>Tides</h1><p>The moon pulls the sea twice a day."
    assert read(html, "markdown") == "# Tides\n\nThe moon pulls the sea twice a day.\n"


def test_markdown_has_the_title_once():
    html = site(f"<h1>Lock house to be sold</h1><div><p>Lock house to be sold</p>{paragraphs(ENGLISH)}</div>")
    assert read(html, "markdown").count("Lock house to be sold") == 1


def test_a_row_of_icons_after_the_content_is_dropped():
    icons = "".join(f'<li><a href="https://{name}.test"><img src="{name}.png"></a></li>' for name in "abc")
    assert "![" not in read(site(f"<div>{paragraphs(ENGLISH)}<ul>{icons}</ul></div>"), "markdown")


def test_a_footnote_stays_with_the_text_that_refers_to_it():
    middle = '<p>The flood reached the upstairs windows and stayed for nine days.<sup><a href="#n1">1</a></sup></p>'
    notes = '<footer><ol><li id="n1">Parish records, 1947.</li></ol><p id="n2">Printed in Penn.</p></footer>'
    text = read(article(middle, after=notes))
    assert text.endswith("Parish records, 1947.\n")
