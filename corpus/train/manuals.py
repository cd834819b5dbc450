"""Manuals from the packages of Debian 12. Each template says where the content is, so no page needs a label."""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "semdom-manuals"
LEAST_BYTES = 4000
"""A smaller page is a redirect or a stub."""


@dataclass(frozen=True)
class Manual:
    package: str
    generator: str
    pages: str
    """A pattern for the files."""
    content: str
    """A selector for the element that holds the content."""
    boilerplate: str
    """A selector for what in that element is not content."""

    def paths(self, folder: Path, most: int) -> Iterator[Path]:
        """Up to `most` pages, spread evenly over the sizes that there are, with the largest among them."""
        found = (path for path in self._unpacked(folder).glob(self.pages) if not path.is_symlink())
        sized = sorted(((path.stat().st_size, path) for path in found), reverse=True)
        paths = [path for size, path in sized if size >= LEAST_BYTES and not _is_index(path)]
        if not paths:
            raise FileNotFoundError(f"{self.package} has no pages that match {self.pages}")
        yield from paths[:: -(-len(paths) // most)]

    def _unpacked(self, folder: Path) -> Path:
        unpacked = folder / self.package
        if not unpacked.exists():
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run(["apt-get", "download", "-qq", self.package], cwd=folder, check=True)
            partial = folder / f"{self.package}.partial"
            subprocess.run(["dpkg", "-x", next(folder.glob(f"{self.package}_*.deb")), partial], check=True)
            partial.rename(unpacked)
        return unpacked


def _is_index(path: Path) -> bool:
    """Whether a page only lists the others. Some generators call every page `index.html`, in a folder of its own."""
    endings = ("index", "-members", "_source", "search", "print", "all", "-tree", "sitemap", "contents", "crossref")
    return path.stem.lower().endswith(endings) and len(list(path.parent.glob("*.html"))) > 1


_SPHINX = ".toctree-wrapper, .contents"
_DOCBOOK = ".navheader, .navfooter, .toc"

MANUALS = [
    Manual("apache2-doc", "httpd", "**/manual/[edf][ner]/*/*.html", "#page-content", "#quickview, .top, .toplang"),
    Manual("bind9-doc", "sphinx", "**/arm/*.html", "[itemprop=articleBody]", _SPHINX),
    Manual("cargo-doc", "rustdoc", "**/doc/cargo/doc/[spq][yru]*/*.html", "#main-content", ".out-of-band, .rightside"),
    Manual("cmake-doc", "sphinx", "**/html/[cmg]*/*.html", "div.body", _SPHINX),
    Manual("cppreference-doc-en-html", "mediawiki", "**/en/cpp/**/*.html", "#mw-content-text", ".t-navbar, #toc"),
    Manual("debian-reference-en", "docbook", "**/*.en.html", "body", _DOCBOOK),
    Manual("erlang-doc", "erl_docgen", "**/doc/html/*.html", "#content", ".footer"),
    Manual("exim4-doc-html", "exim", "**/ch-*.html", "#chapter", ".toc"),
    Manual("git-doc", "asciidoc", "**/git-doc/git*.html", "#header, #content", "noscript"),
    Manual(
        "libcommons-lang3-java-doc", "javadoc", "**/api/org/apache/commons/lang3/*/[A-Z]*.html", "main", ".table-tabs"
    ),
    Manual("libeigen3-doc", "doxygen", "**/html/[cgT]*.html", "div.header, div.contents", ".summary, .toc, .ttc"),
    Manual("libghc-aeson-doc", "haddock", "**/html/*.html", "#content", "#table-of-contents, #synopsis"),
    Manual("libglib2.0-doc", "gtk-doc", "**/gtk-doc/html/*/*.html", ".refentry", ".toc"),
    Manual("libgtk-4-doc", "gi-docgen", "**/gtk4/[cims]*.html", "#main", "#toc"),
    Manual("libvirt-doc", "docutils", "**/html/**/*.html", "main", ".contents"),
    Manual("lua-penlight-dev", "ldoc", "**/docs/*/*.html", "#content", "#navigation"),
    Manual("mkdocs-doc", "mkdocs", "**/html/*/*.html", "[role=main]", ".toc"),
    Manual("nodejs-doc", "node", "**/api/*.html", "#apicontent", ".srclink"),
    Manual("ntpsec-doc", "asciidoc", "**/html/*.html", "#header, #content", "#toc"),
    Manual("octave-doc", "texinfo", "**/octave.html/*.html", "body", ".header, .nav-panel, .section-toc, .mini-toc"),
    Manual("postfix-doc", "postfix", "**/html/*README.html", "body", "nav"),
    Manual("postgresql-doc-15", "docbook", "**/html/*.html", "body", _DOCBOOK),
    Manual("python-attr-doc", "sphinx", "**/html/*.html", "[itemprop=articleBody]", _SPHINX),
    Manual("python-django-doc", "sphinx", "**/html/[rt]*/**/*.html", "#yui-main", _SPHINX),
    Manual("python-djangorestframework-doc", "mkdocs", "**/html/[at]*/*/*.html", "#main-content", "a.github"),
    Manual("python3.11-doc", "sphinx", "**/html/[hlrt]*/*.html", "div.body", _SPHINX),
    Manual("qtbase5-doc-html", "qdoc", "**/qt[cnw]*/*.html", ".mainContent", ".sidebar, .naviNextPrevious"),
    Manual("racket-doc", "scribble", "**/racket/[gr]*/*.html", "div.main", ".versionbox, .navsettop, .navsetbottom"),
    Manual("sqlite3-doc", "sqlite", "**/sqlite3/*.html", "body", ".nosearch"),
    Manual("tomcat10-docs", "tomcat", "**/docs/**/*.html", "#content", "#Table_of_Contents, #Table_of_Contents + div"),
]
