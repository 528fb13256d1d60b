"""Field types on labelled forms: python -m benchmarks.field_types DATA"""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import typer

from benchmarks.table import print_header, print_row, share
from sayward.filling.form import find_fields
from sayward.page.page import Page
from training.labelled_forms import LabelledPage, read_classes, read_forms


@dataclass(frozen=True)
class Outcome:
    language: str
    source: str
    shown: bool
    label: str
    wanted: str
    # None for a control that was not found.
    given: str | None


def outcomes_of(labelled: LabelledPage) -> list[Outcome]:
    page = Page(labelled.tree)
    found: dict[int, tuple[str, str]] = {
        control.id: (field.label, kind)
        for field in find_fields(page, with_hidden=True)
        for control, kind in zip(field.controls, field.control_types, strict=True)
    }
    outcomes = []
    for node_id, wanted in labelled.types.items():
        label, given = found.get(node_id, ("", None))
        outcomes.append(Outcome(labelled.language, labelled.source, bool(page.control(node_id)), label, wanted, given))
    return outcomes


def main(data: Path, mistakes: bool = False) -> None:
    """--mistakes lists the commonest confusions on English pages."""
    classes = read_classes(data)
    outcomes = [outcome for page in read_forms(data, "dev") for outcome in outcomes_of(page)]
    english = [o for o in outcomes if o.language == "en"]
    groups = {
        "English": english,
        "English, fields that show": [o for o in english if o.shown],
        **{
            f"English, {name}": [o for o in english if o.source == name] for name in sorted({o.source for o in english})
        },
        "No language given": [o for o in outcomes if not o.language],
        "Other languages": [o for o in outcomes if o.language not in ("", "en")],
        "All": outcomes,
    }
    print_header("Dev pages", "Fields", "Found", "Class right", "Type right")
    for name, group in groups.items():
        counts = (
            sum(o.given is not None for o in group),
            sum(classes.get(o.given or "") == classes[o.wanted] for o in group),
            sum(o.given == o.wanted for o in group),
        )
        print_row(name, len(group), *(share(count, len(group)) for count in counts))
    if mistakes:
        pairs = ((classes[o.wanted], classes.get(o.given or "", o.given)) for o in english)
        print_header("Class", "Taken for", "Fields")
        for (wanted, given), count in Counter(pair for pair in pairs if pair[0] != pair[1]).most_common(15):
            print_row(wanted, given, count)


if __name__ == "__main__":
    typer.run(main)
