"""A rulebook as elements."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from kitchen_tui.ui.web.elements import Child, Element, element

HEADINGS = {"h1": "h3", "h2": "h3", "h3": "h4"}  # under the sheet's own
PLAIN = {"p", "ul", "ol", "li", "strong", "em", "table", "thead", "tbody", "tr", "th", "td", "blockquote"}


@lru_cache(8)
def from_markdown(markdown: str) -> Element:
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    return element("div", map(_convert, SyntaxTreeNode(tokens).children))


def _convert(node: SyntaxTreeNode) -> Child:
    """Whatever is not listed, such as a link, is left as its text."""
    if node.type == "softbreak":
        return " "
    if node.type in ("text", "code_inline", "fence", "code_block"):
        return node.content
    children = [_convert(child) for child in node.children]
    if node.tag in HEADINGS:
        return element(HEADINGS[node.tag], children)
    return element(node.tag, children) if node.tag in PLAIN else children
