"""The plugin's own directories. The provider reads this as QGIS starts, so it imports no library."""

from pathlib import Path

ROOT_DIRECTORY = Path(__file__).parents[1]
RESOURCES_DIRECTORY = ROOT_DIRECTORY / "resources"
