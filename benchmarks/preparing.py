"""How long pages and lists take to get ready, against recognising one word: python -m benchmarks.preparing"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.table import print_header, print_row
from benchmarks.voices import speak
from sayward.commands.decide import decide
from sayward.commands.decision import Situation
from sayward.engine import Engine, complete
from sayward.models.store import prepared_model
from sayward.page.html import parse_html
from sayward.speech.expectation import Expectation, Heard
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward_lm.prebuilt import prebuilt
from sayward_lm.values import Entry, ValueSet

_LABELS = ("First name", "Last name", "Email", "Phone", "Date of birth", "ZIP code", "Company", "Quantity")


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def phrases(count: int, chance: random.Random) -> list[str]:
    words = [entry.value for entry in prebuilt("cities").entries]
    return [" ".join(chance.sample(words, 2)) for _ in range(count)]


def form(fields: int, chance: random.Random) -> str:
    """Every fifth field is a list of twenty values that no earlier form had."""
    rows = [
        f"<label>Choice {n} <select>{''.join(f'<option>{text}' for text in phrases(20, chance))}</select></label>"
        if n % 5 == 4
        else f"<label>{chance.choice(_LABELS)} <input id=f{n}></label>"
        for n in range(fields)
    ]
    return f"<form><p>{'<p>'.join(rows)}</form>"


def listing(controls: int, chance: random.Random) -> str:
    """Results in sections, each with a headline that no earlier page had, a link and two buttons."""
    items = [
        f"<li><h3><a href=/{n}>News of {text}</a></h3><p>From <a href=/by/{n % 50}>desk {n % 50}</a></p>"
        + "<button>Save</button> <button>Reply</button>"
        for n, text in enumerate(phrases(controls // 4, chance))
    ]
    return "".join(f"<h2>Section {n}</h2><ul>{''.join(items[n : n + 25])}</ul>" for n in range(0, len(items), 25))


_COMMANDS = ("log me in", "the third result", "reply to the post about Lisbon", "open the story on Cairo", "any jobs")


def main() -> None:
    engine, chance = Engine(lambda: WhisperRecogniser(prepared_model())).loaded(), random.Random(0)
    word = speak("Back")
    unit = median(milliseconds(lambda: engine.recogniser.recognise(word, Expectation())) for _ in range(20))

    def report(name: str, times: list[float]) -> None:
        print_row(name, f"{median(times):.1f} ms", f"{median(times) / unit:.2f}")

    print_header("Work", "Median", "In words recognised")
    report("Recognising one word", [unit])
    forms = [parse_html(form(50, chance), "#f0") for _ in range(5)]
    report("A 50-field form", [milliseconds(lambda: engine.prepare(tree)) for tree in forms])  # noqa: B023
    for size, repeats in ((1000, 5), (10_000, 1)):
        named, surveyed, grounded, planned = [], [], [], []
        for _ in range(repeats):
            tree, began = parse_html(listing(size, chance)), time.perf_counter()
            prepared = engine.prepare(tree)
            named.append((time.perf_counter() - began) * 1000)
            surveyed.append(named[-1] + milliseconds(partial(complete, prepared.scene)))
            grounded += [milliseconds(partial(decide, Situation(prepared.scene, heard=Heard(c)))) for c in _COMMANDS]
            # Afresh, since a scene remembers its rankings.
            complete(scene := engine.prepare(tree).scene)
            planned += [engine.understand(c, Situation(scene), prepared.expectation).ms for c in _COMMANDS]
        report(f"{size:,} controls: names ready", named)
        report(f"{size:,} controls: fully ready", surveyed)
        report(f"{size:,} controls: grounding a description", grounded)
        report(f"{size:,} controls: that, and looking for hidden steps", planned)
        report(f"{size:,} controls: the slowest of those", [max(planned)])
    lists = [[Entry(text) for text in phrases(10_000, chance)] for _ in range(3)]
    for name in ("A list of 10,000 values", "The same list again"):
        report(name, [milliseconds(ValueSet(entries).prepare) for entries in lists])


if __name__ == "__main__":
    main()
