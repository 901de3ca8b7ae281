"""Everything that a link holds, validated."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from core import Settings
from core.learners import Learner
from core.refusals import SettingError, shorten

from . import links
from .options import Options

Values = dict[str, Any]
Follow = Callable[["State", "State", Values], "State"]
PINNED = (*Settings.model_fields, "set", "points", "model")
MOST_KEYS = 100


class State(NamedTuple):
    settings: Settings  # with max_degree lowered to what n allows
    options: Options
    asked_degree: int

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "State":
        own = {name: value for name, value in values.items() if name in Settings.model_fields}
        options = Options(**{name: value for name, value in values.items() if name not in own})
        degree = own.pop("max_degree", Settings.model_fields["max_degree"].default)
        asked = Settings.checked("max_degree", degree)
        settings = Settings(**own, max_degree=0)
        return cls(
            settings.replace(max_degree=settings.degree_for(settings.n, asked)), options, asked
        )

    def offered(self, n: int) -> Learner:
        return self.settings.offered(n, self.asked_degree)

    def numbered(self, n: int) -> tuple[float, ...]:
        """The models as a link counts them: those that n points can fit, and then the rest."""
        offered = self.offered(n)
        return tuple(sorted(offered.values, key=lambda value: offered.points_needed(value) > n))

    @property
    def values(self) -> Values:
        """Those that differ from their defaults."""
        asked = self.settings.model_copy(update={"max_degree": self.asked_degree})
        return asked.changed() | self.options.changed()

    @property
    def link(self) -> str:
        # Naming the view tells this link from a bare one, which opens the lesson's own settings.
        view = {"view": self.options.view} if self.options.lesson else {}
        return links.write(self.values | view, veil=self.options.hide)

    @property
    def pinned(self) -> "State | None":
        """The state whose curves are drawn as a ghost."""
        if self.options.ghost is None:
            return None
        kept = {name: value for name, value in self.values.items() if name not in PINNED}
        pinned = {k: text for k, text in links.read(self.options.ghost).items() if k in PINNED}
        try:
            return State.of(kept | {"ghost": None} | pinned)
        except SettingError as error:
            raise SettingError(f"In the pinned curves (ghost): {error}", "ghost") from None

    @property
    def pictured(self) -> list[Settings]:
        """The experiments on screen: this one, and the pinned one."""
        return [state.settings for state in (self, self.pinned) if state]

    def amended(
        self,
        changes: Mapping[str, Any],
        check: Callable[["State"], object],
        follow: Follow | None = None,
    ) -> tuple["State", list[SettingError]]:
        """Make every change that is allowed, and give the reason for each that is not.

        `follow` is given the old state, the new and the changes, and adjusts the new to match.
        """
        if len(changes) > MOST_KEYS:
            return self, [SettingError(f"A link may hold at most {MOST_KEYS} settings.")]
        wanted, problems = dict(changes), []
        while wanted:
            try:
                if links.VEILED in wanted:
                    wanted = links.unveil(wanted.pop(links.VEILED)) | wanted
                    wanted.pop(links.VEILED, None)
                is_same = wanted.get("learner", self.settings.learner) == self.settings.learner
                kept = self.values if is_same else self.values | {"include": ()}
                state = State.of(kept | wanted)._within_bounds(wanted)
                check(state)
                if follow and (followed := follow(self, state, wanted)) != state:
                    check(state := followed)
            except SettingError as error:
                problems.append(error)
                if (culprit := next((n for n in error.names if n in wanted), None)) is not None:
                    del wanted[culprit]
                elif links.VEILED not in error.names:
                    break
            else:
                return state, problems
        return self, problems

    def _within_bounds(self, changed: Mapping[str, Any]) -> "State":
        """An option outside the experiment is refused if just given, and else follows it back."""
        settings, options = self.settings, self.options
        if "ghost" in changed:
            _ = self.pinned
        if options.set >= settings.B:
            if "set" in changed:
                allowed = f"from 0 to {settings.B - 1:,}, as B is {settings.B:,}"
                raise _outside("set", allowed, options.set)
            options = options.replace(set=settings.B - 1)
        if options.x0 is not None and not settings.x_min <= options.x0 <= settings.x_max:
            if "x0" in changed:
                raise _outside("x0", f"from {settings.x_min:g} to {settings.x_max:g}", options.x0)
            options = options.replace(x0=None)
        return self._replace(options=options)


def _outside(name: str, allowed: str, given: object) -> SettingError:
    label = Options.about(name).label
    return SettingError(f"{label} ({name}) must be {allowed}; got {shorten(given)}.", name)


DEFAULT = State.of({})
