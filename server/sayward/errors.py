"""The one error that is shown to people."""


class UserError(Exception):
    """A problem that the user can mend. Its text is one sentence with the cause and the cure."""
