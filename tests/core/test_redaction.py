from urllib.parse import quote

import pytest

from wildfire_grid_risk.core.redaction import redact_source

SOURCES = [
    "dbname='grid' host=db.example user='ana' password='S3CRET with space' table=\"public\".\"lines\"",
    r"dbname='grid' password='it\'s S3CRET' sslmode=disable",
    "PG:dbname=grid user=ana password=S3CRET",
    "PG:dbname=grid sslpassword = S3CRET",
    "postgresql://ana:S3CRET@db.example:5432/grid",
    "postgresql://ana:p@ss/S3CRET@db.example/grid",
    "https://S3CRET@files.example/ndvi.tif",
    "MSSQL:server=db;database=grid;UID=ana;PWD={S3CRET;x}",
    "MySQL:grid,user=ana,password=S3CRET",
    "OCI:ana/S3CRET@grid",
    "/vsicurl/https://files.example/ndvi.tif?sv=2024-01-01&sig=S3CRET%3D",
    "/vsicurl/https://files.example/ndvi.tif?X-Amz-Date=1&X-Amz-Signature=S3CRET",
    "/vsicurl?header.Authorization=S3CRET&url=https://files.example/ndvi.tif",
    "ndvi.tif?anything=S3CRET",
    "crs='EPSG:4326' http-header:Authorization='Bearer S3CRET' url='https://maps.example/0'",
    "type=xyz&username=ana&password=S3CRET&zmax=19",
    "https://firms.example/api/area/csv/S3CRET0123456789abcdef/VIIRS_SNPP_NRT/world/1",
]


@pytest.mark.parametrize("source", SOURCES)
def test_a_credential_is_removed_from_any_message(source):
    redacted = redact_source(f"Assets ({source}) could not be opened.")
    assert "S3CRET" not in redacted
    assert redacted.endswith(" could not be opened.")
    assert redact_source(redacted) == redacted


@pytest.mark.parametrize("source", [SOURCES[0], SOURCES[4], SOURCES[10]])
def test_a_source_nested_in_another_is_redacted(source):
    assert "S3CRET" not in redact_source(f"layer=ogr:{quote(source, safe='')}")


@pytest.mark.parametrize(
    "text",
    [
        "Is it the right area? Set DEM_UNIT=feet.",
        "study.gpkg|layername=lines|subset=kv='60'",
        "https://firms.example/data/active_fire/file.csv",
        "Store the key as the password of a Basic authentication entry.",
        "Set INPUT_COLUMNS='time=valid'. Mail ana@utility.example.",
    ],
)
def test_other_text_is_unchanged(text):
    assert redact_source(text) == text
