"""Fits dictated words into the text round the caret."""

import re

# Marks that cling to the word before, to the word after, and to both.
_CLOSING = {
    "comma": ",",
    "full stop": ".",
    "question mark": "?",
    "exclamation (?:mark|point)": "!",
    "semi-?colon": ";",
    "dot dot dot|ellipsis": "…",
    "(?:close|end) quotes?": "”",
    "close (?:bracket|paren(?:thesis)?)": ")",
    r"period(?= *(?:$|[.,]|new |(?-i:[A-Z])))": ".",
    "colon": ":",
}
_OPENING = {"(?:open|begin) quotes?": "“", "open (?:bracket|paren(?:thesis)?)": "("}
_JOINING = {"new paragraph": "\n\n", "new ?line": "\n", "hyphen": "-"}
# Places where a mark's name is an ordinary noun.
_AS_A_NOUN = re.compile(
    r"\b((?:an?|the|another|my|your|our|their|its) (?:(?:big|huge|brand|whole|complete|missing|extra) )?"
    r"|(?:this|that|time|grace|trial|notice|waiting|billing|reporting|rest|long|short|brief|same|first|second"
    r"|year|month|week|day|hour) (?=period)|(?:his|her) (?=colon)|(?=colon cancer|new line of))"
    rf"(?={'|'.join(_CLOSING | _OPENING | _JOINING)})(\w)",
    re.I,
)
_SENTENCE_END = re.compile(r"(^|[.?!][”)\"]?|\n)\s*$")
# A recogniser capitalises every utterance. These words are never names, so their capital can go.
_EVERYDAY = frozenset(
    """a about after again all also although always am an and another any are as at back be because been before being
    both but by can come could did do does down during each either even every few first for from get give go going good
    got great had has have he her here him his how however if in into is it its just know last let like make many maybe
    me might more most much must my need never new next no nor not now of off often on once one only or other our out
    over perhaps please rather said same see send shall she should since so some soon still such take tell than thank
    thanks that the their them then there these they think this those though through to today together tomorrow too
    under unless until up us very want was we well were what when where whether which while who why with without would
    yes yesterday yet you your""".split()
)


def with_spoken_marks(text: str) -> str:
    """The recogniser's own commas and stops round a spoken mark give way to it. "Literal" keeps the next word."""
    text = re.sub(r"\bliteral,? (\w)", "\\1\0", text, flags=re.I)
    text = _AS_A_NOUN.sub("\\1\\2\0", text)
    for marks, before, after in ((_CLOSING, "", " "), (_OPENING, " ", ""), (_JOINING, "", "")):
        for words, mark in marks.items():
            # A line break leaves the sentence before it as it was.
            lead = " *" if "\n" in mark or mark in "“(”)" else "[,.?!]? *"
            text = re.sub(rf"{lead}\b(?:{words})\b[,.?!]? *", f"{before}{mark}{after}", text, flags=re.I)
    text = re.sub(r" +(?=[,.?!;:”)\n])", "", text).replace("\0", "").strip(" ")
    return re.sub(r"((?<!\.\w)[?!] +|\n+)([a-z])", lambda found: found[1] + found[2].upper(), text)


def with_fitting_capital(text: str, before: str) -> str:
    text = re.sub(r"(\b[a-z]{3,}\. )([a-z])", lambda found: found[1] + found[2].upper(), text)
    if _SENTENCE_END.search(before):
        return re.sub(r"^([“(\n]*)([a-z])", lambda found: found[1] + found[2].upper(), text)
    return without_needless_capital(text, before)


def without_needless_capital(text: str, before: str) -> str:
    word = re.match(r"[A-Z][a-z]*", text)
    if word is None or word[0] == "I" or text[word.end() : word.end() + 1].isupper():
        return text
    lower = word[0].lower()
    is_plain = lower in _EVERYDAY or lower.endswith(("ing", "ed")) or re.search(rf"\b{lower}\b", before)
    return lower + text[word.end() :] if is_plain else text


def with_spaces(text: str, before: str, after: str) -> str:
    # In mid-sentence, the full stop that the recogniser added is not wanted.
    goes_on = re.match(r"[ \xa0]*[a-z,.;:?!]", after) or (
        re.match(r"[ \xa0]*\w", after) and not _SENTENCE_END.search(before)
    )
    if goes_on and len(text) > 1:
        text = text.removesuffix(".")
    leads = bool(re.search(r"[^\s(\[“\"/-]\Z", before)) and (text[:1].isalnum() or text[:1] in "“($£€")
    trails = after[:1].isalnum() and not text.endswith(("\n", "“", "(", "-"))
    return " " * (leads and bool(text)) + text + " " * (trails and bool(text))
