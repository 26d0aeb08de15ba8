"""Array types, grouped reductions, and the few other array routines that numpy lacks.

Every grouped reduction takes ``group``, the group index of each row, from 0 to ``group_count - 1`` in any order,
and returns an array of shape (group_count,). As in numpy, a ``nan`` in the name means that NaN values are ignored.
"""

import itertools
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

# These aliases only document the dtype: numpy's stubs infer too many dtypes wrongly for mypy to check them.
AnyArray = NDArray[Any]
FloatArray = NDArray[Any]
IntArray = NDArray[Any]
BoolArray = NDArray[Any]
ObjectArray = NDArray[Any]

_CONSTANT_RELATIVE_TOLERANCE = 1e-9


def compute_group_min(group: IntArray, values: FloatArray, group_count: int) -> FloatArray:
    """Return the minimum of ``values`` in each of ``group_count`` groups; inf if no row has that ``group``."""
    minimum = np.full(group_count, np.inf)
    np.minimum.at(minimum, group, values)
    return minimum


def compute_group_max(group: IntArray, values: FloatArray, group_count: int) -> FloatArray:
    """Return the maximum of ``values`` in each of ``group_count`` groups; -inf if no row has that ``group``.

    >>> compute_group_max(np.array([0, 0, 2]), np.array([1.0, 4.0, 3.0]), 3)
    array([  4., -inf,   3.])
    """
    maximum = np.full(group_count, -np.inf)
    np.maximum.at(maximum, group, values)
    return maximum


def compute_group_nanmin(group: IntArray, values: FloatArray, group_count: int) -> FloatArray:
    """Return the minimum of ``values`` by ``group``, for ``group_count`` groups; NaN where it is not finite.

    >>> compute_group_nanmin(np.array([0, 0, 0, 1]), np.array([5, 1, np.nan, np.nan]), 2)
    array([ 1., nan])
    """
    is_valid = ~np.isnan(values)
    minimum = compute_group_min(group[is_valid], values[is_valid], group_count)
    return np.where(np.isinf(minimum), np.nan, minimum)


def compute_group_nanmax(group: IntArray, values: FloatArray, group_count: int) -> FloatArray:
    """Return the maximum of ``values`` by ``group``, for ``group_count`` groups; NaN where it is not finite.

    >>> compute_group_nanmax(np.array([0, 0, 0, 1]), np.array([5, 1, np.nan, np.nan]), 2)
    array([ 5., nan])
    """
    is_valid = ~np.isnan(values)
    maximum = compute_group_max(group[is_valid], values[is_valid], group_count)
    return np.where(np.isinf(maximum), np.nan, maximum)


