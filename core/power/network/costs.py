"""Convex generator cost functions, and their linearization into segments."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ...arrays import FloatArray, IntArray, expand_counts
from ...i18n import tr
from .model import Generators
from .schema import ColumnTable

_MAX_CHORD_ERROR = 1e-4  # as a fraction of the generator's cost at full output
_MAX_CHORD_COUNT = 16
_MIN_SEGMENT_MW = 1e-9
_CONVEXITY_TOLERANCE = 1e-3  # relative decrease in slope that rounding causes in published curves


class CostSegments(NamedTuple):
    """Linear cost segments, sorted by generator and output. Shape (segment_count,)."""

    generator: IntArray
    start_mw: FloatArray
    end_mw: FloatArray
    price_usd_mwh: FloatArray


@dataclass(frozen=True)
class Costs:
    """Cost functions in $/h of the output p in MW: the maximum of some linear functions, plus a quadratic term."""

    slope: FloatArray  # $/MWh, shape (line_count, generator_count)
    intercept: FloatArray  # $/h, same shape
    quadratic: FloatArray  # coefficient of p², shape (generator_count,)
    breakpoints_mw: FloatArray  # breakpoints, shape (line_count - 1, generator_count), padded with NaN

    @classmethod
    def from_prices(cls, price_usd_mwh: FloatArray) -> Self:
        """Return costs with the constant marginal price ``price_usd_mwh`` of each generator."""
        count = len(price_usd_mwh)
        return cls(price_usd_mwh[None], np.zeros((1, count)), np.zeros(count), np.empty((0, count)))

    def compute_usd_h(self, output_mw: FloatArray, generator: IntArray | slice = slice(None)) -> FloatArray:
        """Return the cost in $/h at ``output_mw`` of the generators with indices ``generator``; by default, all."""
        linear_usd_h = (self.slope[:, generator] * output_mw + self.intercept[:, generator]).max(axis=0)
        return linear_usd_h + self.quadratic[generator] * output_mw**2

    def compute_segments(self, min_mw: FloatArray, max_mw: FloatArray, extra_breakpoint_mw: FloatArray) -> CostSegments:
        """Return the chords of each generator's cost from ``min_mw`` to ``max_mw``.

        :param extra_breakpoint_mw: one more segment boundary per generator.
        """
        # A chord of width w overestimates c * p² by at most c * w² / 4.
        range_mw = max_mw - min_mw
        max_error_usd_h = _MAX_CHORD_ERROR * np.maximum(np.abs(self.compute_usd_h(max_mw)), 1)
        chord_count = np.ceil(range_mw * np.sqrt(self.quadratic / (4 * max_error_usd_h)))
        chord_count = chord_count.clip(1, _MAX_CHORD_COUNT).astype(int)
        generator, point_index = expand_counts(chord_count + 1)
        chord_ends_mw = min_mw[generator] + range_mw[generator] * point_index / chord_count[generator]

        # Merge all breakpoints. Clipping with fmax turns the NaN padding into min_mw.
        breakpoints_mw = np.concatenate([chord_ends_mw, extra_breakpoint_mw, self.breakpoints_mw.ravel()])
        generator = np.concatenate([generator, np.tile(np.arange(len(max_mw)), 1 + len(self.breakpoints_mw))])
        breakpoints_mw = np.fmin(np.fmax(breakpoints_mw, min_mw[generator]), max_mw[generator])
        order = np.lexsort((breakpoints_mw, generator))
        generator = generator[order]
        breakpoints_mw = breakpoints_mw[order]

        starts = np.flatnonzero((np.diff(generator) == 0) & (np.diff(breakpoints_mw) > _MIN_SEGMENT_MW))
        generator = generator[starts]
        start_mw = breakpoints_mw[starts]
        end_mw = breakpoints_mw[starts + 1]
        price_usd_mwh = (self.compute_usd_h(end_mw, generator) - self.compute_usd_h(start_mw, generator)) / (
            end_mw - start_mw
        )
        return CostSegments(generator, start_mw, end_mw, price_usd_mwh)


def read_costs(table: ColumnTable, generators: Generators) -> Costs:
    """Return the costs in ``table`` of ``generators``. A ``cost_curve`` overrides the polynomial coefficients."""
    curve_texts = table.read_texts("cost_curve")
    price_usd_mwh = table.read_numbers("cost_1")
    quadratic = table.read_numbers("cost_2")
    has_curve = curve_texts != ""
    has_no_cost = generators.can_supply & (generators.variable_type == "") & np.isnan(price_usd_mwh) & ~has_curve
    table.reject_rows(
        has_no_cost, "cost_1", tr("is empty, and so is cost_curve. A dispatch needs a cost, even if it is 0")
    )
    is_polynomial = generators.in_service & ~has_curve
    table.reject_rows(is_polynomial & (quadratic < 0), "cost_2", tr("makes the cost non-convex. It must be 0 or more"))

    curve_rows = np.flatnonzero(has_curve & generators.in_service).tolist()
    curves = {row: _parse_curve(curve_texts[row]) for row in curve_rows}
    line_count = max([1, *(len(points) - 1 for points in curves.values())])
    slope = np.tile(np.nan_to_num(price_usd_mwh), (line_count, 1))
    intercept = np.tile(np.nan_to_num(table.read_numbers("cost_0")), (line_count, 1))
    breakpoints_mw = np.full((line_count - 1, len(table)), np.nan)
    for row, points in curves.items():
        output_mw, cost_usd_h = points.T
        if len(output_mw) < 2 or (np.diff(output_mw) <= 0).any():
            table.reject_row(row, "cost_curve", tr("is not two or more points of rising MW. Write it like 0:0 50:900"))
        prices = np.diff(cost_usd_h) / np.diff(output_mw)
        if (np.diff(prices) < -_CONVEXITY_TOLERANCE * np.abs(prices).max()).any():
            table.reject_row(row, "cost_curve", tr("is non-convex. Its price per MWh must not fall as output rises"))
        line_index = np.minimum(np.arange(line_count), len(prices) - 1)  # a shorter curve repeats its last line
        slope[:, row] = prices[line_index]
        intercept[:, row] = (cost_usd_h[:-1] - prices * output_mw[:-1])[line_index]
        breakpoints_mw[: len(output_mw) - 2, row] = output_mw[1:-1]
    return Costs(slope, intercept, np.where(is_polynomial, quadratic, 0), breakpoints_mw)


def _parse_curve(text: str) -> FloatArray:
    """Return the (MW, $/h) points of ``text``, shape (n, 2); no points if it is malformed."""
    try:
        points = np.array([pair.split(":") for pair in re.split(r"[;\s]+", text)], dtype=float)
    except ValueError:
        return np.empty((0, 2))
    return points if points.shape[1] == 2 and np.isfinite(points).all() else np.empty((0, 2))
