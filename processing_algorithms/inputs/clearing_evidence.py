"""Whether a layer of active fires is evidence that an asset has become safer."""

from collections import Counter
from dataclasses import dataclass

from ...core.i18n import tr
from ...core.live.download_record import MAX_DOWNLOAD_AGE_H, DownloadRecord, parse_download_record
from ..framework.run_context import RunContext
from ..framework.table import Table
from .download_area import ExtentParameter
from .fire_screening import ScreenedFires

COVERAGE = ExtentParameter(
    "COVERAGE",
    tr("Area in which the fire layer is complete"),
    tr(
        "Only for fires that do not come from 'Download active fires', which records its own area. Without it, such a "
        "layer clears no asset."
    ),
    optional=True,
    advanced=True,
)


@dataclass(frozen=True)
class ClearingEvidence:
    """The recent and complete downloads in a layer.

    :param records: one record per download.
    :param problem: the reason that the layer is not evidence, as a sentence; "" if ``records`` is not empty.
    """

    records: tuple[DownloadRecord, ...] = ()
    problem: str = ""


def read_clearing_evidence(
    run: RunContext, screened: ScreenedFires, now_s: float, max_age_h: float
) -> ClearingEvidence:
    """Return the evidence in ``screened``.

    :param run: the run of an algorithm that declares ``COVERAGE``.
    :param now_s: the time of the check, in seconds since 1970.
    :param max_age_h: the age in hours at which fires expire, which the layer must not exceed; may be infinite.
    """
    table = screened.table
    row_counts = _count_rows_by_record(table)
    if row_counts:
        records = [parse_download_record(text) for text in row_counts]
    elif box := run[COVERAGE]:
        is_complete = not any(table.read_optional_texts("gaps"))
        newest_s = screened.newest_s
        records = [DownloadRecord(newest_s, newest_s, box, has_satellites=True, is_complete=is_complete, row_count=0)]
    else:
        return ClearingEvidence(
            problem=tr("It has no record of its area and completeness: use 'Download active fires', or set COVERAGE.")
        )
    max_age_h = min(max_age_h, MAX_DOWNLOAD_AGE_H)
    for record, row_count in zip(records, row_counts.values() or [0], strict=True):
        if record is None:
            return ClearingEvidence(
                problem=tr("Its download record is damaged, or is from a later version of the plugin.")
            )
        if not record.is_complete:
            return ClearingEvidence(problem=tr("A feed failed, was empty, may be truncated or is out of date."))
        if row_count < record.row_count:
            problem = tr(
                "It has {row_count:,} of the {expected_count:,} rows that were downloaded.",
                row_count=row_count,
                expected_count=record.row_count,
            )
            return ClearingEvidence(problem=problem)
        if not record.is_recent(now_s, max_age_h):
            problem = tr(
                "It may be out of date: it has nothing from the last {max_age_h:g} hours. Download the fires again, "
                "or set AS_OF.",
                max_age_h=max_age_h,
            )
            return ClearingEvidence(problem=problem)
    return ClearingEvidence(tuple(filter(None, records)))


def _count_rows_by_record(table: Table) -> dict[str, int]:
    row_counts = Counter(table.read_optional_texts("download").tolist())
    recorded_counts = {text: count for text, count in row_counts.items() if text.startswith("gridrisk-download-")}
    return {table.download_record: 0} if table.download_record else recorded_counts
