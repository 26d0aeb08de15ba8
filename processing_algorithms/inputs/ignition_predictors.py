"""The covariates of assets and the causes of ignitions, as inputs of a rate model."""

from collections import Counter

import numpy as np

from ...core.arrays import IntArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.planning.covariates import Feature, encode_categories, encode_numbers
from ..framework.limits import check_limit
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.parameters.strings import MultipleFieldsParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .identifiers import factorize_ids, read_ids

FIELDS = MultipleFieldsParameter(
    "FIELDS",
    tr("Covariates"),
    tr("Fields that may explain the rate, such as conductor type, age, canopy height or faults per km."),
    optional=True,
)
CAUSE_FIELD = AutoDetectedFieldParameter(
    "CAUSE_FIELD",
    tr("Cause field"),
    tr("The cause of each ignition, for a rate by cause."),
    parent_name="IGNITIONS",
    known_names=("cause", "ignition_cause", "causa"),
    fallback_names=("initiating_event", "suspected_initiating_event"),
    advanced=True,
)
_MAX_CATEGORY_COUNT = 30
_MAX_FEATURE_COUNT = 60
_MAX_CAUSE_COUNT = 8
_MIN_IGNITIONS_PER_CAUSE = 10


def read_features(run: RunContext, assets: Table, rows: IntArray) -> list[Feature]:
    """Return the features of the FIELDS of the ``rows`` of ``assets``. A text field gives one for each value."""
    features = []
    for name in dict.fromkeys(run[FIELDS]):
        column = assets.get_column(name)
        if column.is_numeric or _has_mostly_numbers(assets, name):
            values = assets.read_numbers(name)[rows]
            empty_count = np.count_nonzero(np.isnan(values))
            encoded = encode_numbers(column.name, values)
        else:
            categories, category_index = factorize_ids(assets, name)
            if len(categories) > _MAX_CATEGORY_COUNT:
                raise InputError(
                    tr(
                        "{title}: '{name}' has {count:,} different texts, and a covariate may have {limit}. Group "
                        "them, or remove it from FIELDS.",
                        title=assets.title,
                        name=column.name,
                        count=len(categories),
                        limit=_MAX_CATEGORY_COUNT,
                    )
                )
            empty_count = np.count_nonzero(category_index[rows] < 0)
            encoded = encode_categories(column.name, categories, category_index[rows])
        if not encoded:
            run.log.add_warning(tr("The covariate '{name}' does not vary, and is not used.", name=column.name))
        elif empty_count:
            run.log.add_warning(
                tr("{count:,} assets have no '{name}', and count as average in it.", count=empty_count, name=name)
            )
        features += encoded
        check_limit("FIELDS", len(features), _MAX_FEATURE_COUNT, tr("covariates"), tr("Choose fewer fields."))
    return features


def _has_mostly_numbers(assets: Table, name: str) -> bool:
    """Return whether most distinct values of the text column ``name`` are numbers, as with years and "unknown"."""
    _, id_index = factorize_ids(assets, name)
    indices, first_rows = np.unique(id_index, return_index=True)
    numbers = assets[first_rows[indices >= 0]].get_column(name).to_numbers()
    return bool(np.count_nonzero(np.isnan(numbers)) < len(numbers) / 4)


def read_causes(run: RunContext, ignitions: Table) -> tuple[list[str], IntArray]:
    """Return the causes of ``ignitions`` by descending frequency, and the index of each row's cause in them.

    Rare and empty causes are merged into one. Without a cause field, there is one cause for all.
    """
    name = CAUSE_FIELD.find_column_name(run, ignitions)
    if not name:
        return [tr("all causes")], np.zeros(len(ignitions), int)
    texts = read_ids(ignitions, name).tolist()
    spelling_by_key = {text.casefold(): text for text, _ in reversed(Counter(texts).most_common())}
    counts = Counter(text.casefold() for text in texts if text)
    keys = [key for key, count in counts.most_common(_MAX_CAUSE_COUNT) if count >= _MIN_IGNITIONS_PER_CAUSE]
    index_by_key = {key: index for index, key in enumerate(keys)}
    cause = np.array([index_by_key.get(text.casefold(), len(keys)) for text in texts])
    names = [*(spelling_by_key[key] for key in keys), tr("rare or no cause")]
    return names[: cause.max() + 1], cause
