"""The SRGS reader, the parser and the walker, against each other and against plain enumeration."""

import contextlib
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayward_lm.automaton import compile_expansion
from sayward_lm.parsing import Parser
from sayward_lm.srgs.abnf import read_expansion, read_grammar, write_expansion
from sayward_lm.srgs.expansion import Choice, GrammarError, Repeat, Series, Token
from sayward_lm.walker import Walker, symbols

WORDS = ["red", "blue"]
LONGEST = 4
SENTENCES = [s for length in range(LONGEST + 1) for s in itertools.product(WORDS, repeat=length)]

expansions = st.recursive(
    st.sampled_from(WORDS).map(Token),
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=3).map(lambda parts: Series(tuple(parts))),
        st.lists(st.tuples(st.sampled_from([1.0, 0.5]), inner), min_size=2, max_size=3).map(lambda o: Choice(tuple(o))),
        st.builds(Repeat, inner, st.integers(0, 1), st.sampled_from([1, 2, None])),
    ),
    max_leaves=6,
)


def language(expansion):
    def then(firsts, seconds):
        return {a + b for a in firsts for b in seconds if len(a + b) <= LONGEST}

    if isinstance(expansion, Token):
        return {(expansion.text,)}
    if isinstance(expansion, Choice):
        return set().union(*(language(option) for _, option in expansion.options))
    if isinstance(expansion, Series):
        return list(itertools.accumulate(map(language, expansion.parts), then))[-1]
    repeated = [language(expansion.part)] * (expansion.most or LONGEST)
    return set().union(*list(itertools.accumulate(repeated, then, initial={()}))[expansion.least :])


@given(expansions)
def test_parser_and_walker_accept_exactly_the_language(expansion):
    rules, expected = {"root": compile_expansion(expansion)}, language(expansion)
    walker = Walker(rules, "root")
    for sentence in SENTENCES:
        text = " ".join(sentence)
        step = walker.advance(walker.start, symbols(text, ""))
        assert bool(Parser(rules, text).whole("root")) == (sentence in expected)
        assert (step is not None and walker.ending(step[0]) is not None) == (sentence in expected)


@given(expansions)
def test_writing_then_reading_changes_nothing(expansion):
    assert read_expansion(write_expansion(expansion)) == expansion


@given(st.lists(st.sampled_from([*'$a = ; | ( ) [ ] <1-2> <9-1> <999> /2/ { } " word root public //'.split(), "\n"])))
def test_malformed_grammars_raise_only_grammar_errors(pieces):
    with contextlib.suppress(GrammarError):
        for rule in read_grammar("#ABNF 1.0;" + " ".join(pieces)).rules.values():
            compile_expansion(rule)


def test_a_word_with_an_apostrophe_is_written_in_quotes():
    assert write_expansion(read_expansion("what's this")) == '"what\'s" this'


def test_errors_name_the_line():
    with pytest.raises(GrammarError, match="Line 3"):
        read_grammar("#ABNF 1.0;\n$a = one;\n$b = (two;")


def test_tags_build_a_meaning():
    document = read_grammar("""#ABNF 1.0;
        $digit = one {out = 1} | two {out = 2};
        $size = $digit {out.width = rules.digit * 10} by $digit {out.height = rules.latest(); out.height += "m"};""")
    rules = {name: compile_expansion(rule) for name, rule in document.rules.items()}
    assert dict(Parser(rules, "Two by one.").whole("size")[0].value) == {"width": 20, "height": "1m"}


def test_tags_cannot_run_code():
    rules = {"a": compile_expansion(read_expansion("go {out = __import__('os').getcwd()}"))}
    with pytest.raises(GrammarError):
        Parser(rules, "go").whole("a")


def test_the_walker_forgives_spacing_at_a_price():
    walker = Walker({"a": compile_expansion(read_expansion("log in"))}, "a")
    weights = [walker.advance(walker.start, symbols(text, ""))[1] for text in (" Log-in.", " login.", " L-O-G in.")]
    assert weights[0] == 0 and all(weight < 0 for weight in weights[1:])
