"""A parameter that selects rows of a layer by a QGIS expression."""

from dataclasses import dataclass

import numpy as np
from qgis.core import (
    QgsExpression,
    QgsExpressionContext,
    QgsFeature,
    QgsFeatureRequest,
    QgsFields,
    QgsGeometry,
    QgsProcessingParameterExpression,
    QgsVariantUtils,
)

from ....core.arrays import BoolArray
from ....core.errors import InputError
from ....core.i18n import tr
from ..arguments import Arguments
from ..run_context import RunContext
from ..table import Table
from .parameter import ParameterDefinition
from .strings import StringParameter


@dataclass(frozen=True)
class ExpressionParameter(StringParameter):
    """A Boolean expression on the rows of the layer parameter ``parent_name``. NULL counts as false."""

    parent_name: str = "INPUT"

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterExpression(self.name, self.label, None, self.parent_name)

    def parse_value(self, arguments: Arguments) -> str:
        text = super().parse_value(arguments)
        if text and (expression := QgsExpression(text)).hasParserError():
            raise self.create_value_error(
                text, tr("a valid expression ({error})", error=expression.parserErrorString().strip())
            )
        return text

    def select_rows(self, run: RunContext, table: Table) -> BoolArray:
        """Return a mask of the rows of ``table`` that satisfy the expression in ``run``; all false if it is empty."""
        is_selected = np.zeros(len(table), bool)
        if not run[self]:
            return is_selected
        expression = QgsExpression(run[self])
        context = self._create_context(run.arguments)
        fields = QgsFields()
        for column in table.columns:
            fields.append(column.field)
        self._check_referenced_fields(expression, fields, table.title)
        context.setFields(fields)
        expression.prepare(context)

        feature = QgsFeature(fields)
        for row, cells in enumerate(zip(*(column.values.tolist() for column in table.columns), strict=True)):
            run.progress.raise_if_cancelled()
            feature.setId(int(table.ids[row]))
            feature.setAttributes([None if cell != cell else cell for cell in cells])  # NaN is NULL
            if table.stored_geometry:
                geometry = QgsGeometry()
                geometry.fromWkb(table.stored_geometry.wkb[row] or b"")
                feature.setGeometry(geometry)
            context.setFeature(feature)
            result = expression.evaluate(context)
            if expression.hasEvalError():
                raise InputError(
                    f"{self.label} ({self.name}), {table.get_row_name(row)}: {expression.evalErrorString()}"
                )
            if result is None or QgsVariantUtils.isNull(result):
                continue
            if result not in (0, 1):  # a bare id would otherwise select every row
                raise self.create_value_error(
                    run[self], tr("a condition that is true or false, such as branch IN (4, 7)")
                )
            is_selected[row] = result
        return is_selected

    def _create_context(self, arguments: Arguments) -> QgsExpressionContext:
        context = QgsExpressionContext(arguments.context.expressionContext())
        if layer := arguments.algorithm.parameterAsVectorLayer(arguments.values, self.parent_name, arguments.context):
            context.appendScope(layer.createExpressionContextScope())  # overlay functions need it
        return context

    def _check_referenced_fields(self, expression: QgsExpression, fields: QgsFields, title: str) -> None:
        """Reject a reference to a missing field, which QGIS would evaluate as NULL."""
        for name in expression.referencedColumns() - {QgsFeatureRequest.ALL_ATTRIBUTES}:
            if fields.lookupField(name) < 0:
                raise InputError(
                    tr(
                        "{label} ({name}): {title} has no field '{field}'. Check the spelling.",
                        label=self.label,
                        name=self.name,
                        title=title,
                        field=name,
                    )
                )
