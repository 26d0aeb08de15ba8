"""The size of each fire in a record: its column, its unit, and the area of its perimeter."""

import re
from dataclasses import replace

import numpy as np

from ...core.arrays import FloatArray, mask_with_none
from ...core.geo.geometry import compute_area_km2
from ...core.i18n import tr
from ...core.live.area import BoundingBox
from ..framework.column import Column
from ..framework.column_lookups import normalize_name
from ..framework.inference import Interpretation, choose_interpretation
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.strings import FieldParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .world_map import compute_country_fractions

ACRES_PER_UNIT = {"acres": 1.0, "hectares": 2.4710538, "km2": 247.10538}
SIZE_FIELD = FieldParameter(
    "SIZE_FIELD",
    tr("Fire size field"),
    tr("Large fires count most. Left empty, a field such as FIRE_SIZE, acres or hectares is found by its name."),
    parent_name="HISTORY",
    optional=True,
    advanced=True,
)
SIZE_UNIT = EnumParameter(
    "SIZE_UNIT",
    tr("Fire size unit"),
    tr(
        "auto takes the unit from the field's name or from the perimeters. FIRE_SIZE or IncidentSize in the United "
        "States is in acres. Otherwise the run asks."
    ),
    ("auto", *ACRES_PER_UNIT),
    advanced=True,
)

_NAME_PATTERN_BY_UNIT = {
    "acres": r"acre|bndac$",
    "hectares": r"hect[aá]re|(^|[\W_]|size|[aá]rea|total|superf[ií]cie)ha\W*$|(^|[aá]rea[\W_]*)has$",
    "km2": r"km2|km²|sq\W?km",
}
_US_SIZE_NAMES = ("firesize", "incidentsize", "attrincidentsize", "size")
_BURNED_PATTERN = r"(total|ardida|quei?mada|afectada|afetada|burn(ed|t))"
_UNITLESS_SIZE_PATTERN = re.compile(
    rf"([aá]rea|sup|superf[ií]cie){_BURNED_PATTERN}+|{_BURNED_PATTERN}+area|superf[ií]cie"
)
_NOT_FINAL_SIZE_PATTERN = re.compile(r"discover|initial|inicial|cost|custo|p[eo]r(acre|hect[aá]re|ha$|km2)")
_SIZE_CLASS_PATTERN = re.compile(r"[<>≤≥]|\d\s*[-\u2013]\s*\.?\d|\d\s*\+|[^\W\d_]{2}|^[^\W\d_]")
_MAX_AREA_RATIO = 1.5  # between stated and measured sizes; acres and hectares differ by 2.47
_MAX_COLUMN_RATIO = 1.25  # between the totals of two columns that state the same sizes
_MIN_FILL_FRACTION = 0.9  # of the most complete size column, for another to be an alternative
_MIN_US_FRACTION = 0.9
_SAMPLE_SIZE = 200


def is_size_name(name: str) -> bool:
    """Return whether the header ``name`` denotes the final size of a fire."""
    normalized_name = normalize_name(name)
    is_size = normalized_name in _US_SIZE_NAMES or _UNITLESS_SIZE_PATTERN.fullmatch(normalized_name) or _find_unit(name)
    return bool(is_size) and not _NOT_FINAL_SIZE_PATTERN.search(normalized_name)


def read_fire_acres(run: RunContext, fires: Table) -> FloatArray | None:
    """Return the size of each of ``fires`` in acres, or None if no fire has a size.

    The size comes from the size field, else from the perimeter; it is NaN if neither gives one.

    :param run: a run whose algorithm declares ``SIZE_FIELD`` and ``SIZE_UNIT``.
    """
    column = fires.get_column(run[SIZE_FIELD]) if run[SIZE_FIELD] else _infer_size_column(run, fires)
    acres = np.full(len(fires), np.nan)
    if column:
        sizes = replace(fires, columns=(column,)).read_numbers(column.name)
        if not (sizes > 0).any() and not (fires.shapes.dimension == 2).any():
            fires.reject_row(
                0, column.name, tr("is no size, nor is any other in that field. Choose another size field")
            )
        if (sizes > 0).any():
            unit = _choose_unit(run, fires, column.name, sizes)
            run.log.add_note(
                tr("{title}: sizes come from '{name}', in {unit}.", title=fires.title, name=column.name, unit=unit)
            )
            acres = np.where(sizes < 0, np.nan, sizes * ACRES_PER_UNIT[unit])
    needs_measurement = np.isnan(acres) & (fires.shapes.dimension == 2)
    if needs_measurement.any():
        run.log.add_note(
            tr(
                "{title}: {count:,} sizes are measured from the perimeters.",
                title=fires.title,
                count=needs_measurement.sum(),
            )
        )
        acres[needs_measurement] = compute_area_km2(fires.shapes.geometry[needs_measurement]) * ACRES_PER_UNIT["km2"]
    return acres if (acres > 0).any() else None


def read_declared_acres(fires: Table) -> FloatArray:
    """Return the size of each of ``fires`` from the first field that names its unit and has a number; else NaN."""
    acres = np.full(len(fires), np.nan)
    for column in fires.columns:
        if is_size_name(column.name) and (unit := _find_unit(column.name)):
            acres = np.where(np.isnan(acres), column.to_numbers() * ACRES_PER_UNIT[unit], acres)
    return acres


