"""The entry point for vector inputs: reads any layer, CSV file or workbook into a ``Table``.

The steps are:

1. Parse the parameter's ``NAME_COLUMNS`` companion into column overrides and table options.
2. Read the attributes and the stored geometry (``vector_sources``).
3. For a layer parameter, build any missing geometry from coordinate or WKT columns (``coordinates``), then reproject
   it to longitude and latitude and exclude the rows with no valid location (``geometry_validation``).
4. Record the input in the run log.

A *companion* is an advanced parameter that accompanies the input parameter ``NAME``, such as ``NAME_X``.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from ....core.errors import InputError
from ....core.i18n import tr
from ....core.progress import Progress
from ..arguments import Arguments
from ..column_lookups import ColumnLookups, normalize_name
from ..crs import format_crs_name
from ..download_metadata import read_download_record
from ..file_types import INTERMEDIATE_KEY_FIELD
from ..parameters.data_sources import CoordinateSettings, LayerParameter, TableParameter
from ..run_log import RunLog
from ..table import Table
from ..table_options import OPTION_KEYS, parse_table_options
from .coordinates import add_geometry_from_columns
from .geometry_validation import add_shapes
from .vector_sources import SourceReader

# The columns to read: their names, a predicate on a name, or None for all.
ColumnFilter = Collection[str] | Callable[[str], bool] | None


def read_vector(
    parameter: TableParameter, arguments: Arguments, columns: ColumnFilter, run_log: RunLog, progress: Progress
) -> Table:
    """Return the table that the user chose for ``parameter``, with shapes if it is a layer parameter.

    :param arguments: the values of the parameter and of its companions.
    :param columns: the columns to read, besides those that the companion parameters name.
    :param run_log: receives the input's description, the inferences and the excluded rows.
    :param progress: is polled for cancellation.
    """
    coordinates = parameter.parse_coordinate_settings(arguments)
    lookups = _create_column_lookups(parameter, arguments)
    is_requested = _create_column_predicate(columns, coordinates, lookups)

    table = SourceReader(parameter, arguments, is_requested, lookups, run_log, progress).read_table()
    for name in lookups.overrides.values():
        table.get_column(name)  # raises if the override names no column
    table = replace(table, lookups=lookups)
    run_log.column_lookups.append((table.title, lookups))

    if not len(table):
        if not parameter.may_be_empty:
            raise InputError(
                tr("{title} has no rows. Check its filter or selection, or choose another layer.", title=table.title)
            )
        table = replace(table, download_record=read_download_record(arguments, parameter.name))

    if isinstance(parameter, LayerParameter):
        # Named coordinate columns take precedence over the layer's geometry.
        if table.stored_geometry is None or coordinates.x_name:
            table = add_geometry_from_columns(table, parameter.name, coordinates.x_name, coordinates.y_name)
        if table.stored_geometry is not None:
            geometry = table.stored_geometry
            if coordinates.crs.isValid():
                geometry = replace(geometry, crs=coordinates.crs)
            transform_context = arguments.context.transformContext()
            table = add_shapes(table, geometry, parameter.name, transform_context, run_log, progress)
        elif parameter.requires_geometry:
            raise _create_missing_geometry_error(table.title, parameter.name)

    run_log.record_input(table.title, _describe_table(table))
    return table


def _create_column_lookups(parameter: TableParameter, arguments: Arguments) -> ColumnLookups:
    """Return a lookup record with the overrides and options in the ``NAME_COLUMNS`` companion of ``parameter``."""
    companion = parameter.column_overrides
    pairs = companion.parse_value(arguments)
    overrides = {expected: actual for expected, actual in pairs.items() if expected not in OPTION_KEYS}
    return ColumnLookups(companion.name, overrides, parse_table_options(pairs, companion.name))


def _create_column_predicate(
    columns: ColumnFilter, coordinates: CoordinateSettings, lookups: ColumnLookups
) -> Callable[[str], bool]:
    """Return a function that tells whether to read the column of a given name.

    It also records each name in ``lookups``, so that a later warning can suggest a column that was not read.
    """
    requested_names = columns if isinstance(columns, Collection) else ()
    explicit_names = (coordinates.x_name, coordinates.y_name, *requested_names, *lookups.overrides.values())
    normalized_names = {normalize_name(name) for name in explicit_names}

    def is_requested(name: str) -> bool:
        lookups.source_names[name] = None
        if name == INTERMEDIATE_KEY_FIELD:  # the internal row key of a model's intermediate layer
            return False
        if columns is None or normalize_name(name) in normalized_names:
            return True
        return callable(columns) and columns(name)

    return is_requested


def _create_missing_geometry_error(title: str, parameter_name: str) -> InputError:
    return InputError(
        tr(
            "{title} has no geometry, and no longitude and latitude columns that can be recognised. Name them in "
            "the advanced parameters {name}_X and {name}_Y.",
            title=title,
            name=parameter_name,
        )
    )


def _describe_table(table: Table) -> str:
    row_count_text = tr("{count:,} rows", count=len(table))
    return (
        f"{row_count_text}, {format_crs_name(table.stored_geometry.crs)}" if table.stored_geometry else row_count_text
    )
