"""What a batch reads over HTTP: whole files, such as crawls and sitemaps, and under `--fetch` single pages."""
