"""The stateful test of `tests/disturbances.py`, run long.

python -m benchmarks.disturbances [LIVES] [SEED]
"""

import sys

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from benchmarks.measure import figure
from tests.disturbances import Disturbances

STEPS_A_LIFE = 40


def main(lives: int = 100, first: int = 1) -> None:
    long = settings(
        max_examples=lives,
        stateful_step_count=STEPS_A_LIFE,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    # A leak or a page that differs raises, with the steps that led to it.
    run_state_machine_as_test(seed(first)(Disturbances), settings=long)
    figure("Lives", Disturbances.lives)
    figure("  steps with no leak, and the same pages at the end", Disturbances.steps)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
