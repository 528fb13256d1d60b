"""Whisper's tokens."""

from functools import cache
from pathlib import Path

from tokenizers import Tokenizer

from sayward_lm.walker import symbols


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        # The tokenizer frames every text with Whisper's start and end tokens.
        *self.start, self.end = self._tokenizer.encode("").ids
        self.no_speech: int = self.start[-1] - 1
        self._previous_text = self.no_speech - 1
        self.hyphen, self.full_stop = map(self._tokenizer.token_to_id, "-.")
        self.piece = cache(self._piece)

    def text(self, tokens: tuple[int, ...]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def prompt(self, text: str) -> list[int]:
        """Tokens that present `text` as what was said before, whose style Whisper then follows."""
        return [self._previous_text, *self._tokenizer.encode(f" {text}", add_special_tokens=False).ids] if text else []

    def _piece(self, token: int, previous: str) -> tuple[str, str]:
        """A token as the walker reads it, and its last character."""
        text = self._tokenizer.decode([token])
        return symbols(text, previous), text[-1:]
