"""Stored files: nested dataclasses of arrays, in a NumPy archive with a kind and a version, and no pickle.

``stored_formats`` holds the names of the kinds and the keys.
"""

import zipfile
import zlib
from collections import ChainMap
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple, get_origin, get_type_hints

import numpy as np

from ...errors import InputError
from ...i18n import tr
from ...progress import SILENT, Progress
from .stored_formats import ATTRIBUTE_BY_KEY, MISSING_VALUES_BY_VERSION, STORED_KINDS

VERSION = 2
MAX_BYTES = 4_000_000_000


def save_archive(path: Path, stored: Any, progress: Progress = SILENT) -> None:
    """Write ``stored``, an instance of a class in ``STORED_KINDS``, to ``path``.

    Unlike ``np.savez_compressed``, this polls ``progress``, and does not compress the random forecast errors.
    """
    with zipfile.ZipFile(path, "w") as zip_file:
        for name, value in [("kind", STORED_KINDS[type(stored)]), ("version", VERSION), *_iter_entries(stored, "")]:
            entry = zipfile.ZipInfo(f"{name}.npy")
            entry.compress_type = zipfile.ZIP_STORED if name.endswith("errors") else zipfile.ZIP_DEFLATED
            with zip_file.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(_CancellableWriter(member, progress), np.asarray(value), allow_pickle=False)


class _CancellableWriter(NamedTuple):
    """A file wrapper that polls for cancellation at each of NumPy's chunked writes."""

    file: IO[bytes]
    progress: Progress

    def write(self, data: bytes) -> None:
        self.progress.raise_if_cancelled()
        self.file.write(data)


def _iter_entries(stored: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for key, attribute in ATTRIBUTE_BY_KEY[type(stored)].items():
        value = getattr(stored, attribute)
        if type(value) in ATTRIBUTE_BY_KEY:
            yield from _iter_entries(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def load_archive[Stored](path: Path, stored_class: type[Stored], producer: str) -> Stored:
    """Return the instance of ``stored_class`` in the file at ``path``.

    :param producer: the display name of the algorithm that writes such files, for error messages.
    """
    try:
        with zipfile.ZipFile(path) as zip_file:
            if sum(entry.file_size for entry in zip_file.infolist()) > MAX_BYTES:
                raise InputError(
                    tr(
                        "{name} unpacks to more than the limit of {limit:,} bytes.",
                        name=path.name,
                        limit=MAX_BYTES,
                    )
                )
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["kind"] != STORED_KINDS[stored_class]:
                raise InputError(
                    tr(
                        "{file} holds {kind}. Give the file that '{made_by}' writes.",
                        file=path.name,
                        kind=str(arrays["kind"]).lower()[:40],
                        made_by=producer,
                    )
                )
            version = arrays["version"].item()
            if version != VERSION and version not in MISSING_VALUES_BY_VERSION:
                raise InputError(
                    tr(
                        "{name} is of format {found}, not {version}. Make it again.",
                        name=path.name,
                        found=version,
                        version=VERSION,
                    )
                )
            missing = {key: np.array(value) for key, value in MISSING_VALUES_BY_VERSION.get(version, {}).items()}
            return _restore_value(stored_class, ChainMap(missing, arrays), "")
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
        raise InputError(
            tr("{file} is damaged, or is not a file that '{made_by}' writes.", file=path.name, made_by=producer)
        ) from None


def _restore_value(value_type: Any, arrays: Any, name: str) -> Any:
    if value_type in ATTRIBUTE_BY_KEY:
        prefix = f"{name}." if name else ""
        type_hints = get_type_hints(value_type)
        attributes = {
            attribute: _restore_value(type_hints[attribute], arrays, prefix + key)
            for key, attribute in ATTRIBUTE_BY_KEY[value_type].items()
        }
        return value_type(**attributes)
    if get_origin(value_type) is tuple:
        return tuple(arrays[name].tolist())
    return value_type(arrays[name].item()) if value_type in (int, float, str, bool) else arrays[name]