def compute_group_nanmedian(group: IntArray, values: FloatArray, group_count: int) -> FloatArray:
    """Return the upper median of ``values`` by ``group``, for ``group_count`` groups; NaN if a group has no value.

    >>> compute_group_nanmedian(np.array([0, 0, 0, 1]), np.array([5, 1, np.nan, np.nan]), 2)
    array([ 5., nan])
    """
    rows = np.flatnonzero(~np.isnan(values))
    # Complex numbers sort by real part and then by imaginary part, faster than np.lexsort does.
    sorted_values = np.sort(group[rows] + 1j * values[rows]).imag
    counts = count_group_rows(group[rows], group_count)
    starts = np.cumsum(counts) - counts
    median_index = np.where(counts > 0, starts + counts // 2, -1)
    return np.append(sorted_values, np.nan)[median_index]


def compute_group_nanmean(group: IntArray, values: FloatArray, weight: FloatArray, group_count: int) -> FloatArray:
    """Return the mean of ``values`` by ``group``, weighted by ``weight``, for ``group_count`` groups.

    The mean of a group without a value is NaN.

    >>> compute_group_nanmean(np.array([0, 0, 1]), np.array([2.0, np.nan, np.nan]), np.ones(3), 2)
    array([ 2., nan])
    """
    is_valid = ~np.isnan(values)
    weighted_sum = np.bincount(group[is_valid], (values * weight)[is_valid], group_count)
    weight_sum = np.bincount(group[is_valid], weight[is_valid], group_count)
    return divide_or_nan(weighted_sum, weight_sum)


def compute_group_sum(group: IntArray, values: AnyArray, group_count: int) -> FloatArray:
    """Return the sum of ``values`` in each of ``group_count`` groups; 0 if no row has that ``group``."""
    return np.bincount(group, values, group_count)


def count_group_rows(group: IntArray, group_count: int) -> IntArray:
    """Return the number of rows of ``group`` in each of ``group_count`` groups."""
    return np.bincount(group, minlength=group_count)


def count_group_unique(group: IntArray, member: IntArray, group_count: int) -> IntArray:
    """Return the number of unique values of ``member`` (0 or more) by ``group``, for ``group_count`` groups.

    >>> count_group_unique(np.array([0, 0, 1, 1]), np.array([7, 7, 7, 8]), 2)
    array([1, 2])
    """
    _, first_rows = factorize_pairs(group, member)
    return count_group_rows(group[first_rows], group_count)


def split_indices_by_key(keys: IntArray) -> list[IntArray]:
    """Return the row indices of each unique value of ``keys``, in ascending order of the key.

    >>> split_indices_by_key(np.array([7, 3, 7]))
    [array([1]), array([0, 2])]
    """
    if not len(keys):
        return []
    sorted_keys = np.sort(keys)
    boundaries = np.flatnonzero(sorted_keys[1:] != sorted_keys[:-1]) + 1
    if len(boundaries) <= np.iinfo(np.uint8).max:  # NumPy uses a radix sort for small integer types
        keys = np.searchsorted(sorted_keys[boundaries], keys, side="right").astype(np.uint8)
    order = np.argsort(keys, kind="stable")
    return [order[start:stop] for start, stop in pairwise([0, *boundaries.tolist(), len(keys)])]  # np.split is slower


def expand_counts(counts: IntArray) -> tuple[IntArray, IntArray]:
    """Return each row's group index and its offset in that group, for consecutive groups of ``counts`` rows.

    >>> expand_counts(np.array([2, 0, 1]))
    (array([0, 0, 2]), array([0, 1, 0]))
    """
    group = np.repeat(np.arange(len(counts)), counts)
    starts = np.cumsum(counts) - counts
    return group, np.arange(len(group)) - starts[group]


def create_adjacency(node_count: int, from_nodes: IntArray, to_nodes: IntArray) -> "scipy.sparse.csr_matrix":
    """Return the graph of ``node_count`` nodes and edges ``from_nodes`` to ``to_nodes``, for an undirected search."""
    edges = scipy.sparse.coo_matrix((np.ones(len(from_nodes)), (from_nodes, to_nodes)), shape=(node_count, node_count))
    edges.has_canonical_format = True  # skips sorting the edges and merging duplicates, which the search does not need
    return edges.tocsr()


def label_components(node_count: int, from_nodes: IntArray, to_nodes: IntArray) -> IntArray:
    """Return the connected component of each of ``node_count`` nodes, for edges from ``from_nodes`` to ``to_nodes``.

    >>> label_components(3, np.array([2]), np.array([0])).tolist()
    [0, 1, 0]
    """
    adjacency = create_adjacency(node_count, from_nodes, to_nodes)
    _, labels = scipy.sparse.csgraph.connected_components(adjacency, directed=False)
    return labels.astype(int)


def find_unique_integers(keys: IntArray) -> IntArray:
    """Return the sorted unique values of ``keys``. For integers it is faster than ``np.unique``.

    >>> find_unique_integers(np.array([7, 3, 7]))
    array([3, 7])
    """
    keys = np.sort(keys)
    if not len(keys):
        return keys
    is_first = np.concatenate([[True], keys[1:] != keys[:-1]])
    return keys[is_first]


class UniquePairs(NamedTuple):
    """The unique rows of an (n, 2) array."""

    values: FloatArray  # (m, 2), sorted
    inverse: IntArray  # (n,): the index in ``values`` of each input row
    counts: IntArray  # (m,): the number of occurrences


def find_first_occurrences(pairs: FloatArray) -> IntArray:
    """Return the index of the first occurrence of each unique row of ``pairs``, shape (n, 2).

    >>> find_first_occurrences(np.array([[1.0, 2], [0, 5], [1, 2]]))
    array([1, 0])
    """
    _, first_indices = np.unique(pairs @ [1, 1j], return_index=True)  # one complex key per row
    return first_indices


def find_unique_pairs(pairs: FloatArray) -> UniquePairs:
    """Return the unique rows of ``pairs``, shape (n, 2). It is faster than ``np.unique(axis=0)``."""
    as_complex = np.ascontiguousarray(pairs, dtype=float).view(complex).ravel()
    values, inverse, counts = np.unique(as_complex, return_inverse=True, return_counts=True)
    return UniquePairs(values.view(float).reshape(-1, 2), inverse, counts)


class UniqueValues(NamedTuple):
    """The unique items of a list of n items."""

    values: list[Any]  # m items, in order of first occurrence
    first_index: IntArray  # (m,): the index of each value's first occurrence
    inverse: IntArray  # (n,): the index in ``values`` of each input item


def find_unique_values(values: list[Any]) -> UniqueValues:
    """Return the unique items of ``values``, which must be hashable but need not be comparable.

    >>> find_unique_values(["b", None, "b"])
    UniqueValues(values=['b', None], first_index=array([0, 1]), inverse=array([0, 1, 0]))
    """
    first_index_by_value: dict[Any, int] = {}
    first_index = np.fromiter(map(first_index_by_value.setdefault, values, itertools.count()), int, len(values))
    is_first = first_index == np.arange(len(values))
    inverse = (np.cumsum(is_first) - 1)[first_index]
    return UniqueValues(list(first_index_by_value), np.flatnonzero(is_first), inverse)


def factorize_pairs(major: IntArray, minor: IntArray) -> tuple[IntArray, IntArray]:
    """Return each row's index among the sorted unique (``major``, ``minor``) pairs, and each pair's first row.

    ``minor`` must not be negative.
    """
    keys = major * (minor.max(initial=0) + 1) + minor
    _, first_rows, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return inverse, first_rows


def scatter_rows(rows: IntArray, values: AnyArray | bool, row_count: int, fill_value: object = np.nan) -> AnyArray:
    """Return an array of ``row_count`` elements with ``values`` at ``rows``, and ``fill_value`` in the other rows."""
    result = np.full(row_count, fill_value, dtype=np.result_type(values, np.asarray(fill_value)))
    result[rows] = values
    return result


def to_object_array(items: Iterable[Any]) -> ObjectArray:
    """Return ``items`` as a one-dimensional array of objects. It is faster than ``np.array``, which inspects each."""
    return np.fromiter(items, object)


def map_unique_values(function: Callable[[Any], Any], values: ObjectArray, dtype: type = object) -> AnyArray:
    """Return ``function`` of each of the hashable ``values`` as ``dtype``, evaluated once per unique value.

    >>> map_unique_values(len, np.array(["ab", "c", "ab"], object), int)
    array([2, 1, 2])
    """
    items = values.tolist()
    result_by_value = {value: function(value) for value in set(items)}
    if len(result_by_value) == 1:  # as for a column that is absent
        return np.full(len(items), result_by_value[items[0]], dtype)
    return np.fromiter(map(result_by_value.__getitem__, items), dtype, len(items))


def mask_with_none(is_null: BoolArray, values: AnyArray) -> ObjectArray:
    """Return a copy of ``values`` as Python objects, with None where ``is_null`` is true."""
    objects = values.astype(object)
    objects[is_null] = None
    return objects


def divide_or_nan(numerator: AnyArray, denominator: AnyArray | float) -> FloatArray:
    """Return ``numerator / denominator``, and NaN where ``denominator`` is not positive."""
    return numerator / np.where(denominator > 0, denominator, np.nan)


def scale_min_max(values: FloatArray) -> FloatArray:
    """Return ``values`` scaled linearly to the range 0 to 1; all NaN if the finite values are constant or absent.

    >>> scale_min_max(np.array([2.0, 3.0, 6.0]))
    array([0.  , 0.25, 1.  ])
    """
    finite = values[np.isfinite(values)]
    if not len(finite) or np.ptp(finite) <= _CONSTANT_RELATIVE_TOLERANCE * np.abs(finite).max():
        return np.full(len(values), np.nan)
    return (values - finite.min()) / np.ptp(finite)
