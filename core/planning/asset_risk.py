"""The risk of assets, as likelihood times consequence."""

from dataclasses import dataclass

from ..arrays import FloatArray


@dataclass(frozen=True)
class AssetRisk:
    """The two terms of each asset's risk."""

    field_name: str  # the source of ``likelihood``
    likelihood: FloatArray  # per km, or per asset; NaN if unknown
    consequence: FloatArray | None
    yearly_unit: str = ""  # of a total, per year, if ``likelihood`` is an ignition rate; "" for a relative score

    @property
    def combined(self) -> FloatArray:
        """The likelihood, times the consequence if there is one."""
        return self.likelihood if self.consequence is None else self.likelihood * self.consequence