def _find_unit(name: str) -> str | None:
    return next((unit for unit, pattern in _NAME_PATTERN_BY_UNIT.items() if re.search(pattern, name.lower())), None)


def _choose_unit(run: RunContext, fires: Table, name: str, sizes: FloatArray) -> str:
    if run[SIZE_UNIT] != "auto":
        return run[SIZE_UNIT]
    declared_unit = _find_unit(name)
    return choose_interpretation(
        run.log,
        tr("{title}: the unit of '{name}'", title=fires.title, name=name),
        SIZE_UNIT.name,
        declared=Interpretation(declared_unit, declared_unit) if declared_unit else None,
        plausible=[] if declared_unit else [Interpretation(unit, unit) for unit in _list_units(fires, name, sizes)],
    )


def _list_units(fires: Table, name: str, sizes: FloatArray) -> list[str]:
    """Return the units that are consistent with the perimeters or, for points, with the header and the country."""
    polygon_rows = np.flatnonzero((fires.shapes.dimension == 2) & (sizes > 0))[:_SAMPLE_SIZE]
    if len(polygon_rows):
        measured_acres = compute_area_km2(fires.shapes.geometry[polygon_rows]) * ACRES_PER_UNIT["km2"]
        acres_per_unit = np.median(measured_acres / sizes[polygon_rows])
        ratios = {unit: acres_per_unit / acres for unit, acres in ACRES_PER_UNIT.items()}
        return [unit for unit, ratio in ratios.items() if 1 / _MAX_AREA_RATIO < ratio < _MAX_AREA_RATIO]
    if normalize_name(name) in _US_SIZE_NAMES:
        lonlat = fires.shapes.lonlat[fires.shapes.has_geometry]
        lonlat = lonlat[:: len(lonlat) // _SAMPLE_SIZE + 1]
        fraction_by_country = compute_country_fractions(BoundingBox.from_points(lonlat).add_margin(1), lonlat)
        if fraction_by_country.get("United States of America", 0) >= _MIN_US_FRACTION:  # not translated
            return ["acres"]
    return ["acres", "hectares"]


def _infer_size_column(run: RunContext, fires: Table) -> Column | None:
    """Return the most complete column that is named like a size, with NULL for size classes, or None."""
    candidates = [column for column in fires.columns if is_size_name(column.name)]
    cleaned_columns = {column.name: _clear_size_classes(column) for column in candidates}
    sizes = {name: column.to_numbers() for name, column in cleaned_columns.items()}
    counts = {name: _count_sizes(column) for name, column in cleaned_columns.items()}
    min_count = _MIN_FILL_FRACTION * max(counts.values(), default=0)
    names = [name for name, count in counts.items() if count and count >= min_count]
    # Among those, prefer a total, and then a name that states its unit.
    names = [name for name in names if "total" in normalize_name(name)] or names
    names = [name for name in names if _find_unit(name)] or names
    names.sort(key=lambda name: -counts[name])
    for column in candidates:
        has_size_classes = cleaned_columns[column.name] is not column
        if has_size_classes and (not names or column.name == names[0]):
            run.log.add_warning(
                tr(
                    "{title}: '{name}' holds size classes or words, which are read as unknown sizes. To use another "
                    "field, set SIZE_FIELD.",
                    title=fires.title,
                    name=column.name,
                )
            )
    if not names:
        return None
    acres = {name: sizes[name] * ACRES_PER_UNIT[_find_unit(name) or "acres"] for name in names}
    alternatives = [name for name in names[1:] if _has_different_total(acres[names[0]], acres[name])]
    name = choose_interpretation(
        run.log,
        tr("{title}: the size field", title=fires.title),
        SIZE_FIELD.name,
        plausible=[Interpretation(name, f"'{name}'") for name in (names[0], *alternatives)],
    )
    return cleaned_columns[fires.get_column(name).name]


def _clear_size_classes(column: Column) -> Column:
    """Return ``column`` with NULL for cells such as "10 - 99" and "< 0.25", or itself if it has none."""
    if column.values.dtype != object or column.field.isNumeric():
        return column
    cells = column.to_texts()
    class_names = set(filter(_SIZE_CLASS_PATTERN.search, set(cells)))
    if not class_names:
        return column
    return replace(column, values=mask_with_none(np.array([cell in class_names for cell in cells]), column.values))


def _count_sizes(column: Column) -> int:
    """Return the number of positive cells, including ambiguous ones such as "1,234", which are reported later."""
    if column.field.isNumeric():
        return int(np.count_nonzero(column.to_numbers() > 0))
    return sum(bool(re.search(r"[1-9]", text)) for text in column.to_texts())


def _has_different_total(acres: FloatArray, other_acres: FloatArray) -> bool:
    is_common = (acres >= 0) & (other_acres >= 0)
    min_total, max_total = sorted((acres[is_common].sum(), other_acres[is_common].sum()))
    return bool(max_total > _MAX_COLUMN_RATIO * min_total)
