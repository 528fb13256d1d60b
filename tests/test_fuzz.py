"""Any input gives a result or the reader's own error. SAYWARD_FUZZ=20 tries twenty times as many, unseeded."""

import json
import os
import typing
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sayward.commands.table import COMMANDS
from sayward.engine import complete
from sayward.live.wire import ProtocolError, read_message
from sayward.page.frames import joined
from sayward.page.page import Page
from sayward.page.tree import Tree
from sayward.protocol import Incoming
from sayward.resources import DOM_RULES
from sayward_lm.automaton import any_words, compile_expansion
from sayward_lm.exports import export_values, file_stem
from sayward_lm.lists import read_list
from sayward_lm.parsing import Parser
from sayward_lm.srgs.abnf import read_grammar
from sayward_lm.srgs.expansion import GrammarError
from sayward_lm.tables import ListError
from sayward_lm.values import Entry, ValueSet
from tests.support.talk import Talk

EFFORT = int(os.environ.get("SAYWARD_FUZZ", 0))
SYNTAX = '$x | <0-> {tag} "'
ODD = ["", " ", "²", "½", "٣", "x", "-1", "0", "1", "3", "1e999", "nan", "inf", "9" * 399, "(", "[a-", "(a+)+$", "\\"]
ODD += ["İ", "ß", "\ud800", "\0", "😀", "true", "a", "b", "a b", "#a", "http://[", "//a:b", "2027-13-45", SYNTAX]
ADDRESSES = ["", "about:blank", "http://[::1]:8/a?b#c", "https://a.test/%", "data:text/html,[", "file:///a b"]
WORDS = ["Town", "Send", "Date of birth", "Phone", "Month", "Price", "$12.50", "Yes", "May", "It rains. So?", "Next"]
TAGS = "a button input input input select option option optgroup textarea label form fieldset legend table tr tr td td"
TAGS += " th caption ul ol li h1 h2 p div span img svg main nav article dialog details summary iframe slot video"
ROLES = "button link checkbox radio slider spinbutton combobox listbox option grid table row cell columnheader heading"
ROLES += " textbox tab menu menuitem dialog alert list listitem treeitem switch gridcell progressbar"
TYPES = "text checkbox radio range number date time month week email tel password submit file color"
ARIA = "label labelledby describedby controls owns level valuenow valuemin valuemax checked expanded haspopup modal"
ARIA += " colspan rowspan colindex rowindex rowcount setsize posinset activedescendant invalid errormessage live"
SAID = ["read page", "what's on this page", "show numbers", "tick all and submit", "next heading", "next table"]
SAID += ["read row", "next cell", "fill in this form", "5", "set town to May 3rd", "click send", "list links"]
SAID += ["where am I", "next field", "read the form", "increase", "what is the price", "go back"]


def fuzz(examples):
    checks = list(HealthCheck)
    return settings(max_examples=examples * (EFFORT or 1), derandomize=not EFFORT, suppress_health_check=checks)


def pieces(choices, joiner=" ", most=12):
    return st.lists(st.sampled_from(choices), max_size=most).map(joiner.join)


