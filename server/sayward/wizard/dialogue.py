"""The wizard's commands: a line of text in, lines of text out."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from sayward.errors import UserError
from sayward.files import write_whole
from sayward.filling.identity import read_site
from sayward.filling.interpret import rule_of
from sayward.filling.packs import FieldRule
from sayward.phrasing import counted
from sayward.wizard.matches import likely_matches
from sayward.wizard.wording import field_line, label_of, value_lines
from sayward.wizard.workbench import Form, Item, Workbench
from sayward_lm.exports import export_grammar, export_values, file_stem
from sayward_lm.field_types import TYPES
from sayward_lm.lists import Columns, read_list
from sayward_lm.prebuilt import PREBUILT_NAMES
from sayward_lm.tables import ListError

Lines = Iterator[str]

# Backslashes are left alone, for the sake of Windows paths.
_ARGUMENT = re.compile(r""""([^"]*)"|'([^']*)'(?!\S)|(\S+)""")
_LIST_OPTIONS = ("column", "alias", "count")


class _UsageError(Exception):
    pass


def _fields(bench: Workbench, words: Sequence[str]) -> Lines:
    if words:
        item = _item(bench, words[0])
        yield field_line(item)
        yield from value_lines(item.model, 20)
        return
    items = bench.items()
    for number, form in enumerate(bench.forms, 1):
        yield f"Form {number}: {form.path}, {counted(len(form.fields), 'field')}. Site: {form.site or 'not set'}."
        for item in (item for item in items if item.form is form):
            is_open = item.model.field.shape == "text" and not item.rule and not item.model.field.suggestions
            matches = likely_matches(item, items) if is_open else []
            yield field_line(item) + "".join(f" Likely match: {m.number}, {label_of(m)}." for m in matches[:1])


def _link(bench: Workbench, words: Sequence[str]) -> Lines:
    item, rest = _subject(bench, [word for word in words if word.lower() != "to"])
    if not rest:
        matches = likely_matches(item, bench.items())
        yield f"Likely matches for {label_of(item)}:" if matches else f"No field looks like {label_of(item)}."
        yield from map(field_line, matches)
        yield f"To link, type link {item.number} and the other field's number."
        return
    other = _item(bench, rest[0])
    model = other.model
    if other.number == item.number or model.field.shape == "switch" or not (model.values or model.grammar):
        raise UserError(f"Field {other.number} has nothing to give field {item.number}: choose one with a list.")
    if model.values:
        _check_takes_values(item)
    rule = FieldRule(
        match=item.clues,
        type=_own_type(item) if model.type == "other" else model.type,
        prebuilt=model.prebuilt,
        values=model.values.entries if model.values and not model.prebuilt else (),
        source=f"the field {label_of(other)} of {other.form.site or other.form.path.name}",
    )
    yield from _change(bench, item, rule, "link")


def _prebuilt(bench: Workbench, words: Sequence[str]) -> Lines:
    if len(words) < 2:
        yield f"Prebuilt models: {', '.join(PREBUILT_NAMES)}. For example: prebuilt 1 {next(iter(PREBUILT_NAMES))}"
        return
    item, rest = _subject(bench, words)
    _check_takes_values(item)
    name = _one_of(rest, list(PREBUILT_NAMES), "prebuilt")
    yield from _change(bench, item, FieldRule(match=item.clues, type=_own_type(item), prebuilt=name), "prebuilt model")


def _type(bench: Workbench, words: Sequence[str]) -> Lines:
    if len(words) < 2:
        yield f"Types: {', '.join(sorted(TYPES))}. For example: type 1 date"
        return
    item, rest = _subject(bench, words)
    if item.model.field.shape == "split":
        raise UserError(f"Field {item.number} is spread over several boxes, which fix its type.")
    old = item.rule or FieldRule(match=item.clues)
    kind = _one_of(rest, list(TYPES), "type")
    rule = FieldRule(match=item.clues, type=kind, prebuilt=old.prebuilt, values=old.values, source=old.source)
    yield from _change(bench, item, rule, "type")


def _list(bench: Workbench, words: Sequence[str]) -> Lines:
    item, rest = _subject(bench, words)
    _check_takes_values(item)
    parts: list[tuple[str, list[str]]] = [("file", [])]
    for word in rest:
        if word.lower().removeprefix("--") in _LIST_OPTIONS and parts[-1][1]:
            parts.append((word.lower().removeprefix("--"), []))
        else:
            parts[-1][1].append(word)
    given = {option: " ".join(value) for option, value in parts}
    aliases = tuple(" ".join(value) for option, value in parts if option == "alias")
    if not all(given.values()):
        raise _UsageError
    path = _path(given["file"])
    try:
        supplied = read_list(path, Columns(given.get("column"), aliases, given.get("count"), item.model.field.label))
    except ListError as error:
        raise UserError(str(error)) from error
    rule = FieldRule(match=item.clues, type=_own_type(item), values=supplied.entries, source=f"the list {path.name}")
    yield from _change(bench, item, rule, "list")
    yield from supplied.notes


def _reset(bench: Workbench, words: Sequence[str]) -> Lines:
    item, _ = _subject(bench, words)
    if not item.rule:
        raise UserError(f"Field {item.number} has no settings to clear.")
    yield from _change(bench, item, None, "reset")


def _undo(bench: Workbench, _: Sequence[str]) -> Lines:
    yield f"Undid {bench.undo()}."


