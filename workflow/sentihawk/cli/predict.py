"""`sentihawk predict`"""

import sys
from argparse import Namespace

from sentihawk.cli.inputs import named_columns, open_for_scoring
from sentihawk.cli.outputs import replacing, writer_for
from sentihawk.escaping import for_spreadsheet


def main(arguments: Namespace) -> int:
    write = writer_for(arguments.out) if arguments.out else None
    predictor, rows, history = open_for_scoring(arguments)
    scored = predictor.predict(rows, history, named_columns(arguments))
    scored.attrs.clear()
    if not write:
        for_spreadsheet(scored).to_csv(sys.stdout, index=False, lineterminator="\r\n")
        return 0
    with replacing(arguments.out) as draft:
        write(scored, draft)
    counts = ", ".join(f"{n:,} {label}" for label, n in scored["predicted"].value_counts().items())
    print(f"{predictor.name} labelled {len(scored):,} rows ({counts or 'none'}): {arguments.out}")
    return 0
