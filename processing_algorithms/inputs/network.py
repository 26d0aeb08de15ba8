"""The parameters and the reader of a network's bus, branch and generator layers."""

from dataclasses import dataclass

from ...core.i18n import tr
from ...core.power.network.costs import Costs, read_costs
from ...core.power.network.limits import find_placeholder_slacks, replace_infinite_limits
from ...core.power.network.model import Network, build_network
from ...core.power.network.schema import BUS_FIELDS, GENERATOR_FIELDS, ColumnTable
from ..framework.limits import check_limit
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.expression import ExpressionParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .branch_units import IMPEDANCE_UNIT, read_branch_table
from .network_columns import BUS_SYNONYMS, GENERATOR_SYNONYMS, read_column_table
from .node_pairs import add_straight_geometry


def _create_layer_parameter(name: str, label: str, required_fields: str) -> LayerParameter:
    help_text = tr(
        "As 'Import network' writes them, or your own layer or table with at least these fields: {fields}.",
        fields=required_fields,
    )
    return LayerParameter(name, label, help_text, requires_geometry=False)


BUSES = _create_layer_parameter("BUSES", tr("Buses"), "bus, pd_mw")
BRANCHES = _create_layer_parameter("BRANCHES", tr("Branches"), "f_bus, t_bus, x_pu")
GENERATORS = _create_layer_parameter("GENERATORS", tr("Generators"), "bus, pmax_mw")
OUT_OF_SERVICE = ExpressionParameter(
    "OUT_OF_SERVICE",
    tr("Branches out of service"),
    tr("An expression over the branches, such as fire_km < 2 or branch IN (4, 7)."),
    parent_name="BRANCHES",
    optional=True,
)
NETWORK_PARAMETERS = (BUSES, BRANCHES, GENERATORS, OUT_OF_SERVICE, IMPEDANCE_UNIT)
MAX_BUSES = 200_000


@dataclass(frozen=True)
class NetworkLayers:
    """A network, and the layers from which it was read, with rows in the same order."""

    buses: Table
    branches: Table
    generators: Table
    network: Network
    base_network: Network  # before OUT_OF_SERVICE
    branch_table: ColumnTable  # the columns under their documented names and in their documented units
    generator_table: ColumnTable

    def read_costs(self) -> Costs:
        """Return the generators' costs. Raise ``InputError`` if the generators cannot be dispatched as given."""
        self.check_slack_capacity()
        return read_costs(self.generator_table, self.network.generators)

    def check_slack_capacity(self) -> None:
        """Raise ``InputError`` if load would be shed only because the slack's ``pmax_mw`` is a placeholder of 0."""
        network = self.base_network
        generators = network.generators
        if generators.max_mw.sum() < network.buses.load_mw.sum():
            has_no_capacity = find_placeholder_slacks(network) & (network.sum_by_bus(generators.max_mw) == 0)
            problem = tr("is a placeholder at the slack bus. Give the unit's capacity, or inf for no limit")
            self.generator_table.reject_rows(has_no_capacity[generators.bus], "pmax_mw", problem)


def read_network(run: RunContext) -> NetworkLayers:
    """Return the network of the ``NETWORK_PARAMETERS`` of ``run``, with the ``OUT_OF_SERVICE`` branches open."""
    buses = run.read_table(BUSES)
    branches = run.read_table(BRANCHES)
    generators = run.read_table(GENERATORS)
    check_limit(buses.title, len(buses), MAX_BUSES, tr("buses"), tr("Reduce the network to the area of study."))
    bus_table = read_column_table(buses, BUS_FIELDS, BUS_SYNONYMS)
    branch_table = replace_infinite_limits(read_branch_table(run, branches, bus_table), bus_table)
    generator_table = replace_infinite_limits(
        read_column_table(generators, GENERATOR_FIELDS, GENERATOR_SYNONYMS), bus_table
    )
    network = build_network(bus_table, branch_table, generator_table)
    if branches.stored_geometry is None and buses.stored_geometry is not None:
        branches = add_straight_geometry(run, branches, buses, network.branches.from_bus, network.branches.to_bus)
        run.log.add_note(tr("{title} has no geometry, so it is drawn straight between buses.", title=branches.title))
    is_opened = OUT_OF_SERVICE.select_rows(run, branches) & network.branches.in_service
    if run[OUT_OF_SERVICE]:
        log_message = run.log.add_note if is_opened.any() else run.log.add_warning
        log_message(
            tr(
                "OUT_OF_SERVICE takes out {count:,} of {total:,} branches.",
                count=is_opened.sum(),
                total=network.branches.in_service.sum(),
            )
        )
    return NetworkLayers(
        buses, branches, generators, network.open_branches(is_opened), network, branch_table, generator_table
    )
