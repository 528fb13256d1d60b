"""Runs the part of W3C SISR that grammars need.

A tag is a list of assignments (`=`, `+=`) to `out` or to one of its properties. Expressions hold
strings, numbers, `+`, `-`, `*`, `out`, `rules.NAME`, `rules.latest()` and `meta.latest().text`.
Python's syntax agrees with ECMAScript's on all of this, so its parser reads the tags; nothing is
ever executed.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from sayward_lm.srgs.expansion import GrammarError

# An object is held as sorted pairs, so that equal meanings hash alike.
Value = str | int | float | tuple[tuple[str, "Value"], ...] | None
# In characters. A tag that doubles its value in a repeat would otherwise fill the memory.
MAX_VALUE_SIZE = 20_000


@dataclass(frozen=True)
class Scope:
    rules: Mapping[str, Value]
    latest: Value
    latest_text: str


def properties(value: Value) -> dict[str, Value]:
    return dict(value) if isinstance(value, tuple) else {}


@lru_cache(maxsize=4096)
def _statements(script: str) -> list[ast.stmt]:
    try:
        return ast.parse(script.strip()).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise GrammarError(f"The tag {{{script[:80]}}} is not a list of assignments.") from error


def run_tag(script: str, out: Value, scope: Scope) -> Value:
    for statement in _statements(script):
        match statement:
            case ast.Assign(targets=[target], value=source):
                value = _evaluate(source, out, scope)
            case ast.AugAssign(target=target, op=operator, value=source):
                value = _combine(_evaluate(target, out, scope), operator, _evaluate(source, out, scope))
            case _:
                raise _unsupported(statement)
        match target:
            case ast.Name(id="out"):
                out = value
            case ast.Attribute(value=ast.Name(id="out"), attr=name):
                out = tuple(sorted((properties(out) | {name: value}).items()))
            case _:
                raise _unsupported(statement)
        if _size(out) > MAX_VALUE_SIZE:
            raise _too_large()
    return out


def _size(value: Value) -> int:
    if isinstance(value, tuple):
        return sum(len(name) + _size(inner) for name, inner in value)
    return len(value) if isinstance(value, str) else 1


def _too_large() -> GrammarError:
    return GrammarError("A tag makes a value that is too large.")


def _evaluate(node: ast.expr, out: Value, scope: Scope) -> Value:
    match node:
        case ast.Constant(value=str() | int() | float() as constant):
            return constant
        case ast.Name(id="out"):
            return out
        case ast.Attribute(value=ast.Name(id="rules"), attr=name):
            return scope.rules.get(name)
        case ast.Call(func=ast.Attribute(value=ast.Name(id="rules"), attr="latest")):
            return scope.latest
        case ast.Attribute(value=ast.Call(func=ast.Attribute(value=ast.Name(id="meta"), attr="latest")), attr="text"):
            return scope.latest_text
        case ast.Attribute(value=owner, attr=name):
            return properties(_evaluate(owner, out, scope)).get(name)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _combine(0, ast.Sub(), _evaluate(operand, out, scope))
        case ast.BinOp(left=left, op=operator, right=right):
            return _combine(_evaluate(left, out, scope), operator, _evaluate(right, out, scope))
    raise _unsupported(node)


def _combine(left: Value, operator: ast.operator, right: Value) -> Value:
    if any(isinstance(side, int) and side.bit_length() > 1000 for side in (left, right)):
        raise _too_large()
    match left, operator, right:
        case int() | float() as a, ast.Add(), int() | float() as b:
            return a + b
        case int() | float() as a, ast.Sub(), int() | float() as b:
            return a - b
        case int() | float() as a, ast.Mult(), int() | float() as b:
            return a * b
        case str() | int() | float(), ast.Add(), str() | int() | float():
            if _size(left) + _size(right) > MAX_VALUE_SIZE:
                raise _too_large()
            return f"{left}{right}"
    raise GrammarError(f"A tag cannot combine {left!r} with {right!r}.")


def _unsupported(node: ast.AST) -> GrammarError:
    return GrammarError(f"A tag cannot hold {ast.unparse(node)!r}.")