def random_nodes(random, count, first=0):
    """Mostly a tree, with some loops, missing children and repeated ids."""

    def text():
        return random.choice(random.choice([ODD, WORDS]))

    def link():
        return first + random.randrange(-1, count + 1)

    nodes = []
    for number in range(count):
        names = random.sample(sorted(DOM_RULES.attributes - {"inert"}), random.randrange(8))
        attrs = {name: text() for name in names + [f"aria-{name}" for name in random.sample(ARIA.split(), 3)]}
        attrs |= {"type": random.choice(TYPES.split()), "role": random.choice([random.choice(ROLES.split()), "", ""])}
        parent = random.choice(nodes[-4:]) if nodes else None
        inner = {"table": "tr", "tr": "td", "select": "option", "ol": "li"}.get(parent and parent["tag"])
        node = {"id": first + number, "tag": inner or random.choice(TAGS.split()), "attrs": attrs, "children": [text()]}
        node["box"] = [random.choice([0, 10, 20, 300, 300, 300, -5, 1e9, 3e38, -3e38]) for _ in range(4)]
        rare = dict.fromkeys(["hidden", "inline", "pointer", "covered", "secret", "checked"], True)
        rare |= {"id": link(), "shadow": [link()], "assigned": [link()], "children": [link(), link()], "box": None}
        rare |= {"frame": random.choice(["", "/", "/0", "/0/0"]), "listens": ["click"], "invalid": text()}
        node |= {"value": text()} | {name: value for name, value in rare.items() if random.random() < 0.07}
        if not parent:
            node |= {"tag": "html", "attrs": {}}
        else:
            parent["children"].append(node["id"])
        nodes.append(node)
    return nodes


def random_tree(random, first=0):
    count = random.randrange(30)
    viewports = [[0, 0, 800, 600], [0, 0, 0, 0], [3e38, -1, 1, 1]]
    options = {"url": ADDRESSES, "title": ODD, "locale": ODD, "viewport": viewports, "focus": range(first, first + 30)}
    view = {"root": first} | {name: random.choice(values) for name, values in options.items()}
    nodes = random_nodes(random, count, first)
    snapshot = read_message(json.dumps({"type": "snapshot", "document": "d", "nodes": nodes, "view": view}))
    return Tree("d", {node.id: node for node in snapshot.nodes}, snapshot.view)


KINDS = typing.get_args(Incoming)
FIELDS = sorted({name for kind in KINDS for name in kind.model_fields} | {"id", "tag", "box", "url"})
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(ODD),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=4),
    max_leaves=8,
)
messages = st.builds(
    lambda kind, fields: json.dumps(fields | {"type": kind.model_fields["type"].default}),
    st.sampled_from(KINDS),
    st.dictionaries(st.sampled_from(FIELDS), json_values, max_size=5),
)


@fuzz(150)
@given(messages | st.binary().map(lambda data: data.decode(errors="replace")))
@example("[" * 100_000)
@example('{"type": "done", "request": ' + "9" * 100_000 + "}")
def test_any_text_is_a_message_or_a_protocol_error(text):
    with suppress(ProtocolError):
        assert isinstance(read_message(text), KINDS)


@pytest.mark.parametrize("number", ["NaN", "Infinity", "1e308", "null"])
def test_a_box_that_no_browser_reports_is_refused(number):
    nodes = f'[{{"id": 0, "tag": "a", "box": [0, {number}, 1, 1]}}]'
    with pytest.raises(ProtocolError):
        read_message(f'{{"type": "snapshot", "document": "d", "view": {{}}, "nodes": {nodes}}}')


@pytest.fixture(scope="module")
def talk():
    return Talk("<p>")


def start(talk, prepared):
    talk.prepared, talk.dialogue = prepared, type(talk.dialogue)()


@fuzz(30)
@given(random=st.randoms(use_true_random=True))
def test_any_snapshot_and_change_can_be_talked_about(talk, random):
    frames = {"": random_tree(random), "/0": random_tree(random, random.choice([0, 100]))}
    start(talk, talk.engine.prepare(joined(frames)))
    for _ in range(2):
        complete(talk.prepared.scene)
        for words in random.sample(SAID, 6):
            talk.say(words).as_json()
        other = random_tree(random)
        frames[""] = frames[""].updated(list(other.nodes.values())[::5], [random.randrange(30)], other.view)
        talk.prepared = talk.engine.prepare(joined(frames), talk.prepared)
        revised, fresh = talk.prepared.scene.page, Page(joined(frames))
        assert [(c.id, c.label) for c in revised.controls] == [(c.id, c.label) for c in fresh.controls]


