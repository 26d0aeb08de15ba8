"""The report of PCA weights."""

import numpy as np

from ....core.i18n import tr
from ....core.risk.weights import PUBLISHED_WEIGHTS, PrincipalComponents
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.report import Block, HeadingBlock, ImageBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS

_MAX_PLOTTED_POINTS = 5000


def create_pca_blocks(pca: PrincipalComponents) -> list[Block]:
    """Return the report blocks for the weights and components of ``pca``."""
    weight_rows = [(name, weight, PUBLISHED_WEIGHTS.get(name)) for name, weight in pca.weights.items()]
    component_rows = [
        (index + 1, f"{pca.eigenvalues[index]:.4g}", f"{pca.variance_fractions[index]:.3%}", *pca.loadings[:, index])
        for index in range(len(pca.factors))
    ]
    return [
        HeadingBlock(tr("Weights")),
        TableBlock((tr("Factor"), tr("PCA weight"), tr("Published")), weight_rows),
        ParagraphBlock(
            tr("Each weight is the sum, over the components, of the share of variance times the size of the loading.")
        ),
        HeadingBlock(tr("Components")),
        TableBlock((tr("Component"), tr("Eigenvalue"), tr("Share of variance"), *pca.factors), component_rows),
        _plot_components(pca),
    ]


def _plot_components(pca: PrincipalComponents) -> ImageBlock:
    component_numbers = range(1, len(pca.factors) + 1)
    figure, (variance_axes, scatter_axes) = create_figure(3.2, 2)
    variance_axes.bar(component_numbers, 100 * pca.variance_fractions, color=CATEGORICAL_COLORS[0])
    variance_axes.set(xlabel=tr("Component"), ylabel=tr("Share of variance (%)"), xticks=component_numbers)
    stride = len(pca.scores) // _MAX_PLOTTED_POINTS + 1
    points = np.pad(pca.scores[::stride], ((0, 0), (0, 1)))  # a single factor is plotted at y = 0
    scatter_axes.plot(points[:, 0], points[:, 1], ".", color=CATEGORICAL_COLORS[0], markersize=4, alpha=0.6)
    scatter_axes.set(xlabel=tr("Component 1"), ylabel=tr("Component 2"))
    return render_figure(figure, tr("The variance that each component explains, and the assets on the first two."))
