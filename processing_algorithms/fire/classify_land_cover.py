"""The algorithm "Classify land cover"."""

from dataclasses import replace

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.errors import InputError
from ...core.fire import land_cover
from ...core.fire.fuel_models import get_fuel_names
from ...core.fire.land_cover import SCHEMES, CoverClass
from ...core.i18n import tr
from ...core.tabular.validation import find_duplicates
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import INTEGER, REAL, TEXT, FieldSchema
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.data_sources import TableParameter
from ..framework.parameters.outputs import NO_GEOMETRY, LayerOutput, RasterOutput
from ..framework.raster_credit import read_raster_credit
from ..framework.readers.raster_bands import check_content, open_band
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext
from ..framework.toolbox_groups import FIRE
from ..inputs.land_surfaces import LAND_COVER, choose_scheme
from ..inputs.vegetation import FUEL_LAYOUT, read_fuel_model_column

INPUT = replace(
    LAND_COVER,
    name="INPUT",
    help=tr("WorldCover, IGBP (MODIS), NLCD or CORINE classes, Canadian FBP fuel types, or a map of your own."),
    optional=False,
    options=(),
)
SCHEME = EnumParameter(
    "SCHEME",
    tr("Land cover legend"),
    tr(
        "auto infers it from the codes. corine runs from 111 to 523, and corine_grid from 1 to 44. In fbp the "
        "Canadian type C-1 is 1, and in fbp_2014 it is 101."
    ),
    ("auto", *SCHEMES),
)
CLASSES = TableParameter(
    "CLASSES",
    tr("Your fuel model for each class"),
    tr(
        "A table with the columns code and fuel_model (a number or a code such as GR2). Classes that it omits keep "
        "our assumption."
    ),
    optional=True,
)
OUTPUT = RasterOutput("OUTPUT", tr("Fuel models"), tr("The standard fuel model of each cell's class."))
TABLE = LayerOutput(
    "TABLE",
    tr("Fuel models of the classes"),
    tr("Each class in the raster, with its fuel model. Edit it and pass it back as CLASSES."),
    NO_GEOMETRY,
    optional=True,
    create_by_default=False,
)
CLASS_FIELDS = FieldSchema(
    code=(INTEGER, tr("Class")),
    name=(TEXT, tr("Name")),
    fuel_model=(TEXT, tr("Fuel model")),
    cells_pct=(REAL, tr("Share of the cells (%)")),
)
_MAX_CODE = 2**24  # cells are read as float32
_MAX_LISTED_CODES = 10


class ClassifyLandCover(GridRiskAlgorithm):
    """Turns land cover or Canadian fuel types into standard fuel models.

    The fuel model of each class is our own assumption, for dry summers: no standard mapping exists, and ours is not
    calibrated. Write the table, edit it to suit your country, and pass it back.
    """

    algorithm_name = "classifylandcover"
    title = tr("Classify land cover")
    toolbox_group = FIRE
    parameters = (INPUT, SCHEME, CLASSES, OUTPUT, TABLE)

    def compute(self, run: RunContext) -> None:
        raster = open_band(run, INPUT)
        check_content(raster, INPUT.content)
        strips = raster.list_strips()
        classes = _read_classes(run, raster)
        credit = read_raster_credit(raster.dataset)
        layout = replace(FUEL_LAYOUT, metadata=credit.to_metadata() if credit else {})
        output = run.create_raster(OUTPUT, raster.grid, layout)
        cell_counts = np.zeros(len(classes), int)
        for strip in run.progress.iter_items(strips):
            values = raster.read_strip(strip)
            class_indices = land_cover.find_class_indices(values, classes)
            _reject_unknown_codes(raster, values[class_indices < 0])
            cell_counts += np.bincount(class_indices.ravel() + 1, minlength=len(classes) + 1)[1:]
            output.write_window(strip, land_cover.assign_fuel_models(class_indices, classes))
        cell_counts[[not item.fuel_model for item in classes]] = 0  # cloud is nodata
        if not cell_counts.any():
            raise InputError(tr("{title} has no data in any cell. Choose another raster.", title=raster.title))
        _write_class_table(run, classes, cell_counts)


def _read_classes(run: RunContext, raster: Raster) -> list[CoverClass]:
    """Return the classes of ``CLASSES``, and the other classes of the scheme, by ascending code."""
    user_classes = _read_user_classes(run) if run.has_value(CLASSES) else {}
    scheme = run[SCHEME]
    if scheme == "auto":
        codes = land_cover.list_distinct_codes(raster.sample_values)
        plausible_schemes = land_cover.list_plausible_schemes(codes)
        unlisted_codes = np.setdiff1d(codes, list(user_classes))
        if user_classes and not len(unlisted_codes) and len(plausible_schemes) != 1:
            return [user_classes[code] for code in sorted(user_classes)]
        plausible_schemes = plausible_schemes or land_cover.list_plausible_schemes(unlisted_codes)
        if not plausible_schemes:
            _reject_unknown_codes(raster, unlisted_codes)
        scheme = choose_scheme(run, raster, SCHEME, plausible_schemes)
    class_by_code = {item.code: item for item in land_cover.get_cover_classes(scheme)}
    for code, item in user_classes.items():
        class_by_code[code] = replace(class_by_code.get(code, item), fuel_model=item.fuel_model)
    if not user_classes:
        run.log.add_note(tr("The fuel model of each class is our assumption. Check TABLE, and edit it as CLASSES."))
    return [class_by_code[code] for code in sorted(class_by_code)]


def _read_user_classes(run: RunContext) -> dict[int, CoverClass]:
    table = run.read_table(CLASSES)
    codes = table.read_numbers("code")
    is_valid = (codes == codes.round()) & (np.abs(codes) <= _MAX_CODE)
    table.reject_rows(~is_valid, "code", tr("must be a whole number of at most 7 digits"))
    table.reject_rows(find_duplicates(codes, include_first=True), "code", tr("is listed twice. Remove one"))
    rows = zip(codes.astype(int).tolist(), read_fuel_model_column(table).tolist(), strict=True)
    return {code: CoverClass(code, "", fuel_model) for code, fuel_model in rows}


def _reject_unknown_codes(raster: Raster, values: FloatArray) -> None:
    """Raise an ``InputError`` if any of ``values``, which have no class, is neither NaN nor a fill code."""
    unknown_codes = land_cover.list_distinct_codes(values)
    if len(unknown_codes):
        raise InputError(
            tr(
                "{title} has codes that fit no legend, or not the chosen one: {codes}. Set SCHEME, or list the codes "
                "in CLASSES. Resample land cover only by nearest neighbour or mode.",
                title=raster.title,
                codes=", ".join(f"{code:g}" for code in unknown_codes[:_MAX_LISTED_CODES]),
            )
        )


def _write_class_table(run: RunContext, classes: list[CoverClass], cell_counts: IntArray) -> None:
    present_classes = [classes[index] for index in np.flatnonzero(cell_counts)]
    fuel_names = get_fuel_names()
    field_values = CLASS_FIELDS(
        code=np.array([item.code for item in present_classes]),
        name=np.array([item.name or None for item in present_classes], object),
        fuel_model=np.array([fuel_names[item.fuel_model] for item in present_classes], object),
        cells_pct=100 * cell_counts[cell_counts > 0] / cell_counts.sum(),
    )
    run.write_layer(TABLE, run.create_table(len(present_classes)), field_values)
