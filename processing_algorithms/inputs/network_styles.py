"""The styles of a network's input layers, as the importer and the sample data write them."""

from ..framework.styles import CATEGORICAL_COLORS, SingleSymbolStyle

BUS_STYLE = SingleSymbolStyle(CATEGORICAL_COLORS[0])
BRANCH_STYLE = SingleSymbolStyle(CATEGORICAL_COLORS[4])
GENERATOR_STYLE = SingleSymbolStyle(CATEGORICAL_COLORS[1])
