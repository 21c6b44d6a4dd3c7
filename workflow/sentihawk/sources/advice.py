"""What to tell a user whose downloads failed."""

from pathlib import Path

from sentihawk.config.plan import Plan
from sentihawk.sources.receipts import SUFFIX


def how_to_supply(plan: Plan) -> str:
    """List every file that the run still needs; nothing, unless a download has failed."""
    receipts = {Path(p) for corpus in plan.main for p in plan.inputs(corpus) if p.endswith(SUFFIX)}
    folder = Path(plan.config.downloads.folder).expanduser().resolve()
    lines, failed = [], False
    for receipt in sorted(path for path in receipts if not path.exists()):
        name = receipt.name.removesuffix(SUFFIX)
        source, log = plan.source(name), receipt.parent / "logs" / f"{name}.log"
        refused = log.exists() and "error:" in log.read_text(encoding="utf-8")
        failed |= refused
        if refused or not (folder / source.file).exists():
            origin = source.url.replace("pip:", "pip download --no-deps ")
            lines.append(f"  {source.file} ({name})\n    from: {origin}")
    if not failed:
        return ""
    return "\n".join(
        [
            "\nThis run needs files that could not be downloaded:",
            *lines,
            f"Get them on a machine with a network, and put them under these names in {folder}.",
            "Or point to your own copy in the config: sources: {NAME: {path: FILE}}.",
            "`make demo` needs no corpus and no network.\n",
        ]
    )
