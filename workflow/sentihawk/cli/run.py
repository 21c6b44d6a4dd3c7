"""`sentihawk run`: the workflow, in any folder."""

import os
import sys
from argparse import Namespace
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the workflow inside the package; in a checkout it lies around it.
WORKFLOW = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]


def snakemake_command(folder: Path, overlays: list[Path], cores: str, rest: list[str]) -> list[str]:
    own = [folder / "config.yaml"] if (folder / "config.yaml").is_file() else []
    command = [sys.executable, "-m", "snakemake", *rest, "--snakefile", str(WORKFLOW / "Snakefile")]
    command += ["--directory", str(folder.absolute()), "--cores", cores]
    if files := [*own, *overlays]:
        command += ["--configfile", *(str(file.absolute()) for file in files)]
    return command


def main(arguments: Namespace) -> int:
    presets = (
        [WORKFLOW / "workflow" / "presets" / f"{arguments.preset}.yaml"] if arguments.preset else []
    )
    overlays = presets + arguments.configfile
    command = snakemake_command(arguments.directory, overlays, arguments.cores, arguments.snakemake)
    os.execv(command[0], command)
