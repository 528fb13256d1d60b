"""Reads the pages of DATA/forms, each with the types that its fields were given."""

import gzip
import hashlib
import json
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from sayward.page import html
from sayward.page.tree import Tree


@dataclass(frozen=True)
class LabelledPage:
    source: str
    site: str
    language: str
    tree: Tree
    # By node id. A control that is missing is unlabelled.
    types: dict[int, str]


def read_classes(data: Path) -> dict[str, str]:
    classes: dict[str, str] = json.loads((data / "forms" / "types.json").read_text(encoding="utf-8"))
    return classes


def read_forms(data: Path, split: str) -> Iterator[LabelledPage]:
    """Parsing takes minutes, so its result is kept until the data or the parser changes."""
    packed = (data / "forms" / f"{split}.jsonl.gz").read_bytes()
    digest = hashlib.sha256(packed + Path(html.__file__).read_bytes()).hexdigest()[:16]
    cache = user_cache_path("sayward", ensure_exists=True) / f"forms-{digest}.pickle"
    if not cache.exists():
        pickled = [pickle.dumps(_parsed(json.loads(line))) for line in gzip.decompress(packed).splitlines()]
        cache.write_bytes(pickle.dumps(pickled))
    return map(pickle.loads, pickle.loads(cache.read_bytes()))


def _parsed(row: dict[str, Any]) -> LabelledPage:
    soup = html.parse_soup(row["html"])
    ids = {id(tag): number for number, tag in enumerate(soup.find_all(True))}
    types = {ids[id(soup.select_one(field["selector"]))]: field["type"] for field in row["fields"]}
    return LabelledPage(row["source"], row["site"], row["lang"], html.tree_of(soup, "", None), types)
