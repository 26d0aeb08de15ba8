import re

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.parallel.thread_pool import map_in_threads
from ...core.risk.ndvi import PRODUCTS, Scaling, compute_ndvi, infer_products, is_within_range
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.inference import Interpretation, choose_interpretation
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.data_sources import RasterParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.parameters.outputs import RasterOutput
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext
from ..framework.toolbox_groups import RISK
from ..inputs.vegetation import NDVI_LAYOUT

RED = RasterParameter("RED", tr("Red"), tr("Landsat 8 or 9 band 4, Sentinel-2 B04, or a MODIS HDF file."))
NIR = RasterParameter(
    "NIR", tr("Near infrared"), tr("Landsat 8 or 9 band 5, Sentinel-2 B08, or the same MODIS HDF file.")
)
PRODUCT = EnumParameter(
    "PRODUCT",
    tr("Product"),
    tr(
        "landsat is Collection 2 Level 2, and landsat_level1 is Level 1 of Landsat 8 or 9. "
        "sentinel2 is Level 2A with the offset of baseline 04.00 (2022) on. "
        "reflectance is anything with no offset, such as older or harmonised Sentinel-2. auto stops if it cannot tell."
    ),
    ("auto", *PRODUCTS),
)
RED_BAND = NumberParameter(
    "RED_BAND", tr("Red band number"), tr("For an image with several bands."), 1, 1, 1000, advanced=True
)
NIR_BAND = NumberParameter(
    "NIR_BAND", tr("Near infrared band number"), tr("For an image with several bands."), 1, 1, 1000, advanced=True
)
OUTPUT = RasterOutput("OUTPUT", "NDVI", tr("From -1 to 1, on the red raster's grid."))
_PRODUCT_NAME_PATTERNS = {"landsat": r"l[ceot]0\d_l2s[pr]|sr_b\d", "landsat_level1": r"l[co]0[89]_l1(tp|gt|gs)"}
_EARLY_LANDSAT_LEVEL1_PATTERN = r"l[emt]0[1-7]_l1(tp|gt|gs)"
_MAX_REFLECTANCE = 2


class Ndvi(GridRiskAlgorithm):
    """Computes NDVI, (near infrared − red) / (near infrared + red), from satellite bands.

    Landsat and recent Sentinel-2 numbers carry an offset that does not cancel: left in, it turns forest into grass.
    It is removed here.
    """

    algorithm_name = "ndvi"
    title = tr("NDVI from red and near infrared")
    toolbox_group = RISK
    parameters = (RED, NIR, PRODUCT, RED_BAND, NIR_BAND, OUTPUT)

    def compute(self, run: RunContext) -> None:
        red = run.open_raster(RED, "red reflectance", run[RED_BAND])  # not translated
        nir = run.open_raster(NIR, "NIR reflectance", run[NIR_BAND])
        strips = red.list_strips()
        if (red.dataset.GetDescription(), red.band_number) == (nir.dataset.GetDescription(), nir.band_number):
            raise InputError(tr("Red and near infrared are the same band. Choose another raster, or set NIR_BAND."))
        red_scaling = _choose_scaling(run, red)
        nir_scaling = red_scaling
        if run[PRODUCT] == "auto":
            nir_scaling = _get_declared_scaling(nir) or red_scaling
        nir = nir.warp_to_grid(red)

        def compute_strip_ndvi(bands: tuple[FloatArray, FloatArray]) -> FloatArray:
            red_cells, nir_cells = bands
            return compute_ndvi(red_scaling.apply(red_cells), nir_scaling.apply(nir_cells))

        output_raster = run.create_raster(OUTPUT, red.grid, NDVI_LAYOUT)
        has_data = False
        band_strips = ((red.read_strip(strip), nir.read_strip(strip)) for strip in run.progress.iter_items(strips))
        for strip, cells in zip(strips, map_in_threads(compute_strip_ndvi, band_strips), strict=True):
            output_raster.write_window(strip, cells)
            has_data = has_data or not np.isnan(cells).all()
        if not has_data:
            raise InputError(
                tr(
                    "{title} and {other} have no cell with data in common. Choose bands of one image.",
                    title=red.title,
                    other=nir.title,
                )
            )


def _is_reflectance(band: Raster) -> bool:
    """Return whether ``band`` is already converted to reflectance, whatever its name and metadata state."""
    fractional_values = band.sample_values[band.sample_values != band.sample_values.round()]
    return len(fractional_values) > 0 and is_within_range(fractional_values, -1, _MAX_REFLECTANCE)


def _get_declared_scaling(band: Raster) -> Scaling | None:
    """Return the scaling in the metadata of ``band``, unless it has none or is already converted."""
    return None if not band.declared_scaling or _is_reflectance(band) else band.declared_scaling


def _choose_scaling(run: RunContext, red: Raster) -> Scaling:
    """Return the conversion of ``red`` to reflectance: from PRODUCT, else its metadata, name or values."""
    products = {name: Interpretation(scaling, name) for name, scaling in PRODUCTS.items()}
    if run[PRODUCT] != "auto":
        return PRODUCTS[run[PRODUCT]]
    declared = None
    if scaling := _get_declared_scaling(red):
        label = tr("scale {scale:g} and offset {offset:g}", scale=scaling.scale, offset=scaling.offset)
        declared = Interpretation(scaling, label)
    product_names = [
        name for name, pattern in _PRODUCT_NAME_PATTERNS.items() if re.search(pattern, red.description_text)
    ]
    if _is_reflectance(red):
        product_names = ["reflectance"]
    elif not declared and re.search(_EARLY_LANDSAT_LEVEL1_PATTERN, red.description_text):
        raise InputError(
            tr(
                "{title} is Level 1 of Landsat 1 to 7, whose gain differs by band and scene. Use Level 2, or convert "
                "it to reflectance and set PRODUCT to reflectance.",
                title=red.title,
            )
        )
    return choose_interpretation(
        run.log,
        tr("{title}, product", title=red.title),
        PRODUCT.name,
        declared=declared,
        plausible=[products[name] for name in product_names or infer_products(red.sample_values)],
    )