def _site(bench: Workbench, words: Sequence[str]) -> Lines:
    if len(words) not in (1, 2):
        raise _UsageError
    numbered = {str(number): form for number, form in enumerate(bench.forms, 1)}
    forms = [numbered[words[0]]] if len(words) == 2 and words[0] in numbered else bench.forms
    if len(words) == 2 and words[0] not in numbered:
        raise UserError(f"There is no form {words[0]}: give a number from 1 to {len(numbered)}, then the host.")
    for form in forms:
        bench.set_site(form, read_site(words[-1]))
        yield f"{form.path} belongs to {form.site}."


def _export(bench: Workbench, words: Sequence[str]) -> Lines:
    if not words:
        raise _UsageError
    has_number = len(words) > 1 and words[0].isdecimal()
    folder = _path(" ".join(words[has_number:]))
    exported = 0
    for item in [_item(bench, words[0])] if has_number else bench.items():
        stem, values, rule = f"{item.number}-{file_stem(label_of(item))}", item.model.values, rule_of(item.model)
        files = export_values(values, stem) if values else export_grammar(rule, stem) if rule else {}
        for name, text in files.items():
            write_whole(folder / name, text)
        exported += bool(files)
    if not exported:
        raise UserError("Free speech has no model to export: give the field a list, a prebuilt model or a type.")
    yield f"Exported {counted(exported, 'field')} to {folder}, as ARPA, SRGS and Vosk phrase lists."


def _saved(bench: Workbench, _: Sequence[str] = ()) -> Lines:
    paths = dict.fromkeys(path for form in bench.forms for path in bench.paths_of(form))
    for path in paths:
        site = bench.packs.by_path[path].site
        reach = f"for {site}" if site else "for the saved page only; to use it on the web, give its site"
        yield f"The site pack is saved in {path}, {reach}."
    if not paths:
        yield "No field has been changed, so there is no site pack."


def _help(_: Workbench, __: Sequence[str]) -> Lines:
    yield from (f"{command.usage}: {command.purpose}." for command in COMMANDS.values())
    yield "quit: leave. Every change is saved as you make it."


class Command(NamedTuple):
    usage: str
    purpose: str
    run: Callable[[Workbench, Sequence[str]], Lines]


COMMANDS = {
    "show": Command("show, or show FIELD", "list the fields, or one field's values", _fields),
    "link": Command("link FIELD OTHER", "take another field's values; without OTHER, suggest some", _link),
    "prebuilt": Command("prebuilt FIELD NAME", "use a prebuilt model; alone, name them", _prebuilt),
    "type": Command("type FIELD TYPE", "change a field's type; alone, name the types", _type),
    "list": Command("list FIELD FILE", "attach a text or CSV list; you may add column, alias or count HEADING", _list),
    "reset": Command("reset FIELD", "clear a field's settings", _reset),
    "undo": Command("undo", "take back the last change", _undo),
    "site": Command("site HOST, or site FORM HOST", "say which site the forms, or one of them, are from", _site),
    "export": Command("export FOLDER, or export FIELD FOLDER", "write ARPA, SRGS and Vosk files", _export),
    "save": Command("save", "say where the site pack is saved", _saved),
    "help": Command("help", "list these commands; FIELD, OTHER and FORM are numbers", _help),
}


def answer(bench: Workbench, line: str) -> Lines:
    name, *words = ("".join(groups) for groups in _ARGUMENT.findall(line))
    if name.isdecimal() or (name.lower() in ("list", "fields") and not words):
        name, words = "show", [name] * name.isdecimal()
    command = COMMANDS.get("help" if name == "?" else name.lower())
    if command is None:
        raise UserError(f"There is no command “{name}”: {_hint(name, list(COMMANDS), 'help')}")
    try:
        yield from command.run(bench, words)
    except _UsageError as error:
        raise UserError(f"Type it as: {command.usage}.") from error


def unsited_forms(bench: Workbench) -> list[Form]:
    """Those whose settings cannot reach the web yet."""
    return [form for form in bench.forms if not form.site and bench.paths_of(form)]


def _change(bench: Workbench, item: Item, rule: FieldRule | None, what: str) -> Lines:
    bench.set_rule(item, rule, f"the {what} of field {item.number}, {label_of(item)}")
    changed = bench.items()[item.number - 1]
    yield field_line(changed)
    if not rule or not rule.value_set or what == "type":
        return
    if changed.model.closed and not any(rule.value_set.exact(choice.text) for choice in item.model.field.choices):
        yield "None of this field's options is among those values, so it has gained no names."
    else:
        yield f"Values: {'; '.join(value_lines(changed.model, 3))}."


def _item(bench: Workbench, word: str) -> Item:
    items = {str(item.number): item for item in bench.items()}
    if word.rstrip(".") not in items:
        raise UserError(f"There is no field {word}: give a number from 1 to {len(items)}.")
    return items[word.rstrip(".")]


def _subject(bench: Workbench, words: Sequence[str]) -> tuple[Item, Sequence[str]]:
    if not words:
        raise _UsageError
    return _item(bench, words[0]), words[1:]


def _own_type(item: Item) -> str | None:
    return item.rule.type if item.rule else None


def _check_takes_values(item: Item) -> None:
    if item.model.field.shape in ("switch", "split"):
        raise UserError(f"Field {item.number} is a checkbox or a row of boxes, which takes no list.")


def _one_of(words: Sequence[str], names: Sequence[str], command: str) -> str:
    name = "-".join(words).lower()
    if name not in names:
        raise UserError(f"There is no {command} “{name}”: {_hint(name, names, command)}")
    return name


def _hint(word: str, names: Sequence[str], command: str) -> str:
    near = get_close_matches(word.lower(), names, 1)
    return f"did you mean {near[0]}?" if near else f"type {command} to list them."


def _path(text: str) -> Path:
    try:
        if "\0" not in text:
            return Path(text).expanduser()
    except RuntimeError:
        pass
    raise UserError(f"{text} is not a path: check it.")
