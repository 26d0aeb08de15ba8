"""The fields and the style of the reliability index tables."""

from ....core.i18n import tr
from ....core.outages.indices import Indices
from ....core.outages.reliability import Reliability
from ...framework.fields import INTEGER, REAL, TEXT, FieldSchema, FieldValues
from ...framework.styles import GraduatedStyle, compute_equal_interval_edges


def _declare_real_fields(**aliases: str) -> FieldSchema:
    return FieldSchema(**{name: (REAL, alias) for name, alias in aliases.items()})


def _declare_index_variants(index_names: tuple[str, ...], **label_by_suffix: str) -> FieldSchema:
    """Return a real field for each suffix of each of ``index_names``, such as ``saidi_xmed``."""
    aliases = {
        f"{name}_{suffix}": f"{name.upper()}, {label}"
        for suffix, label in label_by_suffix.items()
        for name in index_names
    }
    return _declare_real_fields(**aliases)


NAME_FIELDS = FieldSchema(name=(TEXT, tr("Name")))
_FIELD_SETS = (
    _declare_real_fields(
        saidi=tr("SAIDI (minutes)"),
        saifi="SAIFI",
        caidi=tr("CAIDI (minutes)"),
        maifi="MAIFI",
        asai="ASAI",
        cemi="CEMI",
        served=tr("Customers served, or sensors"),
        cust_int=tr("Customers interrupted"),
        cust_min=tr("Customer minutes"),
    ),
    _declare_index_variants(("saidi", "saifi", "caidi"), xmed=tr("without major event days")),
    _declare_index_variants(("saidi", "saifi"), part=tr("contribution to the overall figure")),
    _declare_index_variants(("saidi", "saifi"), low=tr("95 % interval from"), high=tr("95 % interval to")),
    _declare_index_variants(("saidi", "saifi", "caidi"), fire=tr("fire-related"), rest=tr("not fire-related")),
)
DAY_FIELDS = FieldSchema(
    day=(TEXT, tr("Local day")),
    saidi=(REAL, tr("SAIDI (minutes)")),
    cust_min=(REAL, tr("Customer minutes")),
    major=(INTEGER, tr("Major event day (1)")),
)


def create_index_fields(indices: Indices) -> list[FieldValues]:
    """Return the field values of ``indices``. A set of fields that it lacks is removed from the output."""
    return [
        schema(**indices) if schema.definitions.keys() <= indices.keys() else schema.create_removal()
        for schema in _FIELD_SETS
    ]


def create_region_style(reliability: Reliability) -> GraduatedStyle:
    """Return a choropleth style of the ranking index of the groups in ``reliability``."""
    field = reliability.ranking_index
    unit = tr("minutes of SAIDI") if field == "saidi" else tr("customer minutes")
    return GraduatedStyle(field, compute_equal_interval_edges(reliability.groups[field]), unit=unit)
