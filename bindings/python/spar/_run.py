"""One game in progress."""

import ctypes
import json
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ._errors import UsageError, error_for
from ._library import Handle, lib
from ._values import c_integer, c_text, c_text_or_null, json_bytes

_STOP_AT_PAUSES = 1

Status = Literal["choosing", "paused", "over"]
_STATUSES: tuple[Status, ...] = ("choosing", "paused", "over")


@dataclass(frozen=True)
class Option:
    label: str
    name: str
    arguments: dict[str, Any] = field(hash=False)


class Run:
    """It comes from `Game.start()` or `Game.load()`. An error leaves it as it was. It is for one thread at a time."""

    def __init__(self, handle: Handle, players: Sequence[str]) -> None:
        self._handle = handle
        self._players = players
        self._buffer = ctypes.create_string_buffer(4096)

    def __reduce__(self) -> str:
        raise TypeError("a run cannot be copied or pickled: use snapshot() and restore(), or save() and load()")

    def start(
        self,
        scenario: str | None = None,
        *,
        seed: int = 1,
        run: int = 1,
        params: Mapping[str, Any] | None = None,
        stop_at_pauses: bool = False,
    ) -> None:
        """Starts anew, with the same rules."""
        self._do(
            lib.spar_start,
            c_text_or_null(scenario),
            c_integer(seed, 64),
            c_integer(run, 64),
            None if params is None else json_bytes(params),
            _STOP_AT_PAUSES if stop_at_pauses else 0,
        )

    def set_language(self, code: str) -> None:
        self._do(lib.spar_set_language, c_text(code))

    @property
    def status(self) -> Status:
        return _STATUSES[self._do(lib.spar_status) - 1]

    @property
    def scenario(self) -> str:
        return str(self._name(lib.spar_scenario))

    @property
    def player(self) -> str | None:
        """Who is to choose, if anyone is."""
        return self._name(lib.spar_player_name)

    @property
    def option_count(self) -> int:
        return self._do(lib.spar_option_count)

    def options(self) -> list[Option]:
        return [Option(each["label"], each["name"], each["arguments"]) for each in self._json(lib.spar_options_json)]

    def choose(self, option: int | str | Option) -> int:
        """Takes an option, or its place from 0, or its label, and goes on to the next stop. Gives its place."""
        if isinstance(option, str | Option):
            return self._do(lib.spar_choose_label, c_text(option if isinstance(option, str) else option.label))
        return self._do(lib.spar_choose, c_integer(option, 32))

    def choose_by(self, policy: str | None = None) -> int:
        """Lets one of the game's policies choose, or `random`, or the default. Gives the option's place."""
        return self._do(lib.spar_choose_by, c_text_or_null(policy))

    def resume(self) -> None:
        """Goes on from a pause."""
        self._do(lib.spar_resume)

    def events(self) -> list[dict[str, Any]]:
        """What happened since the stop before this one."""
        return list(self._json(lib.spar_events_json))

    def view(self, player: str | None = None) -> dict[str, Any]:
        """The screen for a player, or for whoever is to choose."""
        if player is not None and player not in self._players:
            raise UsageError(f"no player is called `{player}`")
        return dict(self._json(lib.spar_view_json, 0 if player is None else self._players.index(player) + 1))

    def read(self, path: str = "") -> Any:
        """A part of the state or the tables, such as `hero.hp`, or with no path every variable."""
        return self._json(lib.spar_read_json, c_text(path))

    def call(self, rule: str, /, *arguments: Any, **named: Any) -> Any:
        """Works out a rule that changes nothing and rolls no dice."""
        if arguments and named:
            raise UsageError("give a rule's arguments all by place, or all by name")
        return self._json(lib.spar_call_json, c_text(rule), json_bytes(named or arguments))

    def position(self) -> "array[int]":
        """The state as 32-bit words, for a learner to observe. Their count is fixed for a scenario."""
        words = array("i", bytes(4 * self._do(lib.spar_position, None, 0)))
        self._do(lib.spar_position, *words.buffer_info())
        return words

    @property
    def outcome(self) -> str | None:
        """None until the game is over."""
        return self._name(lib.spar_outcome)

    def results(self) -> dict[str, Any]:
        """`outcome`, `worths`, `decisions`, `pauses`, `metrics` and `result`."""
        return dict(self._json(lib.spar_results_json))

    def snapshot(self) -> bytes:
        """It is quick, and fits only these very rules."""
        return self._bytes(lib.spar_snapshot)

    def restore(self, snapshot: bytes) -> None:
        whole = memoryview(snapshot).tobytes()
        self._do(lib.spar_restore, whole, len(whole))

    def save(self) -> str:
        """The replay, which is the file to keep. Every export and `spar` itself read it."""
        return self._bytes(lib.spar_save).decode(errors="replace")

    def load(self, replay: str, *, stop_at_pauses: bool = False) -> None:
        text = c_text(replay)
        self._do(lib.spar_load, text, len(text), _STOP_AT_PAUSES if stop_at_pauses else 0)

    def _do(self, function: Callable[..., int], *arguments: object) -> int:
        result = function(self._handle, *arguments)
        if result < 0:
            raise error_for(result, lib.spar_error(self._handle).decode(errors="replace"))
        return result

    def _name(self, function: Callable[[Handle], bytes | None]) -> str | None:
        name = function(self._handle)
        return None if name is None else name.decode()

    def _bytes(self, function: Callable[..., int], *arguments: object) -> bytes:
        while (size := self._do(function, *arguments, self._buffer, len(self._buffer))) >= len(self._buffer):
            self._buffer = ctypes.create_string_buffer(2 * size)
        return ctypes.string_at(self._buffer, size)

    def _json(self, function: Callable[..., int], *arguments: object) -> Any:
        return json.loads(self._bytes(function, *arguments))
