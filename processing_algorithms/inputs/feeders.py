"""A distribution network as layers of lines, sources, devices and customers, and its trace."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from ...core.arrays import BoolArray, FloatArray, IntArray, ObjectArray, compute_group_sum, divide_or_nan
from ...core.errors import InputError
from ...core.geo.geometry import Shapes, explode_parts
from ...core.i18n import tr
from ...core.power.feeders.exclusion import exclude_uncertain_feeders
from ...core.power.feeders.model import Customers, Devices, FeederTrace, IssueKind, Lines
from ...core.power.feeders.named_locations import append_customers
from ...core.power.feeders.plane import MAX_RADIUS_KM, TangentPlane
from ...core.power.feeders.sections import Sections, distribute_to_segments
from ...core.power.feeders.trace import trace_feeders
from ...core.tabular.validation import find_duplicates
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .feeder_circuits import LINE_FEEDER_FIELD, read_circuits
from .feeder_devices import DEVICE_STATE_FIELD, DEVICE_TYPE_FIELD, read_device_attributes
from .feeder_issues import format_exclusion_message, format_issue_message
from .identifiers import factorize_ids, read_ids
from .unlocated_customers import trace_unlocated_customers

LINES = LayerParameter("INPUT", tr("Feeder lines"), tr("The spans or line sections. They need no bus numbers."))
SOURCES = LayerParameter("SOURCES", tr("Feeder sources"), tr("One point per feeder, on the line where it is supplied."))
DEVICES = LayerParameter(
    "DEVICES",
    tr("Devices"),
    tr("Points: breakers, reclosers, switches, fuses and normally open ties."),
    optional=True,
    may_be_empty=True,
)
CUSTOMERS = LayerParameter("CUSTOMERS", tr("Customer points"), tr("Transformers or meters."), optional=True)
SNAP_M = NumberParameter(
    "SNAP_M",
    tr("Snapping tolerance (m)"),
    tr("Line ends, devices and sources within this distance are connected. Keep it below the shortest span."),
    1.0,
    0.001,
    50,
)
ID_FIELD = AutoDetectedFieldParameter(
    "ID_FIELD", tr("Line id field"), tr("Identifies each line."), known_names=("line_id", "span_id"), advanced=True
)
FEEDER_FIELD = AutoDetectedFieldParameter(
    "FEEDER_FIELD",
    tr("Feeder name field"),
    tr("The name of each source's feeder."),
    parent_name="SOURCES",
    known_names=("feeder", "feeder_id", "circuit", "circuit_id"),
    fallback_names=("name",),
    advanced=True,
)
DEVICE_ID_FIELD = AutoDetectedFieldParameter(
    "DEVICE_ID_FIELD",
    tr("Device id field"),
    tr("The name by which operators know each device."),
    parent_name="DEVICES",
    known_names=("device_id", "switch_id"),
    fallback_names=("facility_id", "name", "id"),
    advanced=True,
)
DEVICE_LINE_FIELD = AutoDetectedFieldParameter(
    "DEVICE_LINE_FIELD",
    tr("Device line field"),
    tr("The id of the line that each device is installed on. It decides which line a device at a junction opens."),
    parent_name="DEVICES",
    known_names=("line_id", "span_id"),
    advanced=True,
)
CUSTOMERS_FIELD = AutoDetectedFieldParameter(
    "CUSTOMERS_FIELD",
    tr("Customer count field"),
    tr("The customers at each point. Without such a field, each point is one customer."),
    parent_name="CUSTOMERS",
    known_names=("customers", "customer_count", "num_customers", "cust_count", "meters"),
    advanced=True,
)
CRITICAL_FIELD = AutoDetectedFieldParameter(
    "CRITICAL_FIELD",
    tr("Critical customers field"),
    tr("How many of the customers at each point are critical, such as hospitals and water pumps."),
    parent_name="CUSTOMERS",
    known_names=("critical", "critical_customers"),
)
KW_FIELD = AutoDetectedFieldParameter(
    "KW_FIELD",
    tr("Load field (kW)"),
    tr("The load at each customer point."),
    parent_name="CUSTOMERS",
    known_names=("kw", "load_kw", "peak_kw"),
    advanced=True,
)
FEEDER_PARAMETERS = (
    LINES,
    SOURCES,
    DEVICES,
    CUSTOMERS,
    SNAP_M,
    ID_FIELD,
    FEEDER_FIELD,
    LINE_FEEDER_FIELD,
    DEVICE_ID_FIELD,
    DEVICE_TYPE_FIELD,
    DEVICE_STATE_FIELD,
    DEVICE_LINE_FIELD,
    CUSTOMERS_FIELD,
    KW_FIELD,
)
# A plan counts customers, so it requires them.
PLANNING_PARAMETERS = tuple(
    replace(parameter, optional=False) if parameter is CUSTOMERS else parameter for parameter in FEEDER_PARAMETERS
)
_MAX_NAMED_FEATURES = 10
_MAX_STEP_KM = 10.0


@dataclass(frozen=True)
class FeederNetwork:
    """The layers of a distribution network, and their trace. ``customers`` omits rows that cannot be located."""

    lines: Table
    devices: Table
    customers: Table
    line_names: ObjectArray  # by row
    feeder_names: ObjectArray  # by source
    device_names: ObjectArray
    is_operable: BoolArray  # by device; false for an open point
    has_load: bool  # whether the customers have a load field
    line_length_km: FloatArray  # by line of the trace
    plane: TangentPlane
    trace: FeederTrace
    excluded_feeder_names: tuple[str, ...] = ()  # those that no plan covers, and that ``trace`` omits

    def get_section_names(self, sections: Sections) -> ObjectArray:
        """Return the name of each of ``sections``: its upstream device, or else its feeder. The root has None."""
        device_names = append_null(self.device_names)[sections.device]
        return np.where(sections.device >= 0, device_names, append_null(self.feeder_names)[sections.source])

    def get_issue_names(self, kind: IssueKind) -> ObjectArray:
        """Return the name of the feature that each topology issue of ``kind`` concerns."""
        indices = self.trace.issues[kind].feature
        if kind == IssueKind.DISTANT_CUSTOMER:
            return _format_row_names(self.customers[indices])
        if kind == IssueKind.DISTANT_SOURCE:
            return self.feeder_names[indices]
        is_device = kind in (IssueKind.AMBIGUOUS_DEVICE, IssueKind.DISTANT_DEVICE)
        return (self.device_names if is_device else self.line_names)[indices]

    def describe_issues(self, kind: IssueKind) -> str:
        """Return the message that counts and names the topology issues of ``kind``; "" for a routine repair."""
        names = self.get_issue_names(kind)
        distinct_names = list(dict.fromkeys(names))
        name_list = ", ".join(distinct_names[:_MAX_NAMED_FEATURES])
        if len(distinct_names) > _MAX_NAMED_FEATURES:
            name_list += tr(" and more")
        return format_issue_message(kind, len(names), name_list) if len(names) else ""

    def distribute_row_values(self, row_values: FloatArray) -> FloatArray:
        """Return the additive ``row_values``, one per row of ``lines``, divided among the segments by length."""
        row = self.trace.lines.row
        row_length_km = compute_group_sum(row, self.line_length_km, len(self.lines))
        fraction = np.nan_to_num(divide_or_nan(self.line_length_km, row_length_km[row]), nan=1)
        return distribute_to_segments(self.trace, row_values[row] * fraction)


def append_null(names: ObjectArray) -> ObjectArray:
    """Return ``names`` followed by None, which the index -1 then selects."""
    return np.append(names, np.array([None]))


def read_feeder_network(run: RunContext, must_be_radial: bool = False) -> FeederNetwork:
    """Return the traced network of the ``FEEDER_PARAMETERS`` of ``run``, and log its topology issues.

    :param must_be_radial: whether to omit each feeder with a closed loop or an unresolved double circuit, as if it
        had no source. If none remains, an ``InputError`` is raised.
    """
    values = run.arguments.values
    if values[SOURCES.name] == values.get(CUSTOMERS.name):  # as they initially are in a dialog
        raise InputError(tr("CUSTOMERS is the same layer as SOURCES. Choose the layer that holds the customers."))
    line_table = run.read_table(LINES)
    parts, part_row = explode_parts(line_table.shapes.geometry)
    is_line = (shapely.get_dimensions(parts) == 1) & ~shapely.is_empty(parts)
    parts = parts[is_line]
    part_row = part_row[is_line]
    if not len(parts):
        raise InputError(tr("{title} has no lines. Choose a line layer for INPUT.", title=line_table.title))
    is_other_shape = ~line_table.is_excluded & ~np.isin(np.arange(len(line_table)), part_row)
    run.log.exclude_rows(line_table, is_other_shape, tr("not a line"))
    part_lonlat = shapely.bounds(parts)[:, :2]
    plane = TangentPlane(part_lonlat)
    _check_extent(line_table, part_row, plane.compute_distance_km(part_lonlat))

    id_name = ID_FIELD.find_column_name(run, line_table)
    line_ids, row_key = factorize_ids(line_table, id_name) if id_name else ([], np.full(len(line_table), -1))
    line_names = np.array([*line_ids, ""], object)[row_key]
    line_names[row_key < 0] = _format_row_names(line_table[row_key < 0])

    source_table, source_xy_m = _read_points(run, SOURCES, plane)
    feeder_names = _read_names(run, source_table, FEEDER_FIELD)
    device_table, device_xy_m = _read_points(run, DEVICES, plane)
    device_names = _read_names(run, device_table, DEVICE_ID_FIELD)
    attributes = read_device_attributes(run, device_table, device_names)
    line_keys = _read_line_keys(run, device_table, line_ids)
    all_customers = run.read_table(CUSTOMERS) if run.has_value(CUSTOMERS) else run.create_table(0)
    customer_table = all_customers[~all_customers.is_excluded]
    customer_xy_m = _project_points(customer_table, plane)
    circuits = read_circuits(run, feeder_names, line_table, device_table, customer_table)
    line_circuit = None if circuits.line_row is None else circuits.line_row[part_row]
    lines = Lines(shapely.transform(parts, plane.to_xy_m), part_row, row_key[part_row], len(line_table), line_circuit)
    devices = Devices(device_xy_m, attributes.is_open, attributes.is_protective, line_keys, circuits.device)
    customers = _read_customers(run, customer_table, customer_xy_m, circuits.customer)

    trace = trace_feeders(lines, source_xy_m, devices, customers, run[SNAP_M], run.progress.create_subrange(0, 0.3))
    named_rows, named_nodes = trace_unlocated_customers(run, all_customers, trace, line_ids)
    if len(named_rows):
        customer_table = all_customers[np.concatenate([np.flatnonzero(~all_customers.is_excluded), named_rows])]
        named_customers = _read_customers(run, all_customers[named_rows], trace.node_xy_m[named_nodes])
        trace = append_customers(trace, named_customers, named_nodes)
    paths = Shapes(parts).to_paths(_MAX_STEP_KM)
    network = FeederNetwork(
        lines=line_table,
        devices=device_table,
        customers=customer_table,
        line_names=line_names,
        feeder_names=feeder_names,
        device_names=device_names,
        is_operable=attributes.is_operable,
        has_load=bool(len(customer_table) and KW_FIELD.find_column_name(run, customer_table)),
        line_length_km=compute_group_sum(paths.row, paths.step_km, len(parts)),
        plane=plane,
        trace=trace,
    )
    if not (trace.node_source >= 0).any():
        reason = network.describe_issues(IssueKind.DISTANT_SOURCE)
        raise InputError(tr("No point of SOURCES is on a line. {reason}", reason=reason))
    for message in filter(None, map(network.describe_issues, IssueKind)):
        run.log.add_warning(message)
    run.log.exclude_rows(customer_table, trace.customer_node < 0, tr("on a line that no source supplies"))
    return _exclude_uncertain_feeders(run, network) if must_be_radial and len(trace.uncertain_nodes) else network


def _exclude_uncertain_feeders(run: RunContext, network: FeederNetwork) -> FeederNetwork:
    trace, sources = exclude_uncertain_feeders(network.trace)
    if not (trace.node_source >= 0).any():
        reasons = filter(None, map(network.describe_issues, (IssueKind.DOUBLE_CIRCUIT, IssueKind.LOOP)))
        raise InputError(tr("A plan needs radial feeders. {reason}", reason=" ".join(reasons)))
    is_excluded = (trace.customer_node < 0) & (network.trace.customer_node >= 0)
    run.log.exclude_rows(network.customers, is_excluded, tr("on a feeder that is not planned"))
    network = replace(network, trace=trace, excluded_feeder_names=tuple(network.feeder_names[sources]))
    run.log.add_warning(format_exclusion_message(network.excluded_feeder_names))
    return network


def read_customer_values(
    run: RunContext, table: Table, parameter: AutoDetectedFieldParameter, is_count: bool = False
) -> FloatArray | None:
    """Return the field ``parameter`` of ``run`` in ``table``, with 0 for NULL; None if there is no such field.

    :param is_count: whether a fractional value is an error.
    """
    name = parameter.find_column_name(run, table) if len(table) else ""
    if not name:
        return None
    values = table.read_non_negative_numbers(name)
    run.log.exclude_rows(table, np.isnan(values), tr("'{field}' is empty, and counts as 0", field=name))
    values = np.nan_to_num(values)
    if is_count:
        table.reject_rows(values % 1 != 0, name, tr("is not a whole number of customers"))
    return values


def _read_customers(run: RunContext, table: Table, xy_m: FloatArray, circuit: IntArray | None = None) -> Customers:
    """Return the rows of ``table``, at ``xy_m`` on ``circuit``. Without their fields, a row is 1 customer of 0 kW."""
    load_kw = read_customer_values(run, table, KW_FIELD)
    counts = read_customer_values(run, table, CUSTOMERS_FIELD, is_count=True)
    return Customers(
        xy_m,
        np.ones(len(table)) if counts is None else counts,
        np.zeros(len(table)) if load_kw is None else load_kw,
        circuit,
    )


def _read_points(run: RunContext, parameter: LayerParameter, plane: TangentPlane) -> tuple[Table, FloatArray]:
    """Return the rows of ``parameter``, which must all have a location, and their coordinates (m) in ``plane``."""
    table = run.read_table(parameter) if run.has_value(parameter) else run.create_table(0)
    _check_all_located(table)
    return table, _project_points(table, plane)


def _project_points(table: Table, plane: TangentPlane) -> FloatArray:
    if not len(table):
        return np.empty((0, 2))
    lonlat = table.shapes.lonlat
    _check_extent(table, np.arange(len(table)), plane.compute_distance_km(lonlat))
    return plane.to_xy_m(lonlat)


def _check_all_located(table: Table) -> None:
    """Raise an ``InputError`` for a source or device without a location, which no topology error could mark."""
    rows = np.flatnonzero(table.is_excluded)
    if len(rows):
        raise InputError(
            tr(
                "{title}: {feature} has no valid location, and the topology depends on it. Correct its coordinates, "
                "or remove it. Rows without a location: {count:,}.",
                title=table.title,
                feature=table.get_row_name(rows[0]),
                count=len(rows),
            )
        )


def _check_extent(table: Table, rows: IntArray, distance_km: FloatArray) -> None:
    if distance_km.max() > MAX_RADIUS_KM:
        raise InputError(
            tr(
                "{title}: {feature} is over {limit:,.0f} km from the center of the lines. Check its location and CRS.",
                title=table.title,
                feature=table.get_row_name(rows[distance_km.argmax()]),
                limit=MAX_RADIUS_KM,
            )
        )


def _format_row_names(table: Table) -> ObjectArray:
    """Return a name for each row of ``table`` from its id. Outputs hold it, so it is the same in every language."""
    return np.array([f"#{row_id}" for row_id in table.ids.tolist()], object)


def _read_names(run: RunContext, table: Table, parameter: AutoDetectedFieldParameter) -> ObjectArray:
    """Return the unique name of each row of ``table``: the field ``parameter``, or else its feature id."""
    names = _format_row_names(table)
    if len(table) and (field_name := parameter.find_column_name(run, table)):
        ids = read_ids(table, field_name)
        names = np.where(ids == "", names, ids)
        is_duplicate = find_duplicates(np.unique(names, return_inverse=True)[1], include_first=True)
        table.reject_rows(is_duplicate, field_name, tr("is there more than once. Keep one row for each"))
    return names


def _read_line_keys(run: RunContext, table: Table, line_ids: list[str]) -> IntArray:
    """Return the index in ``line_ids`` of each device's line: -1 if it names none, and past the end if unknown."""
    name = DEVICE_LINE_FIELD.find_column_name(run, table) if len(table) else ""
    if not name:
        return np.full(len(table), -1)
    key_by_id = {line_id: key for key, line_id in enumerate(line_ids)} | {"": -1}
    return np.array([key_by_id.get(line_id, len(line_ids)) for line_id in read_ids(table, name)])
