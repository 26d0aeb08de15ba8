"""Charts for reports. matplotlib is slow to load, so it is imported only when one is drawn."""

import base64
import io
from typing import TYPE_CHECKING

from .report import ImageBlock

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH_INCHES = 9.6
_DOTS_PER_INCH = 130


def create_figure(height_inches: float, column_count: int = 1) -> tuple["Figure", list["Axes"]]:
    """Return a figure of the page's width and ``height_inches``, and its row of ``column_count`` axes."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(_WIDTH_INCHES, height_inches), dpi=_DOTS_PER_INCH, layout="constrained")
    panels = list(figure.subplots(1, column_count, squeeze=False)[0])
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
    return figure, panels


def render_figure(figure: "Figure", caption: str) -> ImageBlock:
    """Return ``figure`` as a PNG report block with ``caption``."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    png_buffer = io.BytesIO()
    FigureCanvasAgg(figure).print_png(png_buffer)  # savefig would draw a figure with a layout engine twice
    return ImageBlock(base64.b64encode(png_buffer.getvalue()).decode(), caption)


def escape_mathtext(text: str) -> str:
    """Return ``text`` with its dollar signs escaped, so that matplotlib does not parse it as mathtext."""
    return text.replace("$", r"\$")
