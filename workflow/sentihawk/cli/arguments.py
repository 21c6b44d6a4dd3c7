"""The commands and their options."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

import sentihawk

PARTS = ("text", "label", "author", "time", "topic", "aspect", "id")


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="sentihawk", description=sentihawk.__doc__)
    parser.add_argument("--version", action="version", version=f"sentihawk {sentihawk.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    _run(command("run", "Run the workflow here. Other arguments go to Snakemake."))
    _train(command("train", "Train and compare models on your own files."))
    predict = command("predict", "Label new rows.")
    _scoring(
        predict, "a .csv, .tsv, .xlsx, .jsonl or .parquet file (default: CSV on standard output)"
    )
    explain = command("explain", "Write a page that shows why rows got their labels.")
    _scoring(explain, "the HTML page (default: standard output)")
    chosen = explain.add_mutually_exclusive_group()
    chosen.add_argument("--rows", help="which rows, counted from 1 below the header, as in 3,10-12")
    chosen.add_argument(
        "--limit", type=_positive, default=20, help="the first N rows (default: 20)", metavar="N"
    )
    return parser


def _run(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--preset",
        choices=["demo", "extended", "encoders"],
        help="a config overlay that ships with sentihawk",
    )
    add(
        "--configfile",
        "--configfiles",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="FILE",
        help="more overlays",
    )
    add(
        "-d",
        "--directory",
        type=Path,
        default=Path(),
        help="where to run; its config.yaml is read if it has one",
    )
    add("-c", "--cores", default="all", help="how many cores to use (default: all)")


def _train(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="CSV, TSV, Excel, JSON Lines, Parquet or SemEval XML",
    )
    add(
        "-o",
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="the folder for the config and the results",
    )
    add(
        "--overwrite", action="store_true", help="replace an edited config, or other files' results"
    )
    _reading(parser)

    # Otherwise argparse takes the -1=negative of --map for an option.
    parser._negative_number_matcher = re.compile(r"-\d")
    add = parser.add_argument_group("labels").add_argument
    add(
        "--map",
        nargs="+",
        action="extend",
        default=[],
        metavar="OLD=NEW",
        help="merge labels, as in 1,2=negative 4,5=positive",
    )
    add(
        "--unlabelled",
        nargs="+",
        action="extend",
        default=[],
        metavar="WORD",
        help="placeholders for no label, such as NIL",
    )
    add(
        "--aspects",
        choices=["categories", "terms"],
        default="categories",
        help="which to read from SemEval XML",
    )

    add = parser.add_argument_group("the split").add_argument
    add(
        "--split",
        choices=["time", "author", "topic", "random"],
        help="by time alone (default), by time within author or topic, or at random",
    )
    for part in ("validation", "test"):
        add(
            f"--{part}",
            nargs="+",
            action="extend",
            type=Path,
            default=[],
            metavar="FILE",
            help=f"your own {part} set",
        )
    add("--refit", action="store_true", help="train the chosen model again on all labelled rows")

    add = parser.add_argument_group("models").add_argument
    add(
        "--models",
        nargs="+",
        action="extend",
        metavar="NAME",
        help="the models to compare (default: quick ones that the columns allow)",
    )
    add(
        "--online",
        action="store_true",
        help="labels become known soon after each post: add hawk_online and its yardsticks",
    )
    add("--seeds", type=_positive, default=1, metavar="N", help="how many seeds (default: 1)")
    add(
        "--vectors",
        metavar="FILE",
        help="word vectors in GloVe's format, or `glove` to download 2 GB of them",
    )
    add(
        "--senticnet",
        default="senticnet4",
        metavar="FILE",
        help="senticnet4 (default), senticnet6, or your own file",
    )
    add("-c", "--cores", type=_positive, metavar="N", help="how many cores to use (default: all)")


def _scoring(parser: ArgumentParser, output: str) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the output of `train`, or results/<corpus>")
    add("file", type=Path, metavar="FILE")
    add("-o", "--out", type=Path, help=output)
    add("--model", metavar="NAME", help="a trained model (default: the best on validation)")
    add(
        "--history",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="FILE",
        help="posts since the training corpus",
    )
    _reading(parser)


def _reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "columns", "Usual names are found by themselves; `none` leaves a column out."
    )
    for part in PARTS:
        group.add_argument(f"--{part}", metavar="COLUMN")
    add = parser.add_argument_group("files").add_argument
    add("--date-order", choices=["day-first", "month-first"], help="for dates such as 03/04/2024")
    add(
        "--timezone",
        metavar="ZONE",
        help="of times with no offset, such as Europe/Paris (default: UTC)",
    )
    add("--encoding", help="if it is not UTF-8, UTF-16 or Windows-1252")
    add("--sheet", help="of a workbook that has several")
    add(
        "--no-quoting",
        dest="quoting",
        action="store_false",
        default=None,
        help="double quotes are just text",
    )


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)
