"""What a page says about itself."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """Each text is on one line. A field that the page does not give is None, or empty for `authors`."""

    title: str | None
    """Without the site's name, unlike `Page.title`."""
    authors: tuple[str, ...]
    date: str | None
    """The day of publication, or else of the last change, as `YYYY-MM-DD`."""
    language: str | None
    """A BCP 47 tag, such as `en-GB`."""
    description: str | None
    site: str | None
    canonical_url: str | None

    @property
    def author(self) -> str | None:
        """All the authors in one string, with commas between them."""
        return ", ".join(self.authors) or None
