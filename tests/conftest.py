import os
import shutil

from hypothesis import settings

# The tests need no network, and many small threads only slow small models down.
os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_sessionfinish():
    import small

    shutil.rmtree(small.scratch())
