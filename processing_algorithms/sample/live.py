"""The sample files for the "Live data" group."""

import shapely

from ...core.sample.live import create_detections
from ...core.sample.study import Study
from ..framework.styles import DANGER_COLORS, SingleSymbolStyle
from .writer import SampleWriter


def write_live_sample(writer: SampleWriter, study: Study) -> None:
    """Write this group's inputs for ``study`` with ``writer``."""
    xy_km, columns = create_detections(study)
    writer.write_layer("detections.gpkg", shapely.points(xy_km), SingleSymbolStyle(DANGER_COLORS[2]), **columns)
