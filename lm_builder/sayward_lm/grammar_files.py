"""The SRGS grammars that ship with Sayward."""

from functools import cache
from pathlib import Path

from sayward_lm.automaton import Automaton, any_words, compile_expansion
from sayward_lm.srgs.abnf import read_grammar
from sayward_lm.srgs.expansion import Reference

_PACKAGED = Path(__file__).parent / "grammars"
# A wheel carries them inside the package; a checkout keeps them at the top.
GRAMMAR_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "grammars"


@cache
def grammar_rules() -> dict[str, Automaton]:
    """Each rule as FILE#RULE, and each file's root rule as FILE."""
    # Words that a grammar knows should win over garbage.
    rules = {"GARBAGE": any_words(-0.7)}
    for path in GRAMMAR_FOLDER.glob("*.gram"):
        document = read_grammar(path.read_text(encoding="utf-8"))
        rules |= {f"{path.name}#{name}": compile_expansion(rule, path.name) for name, rule in document.rules.items()}
        if document.root:
            rules[path.name] = compile_expansion(Reference(document.root), path.name)
    return rules
