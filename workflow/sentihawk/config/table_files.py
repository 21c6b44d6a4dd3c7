"""How to read the user's own files."""

import codecs
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, ConfigDict

from sentihawk.config.section import Section
from sentihawk.errors import unknown


def _known_zone(name: str) -> str:
    if name not in (zones := available_timezones()):
        raise ValueError(unknown("time zone", name, zones))
    return name


def _known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError as error:
        raise ValueError(str(error)) from error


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
    # YAML reads a label such as 5 as a number.
    model_config = ConfigDict(coerce_numbers_to_str=True)

    columns: Columns = Columns()
    map: dict[str, str] = {}
    unlabelled: list[str] = []
    date_order: Literal["day-first", "month-first"] | None = None
    timezone: Annotated[str, AfterValidator(_known_zone)] | None = None
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = None
    sheet: str | None = None
    quoting: bool = True
