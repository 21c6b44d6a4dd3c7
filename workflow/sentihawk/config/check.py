"""Turn a failed validation into one line that names the setting."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sentihawk.errors import UserError

T = TypeVar("T", bound=BaseModel)
# A union reports each of its branches, with the branch's type as a step of the place.
_BRANCH = re.compile(r"str|datetime|constrained-\w+|.*\[.*")


def checked(kind: type[T], values: Any, where: str = "") -> T:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        faults = error.errors()
        first, place = faults[0], _place(faults[0], where)
        messages = [_message(fault) for fault in faults if _place(fault, where) == place]
        message = ", or ".join([messages[0], *(m.removeprefix("should ") for m in messages[1:])])
        if first["type"] not in ("value_error", "missing"):
            message += f" (got {first['input']!r})"
        raise UserError(f"{place}: {message}") from None


def _place(fault: ErrorDetails, where: str) -> str:
    steps = [str(step) for step in fault["loc"] if not _BRANCH.fullmatch(str(step))]
    return ".".join(filter(None, [where, *steps])) or "top level"


def _message(fault: ErrorDetails) -> str:
    if fault["type"] in ("model_type", "dict_type"):
        return "should hold keys and their values"
    if fault["type"] == "list_type":
        return "should be a list, in [brackets]"
    if fault["type"].startswith("datetime"):
        return "should be a date such as 2019-03-02"
    return re.sub(r"^(Value error, |Input )", "", fault["msg"])
