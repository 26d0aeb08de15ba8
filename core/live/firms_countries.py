"""Country names as the yearly archives of NASA FIRMS spell them, and the index of those archives."""

import re
import unicodedata
from dataclasses import dataclass

from ..i18n import tr

# Keyed by the names of Natural Earth, on which the world map of QGIS is based. Other names are the same in both.
_FIRMS_NAMES = {
    "Åland": "Aland_Islands",  # not translated
    "Antigua and Barb.": "Antigua_and_Barbuda",  # not translated
    "Bosnia and Herz.": "Bosnia_and_Herzegovina",  # not translated
    "Br. Indian Ocean Ter.": "British_Indian_Ocean_Territory",  # not translated
    "Brunei": "Brunei_Darussalam",  # not translated
    "Cabo Verde": "Cape_Verde",  # not translated
    "Central African Rep.": "Central_African_Republic",  # not translated
    "Congo": "Republic_of_Congo",  # not translated
    "Czechia": "Czech_Republic",  # not translated
    "Dem. Rep. Congo": "Democratic_Republic_of_the_Congo",  # not translated
    "Dominican Rep.": "Dominican_Republic",  # not translated
    "Eq. Guinea": "Equatorial_Guinea",  # not translated
    "eSwatini": "Swaziland",  # not translated
    "Fr. Polynesia": "French_Polynesia",  # not translated
    "Fr. S. Antarctic Lands": "French_Southern_and_Antarctic_Lands",  # not translated
    "Gambia": "The_Gambia",  # not translated
    "Heard I. and McDonald Is.": "Heard_I_and_McDonald_Islands",  # not translated
    "Laos": "Lao_PDR",  # not translated
    "Macedonia": "Macedonia_Former_Yugoslav_Republic_of",  # not translated
    "Micronesia": "Federated_States_of_Micronesia",  # not translated
    "N. Mariana Is.": "Northern_Mariana_Islands",  # not translated
    "North Korea": "Dem_Rep_Korea",  # not translated
    "North Macedonia": "Macedonia_Former_Yugoslav_Republic_of",  # not translated
    "Russia": "Russian_Federation",  # not translated
    "S. Geo. and the Is.": "South_Georgia_and_South_Sandwich_Islands",  # not translated
    "S. Sudan": "South_Sudan",  # not translated
    "South Korea": "Republic_of_Korea",  # not translated
    "St-Barthélemy": "Saint-Barthelemy",  # not translated
    "St-Martin": "Saint-Martin",  # not translated
    "St. Kitts and Nevis": "Saint_Kitts_and_Nevis",  # not translated
    "St. Pierre and Miquelon": "Saint_Pierre_and_Miquelon",  # not translated
    "St. Vin. and Gren.": "Saint_Vincent_and_the_Grenadines",  # not translated
    "U.S. Minor Outlying Is.": "United_States_Minor_Outlying_Islands",  # not translated
    "U.S. Virgin Is.": "United_States_Virgin_Islands",  # not translated
    "United States of America": "United_States",  # not translated
    "W. Sahara": "Western_Sahara",  # not translated
}
_INDEX_ROW_PATTERN = re.compile(r'^"?([\w-]+?)_(\d{4})_([^,"]+)\.csv', re.MULTILINE)


def get_firms_name(country: str) -> str:
    """Return the spelling of ``country`` in the file names of FIRMS.

    >>> [get_firms_name(name) for name in ("South Korea", "Côte d'Ivoire", "Solomon Is.", "Réunion")]
    ['Republic_of_Korea', 'Cote_d_Ivoire', 'Solomon_Islands', 'Reunion']
    """
    name = _FIRMS_NAMES.get(country, re.sub(r"\bIs\.$", "Islands", country))  # not translated
    ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "_", ascii_name)


@dataclass(frozen=True)
class ArchiveIndex:
    """The files that FIRMS has published. A country has no file for a year without detections.

    :param files: the product, year and country of each file.
    """

    files: frozenset[tuple[str, int, str]]

    def has_year(self, product: str, year: int) -> bool:
        """Return whether any country has a file of ``product``, such as "modis", for ``year``."""
        return any(file[:2] == (product, year) for file in self.files)

    def has_country(self, country: str) -> bool:
        """Return whether ``country``, as FIRMS spells it, has a file of any product and year."""
        return any(file[2] == country for file in self.files)


def parse_archive_index(body: bytes) -> ArchiveIndex:
    """Return the index in the response ``body``. Raises ``ValueError`` if it lists no file."""
    rows = _INDEX_ROW_PATTERN.findall(body.decode("utf-8-sig"))
    if not rows:
        raise ValueError(tr("it is not a list of archives"))
    return ArchiveIndex(frozenset((product, int(year), country) for product, year, country in rows))
