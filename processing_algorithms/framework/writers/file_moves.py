"""Moving staged files to their destinations: under a lock, and with a rollback."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from qgis.PyQt.QtCore import QLockFile

from ....core.i18n import tr
from ....core.progress import Progress
from ..file_types import DOWNLOAD_RECORD_SUFFIX
from ..styles import STYLE_MARKER

_LOCK_POLL_INTERVAL_MS = 100
_BACKUP_PREFIX = "previous-"
# Sidecars that describe the previous file, by the suffix of the main file.
_STALE_SUFFIXES = {
    ".shp": (".qix", ".sbn", ".sbx", ".prj"),
    ".csv": (".csvt",),
    ".gml": (".gfs",),
    ".tif": (".tif.aux.xml", ".tif.ovr"),
    ".tiff": (".tiff.aux.xml", ".tiff.ovr"),
}


class RollbackError(OSError):
    """A previous file could not be restored, so its backup must not be deleted."""


@dataclass(frozen=True)
class FileMove:
    """Replaces ``destination`` with ``source``, or deletes it if ``source`` is None.

    The previous file remains at ``backup``, for a rollback.
    """

    source: Path | None
    destination: Path
    backup: Path


@contextmanager
def lock_directories(directories: Iterable[Path], progress: Progress) -> Iterator[None]:
    """Hold the commit lock of each of ``directories`` during the block. ``progress`` can cancel the wait."""
    with ExitStack() as stack:
        for directory in sorted(set(directories)):  # one order for all processes prevents a deadlock
            lock = QLockFile(str(directory / ".gridrisk.lock"))
            while not lock.tryLock(_LOCK_POLL_INTERVAL_MS):
                if lock.error() != QLockFile.LockError.LockFailedError:
                    raise OSError(tr("a lock file could not be created in {directory}", directory=directory))
                progress.raise_if_cancelled()
            stack.callback(lock.unlock)
        yield


def plan_moves(staging_directory: Path, path: Path) -> list[FileMove]:
    """Return the moves that make the files in ``staging_directory`` the dataset at ``path``."""
    stale_suffixes = _STALE_SUFFIXES.get(path.suffix.lower(), ()) if path.exists() else ()
    sources: dict[str, Path | None] = {path.stem + suffix: None for suffix in stale_suffixes}
    sources[path.name + DOWNLOAD_RECORD_SUFFIX] = None
    for source in staging_directory.iterdir():
        destination = path.with_name(source.name)
        if _is_user_style(destination):
            continue
        with source.open("r+b") as file:
            os.fsync(file.fileno())  # otherwise a power failure could leave an empty destination
        sources[source.name] = source
    return [
        FileMove(source, path.with_name(name), staging_directory / (_BACKUP_PREFIX + name))
        for name, source in sources.items()
    ]


def _is_user_style(path: Path) -> bool:
    return path.suffix == ".qml" and path.exists() and STYLE_MARKER.encode() not in path.read_bytes()


def apply_moves(moves: Iterable[FileMove]) -> ExitStack:
    """Apply all of ``moves`` or none. Closing the returned stack rolls them back."""
    with ExitStack() as rollback:
        for move in moves:
            _apply_move(move, rollback)
        return rollback.pop_all()


def _apply_move(move: FileMove, rollback: ExitStack) -> None:
    if move.source and move.destination.is_file():
        move.destination.open("r+b").close()  # fails if it is read-only, or if another program has locked it
        with suppress(OSError):  # not every file system has hard links
            move.backup.unlink(missing_ok=True)
            move.backup.hardlink_to(move.destination)
        if move.backup.exists() and move.backup.samefile(move.destination):
            move.source.replace(move.destination)  # atomic, so the destination exists even if the process is killed
            rollback.callback(_restore_backup, move)
            rollback.callback(_restore_source, move.destination, move.source)
            return
    if move.destination.is_file():
        move.destination.replace(move.backup)
        rollback.callback(_restore_backup, move)
    if move.source:
        move.source.replace(move.destination)
        rollback.callback(_restore_source, move.destination, move.source)


def _restore_backup(move: FileMove) -> None:
    try:
        move.backup.replace(move.destination)
    except OSError as error:
        message = tr(
            "the previous {path} could not be restored from {backup}", path=move.destination, backup=move.backup
        )
        raise RollbackError(message) from error


def _restore_source(destination: Path, source: Path) -> None:
    with suppress(OSError):  # the backup is restored in any case
        destination.replace(source)
