"""Reads and writes the ABNF form of SRGS."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from sayward_lm.srgs.expansion import Choice, Expansion, GrammarError, Reference, Repeat, Series, Tag, Token

MAX_CHARACTERS = 10_000_000
MAX_NESTING = 50
MAX_REPEAT = 100

_NAME = r"[\w.:'-]+"
_LEXEME = re.compile(
    rf"""(?P<skip>\s+|//[^\n]*|/\*.*?\*/|![\w-]+)
    |(?P<tag>\{{!\{{.*?\}}!\}}|\{{(?!!\{{)[^}}]*\}})
    |(?P<weight>/\s*(?:\d{{1,20}}(?:\.\d*)?|\.\d+)\s*/)
    |(?P<reference>\$<[^>]*>(?:~<[^>]*>)?|\$\w+)
    |(?P<angled><[^>]*>)
    |(?P<token>"[^"]*"|{_NAME})
    |(?P<mark>[=;|()\[\]])
    |(?P<unclosed>[{{<"]|/\*)
    |(?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_REPEAT = re.compile(r"<\s*(\d{1,9})\s*+(-\s*+(\d{0,9}))?\s*+(/[\d.\s]+/)?\s*>")
_HEADER = re.compile(r"#ABNF 1\.0[^;\n]*;")
_DECLARATIONS = ("language", "mode", "tag-format", "base", "lexicon", "meta", "http-equiv")


@dataclass(frozen=True)
class Document:
    root: str | None
    rules: dict[str, Expansion]


class _Reader:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise GrammarError(f"The grammar has over {MAX_CHARACTERS:,} characters.")
        self._text = text
        self._lexemes = (found for found in _LEXEME.finditer(text) if found.lastgroup != "skip")
        self._next = next(self._lexemes, None)

    @property
    def kind(self) -> str:
        """The next lexeme's kind; a punctuation mark is its own kind."""
        if not self._next:
            return "end"
        if self._next.lastgroup == "unclosed":
            raise self.error("this is never closed")
        return self._next[0] if self._next.lastgroup == "mark" else str(self._next.lastgroup)

    def take(self, kind: str) -> str:
        if self.kind != kind:
            raise self.error(f"expected {kind}")
        taken, self._next = self._next, next(self._lexemes, None)
        return taken[0] if taken else ""

    def error(self, problem: str) -> GrammarError:
        if not self._next:
            return GrammarError(f"At the end: {problem}.")
        line = self._text.count("\n", 0, self._next.start()) + 1
        return GrammarError(f"Line {line}, at {self._next[0][:20]!r}: {problem}.")

    def choice(self, depth: int = 0) -> Expansion:
        if depth > MAX_NESTING:
            raise self.error(f"brackets nest more than {MAX_NESTING} deep")
        options = []
        while True:
            weight = float(self.take("weight").strip("/")) if self.kind == "weight" else 1.0
            options.append((weight, self._series(depth)))
            if self.kind != "|":
                return options[0][1] if len(options) == 1 else Choice(tuple(options))
            self.take("|")

    def _series(self, depth: int) -> Expansion:
        parts = []
        while self.kind in ("token", "reference", "tag", "(", "["):
            part = self._item(depth)
            parts.append(self._repeat(part) if self.kind == "angled" else part)
        if not parts and self.kind not in (")", "]"):
            raise self.error("expected a word, a rule or a bracket")
        return parts[0] if len(parts) == 1 else Series(tuple(parts))

    def _item(self, depth: int) -> Expansion:
        kind = self.kind
        text = self.take(kind)
        if kind == "token":
            return Token(" ".join(text.strip('"').split()))
        if kind == "reference":
            return Reference(text[1:].split("~")[0].strip("<>"))
        if kind == "tag":
            return Tag(text[3:-3] if text.startswith("{!{") and text.endswith("}!}") else text[1:-1])
        inner = self.choice(depth + 1)
        self.take(")" if kind == "(" else "]")
        return inner if kind == "(" else Repeat(inner, 0, 1)

    def _repeat(self, part: Expansion) -> Repeat:
        found = self._next and _REPEAT.fullmatch(self._next[0])
        if not found:
            raise self.error("expected a repeat such as <2>, <1-3> or <0->")
        least = int(found[1])
        most = least if not found[2] else int(found[3]) if found[3] else None
        if not least <= (least if most is None else most) <= MAX_REPEAT:
            raise self.error(f"a repeat must go from low to high, and no higher than {MAX_REPEAT}")
        self.take("angled")
        return Repeat(part, least, most)


def read_expansion(text: str) -> Expansion:
    reader = _Reader(text)
    expansion = reader.choice()
    reader.take("end")
    return expansion


def read_grammar(text: str) -> Document:
    header = _HEADER.match(text)
    if not header:
        raise GrammarError("Line 1: a grammar must begin with '#ABNF 1.0;'.")
    reader = _Reader(text[header.end() :])
    root, rules = None, {}
    while reader.kind != "end":
        keyword = reader.take("token") if reader.kind == "token" else "private"
        if keyword == "root":
            root = reader.take("reference")[1:]
        elif keyword in _DECLARATIONS:
            while reader.kind not in (";", "end"):
                reader.take(reader.kind)
        elif keyword in ("public", "private"):
            name = reader.take("reference")[1:]
            if name in rules:
                raise reader.error(f"${name} is defined twice")
            reader.take("=")
            rules[name] = reader.choice()
        else:
            raise reader.error(f"{keyword!r} is no declaration")
        reader.take(";")
    if root and root not in rules:
        raise GrammarError(f"The root rule ${root} is not defined.")
    return Document(root, rules)


def write_expansion(expansion: Expansion) -> str:
    match expansion:
        case Token(text):
            # SRGS allows no apostrophe outside quotes, though the reader does.
            is_bare = re.fullmatch(_NAME, text) and "'" not in text
            return text if is_bare else '"{}"'.format(text.replace('"', ""))
        case Reference(rule):
            return f"${rule}" if re.fullmatch(r"\w+", rule) else f"$<{rule}>"
        case Tag(script):
            return f"{{!{{{script}}}!}}" if "}" in script else f"{{{script}}}"
        case Series(parts):
            return " ".join(map(_bracketed, parts)) or "()"
        case Choice(options):
            return " | ".join(
                ("" if weight == 1 else f"/{weight:f}/ ")
                + (_bracketed(option) if isinstance(option, Choice) else write_expansion(option))
                for weight, option in options
            )
        case Repeat(part, 0, 1):
            return f"[{write_expansion(part)}]"
        case Repeat(part, least, most):
            repeated = f"({write_expansion(part)})" if isinstance(part, Repeat) else _bracketed(part)
            return f"{repeated} <{least}{'' if most == least else '-' + str(most or '')}>"


def _bracketed(expansion: Expansion) -> str:
    text = write_expansion(expansion)
    return f"({text})" if isinstance(expansion, Series | Choice) else text


def write_grammar(root: str, rules: Mapping[str, Expansion], comment: str) -> str:
    lines = ["#ABNF 1.0 UTF-8;", f"// {' '.join(comment.split())}", "language en-US;", "mode voice;"]
    lines += ["tag-format <semantics/1.0>;", f"root ${root};", ""]
    lines += [f"public ${name} = {write_expansion(rule)};" for name, rule in rules.items()]
    return "\n".join(lines) + "\n"
