"""The environment that jobs inherit."""

import os
import shlex
import sys
from pathlib import Path


def set_up_environment(code: Path) -> None:
    """Jobs import the package from `code`, whichever copy is installed."""
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(code), os.getenv("PYTHONPATH")]))
    # Left to itself, glibc returns a training step's memory to the system, and faults it in again.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(256 << 20))
    # Snakemake does not quote the interpreter, so one with a space in its path goes by name.
    if shlex.quote(sys.executable) != sys.executable:
        folder, sys.executable = os.path.split(sys.executable)
        os.environ["PATH"] = os.pathsep.join([folder, os.environ["PATH"]])
