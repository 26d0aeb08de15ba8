"""QGIS's entry point. This module must also run on older Python versions, so that it can report them."""

import sys

MIN_PYTHON_VERSION = (3, 12)


def classFactory(iface: object) -> object:  # noqa: N802
    """Return the plugin for the QGIS interface ``iface``. Its import is local, so ``core`` is usable without QGIS."""
    if sys.version_info[:2] < MIN_PYTHON_VERSION:
        required_version = ".".join(map(str, MIN_PYTHON_VERSION))
        actual_version = ".".join(map(str, sys.version_info[:2]))
        raise RuntimeError(
            f"Wildfire Grid Risk requires Python {required_version} or later, but this QGIS has Python "
            f"{actual_version}. Install a current build of QGIS."
        )
    from .plugin.plugin import WildfireGridRiskPlugin

    return WildfireGridRiskPlugin(iface)
