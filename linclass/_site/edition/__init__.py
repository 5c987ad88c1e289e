"""The students' edition: every page as a notebook of plain Markdown, with no tests in it.

`contents` reads the book, `markdown` rewrites its MyST, `reference` stands in for autodoc, and
`notebooks` puts the cells together.
"""
