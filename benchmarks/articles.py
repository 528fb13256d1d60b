"""The main text beside Trafilatura's, word for word: python -m benchmarks.articles DATA"""

from collections import Counter
from pathlib import Path
from statistics import mean, median

import trafilatura  # type: ignore[import-not-found, unused-ignore]
import typer

from benchmarks.table import print_header, print_row
from sayward.context.article import main_text
from sayward.grounding.wording import plain_words
from sayward.page.html import read_page
from sayward.page.page import Page
from sayward.reading.document import Document

# In words. Below this, a page is a menu or a form.
_SHORTEST_ARTICLE = 300


def main(data: Path, split: str = "dev", each: bool = False) -> None:
    """Trafilatura is a measuring stick, and is itself wrong on some pages."""
    rows = []
    for path in sorted((data / "pages" / split).glob("*.html")):
        extracted = trafilatura.extract(path.read_bytes(), include_comments=False)
        theirs = Counter(plain_words(extracted or ""))
        if theirs.total() < _SHORTEST_ARTICLE:
            continue
        ours = Counter(
            word for block in main_text(Document(Page(read_page(path, None)))) for word in plain_words(block.text)
        )
        shared = (ours & theirs).total()
        rows.append((shared / max(ours.total(), 1), shared / theirs.total()))
        if each:
            print(f"{path.name}: {ours.total()} words, {theirs.total()} theirs, {shared} shared")
    print_header(f"{len(rows)} pages", "Our words that it has", "Its words that we have")
    for average in (mean, median):
        print_row(average.__name__, *(f"{average(column):.1%}" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    typer.run(main)
