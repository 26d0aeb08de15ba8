import pytest


@pytest.fixture(autouse=True)
def _provider(provider, qgis_new_project):
    pass
