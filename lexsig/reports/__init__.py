"""A ranking as text, Markdown, LaTeX and HTML."""
