"""Files that ship with Sayward."""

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
    longest_label: int
    steps_to_label: int
    fewest_code_boxes: int
    plain_label: str
    plain_types: frozenset[str]


DOM_RULES = DomRules.model_validate_json((EXTENSION / "page" / "dom-rules.json").read_bytes())
