"""Prints results as the Markdown tables that docs/benchmarks.md holds."""

from collections.abc import Iterator
from itertools import groupby


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def share(count: int, total: int) -> str:
    return f"{count / total:.1%}"


def rows_in(text: str) -> Iterator[dict[str, str]]:
    """Each row of each table that was printed, by its columns' titles."""
    for is_table, lines in groupby(text.splitlines(), lambda line: line.startswith("|")):
        if is_table:
            titles, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
            yield from (dict(zip(titles, row, strict=True)) for row in rows)
