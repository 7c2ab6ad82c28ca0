"""A few short lives. `benchmarks/disturbances.py` runs many long ones."""

from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.disturbances import Disturbances


def test_nothing_leaks_and_nothing_is_lost():
    short = settings(max_examples=5, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(Disturbances, settings=short)
