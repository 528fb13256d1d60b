"""Files that ship with Sayward."""

import re
from pathlib import Path

from pydantic import BaseModel

PACKAGE = Path(__file__).parent
# A wheel carries the extension inside the package; a checkout keeps it at the top.
EXTENSION = PACKAGE / "extension" if (PACKAGE / "extension").is_dir() else PACKAGE.parents[1] / "extension"
# What `python -m training.grounding` writes.
TUNING = PACKAGE / "grounding" / "trained" / "encoder-tuning.safetensors"
RANKER = TUNING.with_name("ranker.onnx")


class DomRules(BaseModel):
    """What is read from a document. The extension and the HTML reader share this one list."""

    attributes: frozenset[str]
    max_attribute_length: int
    opaque_tags: frozenset[str]
    secret_attributes: list[str]
    secret_pattern: str
    label_attributes: list[str]
    secret_label: str
    plain_label: str
    plain_types: frozenset[str]

    def is_secret(self, attrs: dict[str, str]) -> bool:
        if attrs.get("type", "").lower() in self.plain_types:
            return False
        clues = " ".join(attrs.get(name, "") for name in self.secret_attributes)
        labels = (attrs.get(name, "") for name in self.label_attributes if attrs.get("type") != "email")
        return bool(re.search(self.secret_pattern, clues, re.I)) or any(
            re.search(self.secret_label, label, re.I) and not re.search(self.plain_label, label, re.I)
            for label in labels
        )


# What the extension leaves of a card number within other text.
MASKED_CARD = re.compile(r"(•[\s-]?){13}")
DOM_RULES = DomRules.model_validate_json((EXTENSION / "page" / "dom-rules.json").read_bytes())
