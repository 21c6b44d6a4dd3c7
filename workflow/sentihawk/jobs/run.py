"""Call a job with its rule's named inputs, outputs and params."""

import logging
import sys
from importlib import import_module
from typing import Any

from pydantic import validate_call

from sentihawk.errors import UserError
from sentihawk.sources.archives import DAMAGE


def run_job(snakemake: Any) -> None:
    """The job is `main` in the module that is named after the rule."""
    log_file = snakemake.log[0]
    logging.basicConfig(
        filename=log_file, filemode="w", encoding="utf-8", format="%(asctime)s %(message)s"
    )
    logging.captureWarnings(True)
    log = logging.getLogger("sentihawk")
    log.setLevel(logging.INFO)
    named = {**snakemake.input, **snakemake.output, **snakemake.params}
    del named["code"]  # there only to make Snakemake notice an edit
    try:
        job = import_module(f"sentihawk.jobs.{snakemake.rule}").main
        validate_call(job)(**named)  # makes paths and settings of strings and dicts
    except UserError as error:
        log.error("error: %s", error)
        sys.exit(f"error: {error}")
    except DAMAGE as error:
        # An archive is streamed, so its damage can show in the middle of any reader.
        message = f"error: {' or '.join(snakemake.input)} is damaged or cut short: {error}"
        log.error(message)
        sys.exit(message)
    except Exception:
        log.exception("failed")
        raise
