"""The vegetation factor."""

from dataclasses import dataclass

import numpy as np

from ....core.arrays import FloatArray, ObjectArray, scale_min_max
from ....core.fire.fuel_models import get_fuel_names
from ....core.geo.sampling import Samples, sample_shapes
from ....core.geo.zonal import read_cell_values
from ....core.i18n import tr
from ....core.progress import Progress
from ....core.risk.asset_vegetation import compute_vegetation_factor, find_dominant_names, get_class_names
from ....core.risk.vegetation import Classes, classify_ndvi, compute_fuel_hazard, get_fuel_by_class
from ....core.units import METERS_PER_KM
from ...framework.fields import REAL, TEXT, FieldSchema, FieldValues
from ...framework.parameters.numbers import NumberParameter
from ...framework.readers.rasters import Raster
from ...framework.run_context import RunContext
from ...framework.table import Table
from ...inputs.class_rasters import CLASS_RASTER, ClassSource, open_class_raster
from ...inputs.risk_method import METHOD
from ...inputs.vegetation import FUEL, NDVI, NdviSource, decode_fuel_models, open_fuel, open_ndvi, read_classes

RADIUS_M = NumberParameter(
    "RADIUS_M",
    tr("Vegetation radius (m)"),
    tr("Vegetation is averaged by area within this distance of each asset."),
    500.0,
    1,
    50_000,
    advanced=True,
)
VEGETATION_FIELDS = FieldSchema(
    ndvi=(REAL, tr("Mean NDVI")), veg_class=(TEXT, tr("Vegetation class")), f_veg=(REAL, tr("Vegetation factor"))
)
_MIN_SAMPLE_SPACING_KM = 0.05


@dataclass(frozen=True)
class VegetationSources:
    """The inputs of the vegetation factor.

    :param ndvi: the NDVI raster, or None.
    :param fuel: the fuel model raster, or None.
    :param classes: the mapping from NDVI to fuel models.
    :param class_raster: the raster of vegetation classes, or None.
    """

    ndvi: NdviSource | None
    fuel: Raster | None
    classes: Classes
    class_raster: ClassSource | None


def open_vegetation_sources(run: RunContext) -> VegetationSources | None:
    """Return the rasters and classes of ``run``, or None if it has no NDVI, class or fuel raster."""
    if not (run.has_value(NDVI) or run.has_value(CLASS_RASTER) or run.has_value(FUEL)):
        return None
    ndvi = open_ndvi(run, NDVI) if run.has_value(NDVI) else None
    fuel = open_fuel(run, FUEL) if run.has_value(FUEL) else None
    class_source = open_class_raster(run) if run.has_value(CLASS_RASTER) else None
    classes = class_source.classes if class_source else read_classes(run)
    return VegetationSources(ndvi, fuel, classes, class_source)


def compute_vegetation_fields(
    run: RunContext, assets: Table, sources: VegetationSources, progress: Progress
) -> FieldValues:
    """Return ndvi, veg_class and f_veg for ``assets`` from ``sources``, by the radius and method of ``run``."""
    radius_km = run[RADIUS_M] / METERS_PER_KM
    samples = progress.run_cancellable(sample_shapes, assets.shapes, max(radius_km, _MIN_SAMPLE_SPACING_KM))
    sample_ndvi, ndvi_hazard, fuel_model_hazard = np.full((3, len(samples.row)), np.nan)

    if ndvi_source := sources.ndvi:
        hazard_by_class = compute_fuel_hazard(get_fuel_by_class(sources.classes))

        def decode_ndvi_and_hazard(raw_values: FloatArray) -> list[FloatArray]:
            cell_ndvi = ndvi_source.decode_values(raw_values)
            return [cell_ndvi, hazard_by_class.take(classify_ndvi(cell_ndvi, sources.classes))]

        sample_ndvi, ndvi_hazard = ndvi_source.raster.compute_disc_means(
            samples.lonlat, radius_km, decode_ndvi_and_hazard, progress
        )
    mean_ndvi = samples.compute_mean(sample_ndvi)
    class_names = get_class_names(mean_ndvi, sources.classes)

    if fuel := sources.fuel:
        (fuel_model_hazard,) = fuel.compute_disc_means(samples.lonlat, radius_km, _decode_fuel_hazard, progress)
        lacks_ndvi = np.isnan(mean_ndvi)
        if lacks_ndvi.any():
            model_numbers = decode_fuel_models(_read_sample_cells(fuel, samples, progress))
            fuel_names = find_dominant_names(samples, model_numbers, get_fuel_names())
            class_names = np.where(lacks_ndvi, fuel_names, class_names)

    if class_source := sources.class_raster:
        class_hazard, dominant_names = _sample_class_raster(class_source, samples, radius_km, progress)
        ndvi_hazard = np.where(np.isnan(class_hazard), ndvi_hazard, class_hazard)
        class_names = np.where(dominant_names.astype(bool), dominant_names, class_names)

    factor = compute_vegetation_factor(samples, ndvi_hazard, fuel_model_hazard)
    if unknown_count := np.count_nonzero(np.isnan(factor) & assets.shapes.has_geometry):
        run.log.add_warning(
            tr(
                "{unknown:,} assets have no vegetation data around them, and so no vegetation factor.",
                unknown=unknown_count,
            )
        )
    if run[METHOD] == "published":
        factor = scale_min_max(factor)
        if np.isnan(factor).all():
            run.log.add_warning(
                tr("The published vegetation factor is NULL: it needs assets whose vegetation differs.")
            )
    return VEGETATION_FIELDS(ndvi=mean_ndvi, veg_class=class_names, f_veg=factor)


def _sample_class_raster(
    source: ClassSource, samples: Samples, radius_km: float, progress: Progress
) -> tuple[FloatArray, ObjectArray]:
    """Return the mean hazard within ``radius_km`` of each of ``samples``, and each asset's dominant class name."""
    hazard_by_class = compute_fuel_hazard(get_fuel_by_class(source.classes))

    def decode_hazard(raw_values: FloatArray) -> list[FloatArray]:
        return [hazard_by_class.take(source.decode_values(raw_values))]

    (hazard,) = source.raster.compute_disc_means(samples.lonlat, radius_km, decode_hazard, progress)
    class_numbers = source.decode_values(_read_sample_cells(source.raster, samples, progress))
    name_by_number = {number: item.name for number, item in enumerate(source.classes, start=1)}
    return hazard, find_dominant_names(samples, class_numbers, name_by_number)


def _read_sample_cells(raster: Raster, samples: Samples, progress: Progress) -> FloatArray:
    cell_coordinates = raster.to_cell_coordinates(samples.lonlat)
    return read_cell_values(cell_coordinates, raster.size, raster.read_window, progress.create_silent())


def _decode_fuel_hazard(raw_values: FloatArray) -> list[FloatArray]:
    return [compute_fuel_hazard(decode_fuel_models(raw_values))]
