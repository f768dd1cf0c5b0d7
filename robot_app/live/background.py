"""A thread that lasts as long as a `with` block."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def in_background(name: str, work: Callable[[threading.Event], None]) -> Iterator[None]:
    """`work` must return once its event is set."""
    closing = threading.Event()
    thread = threading.Thread(target=work, args=(closing,), name=name)
    thread.start()
    try:
        yield
    finally:
        closing.set()
        thread.join()
