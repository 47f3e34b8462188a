"""Running a state machine over many evenings. KITCHEN_EVENINGS=2000 makes it a long, unseeded run."""

import os

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

EVENINGS = int(os.environ.get("KITCHEN_EVENINGS", 0))
time_limit = pytest.mark.timeout(0 if EVENINGS else 180)


def run_evenings(machine, usual_count):
    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=EVENINGS or usual_count,
            stateful_step_count=40,
            derandomize=not EVENINGS,
            database=None,
            deadline=None,
            phases=[Phase.generate],  # shrinking would replay hundreds of evenings
            suppress_health_check=list(HealthCheck),
        ),
    )
