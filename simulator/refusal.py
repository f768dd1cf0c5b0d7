"""Calls that fail."""


class Refusal(Exception):
    """A call that a real robot would refuse. The client gets the message as a RuntimeError."""


class NotSimulated(Refusal):
    """A call that a real robot would carry out. It fails here, so that no test passes on a pretence."""

    def __init__(self, what: str) -> None:
        super().__init__(f"The simulator does not simulate {what}.")
