"""The type, status, containment and dates of reported incidents, wherever a feed stores them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ...core.arrays import BoolArray, FloatArray, ObjectArray, find_unique_values, map_unique_values
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.live import incidents
from ...core.units import SECONDS_PER_DAY
from ..framework.column import Column
from ..framework.run_log import RunLog
from ..framework.table import Table

# The documented name comes first in each tuple. None is translated.
FIRST_SEEN_NAMES = ("first_seen", "attr_FireDiscoveryDateTime", "FireDiscoveryDateTime", "Started")  # not translated
START_NAMES = (*FIRST_SEEN_NAMES, "fecha_inicio", "fecha_de_inicio", "inicio", "início", "data_inicio", "data_início")
UPDATE_NAMES = (
    *("last_seen", "poly_DateCurrent", "updated", "last_updated", "pubDate", "actualizado", "fecha_actualizacion"),
    *("fecha_actualización", "atualizado", "data_atualizacao", "data_atualização"),
)
MODIFIED_NAMES = ("attr_ModifiedOnDateTime_dt", "ModifiedOnDateTime_dt")
END_NAMES = (
    *("attr_ContainmentDateTime", "ContainmentDateTime", "attr_FireOutDateTime", "FireOutDateTime"),
    *("ExtinguishedDate", "fecha_extincion", "fecha_extinción", "data_extincao", "data_extinção"),
)
FIRE_NAMES = (
    *("fire_name", "poly_IncidentName", "attr_IncidentName", "IncidentName", "INCIDENT", "name", "title"),
    *("nombre", "nome"),
)
TYPE_NAMES = (
    *("kind", "attr_IncidentTypeCategory", "IncidentTypeCategory", "FEATURE_CA", "incident_type", "type"),
    *("fire_type", "GroupedType", "category", "category1", "tipo", "tipo_incidente", "tipo_de_incidente"),
    *("tipo_incendio", "natureza", "tipo_ocorrencia", "tipo_ocorrência", "categoria", "categoría"),
)
_STATUS_NAMES = (
    *("status", "fire_status", "incident_status", "CurrentStatus", "stage_of_control", "estado", "estatus"),
    *("situacion", "situación", "situacao", "situação", "estado_ocorrencia", "estado_ocorrência"),
)
_CONTAINMENT_NAMES = (
    *("contained", "attr_PercentContained", "PercentContained", "containment", "porcentaje_control"),
    *("porcentaje_de_control", "contencion", "contención", "contencao", "contenção"),
)
_DESCRIPTION_NAMES = ("description", "descripcion", "descripción", "descricao", "descrição", "summary", "PopupInfo")
INCIDENT_COLUMNS = (
    *(*START_NAMES, *UPDATE_NAMES, *MODIFIED_NAMES, *END_NAMES),
    *(*TYPE_NAMES, *_STATUS_NAMES, *_CONTAINMENT_NAMES, *_DESCRIPTION_NAMES),
)


@dataclass(frozen=True)
class Incidents:
    """The attributes that a feed reports for each row.

    :param is_prescribed: whether it is a prescribed burn that has not escaped.
    :param is_non_fire: whether it is a false alarm or an incident without a fire.
    :param has_contained_status: whether its status is contained, controlled or extinguished.
    :param status: the reported status, or "".
    :param contained_percent: from 0 to 100; NaN if it is not reported.
    """

    is_prescribed: BoolArray
    is_non_fire: BoolArray
    has_contained_status: BoolArray
    status: ObjectArray
    contained_percent: FloatArray


def read_incidents(table: Table) -> Incidents:
    """Return the type, status and containment of each row of ``table``, from its columns or else its description."""
    description_column = infer_preferred_column(table, _DESCRIPTION_NAMES)
    description_texts = description_column.to_texts() if description_column else []
    descriptions = list(map(cache(incidents.parse_description), description_texts))

    def read_texts(names: tuple[str, ...], is_relevant: Callable[[str], bool]) -> ObjectArray:
        column = _infer_relevant_column(table, names, is_relevant)
        texts = np.array(column.to_texts(), object) if column else np.full(len(table), "", object)
        labels = {incidents.normalize_text(name) for name in names}
        for row, values_by_label in enumerate(descriptions):
            value = incidents.get_labeled_value(values_by_label, labels)
            # A column such as "category" may hold an alert level, while the description holds the type.
            if value and not (texts[row] and _is_classified(texts[row])):
                texts[row] = value
        return texts

    incident_type = read_texts(TYPE_NAMES, lambda text: incidents.is_prescribed(text) or incidents.is_non_fire(text))
    status = read_texts(_STATUS_NAMES, lambda text: incidents.is_contained(text) or incidents.is_false_alarm(text))
    percent_texts = read_texts(_CONTAINMENT_NAMES, lambda text: _parse_percent(text) >= 0)
    has_escaped = _apply_predicate(incidents.is_escaped, status)
    is_false_alarm = _apply_predicate(incidents.is_false_alarm, status)
    return Incidents(
        is_prescribed=_apply_predicate(incidents.is_prescribed, incident_type) & ~has_escaped,
        is_non_fire=_apply_predicate(incidents.is_non_fire, incident_type) | is_false_alarm,
        has_contained_status=_apply_predicate(incidents.is_contained, status),
        status=status,
        contained_percent=map_unique_values(_parse_percent, percent_texts, float),
    )


def infer_preferred_column(table: Table, names: tuple[str, ...]) -> Column | None:
    """Return the user's override or the first of ``names`` that ``table`` has, and record the inference."""
    column = table.find_column(*names)
    return column and table.infer_column(names[0], column.name)


