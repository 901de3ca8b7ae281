"""Keep a chosen model the same model.

Links count models from 0, and some learners offer another list at another n. So when the list
changes, the choice is counted again, and a model that the new list lacks goes into `include`.
"""

from collections.abc import Collection

from core.settings import MOST_INCLUDED

from ..state import links
from ..state.state import State, Values
from ..views import VIEWS
from ..views.size import menu_size


def keep_choices(before: State, after: State, given: Collection[str] = ()) -> State:
    """`after`, with the models chosen in `before`, except where `given` chooses anew."""
    if before.settings.learner != after.settings.learner:
        unchosen = {
            name: none for name, none in (("model", None), ("compare", ())) if name not in given
        }
        return State.of(after.values | unchosen)
    old, new = VIEWS[before.options.view], VIEWS[after.options.view]
    sizes = {
        "model": (old.sample_size(before), new.sample_size(after)),
        "compare": (menu_size(before), menu_size(after)),
    }
    sizes = {name: pair for name, pair in sizes.items() if name not in given}
    if all(before.numbered(was) == after.numbered(now) for was, now in sizes.values()):
        return after

    chosen = {name: _chosen(before, name, was, old is new) for name, (was, _) in sizes.items()}
    usual = State.of(after.values | {"include": ()})
    carried = {value for values in chosen.values() for value in values}
    include = [value for value in after.settings.include if value not in carried]
    for name, values in chosen.items():
        include += [value for value in values if value not in usual.numbered(sizes[name][1])]
    after = State.of(after.values | {"include": tuple(dict.fromkeys(include))[-MOST_INCLUDED:]})

    counted: Values = {}
    for name, values in chosen.items():
        if found := tuple(map(after.numbered(sizes[name][1]).index, values)):
            counted[name] = found if name == "compare" else found[0]
    return State.of(after.values | counted)


def choose_model(state: State, text: str) -> Values:
    """By its number. A file has a list of its own, so its models come with their `include`."""
    return dict(links.read(text)) if "=" in text else {"model": text}


def shown_model(state: State) -> int | None:
    view = VIEWS[state.options.view]
    if state.options.model is not None or view.default_model is None:
        return state.options.model
    size = view.sample_size(state)
    return view.default_model(state.settings.problem.at_size(size, state.offered(size)))


def _chosen(state: State, name: str, size: int, keeps_view: bool) -> list[float]:
    """Their values, where `include` can hold them. A model shown by default counts as chosen."""
    numbered, family, chosen = state.numbered(size), state.offered(size), state.options.compare
    if name == "model":
        holds = keeps_view and VIEWS[state.options.view].holds_default
        model = shown_model(state) if holds else state.options.model
        chosen = () if model is None else (model,)
    values = [numbered[min(number, len(numbered) - 1)] for number in chosen]
    return [value for value in values if family.parameter.accepts(value)]
