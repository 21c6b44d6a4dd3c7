"""Cells as text, the same from every format."""

import numpy as np
import pandas as pd


def as_text(cell: object) -> str:
    """A whole number has no decimal point, however it was stored; a missing value is ""."""
    if isinstance(cell, str):
        return cell
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    if isinstance(cell, float | np.floating) and cell.is_integer():
        return str(int(cell))
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def whole(text: str) -> str:
    """JSON can hold half an emoji, which is no character and cannot be saved."""
    return text.encode(errors="replace").decode()


def tidy(column: pd.Series) -> pd.Series:
    """Text with no outer spaces, one kind of line break, and accents composed."""
    if not isinstance(column.dtype, pd.StringDtype):
        texts = [whole(as_text(cell)) for cell in column.tolist()]
        column = pd.Series(texts, column.index, dtype="str")
    return (
        column.fillna("")
        .astype("str")
        .str.replace(r"\r\n?", "\n", regex=True)
        .str.strip()
        .str.normalize("NFC")
    )


def tidy_labels(column: pd.Series) -> pd.Series:
    """Letter case and spaces do not tell labels apart, and 5.0 is 5."""
    labels = tidy(column).str.lower().str.replace("[\\s\u00a0]+", " ", regex=True)
    return labels.str.replace(r"^(-?\d+)[.,]0+$", r"\1", regex=True)
