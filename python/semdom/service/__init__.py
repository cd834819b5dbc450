"""`semdom serve`: pages as Markdown over HTTP. See docs/service.md."""
