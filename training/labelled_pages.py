"""Commands with the controls that they mean, on saved pages."""

import json
import pickle
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from sayward.models.store import cache_folder
from sayward.page.html import parse_soup, tree_of
from sayward.page.page import Page
from sayward.page.tree import Tree

COMMANDS = Path(__file__).parent / "commands"


@dataclass(frozen=True)
class Command:
    say: str
    kind: str
    # The node of every right answer. Empty where nothing fits.
    targets: frozenset[int]


@dataclass(frozen=True)
class LabelledPage:
    path: Path
    page: Page
    commands: list[Command]


def _parsed(path: Path) -> tuple[Tree, dict[int, int]]:
    """The tree, and the node of each control number. The numbers themselves never reach a model."""
    cached = cache_folder() / "pages" / f"{path.parent.name}-{path.stem}-{path.stat().st_size}.pickle"
    if not cached.exists():
        soup = parse_soup(path.read_text(encoding="utf-8", errors="replace"))
        nodes = {int(str(t["data-n"])): n for n, t in enumerate(soup.find_all(True)) if t.has_attr("data-n")}
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(pickle.dumps((tree_of(soup, "", None), nodes)))
    tree, nodes = pickle.loads(cached.read_bytes())
    return tree, nodes


def _pages(folder: Path, rows: dict[str, list[tuple[str, str, list[int]]]]) -> list[LabelledPage]:
    pages = []
    for name in sorted(rows):
        tree, nodes = _parsed(folder / name)
        commands = [
            Command(say, kind, frozenset(nodes.get(n, -1) for n in numbers)) for kind, say, numbers in rows[name]
        ]
        pages.append(LabelledPage(folder / name, Page(tree), commands))
    return pages


def training_pages(data: Path) -> list[LabelledPage]:
    """From commands/part-*.txt, where "# FILE" is followed by lines of "kind | words | numbers"."""
    rows = defaultdict(list)
    for part in sorted(COMMANDS.glob("part-*.txt")):
        for line in filter(None, part.read_text(encoding="utf-8").splitlines()):
            if line.startswith("#"):
                name = line[1:].strip()
            else:
                kind, say, numbers = (cell.strip() for cell in line.split("|"))
                rows[name].append((kind, say, list(map(int, numbers.split()))))
    return _pages(data / "pages" / "train", rows)


def dev_pages(data: Path) -> list[LabelledPage]:
    rows = defaultdict(list)
    for row in map(json.loads, (data / "pages" / "commands-dev.jsonl").read_bytes().splitlines()):
        rows[row["page"]].append((row["kind"], row["say"], row["targets"]))
    return _pages(data / "pages" / "dev", rows)
