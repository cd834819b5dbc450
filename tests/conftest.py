import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from browser import chromium, tab  # noqa: F401 (fixtures)
from serving import serve  # noqa: F401 (fixture)
from web import offline, second_web, secure_web, session, web  # noqa: F401 (fixtures)

# Seeded and quick. `--hypothesis-profile=thorough` searches far longer, from a new seed.
settings.register_profile("thorough", max_examples=20_000, deadline=None, suppress_health_check=list(HealthCheck))
settings.register_profile("quick", settings.get_profile("thorough"), max_examples=150, derandomize=True)
settings.load_profile("quick")


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must agree on the tests' names, and gzipped bytes hold the time."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def data():
    """The folder of third-party pages and test files, which the repository does not hold."""
    folder = Path(os.environ.get("SEMDOM_DATA", ""))
    if not (folder / "wcxb").is_dir():
        pytest.skip("third-party test data is absent: set SEMDOM_DATA to its folder")
    return folder
