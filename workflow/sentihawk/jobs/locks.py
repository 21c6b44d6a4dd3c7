"""Tell a killed run's locks from a live one's."""

import fcntl
import os
import shutil
from pathlib import Path


def clear_stale_locks(state: Path) -> None:
    """Remove Snakemake's locks if no run is alive in this folder.

    Every run holds a shared lock on one file, which the system releases however the run ends.
    """
    state.mkdir(exist_ok=True)
    alive = os.open(state / "alive", os.O_RDWR | os.O_CREAT, 0o666)  # open until the run ends
    try:
        fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        pass
    except OSError:  # a file system without locks: leave it to `snakemake --unlock`
        return
    else:
        shutil.rmtree(state / "locks", ignore_errors=True)
        (state / "locks").mkdir(exist_ok=True)
    fcntl.flock(alive, fcntl.LOCK_SH)
