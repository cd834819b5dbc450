"""Gets pages over HTTP as a browser would, with their stylesheets. See docs/fetching.md."""
