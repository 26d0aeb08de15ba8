"""Parser of MATPOWER case files. A case is MATLAB code: data assignments are read, other statements rejected."""

import gzip
import re
import zlib
from pathlib import Path

import numpy as np

from ...arrays import AnyArray, FloatArray
from ...encoding import decode_text
from ...errors import InputError
from ...i18n import tr
from ...progress import SILENT, Progress

MAX_CASE_BYTES = 200_000_000
_QUOTED = r"'(?:[^'\n]|'')*'" + r'|"[^"\n]*"'
_BLOCK_COMMENT = re.compile(r"^[ \t]*%\{[ \t]*$.*?^[ \t]*%\}[ \t]*$", re.MULTILINE | re.DOTALL)
_COMMENT = re.compile(rf"({_QUOTED})|[%#].*")
_STATEMENT = re.compile(
    rf"(?:function\b.*|end\b|endfunction\b|return\b|\w+\.(?P<name>[\w.]+)[ \t]*=[ \t]*"
    rf"(?P<value>\[[^\]]*\]|\{{[^}}]*\}}|{_QUOTED}|[-+.\deE]+))[ \t]*(?:[;,\n]|\Z)[\s;]*"
)


class CaseFile:
    """The assignments in the case file at ``path``.

    ``values`` maps each field of ``mpc`` to its source text, and ``read_names`` holds the fields requested so far.
    """

    def __init__(self, path: Path, progress: Progress = SILENT) -> None:
        self.name = path.name
        self.values = _parse_assignments(read_case_text(path), path.name)
        self._progress = progress
        self.read_names: set[str] = set()

    def read_matrix(self, name: str, min_column_count: int) -> FloatArray:
        """Return the matrix ``name``, with at least ``min_column_count`` columns, or no rows if it is absent.

        Short rows of ``gencost`` are padded with NaN.
        """
        self.read_names.add(name)
        body = re.sub(r"\.\.\..*\n", " ", self.values.get(name, "").strip("[]")).replace(",", " ")
        lines = [line for line in body.replace(";", "\n").split("\n") if line.strip()]
        # One missing number would shift every later column. Only cost rows differ in length.
        is_ragged = name == "gencost"
        width = max([min_column_count, *(len(line.split()) for line in (lines if is_ragged else lines[:1]))])
        matrix = np.full((len(lines), width), np.nan)
        for row, line in enumerate(lines):
            self._progress.raise_if_cancelled()
            cells = line.split()
            if len(cells) < min_column_count or (len(cells) != width and not is_ragged):
                problem = tr(
                    "{row} has {count} numbers, where {expected} are expected. Correct the row.",
                    row=self.format_row_name(name, row),
                    count=len(cells),
                    expected=width,
                )
                raise InputError(problem)
            try:
                matrix[row, : len(cells)] = cells
            except ValueError as error:
                raise InputError(
                    tr(
                        "{row}: {error}. Write plain numbers, with no arithmetic.",
                        row=self.format_row_name(name, row),
                        error=error,
                    )
                ) from None
        return matrix

    def format_row_name(self, table: str, row: int) -> str:
        """Return the name in messages of the row at index ``row`` of ``table``."""
        return tr("{file}, mpc.{table}, row {number}", file=self.name, table=table, number=row + 1)

    def format_row_count_error(self, table: str, count: int, expected: int) -> str:
        """Return the message that ``table`` has ``count`` rows instead of ``expected``."""
        return tr(
            "{file}: mpc.{table} has {count:,} rows, where {expected:,} are expected.",
            file=self.name,
            table=table,
            count=count,
            expected=expected,
        )

    def read_texts(self, name: str, count: int, column: int) -> AnyArray:
        """Return ``column`` of the cell array ``name``, which must have ``count`` rows; all None if it is absent."""
        self.read_names.add(name)
        cells = [cell[1:-1].replace("''", "'").strip() for cell in re.findall(_QUOTED, self.values.get(name, ""))]
        if len(cells) % count:
            raise InputError(
                tr(
                    "{file}: mpc.{table} does not have {count:,} rows. Correct it, or remove it.",
                    file=self.name,
                    table=name,
                    count=count,
                )
            )
        table = np.array(cells, dtype=object).reshape(count, -1)
        return table[:, column] if column < table.shape[1] else np.full(count, None)


def read_case_text(path: Path) -> str:
    """Return the text of the case file at ``path``, which may be gzipped, with Unix line ends."""
    with path.open("rb") as file:
        is_gzipped = file.read(2) == b"\x1f\x8b"
    try:
        with gzip.open(path) if is_gzipped else path.open("rb") as stream:
            data = stream.read(MAX_CASE_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            tr("{name} is a damaged gzip file ({error}). Download it again.", name=path.name, error=error)
        ) from None
    if len(data) > MAX_CASE_BYTES:
        raise InputError(
            tr(
                "{name} holds more than the limit of {limit:,} bytes. Reduce the case.",
                name=path.name,
                limit=MAX_CASE_BYTES,
            )
        )
    if data.startswith(b"MATLAB"):
        raise InputError(
            tr("{name} is a binary MAT file. In MATPOWER, write it as text: savecase('case.m', mpc).", name=path.name)
        )
    return re.sub(r"\r\n?", "\n", decode_text(data) or "")


def _parse_assignments(text: str, file_name: str) -> dict[str, str]:
    """Return the source text of each ``mpc.name = value`` in ``text``, by name."""
    lines = _BLOCK_COMMENT.sub(lambda block: "\n" * block[0].count("\n"), text).split("\n")
    text = "\n".join(_COMMENT.sub(r"\1", line) if "%" in line or "#" in line else line for line in lines)
    if not re.search(r"\w\.bus\s*=", text):
        raise InputError(
            tr(
                "{file_name} is not a MATPOWER case of version 2: it has no mpc.bus. Choose another file.",
                file_name=file_name,
            )
        )
    values = {}
    offset = len(text) - len(text.lstrip())
    while offset < len(text):
        statement = _STATEMENT.match(text, offset)
        if statement is None:
            line = text.count("\n", 0, offset) + 1
            code = text[offset : offset + 60].partition("\n")[0].strip()
            raise InputError(
                tr(
                    "{file_name}, line {line}: '{code}' is code, or a table that is cut short. Code can change the "
                    "numbers, as when it converts units, so it cannot be ignored. In MATPOWER, write the case as "
                    "plain data: savecase('plain.m', loadcase(...)).",
                    file_name=file_name,
                    line=line,
                    code=code,
                )
            )
        if statement["name"]:
            values[statement["name"]] = statement["value"]
        offset = statement.end()
    return values
