"""What the recogniser should expect: the commands with the page's names, and the focused field's values."""

from sayward.commands.answering import SURE_WITHIN
from sayward.commands.grammar import FIXED_RULES, rule_name
from sayward.commands.table import COMMANDS
from sayward.filling import texts
from sayward.filling.hints import Hints
from sayward.filling.interpret import rule_of
from sayward.filling.models import FieldModel
from sayward.filling.sentence import SentenceReader
from sayward.scene import Scene
from sayward.settings import Settings
from sayward.speech.expectation import Expectation, Guide
from sayward_lm.automaton import END, START, Arc, Automaton, any_words, compile_expansion, from_phrases
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.normalise import spoken_forms
from sayward_lm.srgs.abnf import read_expansion
from sayward_lm.walker import Walker

# Nobody says all of a longer name.
_LONGEST_NAME = 80
# These begin with any words, so they would only widen the search.
_ANY_WORDS = ("answer", "describe", "times")
# These count only when they score about as well as any other words, so no field may mark them down.
_PLAINLY_HEARD = [rule_name(command) for command in COMMANDS if command.name in ("yes", "wake")]
_USUAL = Expectation()
# Grammars that take any word cannot tell one reading from another.
_OPEN_RULES = ("email.gram", "url.gram")
_PROMPTS = {
    "date.gram": "March 3rd, 1985. 7/24/61. Next Friday.",
    "time.gram": "At 7:30 p.m. 10 a.m.",
    "number.gram": "Two. 14. 350.",
    "money.gram": "$12.50. 300.",
    "phone.gram": "Phone number: 617-555-0134.",
    "postcode.gram": "Number: 90417. 2508.",
    "card.gram": "Card number: 5190 2734.",
    "spelling.gram": "Code: K-7-B-D-4-9.",
    "email.gram": "Email: ann.lee@example.com.",
    "url.gram": "Website: www.example.org.",
}
_PROSE_PROMPT = "Scratch that. New line. Thanks for your note."
_PROMPTED_WORDS = 40
_SPELLING_PROMPT = "Name: Laura. B-L-O-O-M. A-V-E-N-T."
# Whisper already favours everyday words, so within a sentence only a form's own values get a push.
_CHOICE_BONUS, _CUED_NAME_BONUS = 2.0, 4.0

_RULES = FIXED_RULES | {
    "unknown": any_words(-1.5),
    "text": any_words(),
    **dict.fromkeys(("words", "other"), any_words(-1.5)),
    "number": from_phrases(form for number in range(200) for form in spoken_forms(str(number))),
    **{
        rule: compile_expansion(read_expansion(phrases))
        for rule, phrases in {
            "target": "[the] $name [button | link] | [number] $number | $unknown",
            "field": "[the] $field_name [field] | $unknown",
            "value": "$any_value | $unknown",
            "sentence": "($text | $form_value) <2->",
            "typing": " | ".join(f"${rule_name(c)}" for c in COMMANDS if c.name not in _ANY_WORDS) + " | $own",
            "browsing": " | ".join(f"${rule_name(c)}" for c in COMMANDS if c.name not in ("type", *_ANY_WORDS))
            + " | $own",
        }.items()
    },
}


def _one_of(weights: dict[str, float]) -> Automaton:
    automaton = Automaton()
    for rule, weight in weights.items():
        _add_call(automaton, START, rule, weight)
    return automaton


def _add_call(automaton: Automaton, source: int, rule: str, weight: float) -> None:
    """A cost is paid at once, but a bonus only at the end, so that half a name earns nothing."""
    ended = automaton.add_state()
    automaton.add_silent(source, Arc(ended, min(weight, 0), call=rule))
    automaton.add_silent(ended, Arc(END, max(weight, 0)))


def _names(names: set[str]) -> Automaton:
    return from_phrases(form for name in names if len(name) <= _LONGEST_NAME for form in spoken_forms(name))


def _list_rule(model: FieldModel) -> str:
    return f"list {id(model.values)}"


def _value_rules(model: FieldModel) -> list[str]:
    rule = rule_of(model)
    return [_list_rule(model)] * bool(model.values) + ([rule] if rule and rule not in _OPEN_RULES else [])


def expect(scene: Scene, settings: Settings, dictation: Guide | None = None) -> Expectation:
    page, forms = scene.page, scene.forms
    model = forms.model_of(page.view.focus)
    is_prose = bool(page.focused and page.focused.is_multiline)
    # Whisper spells a word as its prompt does, but every word there costs time.
    own_words = ", ".join(settings.vocabulary[-_PROMPTED_WORDS:]) + ". " if settings.vocabulary else ""
    if dictation and is_prose:
        return Expectation(dictation, prompt=own_words.strip(), margin=4.0, breadth=7.0)
    form = forms.on_form(model.field.form) if model else []
    # A large list is built only once the focus is near it.
    listed = [other for other in forms.models if other.values and (other.closed or other in form)]
    rules = {**grammar_rules(), **_RULES}
    for other in listed:
        assert other.values
        other.values.prepare()
        rules[_list_rule(other)] = other.values.automaton
    rules["name"] = _names({text for control in page.controls for text in (control.name, control.text, control.label)})
    rules["own"] = _names({command.phrase for command in settings.commands})
    rules["field_name"] = _names({control.label for control in forms.nameable()})
    rules["any_value"] = _one_of(dict.fromkeys(map(_list_rule, listed), 0.0))
    commands = "typing" if page.focused and page.focused.takes_text else "browsing"
    if is_prose:
        return Expectation(Walker(rules, commands), own_words + _PROSE_PROMPT)
    if model is None:
        return Expectation(Walker(rules, commands))

    rule = rule_of(model)
    is_spelled = model.type in (*texts.NAME_TYPES, *texts.PLACE_TYPES, *texts.STREET_TYPES, *texts.LOGIN_TYPES)
    is_spelled = is_spelled and not model.closed
    # A field that takes nothing else may pull harder than the commands, which keep their usual pull.
    margin = (
        SURE_WITHIN if model.closed or (rule and rule not in _OPEN_RULES) or model.type == "airport" else _USUAL.margin
    )
    roots = dict.fromkeys([*_value_rules(model), *["spelling.gram"] * is_spelled, *_PLAINLY_HEARD], 0.0)
    roots[commands] = _USUAL.margin - margin
    reader = forms.reader(model.field.form)
    if len(form) > 1:
        rules["form_value"] = _form_values(reader)
        roots["sentence"] = -margin
    rules["root"] = _one_of(roots)
    prompt = _PROMPTS.get(rule or "", _SPELLING_PROMPT if is_spelled and model.type != "airport" else _USUAL.prompt)
    prompt = prompt if rule or model.closed else own_words + prompt
    # A town that no list knows is as good an answer as any, so it is not heard again.
    is_listed = model.values and not rule and model.type != "address-level2" and len(model.values.entries) > 2
    return Expectation(Walker(rules, "root"), prompt, margin, hints=Hints(model, reader) if is_listed else None)


def _form_values(reader: SentenceReader) -> Automaton:
    automaton = _one_of({_list_rule(model): _CHOICE_BONUS for model in reader.models if model.field.choices})
    after_cue: dict[str, int] = {}
    for model in reader.models:
        if model.values and not model.closed:
            if (rule := _list_rule(model)) not in after_cue:
                after_cue[rule] = automaton.add_state()
                _add_call(automaton, after_cue[rule], rule, _CUED_NAME_BONUS)
            for cue in reader.cues[model]:
                automaton.add_word(START, cue, Arc(after_cue[rule]))
    return automaton
