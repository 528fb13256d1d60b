"""Reads the PhraseNode release: data/SET.SPLIT.jsonl and infos/VERSION/info-PAGE.gz."""

import gzip
import json
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any

from sayward.errors import UserError
from sayward.page.page import Page
from sayward.page.tree import Child, Node, Tree, View
from sayward.resources import DOM_RULES
from training.labelled_pages import Command, LabelledPage

DATASET = "combined-v2-cleaned"
# The tag of a run of text that stands among elements.
_TEXT = "t"
_UNREADABLE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError)

Entry = dict[str, Any]


def release_pages(folder: Path, split: str, dataset: str = DATASET) -> list[LabelledPage]:
    examples: dict[Path, list[tuple[str, int]]] = defaultdict(list)
    # Rebound to each file in turn, so that the message names the one at fault.
    path = folder / "data" / f"{dataset}.{split}.jsonl"
    try:
        for row in map(json.loads, filter(bytes.strip, path.read_bytes().splitlines())):
            examples[folder / "infos" / row["version"] / f"info-{row['webpage']}.gz"].append(
                (row["phrase"], row["xid"])
            )
        pages = []
        for path in sorted(examples):
            pages.append(_labelled_page(path, examples[path]))
    except _UNREADABLE as error:
        cause = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
        raise UserError(f"Cannot read {path} ({cause}): give the folder of the unpacked PhraseNode release.") from error
    return pages


def _labelled_page(path: Path, examples: list[tuple[str, int]]) -> LabelledPage:
    info = json.loads(gzip.decompress(path.read_bytes()))
    entries = info["info"]
    nodes = {n: _node(n, entries, info["common_styles"]) for n, entry in enumerate(entries) if entry["tag"] != _TEXT}
    page = Page(Tree(path.name, nodes, View()))
    by_xid = {entry["xid"]: nodes[n] for n, entry in enumerate(entries) if "xid" in entry}
    commands = [Command(say, "phrasenode", frozenset({_target(page, by_xid.get(xid))})) for say, xid in examples]
    return LabelledPage(path, page, commands)


def _target(page: Page, node: Node | None) -> int:
    """Any element may be labelled, such as a link's icon. One outside every control stays, and counts as a miss."""
    if node is None:
        return -1
    return next((n.id for n in (node, *page.outline.ancestors(node)) if page.control(n.id)), node.id)


def _node(number: int, entries: list[Entry], common_styles: dict[str, str]) -> Node:
    entry = entries[number]
    tag, value = entry["tag"].lower(), entry.get("value")
    # An element lists only the styles that differ from the body's.
    styles = common_styles | entry.get("styles", {})
    children: list[Child] = []
    if tag not in DOM_RULES.opaque_tags:
        # Text was trimmed when it was saved, so the spaces between words have to be put back.
        children = [f" {entries[n]['text']} " if entries[n]["tag"] == _TEXT else n for n in entry.get("children", [])]
        children += [entry["text"]] if entry.get("text") else []
    return Node(
        id=number,
        tag=tag,
        attrs={
            name: text[: DOM_RULES.max_attribute_length]
            for name, text in entry.get("attributes", {}).items()
            if name in DOM_RULES.attributes or name.startswith("aria-")
        },
        children=children,
        # The release's own "hidden" is also true of anything with a fixed position, so its models go by size too.
        hidden=not (entry["width"] > 0 and entry["height"] > 0) or styles.get("visibility") == "hidden",
        pointer=styles.get("cursor") == "pointer",
        box=(entry["left"], entry["top"], entry["width"], entry["height"]),
        value=value if isinstance(value, str) else None,
        checked=value is True,
    )