EXAMPLES = [words for command in COMMANDS for words in command.examples]
JOINERS = "and then , . \" ' to the all except not first last of in for with is @ - : / 0 12 31st million dollars"
utterances = st.lists(
    st.sampled_from(EXAMPLES)
    | pieces(sorted({word for words in EXAMPLES for word in words.split()}), most=4)
    | pieces([*JOINERS.split(), *WORDS, *(odd for odd in ODD if odd != "\ud800")], most=4),
    max_size=3,
).map(" ".join)


@pytest.fixture(scope="module")
def scenes(talk):
    """Each test page, with each of its first fields focused in turn."""
    found = []
    for path in sorted((Path(__file__).parent / "pages").glob("*.html")):
        talk.replace_page(path.read_text(encoding="utf-8"))
        page = talk.prepared.scene.page
        for focus in [None, *(control.id for control in page.controls if control.takes_value)][:3]:
            found.append(talk.engine.prepare(replace(page.tree, view=page.view.model_copy(update={"focus": focus}))))
    return found


@fuzz(60)
@given(data=st.data(), said=st.lists(utterances, min_size=1, max_size=4))
def test_any_words_get_a_decision(talk, scenes, data, said):
    start(talk, scenes[data.draw(st.integers(0, len(scenes) - 1))])
    for words in said:
        assert talk.say(words).heard == words


SRGS = "$a $a $b $NULL $VOID $GARBAGE $<x.gram#y> | | ( ) [ ] <1-2> <0-> <0> <100> /2/ /0/ go go on {out=1} {out+=out}"
SRGS += ' {out.a=out} {out=rules.a*2.5} {out=-out} {out="x"} {!{ }!} { " /* // !en <²> /1e9/'


@fuzz(150)
@given(*[pieces(SRGS.split(), most=6)] * 2, pieces(["go", "on", "!"], most=5))
def test_any_grammar_parses_or_gives_a_grammar_error(first, second, said):
    with suppress(GrammarError):
        document = read_grammar(f"#ABNF 1.0; root $a; $a = {first}; $b = go | ({second});")
        rules = {name: compile_expansion(rule) for name, rule in document.rules.items()} | {"GARBAGE": any_words()}
        assert all(match.start == 0 for match in Parser(rules, said).whole("a"))


@fuzz(100)
@given(text=pieces([*'value alias count sep= " , , ; | a 1 ² 9E+99 ="0"'.split(), *"\n\n\n\t\r\0 "], "", most=20))
@example(text='sep="\na')
@example(text="sep= \na b")
def test_any_list_gives_values_or_a_list_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "list.csv"
    path.write_text(text, encoding="utf-8")
    with suppress(ListError):
        assert all(entry.value for entry in read_list(path).entries)


@fuzz(40)
@given(pieces([*SRGS.split(), *"\n\\;'\u2028", "</s>", "\\end\\", "../"], "").map("town {}".format))
@example(f"town {SYNTAX}")
def test_page_text_is_only_text_in_exported_files(text):
    stem = file_stem(text)
    files = export_values(ValueSet([Entry(text), Entry("Other")]), stem)
    assert stem.replace("-", "").isalnum()
    document = read_grammar(files[f"{stem}.gram"])
    assert list(document.rules) == ["value"]
    said = json.loads(files[f"{stem}.vosk.json"])
    rules = {"value": compile_expansion(document.rules["value"])}
    assert {match.value for words in said for match in Parser(rules, words).whole("value")} <= {text, "Other"}
    assert files[f"{stem}.arpa"].count("\\end\\") == 1


def test_page_text_is_only_text_in_the_guide():
    talk = Talk('<button id=odd>$x | &lt;0-> {tag} "</button><label>$name <select id=list><option>a<option>$VOID | (')
    assert talk.steps(f"click {SYNTAX}") == [("click", "#odd")]
    assert talk.steps("set name to void") == [("select", "#list", "$VOID | (")]
    assert not talk.steps("click")
