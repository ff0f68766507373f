"""A student's work on one page, set up for the teacher to see what went wrong."""

from contextlib import suppress
from typing import TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Case, Network, Numbers, Tick
from neuronpad.exercises.marking import match_nodes

Value = TypeVar("Value")
Part = TypeVar("Part", Case, Tick)


def at_case(exercise: Network, submission: Network, index: int | None, limits: Limits) -> Network:
    """With the teacher's task and cases. One that the cases do not fit comes as it is."""
    with suppress(KeyError, NeuronpadError):
        matches = match_nodes(exercise, submission)
        cases = [_renamed_case(case, matches) for case in exercise.cases or []]
        shown = replace(
            submission,
            task=exercise.task,
            budget=exercise.budget,
            tolerance=exercise.tolerance,
            display=exercise.display,
            cases=cases,
        )
        check_network(shown, limits)
        return shown if index is None else _set_to(shown, cases[index])
    return submission


def _renamed_case(case: Case, matches: dict[str, str]) -> Case:
    ticks = case.ticks and [_renamed_part(tick, matches) for tick in case.ticks]
    return replace(_renamed_part(case, matches), ticks=ticks)


def _renamed_part(part: Part, matches: dict[str, str]) -> Part:
    return replace(
        part, inputs=_renamed(part.inputs, matches), expect=_renamed(part.expect, matches)
    )


def _renamed(
    by_id: dict[str, Value] | UnsetType, matches: dict[str, str]
) -> dict[str, Value] | UnsetType:
    return by_id and {matches[id_]: value for id_, value in by_id.items()}


def _set_to(network: Network, case: Case) -> Network:
    values: dict[str, Numbers] = case.inputs or {}
    return replace(
        network,
        inputs=[replace(input_, value=values.get(input_.id, UNSET)) for input_ in network.inputs],
        sequence=case.ticks and [tick.inputs or {} for tick in case.ticks],
        # A row of the teacher's own data stays as private on the inputs as in its case.
        values_from_data=case.from_data,
    )
