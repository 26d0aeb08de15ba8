"""The raster of vegetation classes. Its metadata defines the classes, so a later step needs no table."""

import json
from dataclasses import dataclass

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.risk.vegetation import Classes, VegetationClass
from ..framework.parameters.data_sources import RasterParameter
from ..framework.readers.raster_bands import check_content
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext
from .vegetation import CLASSES, read_classes

CLASS_CONTENT = "vegetation class"  # not translated
CLASS_RASTER = RasterParameter(
    "CLASS_RASTER",
    tr("Vegetation classes"),
    tr("The main output of 'Classify vegetation'. Where it has data, it replaces NDVI."),
    optional=True,
)
_CLASSES_TAG = "GRIDRISK_CLASSES_V1"  # a stored format: a JSON list of [name, lowest NDVI, fuel model number]


@dataclass(frozen=True)
class ClassSource:
    """A ``raster`` of class numbers, from 1, and the ``classes`` that they index."""

    raster: Raster
    classes: Classes

    def decode_values(self, raw_values: FloatArray) -> IntArray:
        """Return the cells ``raw_values`` as class numbers; 0 for NaN and for a number without a class."""
        return np.where((raw_values > 0) & (raw_values <= len(self.classes)), raw_values, 0).astype(np.uint8)


def encode_class_metadata(classes: Classes) -> dict[str, str]:
    """Return the GDAL metadata items that define ``classes``."""
    return {_CLASSES_TAG: json.dumps([[item.name, item.min_ndvi, item.fuel_model] for item in classes])}


def open_class_raster(run: RunContext) -> ClassSource:
    """Return ``CLASS_RASTER`` of ``run``, with the classes of the ``CLASSES`` table, or else of its metadata."""
    raster = run.open_raster(CLASS_RASTER)
    check_content(raster, CLASS_CONTENT)
    if run.has_value(CLASSES):
        classes = read_classes(run)
    elif stored_classes := raster.dataset.GetMetadataItem(_CLASSES_TAG):
        classes = tuple(VegetationClass(*values) for values in json.loads(stored_classes))
    else:
        raise InputError(
            tr(
                "{title} does not define its classes. Run 'Classify vegetation' again, or give its table as CLASSES.",
                title=raster.title,
            )
        )
    unknown_values = np.setdiff1d(raster.sample_values, np.arange(len(classes) + 1))
    if len(unknown_values):
        raise InputError(
            tr(
                "{title} has the value {example:g}, but the class numbers run from 1 to {count}.",
                title=raster.title,
                example=unknown_values[0],
                count=len(classes),
            )
        )
    return ClassSource(raster, classes)
