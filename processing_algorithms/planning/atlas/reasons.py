"""The text that explains a circuit's rank."""

from collections.abc import Iterator

import numpy as np

from ....core.arrays import FloatArray, IntArray
from ....core.i18n import tr
from ....core.risk.weights import FACTOR_NAMES, LIKELIHOOD, PROXIMITY
from ...framework.reports.number_formats import format_quantity
from ...inputs.ignition_fields import read_loss_unit, read_overhead_fraction
from ...inputs.scores import get_factor_label
from .ranked_circuits import RankedCircuits

_MULTIPLIER_LABELS = {
    "x_freq": tr("Fire frequency"),
    "x_burned": tr("Burned area"),
    "x_fuel": tr("Fuel"),
    "x_relief": tr("Relief"),
}


class RankReasons:
    """The fields of the spans of ``circuits`` that explain a score or an ignition risk."""

    def __init__(self, circuits: RankedCircuits) -> None:
        spans = circuits.spans
        self._circuits = circuits
        custom_names = [name for name in spans.column_names if f"{name}_v" in spans.column_names]
        self._factor_names = list(dict.fromkeys([*FACTOR_NAMES, LIKELIHOOD, "f_terr", *custom_names]))
        if circuits.risk.field_name.lower() != "risk":  # only that score counts active fires
            self._factor_names.remove(PROXIMITY)
        names = ("burn_rate", "ign_rate", "loss_fire", "fire_km", *_MULTIPLIER_LABELS)
        self._numbers = {name: spans.read_optional_numbers(name) for name in names}
        for name in self._factor_names:
            column = spans.find_column(name)
            self._numbers[name] = column.to_numbers() if column else np.full(len(spans), np.nan)
        self._past_fires = spans.read_optional_texts("past_fires")
        self._missing_factors = spans.read_optional_texts("missing")
        self._loss_unit = read_loss_unit(spans)
        self._overhead_size = circuits.sizes.values * read_overhead_fraction(spans, circuits.sizes.values)

    def describe_circuit(self, circuit_index: int, rows: IntArray) -> list[str]:
        """Return the reasons for the rank of circuit ``circuit_index``, whose spans by descending risk are ``rows``."""
        risk = self._circuits.risk
        lines = list(self._iter_ignition_lines(rows))
        if not risk.yearly_unit:
            if mean_score := format_quantity(self._compute_mean(risk.likelihood, rows)):
                lines.insert(0, tr("Mean {name}: {value}", name=risk.field_name, value=mean_score))
            if driver := self._circuits.summary.driver[circuit_index]:
                lines.insert(0, tr("Main driver: {driver}", driver=get_factor_label(driver)))
        if consequence := format_quantity(self._circuits.summary.consequence[circuit_index]):
            lines.append(tr("Mean consequence: {value}", value=consequence))
        if risk.yearly_unit:
            lines.append(tr("Risk is in {unit} per year.", unit=risk.yearly_unit))
        return [*lines, *self._iter_score_lines(rows)]

    def _compute_mean(self, values: FloatArray, rows: IntArray) -> float:
        """Return the mean of ``values`` over ``rows``, weighted by size; NaN if all are NaN."""
        rows = rows[~np.isnan(values[rows])]
        return float(np.average(values[rows], weights=self._circuits.sizes.values[rows])) if len(rows) else np.nan

    def _iter_ignition_lines(self, rows: IntArray) -> Iterator[str]:
        ignitions = self._numbers["ign_rate"][rows] * self._overhead_size[rows]
        loss = ignitions * self._numbers["loss_fire"][rows]
        if not np.isnan(ignitions).all():
            yield tr("Ignitions per year: {value}", value=format_quantity(np.nansum(ignitions)))
        if not np.isnan(loss).all():
            value = format_quantity(np.nansum(loss))
            yield tr("Expected loss per year: {value} {unit}", value=value, unit=self._loss_unit)

    def _iter_score_lines(self, rows: IntArray) -> Iterator[str]:
        mean = {name: self._compute_mean(values, rows) for name, values in self._numbers.items()}
        if not np.isnan(mean["burn_rate"]):
            yield tr("Burn rate: {rate:.2%} per year", rate=mean["burn_rate"])
        multipliers = [f"{label} ×{mean[name]:.2f}" for name, label in _MULTIPLIER_LABELS.items() if mean[name] >= 0]
        if multipliers:
            yield tr("Against a typical location: {terms}", terms=", ".join(multipliers))
        factors = [f"{get_factor_label(name)} {mean[name]:.2f}" for name in self._factor_names if 0 <= mean[name] <= 1]
        if factors:
            yield tr("Mean factors (0 to 1): {terms}", terms=", ".join(factors))
        if past_fires := self._past_fires[rows[0]]:
            yield tr("Past fires near the highest-risk span: {fires}", fires=past_fires)
        if PROXIMITY in self._factor_names and not np.isnan(mean["fire_km"]):
            yield tr("Nearest active fire: {distance:,.1f} km", distance=np.nanmin(self._numbers["fire_km"][rows]))
        if missing_count := np.count_nonzero(self._missing_factors[rows]):
            yield tr("Spans with an unknown factor: {count:,}", count=missing_count)
