"""Random pages in the shapes that sites use: sections, lists, tables, cards, posts, tabs and forms, in runs and nested.

A seed gives the same page every time. Words such as `w12q` are each used once, so that a test can tell which were lost.
"""

import re
from itertools import count
from random import Random

WORD = re.compile(r"w\d+q")
HEAD = "<title>Kettles</title><body>"

# In a template, @ is a new word, % a phrase, ^ a value, * a block, and # a number that all its uses share.
# What stands between braces is repeated.
VALUES = [
    *("$19.99", "5,00 €", "£7/mo", "<s>$30</s> $25", "$<sup>9</sup>", "1,299円", "From $5 – $9", "Free", "US $ 1 000"),
    *("May 5, 2024", "3 days ago", "<time datetime=2024-03-05></time>", "2024年3月5日", "03/04/24 10:15", "ada@a.test"),
    *("+1 555 010 9999", "12 kg", "In stock", "by <a href=/user/ü>İda</a>", "SKU: A-1", "Next ›", "2", "", "…", "😀"),
]
PHRASES = [
    *("@", "@", "@ @:", "kettle @", "@ ^", "^", "Größe @ é", "漢字 @ 。漢字", "@ | * _ [x] `", "@<br>@", "@<br><br>%"),
    *("{The kettle @ boils in a sentence that is long enough to stand alone. }", "{@, }", "{漢字のテキストです @ 。}"),
    *("<b>%</b>", "<em>%</em> %", "<code>@</code>", "<a href=/p/#>@</a>", "<a href=/p/#?page=2 rel=next>@</a> ^"),
    *("<img src=/#.jpg alt=Kettle>", "<a href=/same><img src=a.png></a>", "<button>@</button>"),
    "<span class=price>^</span>",
    *("<label>@ <input name=email></label>", "<input type=checkbox> @", "<select>{<option>Size #}</select>"),
    *("<math><mi>x</mi></math>", "<span hidden>unseen</span>", "<textarea>{A long value. }</textarea>"),
]  # fmt: skip
LEAVES = [
    *("<p>%</p>", "<p>% %</p>", "<div>%</div>", "% ", "<h1>%</h1>", "<h2 id=s#>%</h2>", "<h3>%</h3>"),
    *("<pre>{let @ = x;\n}\n@</pre>", "<hr>", "<p>{%<br>}</p>", "<p>@:</p>", "<p>^</p>"),
    *("<p><b>@</b></p>", "<button>Add to cart</button>"),
]  # fmt: skip
HOLDERS = [
    *("<div>{*}</div>", "<section><h2>%</h2>{*}</section>", "<ul>{<li>*</li>}</ul>", "<ol start=8>{<li>%</li>}</ol>"),
    *("<dl>{<dt>%<dd>*}</dl>", "<blockquote>*<cite>@</cite></blockquote>", "<article>**</article>"),
    "<figure>*<figcaption>%</figcaption></figure>",
    *("<nav>{<a href=/n/#>@</a> }</nav>", "<main>**</main>", "<aside>*</aside>", "<footer>*</footer>"),
    "<table><caption>%</caption><tr><th>@<th>@<th>%{<tr><td>%<td>^<td>%}</table>",
    "<table><tr><th colspan=2>@<th rowspan=2>@<tr><th>@<th>@{<tr><td rowspan=2>%<td>^}</table>",
    "<table>{<tr><td>*<td>%}</table>",
    "<div class=grid>{<div class=card><p>^</p><h3><a href=/p/#>@</a></h3>*</div>}</div>",
    "<ul>{<li class=product><a href=/p/#><img src=#.jpg><div>@</div></a><span class=price>^</span>}</ul>",
    "{<div class=comment id=c#><a class=author href=/u/#>@</a> <time>May 5, 2024</time><div class=text>*</div></div>}",
    "{<article class=post><div class=content>*</div><footer>by <a href=/user/#>@</a>, 2 hours ago</footer></article>}",
    "<details><summary>%</summary>*</details>",
    "<button role=tab aria-controls=t#>@</button><div role=tabpanel id=t# hidden>*</div>",
    "<form>{<p><label for=f#>@</label> <input id=f# type=password></p>}*<button>Sign in</button></form>",
    "<fieldset><legend>%</legend>*</fieldset>",
]  # fmt: skip


def page(seed):
    random, numbers = Random(seed), count(1)

    def fill(template, depth):
        number = str(next(numbers))

        def part(found):
            if found[1]:
                times = random.choice([1, 2, 3, 3, 4, 14 if depth < 2 else 2])
                return "".join(fill(found[1], depth + (times > 3)) for _ in range(times))
            if found[0] in "@#":
                return number if found[0] == "#" else f"w{next(numbers)}q"
            if found[0] == "^":
                return random.choice(VALUES)
            blocks = HOLDERS if random.random() < 0.7 / (1 + depth * depth) else LEAVES
            return fill(random.choice(PHRASES if found[0] == "%" else blocks), depth + 1)

        return re.sub(r"\{([^}]+)\}|[@%^#]|\*(?! _)", part, template)

    return HEAD + fill("*" * random.randint(1, 5), 0)


def damaged(html, seed):
    """With a few tags and texts left out, doubled or moved."""
    random, pieces = Random(seed), re.findall("<[^>]*>|[^<]+", html.removeprefix(HEAD))
    for _ in range(random.randint(1, 8)):
        piece = pieces.pop(random.randrange(len(pieces))) if len(pieces) > 1 else ""
        for _ in range(random.randint(0, 2 if piece.startswith("<") else 1)):
            pieces.insert(random.randint(0, len(pieces)), piece)
    return HEAD + "".join(pieces)
