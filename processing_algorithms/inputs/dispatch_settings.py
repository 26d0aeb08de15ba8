"""The parameters and the reader of the dispatch settings."""

import numpy as np

from ...core.i18n import tr
from ...core.power.contingency.bridges import find_bridges
from ...core.power.dispatch.settings import DispatchSettings, compute_default_reserve_mw, get_largest_unit_mw
from ...core.power.network.model import Network
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.data_sources import TableParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.parameters.optional_values import OptionalNumberParameter
from ..framework.run_context import RunContext

RESERVE_MW = OptionalNumberParameter(
    "RESERVE_MW",
    tr("Reserve requirement (MW)"),
    tr(
        "What running units must be able to add within 10 minutes. Left empty: the largest unit in service, but at "
        "most what the other units can add, so 0 with one source."
    ),
    0,
    1e7,
    optional=True,
)
RESERVE_CURVE = TableParameter(
    "RESERVE_CURVE",
    tr("Reserve demand curve"),
    tr(
        "A table of share and price: below that share of the requirement, a missing MW costs that many $/MWh. Left "
        "empty: one step of 1,100."
    ),
    optional=True,
    advanced=True,
)
LOST_LOAD_PRICE = NumberParameter(
    "LOST_LOAD_PRICE",
    tr("Value of lost load ($/MWh)"),
    tr("The cost of shedding load."),
    10_000.0,
    1,
    1e6,
    advanced=True,
)
OVERLOAD_PRICE = NumberParameter(
    "OVERLOAD_PRICE",
    tr("Overload price ($/MWh)"),
    tr("Keep it well above the value of lost load, or the dispatch overloads lines in place of shedding."),
    100_000.0,
    1,
    1e7,
    advanced=True,
)
ISLANDS = EnumParameter(
    "ISLANDS",
    tr("When the grid splits"),
    tr(
        "survive lets each island run on its own generators, which is optimistic. blackout supplies only the main part."
    ),
    ("survive", "blackout"),
    advanced=True,
)
DC_MODEL = EnumParameter(
    "DC_MODEL",
    tr("DC convention"),
    tr(
        "matpower uses 1/(x × tap) and phase shifts. pglib uses x/(r² + x²) and neither, as PGLib's published costs do."
    ),
    ("matpower", "pglib"),
    advanced=True,
)
SECURITY = EnumParameter(
    "SECURITY",
    tr("Security"),
    tr(
        "n-1 also keeps flows within their limits after the outage of any one branch that does not split the grid, and "
        "sheds load in advance if it must. It is much slower."
    ),
    ("none", "n-1"),
    advanced=True,
)
RATING_FACTOR = NumberParameter(
    "RATING_FACTOR",
    tr("Post-outage rating factor"),
    tr("The limit after an outage, as a multiple of rate_mw."),
    1.0,
    0.1,
    10,
    advanced=True,
)
DISPATCH_PARAMETERS = (
    RESERVE_MW,
    RESERVE_CURVE,
    LOST_LOAD_PRICE,
    OVERLOAD_PRICE,
    ISLANDS,
    DC_MODEL,
    SECURITY,
    RATING_FACTOR,
)
LOAD_SCALE = NumberParameter("LOAD_SCALE", tr("Load scale"), tr("Multiplies every positive load."), 1.0, 0, 10)


def read_dispatch_settings(run: RunContext, network: Network) -> DispatchSettings:
    """Return the dispatch settings of ``run``. The default reserve requirement depends on ``network``."""
    requested_mw = run[RESERVE_MW]
    reserve_mw = compute_default_reserve_mw(network) if requested_mw is None else requested_mw
    if requested_mw is None and reserve_mw < get_largest_unit_mw(network):
        run.log.add_note(
            tr(
                "The other units cannot replace the largest ({largest_mw:,.1f} MW) within 10 minutes, so the reserve "
                "requirement is what they can add. Set RESERVE_MW for another requirement.",
                largest_mw=get_largest_unit_mw(network),
            )
        )
    run.log.add_note(tr("The reserve requirement is {reserve_mw:,.1f} MW.", reserve_mw=reserve_mw))
    if run.has_value(RESERVE_CURVE):
        fractions, prices_usd_mwh = _read_reserve_curve(run)
    else:
        fractions = DispatchSettings.reserve_fractions
        prices_usd_mwh = DispatchSettings.reserve_usd_mwh
    return DispatchSettings(
        reserve_mw=reserve_mw,
        reserve_fractions=fractions,
        reserve_usd_mwh=prices_usd_mwh,
        lost_load_usd_mwh=run[LOST_LOAD_PRICE],
        overload_usd_mwh=run[OVERLOAD_PRICE],
        convention=run[DC_MODEL],
        islands_survive=run[ISLANDS] == "survive",
        outage_rating_factor=_read_outage_rating_factor(run, network),
    )


def _read_outage_rating_factor(run: RunContext, network: Network) -> float:
    """Return the RATING_FACTOR of ``run``, or 0 without SECURITY. Log the branches of ``network`` that it skips."""
    if run[SECURITY] == "none":
        return 0.0
    bridge_ids = network.branches.ids[np.sort(find_bridges(network).branch)]
    if len(bridge_ids):
        run.log.add_note(
            tr(
                "SECURITY skips the outages that split the intact grid ({count:,}), such as of the branches {ids}. "
                "'Contingency analysis' lists them.",
                count=len(bridge_ids),
                ids=", ".join(bridge_ids[:10]),
            )
        )
    return run[RATING_FACTOR]


def _read_reserve_curve(run: RunContext) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Return the descending fractions of the reserve requirement, and the price in $/MWh below each."""
    table = run.read_table(RESERVE_CURVE)
    table = table[np.lexsort((table.read_numbers("price"), -table.read_numbers("share")))]
    fraction = table.read_numbers("share")
    price_usd_mwh = table.read_numbers("price")
    table.reject_rows(
        ~((fraction > 0) & (fraction <= 1)), "share", tr("is not above 0 and at most 1. Write 96 % as 0.96")
    )
    table.reject_rows(fraction[:1] < 1, "share", tr("is the highest. The curve must start at 1, the whole requirement"))
    table.reject_rows(~(price_usd_mwh > 0), "price", tr("is not a positive price. Correct it"))
    table.reject_rows(
        np.diff(price_usd_mwh, prepend=0) < 0, "price", tr("falls as reserve runs out. It must rise or stay level")
    )
    return tuple(fraction.tolist()), tuple(price_usd_mwh.tolist())
