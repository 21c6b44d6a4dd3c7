"""Users' text stays text, whatever it is written into."""

import re

import pandas as pd

# What a spreadsheet would run; it leaves a plain number such as -1 alone.
_FORMULA = r"^(?![-+]?\d*\.?\d+(?:[eE][-+]?\d+)?\Z)(?=\s*[-=+@]|[\t\r])"
_LATEX = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "±": r"$\pm$",
    "≥": r"$\geq$",
    "β": r"$\beta$",
    "γ": r"$\gamma$",
    "ε": r"$\varepsilon$",
}


def for_spreadsheet(frame: pd.DataFrame) -> pd.DataFrame:
    """Put an apostrophe before each cell and header that would be read as a formula."""
    formula = re.compile(_FORMULA)

    def guard(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and formula.match(cell) else cell

    guarded = frame.copy()
    for at, (_, column) in enumerate(frame.items()):  # by position, since headers can repeat
        if column.dtype.kind in "OU":
            # As objects, or a missing value would turn 19-digit ids into floats.
            cells = [guard(cell) for cell in column.tolist()]
            guarded.isetitem(at, pd.Series(cells, frame.index, dtype=object))
    return guarded.rename(columns=guard)


def from_spreadsheet(cells: pd.Series) -> pd.Series:
    """Undo `for_spreadsheet`."""
    guarded = cells.str.startswith("'").to_numpy(bool, na_value=False)
    if not guarded.any():
        return cells
    cells = cells.copy()
    cells[guarded] = cells[guarded].str.replace(r"^'(?=\s*[-=+@]|[\t\r])", "", regex=True).array
    return cells


def for_latex(text: str) -> str:
    return "".join(_LATEX.get(letter, letter) for letter in " ".join(text.split()))


def for_markdown(text: str) -> str:
    """An underscore inside a word is no emphasis, so names such as p_model stay readable."""
    return re.sub(r"[\\`*\[\]<>|$~&]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))
