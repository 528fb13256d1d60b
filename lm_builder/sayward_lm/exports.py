"""A field's model in the formats that other recognisers read, as file names and their text."""

import json
import re

from sayward_lm.arpa import write_arpa
from sayward_lm.grammar_files import GRAMMAR_FOLDER, grammar_rules
from sayward_lm.katz import train
from sayward_lm.phrases import covering_phrases, vosk_phrase_list
from sayward_lm.srgs.abnf import write_grammar
from sayward_lm.srgs.expansion import Choice, Expansion, Reference, Series, Tag, Token
from sayward_lm.values import Entry, ValueSet
from sayward_lm.words import terms

_LONGEST_STEM = 40


def file_stem(text: str) -> str:
    """Letters, digits and hyphens only, whatever a page has put in `text`."""
    return "-".join(terms(text[:200]))[:_LONGEST_STEM].strip("-") or "field"


def export_values(values: ValueSet, stem: str) -> dict[str, str]:
    spoken = (phrase for phrase in values.phrases if all(map(str.isalpha, phrase)))
    return {
        f"{stem}.arpa": write_arpa(values.bigrams),
        f"{stem}.gram": write_grammar("value", {"value": _choice_of(values)}, "Each tag gives the field's value."),
        f"{stem}.vosk.json": vosk_phrase_list(spoken),
    }


def export_grammar(rule: str, stem: str) -> dict[str, str]:
    """`rule` is FILE or FILE#RULE among the shipped grammars. The files that it needs come too."""
    phrases = covering_phrases(grammar_rules(), rule)
    files = {
        f"{stem}.arpa": write_arpa(train((phrase, 1) for phrase in phrases)),
        f"{stem}.gram": write_grammar("value", {"value": Reference(rule)}, "Needs the other grammars in this folder."),
        f"{stem}.vosk.json": vosk_phrase_list(phrases),
    }
    needed = [rule.partition("#")[0]]
    for name in needed:
        if name not in files:
            files[name] = (GRAMMAR_FOLDER / name).read_text(encoding="utf-8")
            needed += re.findall(r"\$<([\w-]+\.gram)", files[name])
    return files


def _choice_of(values: ValueSet) -> Expansion:
    options: list[tuple[float, Expansion]] = []
    for entry in values.entries:
        if phrases := ValueSet([entry]).phrases:
            forms = Choice(tuple((1.0, Series(tuple(map(Token, phrase)))) for phrase in phrases))
            options.append((float(entry.count), Series((forms, _tag_of(entry)))))
    return Choice(tuple(options)) if options else Reference("VOID")


def _tag_of(entry: Entry) -> Tag:
    # A brace would end the tag, and the other two end a line in older ECMAScript.
    literal = json.dumps(entry.value, ensure_ascii=False)
    return Tag("out = " + re.sub("[{}\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", literal))
