"""What the state of every page has, and how actions on it are declared.

A page's state is one immutable value. An action is a function from that value, and the arguments
of a click, to the next one. Slow work is an `Errand` in the state: the `Store` runs it in a thread
for as long as it is there, and hands its result to another such function.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, NamedTuple, Self, TypeVar

from robotslib.errors import RobotsError
from robotslib.sources.fetching import fetch
from robotslib.urls import read_origin


class Notice(NamedTuple):
    """A message beside the control that caused it, perhaps with a button or a link to copy."""

    text: str
    is_error: bool = True
    button: tuple[object, ...] = ()
    link: str = ""


@dataclass(eq=False)
class Errand:
    """Slow work. A new errand of the same name cancels the one before."""

    name: str
    place: str
    status: str
    work: Callable[[], Any]
    then: Callable[[Any, Any], Any]
    pause: float = 0
    """Seconds to wait first, in case more typing makes the work needless."""


@dataclass(frozen=True, eq=False)
class Parcel:
    """A file for the browser to save. It is sent gzipped, and unpacked unless named `.gz`."""

    name: str
    gzipped: bytes


@dataclass(frozen=True, eq=False)
class Filling:
    """What a button put into a text box. The box is rebuilt for a new filling, not for typing."""

    content: bytes = b""


@dataclass(frozen=True, kw_only=True)
class State:
    errands: tuple[Errand, ...] = ()
    notices: Mapping[str, Notice] = field(default_factory=dict)
    parcel: Parcel | None = None
    page_url: str | None = None
    """Known once the browser has handed over what it kept. Till then nothing may overwrite it."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def telling(self, place: str, notice: Notice | None) -> Self:
        others = {at: other for at, other in self.notices.items() if at != place}
        return self.but(notices=others | ({place: notice} if notice else {}))

    def starting(self, errand: Errand) -> Self:
        return self.but(errands=(*self.without(errand.name).errands, errand))

    def fetching(self, site: str, name: str, place: str, then: Callable[[Any, Any], Any]) -> Self:
        """With an errand that fetches a site's robots.txt."""
        status = f"Fetching {read_origin(site)}/robots.txt"
        return self.starting(Errand(name, place, status, partial(fetch, site), then))

    def without(self, errand: str) -> Self:
        return self.but(errands=tuple(other for other in self.errands if other.name != errand))

    def after(self, errand: Errand, outcome: object) -> Self:
        """The state once an errand has given its result, or its error."""
        state = self.without(errand.name)
        try:
            if isinstance(outcome, RobotsError):
                raise outcome
            done: Self = errand.then(state, outcome)
        except RobotsError as error:
            return state.telling(errand.place, Notice(str(error)))
        return done

    def settled(self) -> Self:
        """The state with everything that follows from it brought up to date."""
        return self

    def to_keep(self) -> dict[str, str]:
        """What the browser should keep for a reload, by the name of its slot."""
        return {}


StateT = TypeVar("StateT", bound=State)
_ActionT = TypeVar("_ActionT", bound=Callable[..., Any])


class Actions(Generic[StateT]):
    """A page's actions by name, each with the place where its messages appear."""

    def __init__(self) -> None:
        self._actions: dict[str, tuple[Callable[..., StateT], str]] = {
            "dismiss": (lambda state, place: state.telling(place, None), ""),
            "cancel": (lambda state, errand: state.without(errand), ""),
            "complain": (lambda state, place, text: state.telling(place, Notice(text)), ""),
        }

    def at(self, place: str = "") -> Callable[[_ActionT], _ActionT]:
        def register(action: _ActionT) -> _ActionT:
            self._actions[action.__name__] = action, place
            return action

        return register

    def apply(self, state: StateT, name: str, *arguments: object) -> StateT:
        action, place = self._actions[name]
        try:
            return action(state.telling(place, None), *arguments).settled()
        except RobotsError as error:
            return state.telling(place or "top", Notice(str(error)))
