from dataclasses import replace
from itertools import cycle

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.errors import InputError
from ...core.fire.fuel_models import get_fuel_names
from ...core.i18n import tr
from ...core.parallel.thread_pool import map_in_threads
from ...core.risk import vegetation
from ...core.risk.fuel_parameters import compute_fuel_parameters
from ...core.risk.vegetation import Classes
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import INTEGER, REAL, TEXT, FieldSchema, FieldValues
from ..framework.parameters.outputs import NO_GEOMETRY, LayerOutput, RasterOutput
from ..framework.run_context import RunContext
from ..framework.styles import PaletteStyle
from ..framework.toolbox_groups import RISK
from ..framework.writers.rasters import RasterLayout
from ..inputs.class_rasters import CLASS_CONTENT, encode_class_metadata
from ..inputs.vegetation import CLASSES, FUEL_LAYOUT, NDVI, NDVI_SCALE, open_ndvi, read_classes

INPUT = replace(NDVI, name="INPUT", help=NDVI.help + " " + tr("Only a model may leave it empty."))
OUTPUT = RasterOutput("OUTPUT", tr("Vegetation classes"), tr("Class numbers from 1, in rising order of NDVI."))
FUEL = RasterOutput("FUEL", tr("Fuel models"), tr("The standard fuel model of each cell's class."), optional=True)
TABLE = LayerOutput(
    "TABLE",
    tr("Fuel parameters of the classes"),
    tr(
        "Load, depth, surface-to-volume ratio, packing ratio and flame length. Edit it and pass it back as the classes."
    ),
    NO_GEOMETRY,
    optional=True,
    create_by_default=False,
)
CLASS_FIELDS = FieldSchema(
    number=(INTEGER, tr("Class")),
    name=(TEXT, tr("Name")),
    ndvi_min=(REAL, tr("Lowest NDVI")),
    fuel_model=(TEXT, tr("Fuel model")),
    load_kg_m2=(REAL, tr("Fuel load (kg/m²)")),
    depth_m=(REAL, tr("Fuel bed depth (m)")),
    sav_per_m=(REAL, tr("Surface-to-volume ratio (1/m)")),
    packing=(REAL, tr("Packing ratio")),
    flame_m=(REAL, tr("Flame length in the reference weather (m)")),
    hazard=(REAL, tr("Hazard")),
)
_DEFAULT_CLASS_LABELS = {
    "water or snow": tr("water or snow"),  # not translated
    "bare": tr("bare"),
    "sparse or cured grass": tr("sparse or cured grass"),  # not translated
    "grass": tr("grass"),
    "grass and shrub": tr("grass and shrub"),  # not translated
    "dense shrub": tr("dense shrub"),  # not translated
    "forest": tr("forest"),
}
_CLASS_COLORS = ("#9ecae1", "#f0ece2", "#f0e08a", "#bdd672", "#6fb562", "#2a8646", "#00441b")


class ClassifyVegetation(GridRiskAlgorithm):
    """Turns NDVI into vegetation classes and their fuel models.

    The default classes, from water to forest, are our own proposal: no standard mapping from NDVI to fuel exists.
    Give a table of classes to suit your country.
    """

    algorithm_name = "classifyvegetation"
    title = tr("Classify vegetation")
    toolbox_group = RISK
    parameters = (INPUT, replace(CLASSES, advanced=False), NDVI_SCALE, OUTPUT, FUEL, TABLE)

    def compute(self, run: RunContext) -> None:
        classes = read_classes(run)
        run.write_layer(TABLE, run.create_table(len(classes)), _bind_class_fields(classes))
        if not run.has_value(INPUT):
            if not run.arguments.get_model_values():
                raise InputError(tr("NDVI (INPUT) is required."))
            return run.log.add_note(tr("There is no NDVI to classify."))
        source = open_ndvi(run, INPUT)
        strips = source.raster.list_strips()
        grid = source.raster.grid
        fuel_by_class = vegetation.get_fuel_by_class(classes)
        class_layout = RasterLayout(
            CLASS_CONTENT, np.uint8, 0, _create_palette(classes), metadata=encode_class_metadata(classes)
        )
        output_rasters = [run.create_raster(OUTPUT, grid, class_layout)]
        has_fuel_output = run.has_value(FUEL)
        if has_fuel_output:
            output_rasters.append(run.create_raster(FUEL, grid, FUEL_LAYOUT))

        def classify_strip(raw_values: FloatArray) -> list[IntArray]:
            """Return the cells of each of ``output_rasters``."""
            class_numbers = vegetation.classify_ndvi(source.decode_values(raw_values), classes)
            return [class_numbers, fuel_by_class.take(class_numbers)] if has_fuel_output else [class_numbers]

        raw_strips = map(source.raster.read_strip, run.progress.iter_items(strips))
        for strip, results in zip(strips, map_in_threads(classify_strip, raw_strips), strict=True):
            for output_raster, cells in zip(output_rasters, results, strict=True):
                output_raster.write_window(strip, cells)


def _create_palette(classes: Classes) -> PaletteStyle:
    """Return the legend of ``classes``. Only the names of the default classes are translated."""
    labels = [vegetation_class.name for vegetation_class in classes]
    if classes is vegetation.DEFAULT_CLASSES:
        labels = [_DEFAULT_CLASS_LABELS[name] for name in labels]
    return PaletteStyle(dict(enumerate(zip(labels, cycle(_CLASS_COLORS)), start=1)))


def _bind_class_fields(classes: Classes) -> FieldValues:
    model_numbers = vegetation.get_fuel_by_class(classes)[1:]  # index 0 is the unknown class
    fuel_parameters = compute_fuel_parameters(model_numbers)
    return CLASS_FIELDS(
        number=np.arange(1, len(classes) + 1),
        name=np.array([vegetation_class.name for vegetation_class in classes], object),
        ndvi_min=np.array([vegetation_class.min_ndvi for vegetation_class in classes]),
        fuel_model=np.array([get_fuel_names()[model_number] for model_number in model_numbers], object),
        load_kg_m2=fuel_parameters.load_kg_m2,
        depth_m=fuel_parameters.depth_m,
        sav_per_m=fuel_parameters.sav_per_m,
        packing=fuel_parameters.packing_ratio,
        flame_m=vegetation.compute_reference_flame_m()[model_numbers],
        hazard=vegetation.compute_fuel_hazard(model_numbers),
    )