def read_days(run_log: RunLog, table: Table, names: tuple[str, ...]) -> FloatArray:
    """Return days since 1970 from the first of ``names`` in ``table``; NaN if it is absent.

    A column that cannot be parsed also gives NaN, with one warning in ``run_log``.
    """
    if column := infer_preferred_column(table, names):
        _, first_index, inverse = find_unique_values(column.values.tolist())
        try:
            unique_rows = replace(table, columns=(column,))[first_index]
            return unique_rows.read_times(column.name)[inverse] / SECONDS_PER_DAY
        except InputError as error:
            message = tr("The column '{name}' is not used. {error}", name=column.name, error=error)
            if not any(f"'{column.name}'" in warning for warning in run_log.warnings):
                run_log.add_warning(message)
    return np.full(len(table), np.nan)


def _infer_relevant_column(table: Table, names: tuple[str, ...], is_relevant: Callable[[str], bool]) -> Column | None:
    """Return the column for ``names``. Only synonyms that hold a value for which ``is_relevant`` is true compete."""
    if not table.find_column(*names):
        return table.infer_column(*names)
    columns = [column for name in names[1:] if (column := table.find_column(name))]
    relevant_names = [column.name for column in columns if any(map(is_relevant, set(column.to_texts())))]
    return table.infer_column(names[0], *relevant_names) if relevant_names else infer_preferred_column(table, names)


def _is_classified(text: str) -> bool:
    predicates = (incidents.is_prescribed, incidents.is_non_fire, incidents.is_contained, incidents.is_escaped)
    return any(predicate(text) for predicate in predicates)


def _apply_predicate(predicate: Callable[[str], bool], texts: ObjectArray) -> BoolArray:
    """Return ``predicate`` of each of ``texts``, evaluated once per unique text."""
    return map_unique_values(predicate, texts, bool)


def _parse_percent(text: str) -> float:
    """Return the percentage in ``text``, or NaN if it is not a number from 0 to 100.

    >>> [_parse_percent(text) for text in ("100 %", "12,5", "unknown", "-1")]
    [100.0, 12.5, nan, nan]
    """
    try:
        percent = float(text.replace(",", ".").rstrip("% "))
    except ValueError:
        return np.nan
    return percent if 0 <= percent <= 100 else np.nan
