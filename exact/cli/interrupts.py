"""Ctrl-C ends the program with exit code 130 and no traceback, whatever code it lands in."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer


def _unraisable(failure: "sys.UnraisableHookArgs") -> None:
    """An interrupt that lands in a finaliser or in a callback from C is lost, so send it again."""
    if failure.exc_type is KeyboardInterrupt:
        Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    else:
        sys.__unraisablehook__(failure)


def _die_at_once() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def quiet_interrupts() -> Iterator[None]:
    """For the whole life of a process: it does not put the handlers back."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:  # as for a shell's background job
        yield
        return
    pressed = False

    def interrupt(number: int, frame: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = _unraisable
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_die_at_once)
    try:
        yield
    finally:
        _die_at_once()  # nothing is left to tidy
        if pressed:  # libraries turn an interrupt into ImportError, SystemError and others
            sys.exit(130)
