"""Logs a failure that Sayward carries on after, since one odd page must not cut off someone who has only a voice."""

import logging
from traceback import format_tb

log = logging.getLogger(__name__)


def log_failure(what: str, error: BaseException) -> None:
    # The error's own text is left out, since it may quote the page or what was said.
    log.error("Sayward failed on %s:\n%s%s", what, "".join(format_tb(error.__traceback__)), type(error).__name__)
