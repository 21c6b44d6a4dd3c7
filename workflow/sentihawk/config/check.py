"""Turn a failed validation into one line that names the setting."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from sentihawk.errors import UserError

T = TypeVar("T", bound=BaseModel)


def checked(kind: type[T], values: Any, where: str = "") -> T:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        faults = error.errors()
        fault = faults[0]
        # A union reports each of its branches, with the branch's type as the last step.
        steps = [str(s) for s in fault["loc"] if "[" not in str(s)]
        place = ".".join(filter(None, [where, *steps])) or "top level"
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] not in ("value_error", "missing"):
            message += f" (got {fault['input']!r})"
        raise UserError(f"{place}: {message}") from None
