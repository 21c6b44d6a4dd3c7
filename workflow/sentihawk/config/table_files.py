"""How to read the user's own files."""

from sentihawk.config.section import Section


class Columns(Section):
    """The header of the column that plays each part; null where the files have none."""

    text: str = "text"
    label: str = "label"
    author: str | None = None
    time: str | None = None
    topic: str | None = None
    aspect: str | None = None
    id: str | None = None


class TableFiles(Section):
    columns: Columns = Columns()
