"""The daily deal. It is looked up, so that no change to the solver can ever change it.

The days take the deals from `FIRST_DEAL` up, passing over those for which no win was found. Every
other was solved, and its win played through. After twenty years they begin again.
"""

from base64 import b64decode
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cache
from itertools import count, islice

from .errors import DealError, RulesError
from .rules import Rules
from .wording.phrases import quoted

FIRST_DEAL = 1_000_001  # just past those that are dealt at random
_FIRST_DAY = date(2026, 1, 1)
_DAYS = 7305

# A bit for each deal, lowest first and in base 64, that is set if the deal is passed over.
_PASSED_OVER = {
    "canfield": """
    EoJgAAAAAEBQAAAAAAAAmCAQAAMIAgAgwADkAAEAiAAoAAA8gIASIgAQACcIAIAgAECJAAAAACNCJAACBAEGpQJAAA4ABEAI
    CACASDFEAAAAAAB4AACACmQhQCAhEIABSBABACABWgAwEAABCAKAAAAAQQAYEIIIAAAEBCEJIAkICAgACgAAiAAAAEADAgAA
    Agh4wAAAAQKACAEACAYIBJABBACBCHFIQCAACAQAAWACEBQAAMAAEgAgQwBECAAgASAIBL4TKAEIAEEBApIAAIAg6AAIgEgE
    EAAQAAECAgKBAADIBQAgigAAMBIAAAAqZCAIAIAQgEEglAIQEAgBABIACEAAkABAAAE0CAIABgQAABBIQjAQGCQQgLgAAEAg
    AAiAAEAAJgESBQAAAACAIAEVEQQIABgEAwYgCQAAAAEAGBAgAmIFACSIIwBAAgwFAAAACKgQNBDQABEgACAAAEAAEAEgBQAA
    ABCAAAAYAERAAJCAAlDAAIASAAAAQCQAgAAAoCggBIAEAAISCUEScIAAAkAAAAgIGAEAEgihigECgAAAkJABBBEAYABoJAAA
    GAAAAAoAAAYAQAgAIQEEAAAAAAEEAAkAAAAADAAIggAEDkABECRAAEICSARAADwAECAEAAQABgQCgABAACkAFAAgAAQIAYAk
    AYOAAABIAAkCNAAAAggAQACCBACggEAAggBAAEIAEAAQEFAGACACAoECoATEAAAAAEAAEqiEBBAAQAIBAFCABIAAAJAKQKAG
    AiAQAAAENABAAEEICDAAAQoAEAJEAaZCEAAIAAAAQQIEAQIAAMBMAIUgGAIQEAMBAAAWAAgAEAAAhQQIAIAEIAFIBgAAAgAE
    EEgMAAAYAEAABBEAIACACAAAACCACQAYQAAIEQBJAQAAAAIg4AAAQABDIAAMQACAYAFAAIEIQQCAEgMAACAACQwCIABEAKgA
    4ACECBAIABEiCAQAAEiIIAAAAgAIgIAAAAAAAAAAIQA4AARQAhBIAEACUMAAkEghgEAQADQCRAAASgBATgAAEEUAAAAGAIgA
    IAg4AAJBYwh0AAAghAIAEgyACAjICJQAAgAAA0XQgAIQLEQEgAAAgQAAQggAAIAEHAAAEAxiAiAAABgACAAACEAIBBAQggJA
    IIAIACCCCAQAAQBQSAAIAgAYCBAJASkARLQAAgABgAkgEABAAgACDRUAeAICAKAgBAACCAAIAAEgiAkADABAAAAsAIAQAIBA
    AEAYGgAAAQICkkACEQUpCQQFAAAAEgAIAwYAMAEAQAAnRGSAABAYDEAAAAqKAAQAIIAAAAEgYIAAiEDAAQTARAIQAAABFALk
    AABgAEAQAAEBAAAKCBAAgVIAIMoAIYAgDAYAoQAAKAmAIBAAkIAFAQKYIUAB
    """,
    "double-canfield": "",
}
DAILY_GAMES = tuple(_PASSED_OVER)


def today() -> date:
    return datetime.now(UTC).date()


def daily_deal(day: date | str | None, rules: Rules) -> int:
    """The deal number for a date, or for today's by UTC. A time with a zone is taken to UTC."""
    if (name := rules.name) not in _PASSED_OVER:
        raise RulesError(f"Canfield and Double Canfield have a daily deal, but not {rules.title}.")
    return _deals(name)[(_read_day(day) - _FIRST_DAY).days % _DAYS]


def _read_day(given: object) -> date:
    if isinstance(given, str):
        with suppress(ValueError):
            given = datetime.fromisoformat(given.strip())
    if isinstance(given, datetime):
        return (given.astimezone(UTC) if given.tzinfo else given).date()
    if given is None or isinstance(given, date):
        return given or today()
    raise DealError(f'Expected a date such as "2027-01-31", not {quoted(given)}.')


@cache
def _deals(name: str) -> tuple[int, ...]:
    passed_over = int.from_bytes(b64decode(_PASSED_OVER[name]), "little")
    return tuple(islice((FIRST_DEAL + n for n in count() if not passed_over >> n & 1), _DAYS))
