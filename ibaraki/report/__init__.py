"""One result object to rich, Markdown, LaTeX, CSV, JSON, HTML and plots."""
