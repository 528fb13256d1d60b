"""Guides dictation with a corpus-size KenLM model, such as a profession's vocabulary.

The recogniser already knows general English, so the model gives only bonuses: for words of the corpus that the
recogniser has to spell in several tokens, and for words that the corpus expects after those before them.
"""

import codecs
import math
import mmap
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from sayward_lm.arpa import write_arpa
from sayward_lm.katz import UNKNOWN, train
from sayward_lm.normalise import spoken_words
from sayward_lm.walker import MAYBE_GAP

# Log probabilities. Whisper charges about 3 for each token of a word that it does not know.
_PER_PIECE, _MOST_FOR_WORD = 3.0, 14.0
_FREE_LETTERS, _PER_LETTER = 2, 1.5
_PHRASE_SCALE, _MOST_FOR_PHRASE = 0.4, 1.5
_INFLECTIONS = ("", "s", "e", "es", "d", "ed", "ing", "ly")
_BINARY_MARK = b"mmap lm "
_SENTENCE_END = re.compile(r"[.!?;]\s")


class CorpusError(ValueError):
    """Its message gives the cause and the cure."""


class CorpusPlace(NamedTuple):
    # KenLM's state after the finished words.
    history: Any
    # The unfinished word, the number of tokens in it, and the bonus that has been lent to it.
    letters: str = ""
    pieces: int = 0
    lent: float = 0.0


class CorpusGuide:
    def __init__(self, path: Path | str) -> None:
        try:
            import kenlm
        except ImportError as error:
            raise CorpusError("Corpus models need KenLM; install it with: pip install kenlm.") from error
        path = Path(path)
        if not path.is_file():
            raise CorpusError(f"There is no file {path}; give the path of an ARPA or KenLM binary model.")
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        try:
            listed = _vocabulary(path)
            self._model = kenlm.Model(str(path), config)
        except (OSError, ValueError) as error:
            raise _unreadable(path) from error
        if not listed:
            raise _unreadable(path)
        self._new_state = kenlm.State
        self._no_history, opening = kenlm.State(), kenlm.State()
        self._model.NullContextWrite(self._no_history)
        self._model.BeginSentenceWrite(opening)
        self.start = CorpusPlace(opening)
        # Models made elsewhere may have capitals and apostrophes. The likeliest spelling of a word comes last.
        listed.sort(key=lambda word: self._step(self._no_history, word)[1])
        self._spellings = {
            words[0]: word for word in listed if len(words := spoken_words(word)) == 1 and not word.startswith("<")
        }
        self._sorted = sorted(self._spellings)

    def advance(self, place: CorpusPlace, text: str) -> tuple[CorpusPlace, float]:
        """The place after one token's `walker.symbols`, and the weight of getting there."""
        history, letters, pieces, weight = place.history, place.letters, place.pieces, -place.lent
        is_new_piece = True
        for symbol in text.replace(MAYBE_GAP, ""):
            if symbol.isalpha():
                letters, pieces, is_new_piece = letters + symbol, pieces + is_new_piece, False
                continue
            if letters:
                history, expected = self._finish(history, letters)
                weight += expected + (_bonus(letters, pieces) if self._is_known(letters) else 0.0)
                letters, pieces, is_new_piece = "", 0, True
            if symbol.isdigit():
                history, _ = self._step(history, symbol)
        # The beam is pruned at every token, so a word gets its bonus as it grows, and pays it back if it strays.
        is_promising = self._begins_word(letters) or self._is_known(letters)
        lent = _bonus(letters, pieces) if is_promising else 0.0
        return CorpusPlace(history, letters, pieces, lent), weight + lent

    def ending(self, place: CorpusPlace) -> float:
        return self.advance(place, " ")[1]

    def _step(self, history: Any, word: str) -> tuple[Any, float]:
        after = self._new_state()
        return after, self._model.BaseScore(history, word, after) * math.log(10)

    def _finish(self, history: Any, letters: str) -> tuple[Any, float]:
        word = self._spellings.get(letters, UNKNOWN)
        after, in_context = self._step(history, word)
        expected = _PHRASE_SCALE * (in_context - self._step(self._no_history, word)[1]) if word != UNKNOWN else 0.0
        return after, min(max(expected, 0.0), _MOST_FOR_PHRASE)

    def _begins_word(self, letters: str) -> bool:
        index = bisect_left(self._sorted, letters)
        return index < len(self._sorted) and self._sorted[index].startswith(letters)

    def _is_known(self, letters: str) -> bool:
        """Inflections count, or "stent" in the corpus would overrule a spoken "stents"."""
        stems = {letters.removesuffix(ending) for ending in _INFLECTIONS}
        return any(stem + ending in self._spellings for stem in stems for ending in _INFLECTIONS)


def _bonus(letters: str, pieces: int) -> float:
    # A word of one token is an ordinary one, and with a bonus it would be put in where nobody said it.
    if pieces < 2:
        return 0.0
    return min(_PER_PIECE * pieces, _PER_LETTER * max(len(letters) - _FREE_LETTERS, 0), _MOST_FOR_WORD)


def _unreadable(path: Path) -> CorpusError:
    return CorpusError(f"{path} is not a whole, uncompressed ARPA or KenLM binary model; unpack it or build it again.")


def _vocabulary(path: Path) -> list[str]:
    """KenLM's Python module cannot list a model's words, so they are read from the file."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if content[: len(_BINARY_MARK)] == _BINARY_MARK:
            # A binary model ends with its words.
            start = content.rfind(b"<unk>\0")
            words = content[start:].split(b"\0") if start >= 0 else []
        elif (start := content.find(b"\\1-grams:")) >= 0:
            content.seek(start + 1)
            lines = takewhile(lambda line: not line.startswith(b"\\"), iter(content.readline, b""))
            words = [columns[1] for line in lines if len(columns := line.split()) > 1]
        else:
            words = []
    return [word.decode(errors="replace") for word in words if word]


def build_corpus_model(paths: Iterable[Path | str]) -> str:
    """An ARPA model of some plain text files, which are read a line at a time. It does not need KenLM."""
    model = train((words, 1) for path in paths for words in _sentences(Path(path)))
    if not model.seen:
        raise CorpusError("The files hold no words; give at least one file of plain text.")
    return write_arpa(model)


def _sentences(path: Path) -> Iterator[tuple[str, ...]]:
    try:
        with path.open("rb") as file:
            opening = file.read(4096)
        is_wide = opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if opening.startswith(b"%PDF") or (b"\0" in opening and not is_wide):
            raise CorpusError(f"{path} is not plain text; save it as a .txt file first.")
        with path.open(encoding="utf-16" if is_wide else "latin-1") as lines:
            for line in lines:
                yield from map(spoken_words, _SENTENCE_END.split(line if is_wide else _decode(line)))
    except (OSError, UnicodeError) as error:
        raise CorpusError(f"{path} cannot be read; check that it exists and is a text file.") from error


def _decode(line: str) -> str:
    """A line that was read as Latin-1 is UTF-8 if it can be, and otherwise what Windows writes."""
    raw = line.encode("latin-1")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
