"""Parameters, raster sampling and output fields of the algorithms that add a factor."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....core.arrays import FloatArray
from ....core.geo.sampling import Samples, sample_shapes
from ....core.i18n import tr
from ...framework.arguments import Arguments
from ...framework.fields import REAL, FieldSchema
from ...framework.parameters.outputs import LayerOutput
from ...framework.parameters.strings import StringParameter
from ...framework.readers.rasters import Raster
from ...framework.run_context import RunContext
from ...framework.styles import UNKNOWN_COLOR, GraduatedStyle, SingleSymbolStyle
from ...framework.table import Table

OUTPUT = LayerOutput("OUTPUT", tr("Assets with the factor"), tr("The assets, with the factor and the value behind it."))
_SPACING_RANGE_KM = (0.05, 2.0)  # limits of the sample spacing, which equals the radius


@dataclass(frozen=True)
class FactorNameParameter(StringParameter):
    """A name that is valid as a field name and in an expression."""

    def parse_value(self, arguments: Arguments) -> str:
        name = super().parse_value(arguments)
        if not re.fullmatch(r"[A-Za-z]\w{0,39}", name, re.ASCII):
            raise self.create_value_error(name, tr("a letter and then letters, digits or _, such as f_wind"))
        return name


def create_name_parameter(default: str) -> FactorNameParameter:
    """Return the parameter NAME, with the given ``default``."""
    help_text = tr("The factor counts once a table of weights names it. Up to 8 characters suit a shapefile.")
    return FactorNameParameter("NAME", tr("Name of the factor"), help_text, default)


def _declare_fields(name: str, value_alias: str) -> FieldSchema:
    return FieldSchema(**{f"{name}_v": (REAL, value_alias), name: (REAL, tr("Factor {name}", name=name))})


def write_factor(
    run: RunContext, assets: Table, name: str, value_alias: str, values: FloatArray, factor: FloatArray
) -> None:
    """Write ``assets`` with ``factor`` in the field ``name``, and its raw ``values`` under ``value_alias``."""
    fields = _declare_fields(name, value_alias)
    run.write_layer(OUTPUT, assets, fields(**{f"{name}_v": values, name: factor}), style=GraduatedStyle(name))


def write_without_factor(run: RunContext, assets: Table, name: str) -> None:
    """Write ``assets`` without the fields of the factor ``name``, which an earlier run may have added."""
    run.write_layer(OUTPUT, assets, _declare_fields(name, "").create_removal(), style=SingleSymbolStyle(UNKNOWN_COLOR))


def read_focal_means(
    run: RunContext,
    assets: Table,
    raster: Raster,
    radius_km: float,
    transform: Callable[[FloatArray], list[FloatArray]],
) -> tuple[Samples, FloatArray]:
    """Return samples along ``assets``, and the means of ``raster`` within ``radius_km``, shape (layers, samples).

    :param transform: converts an array of cells to the layers that are averaged.
    """
    samples = run.progress.run_cancellable(sample_shapes, assets.shapes, float(np.clip(radius_km, *_SPACING_RANGE_KM)))
    means = raster.compute_disc_means(samples.lonlat, radius_km, transform, run.progress.create_subrange(0.1, 0.9))
    nodata_count = np.count_nonzero(np.isnan(samples.compute_mean(means[0])) & assets.shapes.has_geometry)
    if nodata_count:
        run.log.add_warning(
            tr(
                "{title} has no data at {unknown:,} assets, whose factor is NULL.",
                title=raster.title,
                unknown=nodata_count,
            )
        )
    return samples, means
