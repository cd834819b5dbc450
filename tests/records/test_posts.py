"""Posts in threads, questions and answers, comments and reviews."""

import pytest

import semdom

THREAD = [
    ("ada", "2024-03-05", "March 5, 2024", "My dough will not rise, whatever I try with it."),
    ("Bo Lind", "2024-03-06", "March 6, 2024", "Try a warmer room."),
    ("cy_77", "2024-03-17", "March 17, 2024", "Your starter may need another week of feeding."),
]
EXPECTED = [(author, day, text) for author, day, _, text in THREAD]


def thread(post, rows=THREAD):
    return "".join(post.format(author=a, day=day, shown=shown, text=text) for a, day, shown, text in rows)


def read(html):
    return [(post.author, post.date, post.text) for post in semdom.parse(html).posts()]


LAYOUTS = {
    "profile and signature": """<div class=post><dl class=profile><dt><a href=/member/1>{author}</a>
        <dd class=rank>Senior member
        <dd>Joined: Feb 4, 2015<dd>Posts: 9179</dl><div><h3><a href='t#p1'>Re: Flat sourdough</a></h3><p>{shown}</p>
        <div class=content>{text}</div><div class=signature>Bake on, and never give up on a loaf of bread.
        </div></div></div>""",
    "blog comment": """<li class=comment><div class=comment-meta>
        <cite class=fn>{author}</cite> says: <a href=#c>{shown}</a></div>
        <p>{text}</p><a class=reply href=#r>Reply</a></li>""",
    "byline last, after an editor": """<div class=answer><div class=post-text><p>{text}</div><div class=signatures>
        <div><p>edited May 9, 2025<p class=user><a href=/users/9>Editor</a></div>
        <div><p>answered {shown}<p class=user><a href=/users/1>{author}</a></div></div></div>""",
    "no telling classes": """<div class=x1><div class=x2><div class=x3>{author}</div>
        <div class=x4>{shown} 7:55 pm</div></div><p>{text}</div>""",
    "no box around a post": """<p class=meta>Posted by <b>{author}</b> on {shown}</p>
        <div class=comment-text>{text}</div>""",
    "one line": "<li class=comment><b class=author>{author}</b> <time>{shown}</time><br>{text}</li>",
    "table": """<table class=post><tr><td>{shown}, 13:59<td>#1<tr><td><a class=username href=/u/1>{author}</a>
        <br>Posts: 70
        <td>{text}</table>""",
    "relative date": """<article class=review><p>
        <span class=author>{author}</span> <time datetime={day}>2 years ago</time>
        <div class=review-body>{text}</div></article>""",
    "terms and definitions": """<dt class=comment-author><a href=/profile/1>{author}</a> said...
        <dd class=comment-body><p>{text}<dd class=comment-footer><a href=#c>{shown} at 4:12 PM</a></dd>""",
    "signature under a line": """<div class=post><p><a href=/user/1>{author}</a> {shown}
        <div class=content>{text}<br>__________________<br>Bake on.</div></div>""",
    "message in a blockquote": """<li class=message><h3><a class=username href=/members/1>{author}</a></h3>
        <div class=primaryContent><blockquote class=messageText>{text}</blockquote><p><a href=#p>{shown}</a>
        <div class='likesSummary secondaryContent'><a href=/members/2>dee</a> and two other members like this.</div>
        </div></li>""",
    "date for a script": """<div class=comment><p class=author>{author}<span class=timeago title={day}></span>
        <div class=comment-body>{text}</div></div>""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_reads_author_date_and_text(layout):
    assert read(f"<h1>Flat sourdough</h1><div>{thread(LAYOUTS[layout])}</div><p>Powered by a forum") == EXPECTED


def comment(author, shown, body, replies=""):
    byline = f"<p><a href=/user/{author}>{author}</a> {shown}"
    return f"<li><div class=comment>{byline}<div class=text>{body}</div></div>{replies and f'<ol>{replies}</ol>'}</li>"


def test_a_quotation_is_no_post_and_its_author_is_not_the_posts():
    quote = "<blockquote><p><a href=/user/ada>ada</a> wrote on March 5, 2024:<p>It will not rise.</blockquote>"
    html = comment("ada", "March 5, 2024", "It will not rise.") + comment(
        "bo", "March 6, 2024", f"{quote}<p>Wait longer."
    )
    assert read(html)[1:] == [
        ("bo", "2024-03-06", "> ada wrote on March 5, 2024:\n\n> It will not rise.\n\nWait longer.")
    ]


def test_a_reply_names_its_parent():
    def by(author, *replies):
        return comment(author, "March 5, 2024", f"What {author} has to say.", "".join(replies))

    page = semdom.parse(f"<ol>{by('aa', by('bb', by('cc')), by('dd'))}{by('ee')}</ol>")
    authors = {post.id: post.author for post in page.posts()}
    assert [(post.author, authors.get(post.parent)) for post in page.posts()] == [
        ("aa", None),
        ("bb", "aa"),
        ("cc", "bb"),
        ("dd", "aa"),
        ("ee", None),
    ]
    assert [page.element(id).name for id in authors] == list(authors.values())


def test_the_only_comment_on_an_answer_does_not_take_the_answer():
    remark = """<ul><li class=comment><div class=comment-body>A remark on what {author} wrote.</div>
        <p><a href=/users/5>critic</a> <span class=date>June 1, 2024</span></ul></div>"""
    posts = semdom.parse(thread(LAYOUTS["byline last, after an editor"].removesuffix("</div>") + remark)).posts()
    assert [post.author for post in posts] == ["ada", "critic", "Bo Lind", "critic", "cy_77", "critic"]
    assert [post.parent for post in posts[1::2]] == [post.id for post in posts[::2]]


def test_an_opening_post_may_have_its_own_markup():
    opening = """<section><h1>Flat sourdough</h1><div>
        <span>Posted by <a href=/user/ada>ada</a> on March 5, 2024</span></div>
        <div class=text>My dough will not rise, whatever I try with it.</div></section>"""
    assert read(opening + "<ol>" + "".join(comment(a, shown, text) for a, _, shown, text in THREAD[1:])) == EXPECTED


def test_an_article_is_no_post_and_its_only_comment_is():
    article = f"""<article class=post><h1>Sourdough</h1><p>By <a href=/author/jo rel=author>Jo</a> on May 1, 2023
        <div class=entry-content><p>{"Flour and water are all that it takes. " * 9}</div></article>"""
    assert read(article) == []
    assert read(f"{article}<ol>{thread(LAYOUTS['blog comment'], THREAD[:1])}</ol>") == EXPECTED[:1]


def test_teasers_are_no_posts():
    teaser = """<article class=post><h2><a href=/{day}>All about {author} and bread</a></h2>
        <p>By <a class=author href=/author/1>{author}</a> {shown}<p class=text>{text}</article>"""
    assert read(thread(teaser)) == []


def test_a_heading_may_be_all_that_says_they_are_comments():
    posts = thread("<div class=x1><div class=x2><b>{author}</b> <span>{shown}</span></div><p>{text}</div>")
    assert read(f"<h2>3 comments</h2><div>{posts}</div>") == EXPECTED
    assert read(f"<h2>Our history</h2><div>{posts}</div>") == []


@pytest.mark.parametrize(
    "html",
    [
        thread("<div><p>{author}<p>Old Oak Cellars, Pasadena<p>{shown}, 7:30 PM</div>"),
        thread(
            """<li><dl><dt><a class=topictitle href=/{day}>Loaves and {author}</a><br>
            by <a href=/user/1>{author}</a> {shown}<dd>Read by many members</dl></li>"""
        ),
        thread(
            """<article class=post><h1><a href=/{day}>Week 8</a></h1>
            <p>By <a class=author href=/author/1>{author}</a> {shown}<p class=text>{text}</article>"""
        ),
        f"<aside class=widget><ul>{thread(LAYOUTS['blog comment'])}</ul></aside>",
    ],
    ids=["events", "a forum's index", "short headlines", "latest comments"],
)
def test_other_lists_of_names_and_dates_are_no_threads(html):
    assert read(f"<p>Welcome<div>{html}</div>") == []


@pytest.mark.parametrize(
    ("lang", "shown", "dates"),
    [
        ("en", ["2 days ago", "Yesterday at 4:25"], [None, None]),
        ("en", ["March 5", "Mar 6 at 10:00"], [None, None]),
        ("en", ["03/04/2024", "03/05/24 10:00"], ["2024-03-04", "2024-03-05"]),
        ("en", ["03/04/2024", "25/04/2024"], ["2024-04-03", "2024-04-25"]),
        ("en-GB", ["03/04/2024", "5th May 2024"], ["2024-04-03", "2024-05-05"]),
        ("de", ["3. März 2024 um 10:00", "04.03.24"], ["2024-03-03", "2024-03-04"]),
        ("en", ["Mar 5 '24 at 10:11", "06-Mar-24"], ["2024-03-05", "2024-03-06"]),
        ("en", ["Tue Mar 5 10:11:12 UTC 2024", "6th of March, 2024"], ["2024-03-05", "2024-03-06"]),
        ("cs", ["5. března 2024", "6. listopadu 2024"], ["2024-03-05", "2024-11-06"]),
        ("hu", ["2024. március 5.", "2024.03.06. 10:11"], ["2024-03-05", "2024-03-06"]),
        ("uk", ["5 березня 2024", "6 липня 2024"], ["2024-03-05", "2024-07-06"]),
        ("vi", ["5 tháng 3, 2024", "6 Tháng 4 2024"], ["2024-03-05", "2024-04-06"]),
        ("ko", ["2024년 3월 5일", "2024. 3. 6."], ["2024-03-05", "2024-03-06"]),
        ("hr", ["5. ožujka 2024.", "6. ožujka 2024."], [None, None]),
        ("ja", ["2024年3月5日", "2024/03/06"], ["2024-03-05", "2024-03-06"]),
        (
            "en",
            [
                "<time datetime=2024-03-05T23:10:00.5Z>March 6, 2024</time>",
                "<time datetime='2024-03-07T01:02+0530'>1d</time>",
            ],
            ["2024-03-05T23:10:00+00:00", "2024-03-07T01:02:00+05:30"],
        ),
        (
            "en",
            ["<time datetime=2020-01-01>March 6, 2024</time>", "<time datetime=soon>now</time>"],
            ["2024-03-06", None],
        ),
    ],
)
def test_a_date_is_absolute_or_none(lang, shown, dates):
    posts = "".join(
        comment(author, date, "Some words on the subject.") for author, date in zip(["ada", "bo"], shown, strict=True)
    )
    assert [date for _, date, _ in read(f"<html lang={lang}><ol>{posts}</ol>")] == dates


def test_a_byline_over_counts_is_no_post():
    byline = "<div class=comment><p><a class=author href=/user/jo>Jo</a> May 1, 2023<p class=text>133</div>"
    assert read(byline) == []
    assert read(byline.replace("133", "Well said")) == [("Jo", "2023-05-01", "Well said")]
