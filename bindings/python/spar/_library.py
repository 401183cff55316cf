"""Finds libspar, declares its functions, and turns their reports into values and exceptions."""

import ctypes
import json
import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any, NamedTuple

from ._errors import error_for

_SONAME = "libspar.so.0"
_OUT = POINTER(c_void_p)
_BUFFER = (c_void_p, c_size_t)
_BATCH = (c_int32, c_void_p, c_char_p, c_void_p, _OUT)

# The result, then the parameters.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "report_json": (c_char_p, c_void_p),
    "report_text": (c_char_p, c_void_p),
    "report_free": (None, c_void_p),
    "open": (c_int32, c_char_p, c_char_p, _OUT, _OUT),
    "reload": (c_int32, c_void_p, _OUT),
    "close": (None, c_void_p),
    "about": (c_int32, c_void_p, _OUT),
    "pack": (c_int32, c_void_p, _OUT),
    "sim": _BATCH,
    "solve": _BATCH,
    "sweep": _BATCH,
    "merge": (c_int32, POINTER(c_char_p), c_size_t, _OUT),
    "job_new": (c_void_p,),
    "job_cancel": (None, c_void_p),
    "job_free": (None, c_void_p),
    "run_new": (c_void_p, c_void_p),
    "run_free": (None, c_void_p),
    "error": (c_char_p, c_void_p),
    "start": (c_int32, c_void_p, c_char_p, c_int64, c_int64, c_char_p, c_int32),
    "set_language": (c_int32, c_void_p, c_char_p),
    "status": (c_int32, c_void_p),
    "scenario": (c_char_p, c_void_p),
    "player_name": (c_char_p, c_void_p),
    "option_count": (c_int32, c_void_p),
    "options_json": (c_int32, c_void_p, *_BUFFER),
    "choose": (c_int32, c_void_p, c_int32),
    "choose_label": (c_int32, c_void_p, c_char_p),
    "choose_by": (c_int32, c_void_p, c_char_p),
    "resume": (c_int32, c_void_p),
    "events_json": (c_int32, c_void_p, *_BUFFER),
    "view_json": (c_int32, c_void_p, c_int32, *_BUFFER),
    "read_json": (c_int32, c_void_p, c_char_p, *_BUFFER),
    "call_json": (c_int32, c_void_p, c_char_p, c_char_p, *_BUFFER),
    "position": (c_int32, c_void_p, *_BUFFER),
    "outcome": (c_char_p, c_void_p),
    "results_json": (c_int32, c_void_p, *_BUFFER),
    "snapshot": (c_int32, c_void_p, *_BUFFER),
    "restore": (c_int32, c_void_p, c_char_p, c_size_t),
    "save": (c_int32, c_void_p, *_BUFFER),
    "load": (c_int32, c_void_p, c_char_p, c_size_t, c_int32),
}


def _load() -> ctypes.CDLL:
    beside = Path(__file__).with_name(_SONAME)
    path = os.environ.get("SPAR_LIBRARY") or (str(beside) if beside.exists() else _SONAME)
    try:
        library = ctypes.CDLL(path)
        for name, (result, *parameters) in _SIGNATURES.items():
            function = getattr(library, "spar_" + name)
            function.restype = result
            function.argtypes = parameters
    except (OSError, AttributeError) as error:
        raise ImportError(
            f"libspar cannot be loaded: {error}. Install Spar and the libraries that it needs, "
            "or set SPAR_LIBRARY to the path of libspar.so."
        ) from error
    return library


lib = _load()


def version() -> str:
    return str(lib.spar_version().decode())


class Handle:
    """A pointer that is freed once nothing uses it, so never during a call that it was given to."""

    def __init__(self, pointer: int | None, free: Callable[[int], None]) -> None:
        if pointer is None:
            raise MemoryError
        self._as_parameter_ = c_void_p(pointer)
        weakref.finalize(self, free, pointer)


class Answer(NamedTuple):
    json: str
    text: str


def ask(function: Callable[..., int], *arguments: object) -> Answer:
    """Calls a function whose last parameter is a report."""
    report = c_void_p()
    result = function(*arguments, ctypes.byref(report))
    if not report:
        raise MemoryError
    try:
        answer = Answer(lib.spar_report_json(report).decode(), lib.spar_report_text(report).decode(errors="replace"))
    finally:
        lib.spar_report_free(report)
    if result < 0:
        raise error_for(result, answer.text.removeprefix("error: ").rstrip(), json.loads(answer.json)["diagnostics"])
    return answer


def open_game(folder: bytes, options: bytes) -> tuple[Handle, Answer]:
    game = c_void_p()
    answer = ask(lib.spar_open, folder, options, ctypes.byref(game))
    return Handle(game.value, lib.spar_close), answer


def run_batch(command: str, game: Handle, request: bytes) -> Answer:
    """Ctrl-C stops it, and is raised as usual."""
    function = getattr(lib, "spar_" + command)
    if threading.current_thread() is not threading.main_thread():
        return ask(function, game, request, None)
    # Python handles a signal only on its main thread, and not while that is in C.
    job = Handle(lib.spar_job_new(), lib.spar_job_free)
    with ThreadPoolExecutor(1) as pool:
        try:
            answer = pool.submit(ask, function, game, request, job)
            # A wait with no end would miss a signal that came just before it, or to another thread.
            while not wait([answer], timeout=0.1).done:
                pass
            return answer.result()
        finally:
            lib.spar_job_cancel(job)
