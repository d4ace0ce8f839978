import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("oracle")

# The same examples on every run and machine, however slow the machine is.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
