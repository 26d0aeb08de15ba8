"""Builds models as a user does in the designer. The benchmarks use it too."""

from dataclasses import dataclass

from qgis.core import (
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
)


@dataclass(frozen=True)
class StepOutput:
    step_id: str
    name: str = "OUTPUT"


def create_parameter_source(value):
    if isinstance(value, StepOutput):
        return QgsProcessingModelChildParameterSource.fromChildOutput(value.step_id, value.name)
    return QgsProcessingModelChildParameterSource.fromStaticValue(str(value))


def build_model(steps, outputs):
    """Return a model.

    :param steps: the algorithm id and the parameter values of each step, by step id.
    :param outputs: the ``StepOutput`` of each model output, by its lower-case name.
    """
    model = QgsProcessingModelAlgorithm("chain", "tests")
    for step_id, (algorithm_id, values) in steps.items():
        step = QgsProcessingModelChildAlgorithm(algorithm_id)
        step.setChildId(step_id)
        step.setDescription(step_id)
        for name, value in values.items():
            step.addParameterSources(name, [create_parameter_source(value)])
        model_outputs = {}
        for label, source in outputs.items():
            if source.step_id == step_id:
                model_outputs[label] = QgsProcessingModelOutput(label, label)
                model_outputs[label].setChildId(step_id)
                model_outputs[label].setChildOutputName(source.name)
        step.setModelOutputs(model_outputs)
        model.addChildAlgorithm(step)
    model.updateDestinationParameters()
    return model
