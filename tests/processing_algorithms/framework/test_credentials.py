"""No log, error message or report repeats the credential in a data source."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from osgeo import gdal
from qgis.core import QgsProcessingFeedback

from helpers import ProcessingError, get_algorithm, run_algorithm

_SIGNED_QUERY = "?sv=2024-01-01&sig=ab/S3CRET"


@contextmanager
def serve_directory(directory):
    """Yield the loopback URL of ``directory``. The server is a process, as GDAL holds the GIL during a request."""
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", directory]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        port = server.stdout.readline().split(" port ")[1].split()[0]
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@pytest.fixture
def sample_url(sample):
    with serve_directory(sample) as url:
        yield url


@pytest.mark.parametrize("name", ["assessrisk", "standardassessment"])
def test_a_signed_raster_url_is_in_neither_log_nor_report(name, sample, sample_url, tmp_path, capfd):
    report_name = "REPORT" if name == "assessrisk" else "report"
    outputs = {
        output.name(): "TEMPORARY_OUTPUT"
        for output in get_algorithm(name).destinationParameterDefinitions()
        if not output.flags() & output.Flag.FlagOptional
    }
    if get_algorithm(name).parameterDefinition(report_name):
        outputs[report_name] = tmp_path / "report.html"
    ndvi_source = f"/vsicurl_streaming/{sample_url}/ndvi.tif{_SIGNED_QUERY}"
    results = run_algorithm(
        name, INPUT=sample / "lines.gpkg", HISTORY=sample / "fire_history.gpkg", NDVI=ndvi_source, **outputs
    )
    texts = [results["log"], *(path.read_text(encoding="utf-8") for path in tmp_path.glob("*.html"))]
    assert len(texts) == 2 or name != "assessrisk"
    for text in texts:
        assert "ndvi" in text
        assert "S3CRET" not in text
    assert "S3CRET" not in capfd.readouterr().err


def test_signed_vector_url_is_not_logged(sample, tmp_path, capfd):
    gdal.VectorTranslate(str(tmp_path / "lines.geojson"), str(sample / "lines.gpkg"), layers=["lines"]).Close()
    with serve_directory(tmp_path) as url:
        results = run_algorithm("segmentlines", INPUT=f"/vsicurl_streaming/{url}/lines.geojson{_SIGNED_QUERY}")
    assert "S3CRET" not in results["log"] + capfd.readouterr().err
    assert "lines" in results["log"]


@pytest.mark.parametrize("prefix", ["/vsicurl_streaming/", "/vsicurl/", ""])
@pytest.mark.parametrize("name", ["classifyvegetation", "segmentlines"])
def test_a_missing_signed_source_is_reported_without_its_signature(sample_url, name, prefix, capfd):
    feedback = QgsProcessingFeedback()
    with pytest.raises(ProcessingError, match="could not be opened") as raised:
        run_algorithm(name, feedback, INPUT=f"{prefix}{sample_url}/absent.tif{_SIGNED_QUERY}")
    assert "S3CRET" not in str(raised.value) + feedback.textLog() + capfd.readouterr().err


@pytest.mark.parametrize("error_type", [RuntimeError, OSError])
def test_a_library_error_that_quotes_a_source_is_redacted(error_type, inputs_of, monkeypatch):
    source = "PG:dbname=grid password='S3CRET'"

    def raise_error(self, run):
        raise error_type(source)

    monkeypatch.setattr(type(get_algorithm("segmentlines").create()), "compute", raise_error)
    with pytest.raises(ProcessingError, match="dbname=grid") as raised:
        run_algorithm("segmentlines", **inputs_of("segmentlines"))
    assert "S3CRET" not in str(raised.value)
