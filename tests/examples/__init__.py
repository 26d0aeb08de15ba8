"""How to run each algorithm on the sample data, one module per group. The contract test runs them all.

``get_examples(sample, directory)`` returns, by algorithm name, a function that returns its inputs. It may write the
outputs of earlier steps to ``directory``.
"""

import importlib
import pkgutil


def import_example_modules():
    return [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
