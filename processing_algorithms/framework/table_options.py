"""The user's answers to what a table leaves ambiguous. They are reserved keys of its ``NAME_COLUMNS`` parameter."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...core.errors import InputError
from ...core.i18n import tr

OPTION_KEYS = ("decimal_mark", "date_order", "sheet")
_DECIMAL_MARKS = {"point": ".", "comma": ","}
_DATE_ORDERS = {"day_first": True, "month_first": False}


@dataclass(frozen=True)
class TableOptions:
    """Each attribute is None unless the user has set it.

    :param decimal_mark: "." or ",", for the columns whose own cells do not show the mark.
    :param is_day_first: whether 03/04/2020 is in April.
    :param sheet_name: the sheet of a workbook.
    """

    decimal_mark: str | None = None
    is_day_first: bool | None = None
    sheet_name: str | None = None


def parse_table_options(pairs: Mapping[str, str], parameter_name: str) -> TableOptions:
    """Return the options among ``pairs``, which are the value of the parameter ``parameter_name``."""

    def parse_choice[Value](key: str, choices: Mapping[str, Value]) -> Value | None:
        if key not in pairs:
            return None
        if pairs[key].lower() not in choices:
            raise InputError(
                tr(
                    "{parameter}: {key} is '{value}', but must be {choices}.",
                    parameter=parameter_name,
                    key=key,
                    value=pairs[key],
                    choices=tr(" or ").join(choices),
                )
            )
        return choices[pairs[key].lower()]

    return TableOptions(
        decimal_mark=parse_choice("decimal_mark", _DECIMAL_MARKS),
        is_day_first=parse_choice("date_order", _DATE_ORDERS),
        sheet_name=pairs.get("sheet"),
    )
