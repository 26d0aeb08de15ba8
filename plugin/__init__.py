"""What QGIS loads: the plugin class and its Processing provider."""
