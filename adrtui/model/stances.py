"""Positions that a decision takes, and that later ones must not contradict."""

from typing import NamedTuple

from adrtui.model.errors import Misused
from adrtui.text.plain import did_you_mean

# Each section of the registry, with the names of its key and its value.
SECTIONS = {
    "state_ownership": ("state", "owner_system"),
    "interfaces": ("contract", "pattern"),
    "performance_budgets": ("system", "budget_ms"),
    "api_decisions": ("purpose", "api"),
    "forbidden_patterns": ("pattern", ""),
}
BUDGETS, FORBIDDEN, TOTAL = "performance_budgets", "forbidden_patterns", "total_frame_budget_ms"


class Stance(NamedTuple):
    section: str
    key: str
    value: str
    adr: str = ""
    active: bool = True
    banned: tuple[str, ...] = ()
    description: str = ""
    superseded_by: str = ""
    line: int = 0
    platform: str = ""
    """Budgets for different platforms do not contradict each other."""
    is_cap: bool = False
    """A budget that counts something other than milliseconds."""
    details: str = ""
    """What else its entry says in prose, which helps to find it."""

    @property
    def name(self) -> str:
        return f"{self.section}.{self.key}"

    @property
    def declaration(self) -> str:
        return f"{self.name}={self.value}"

    @property
    def claim(self) -> str:
        """The stance as a clause that can follow "established that"."""
        if self.is_cap:
            return f"{self.key} is capped at {self.value}"
        if self.section == BUDGETS:
            return f"the frame has {self.value} ms in all" if self.key == TOTAL else f"{self.key} has {self.value} ms"
        if self.section == FORBIDDEN:
            return f"{self.key} is {self.value}"
        verb = "is owned by" if self.section == "state_ownership" else "uses"
        return f"{self.key} {verb} {self.value}" + "".join(f", not {each}" for each in self.banned)


class Conflict(NamedTuple):
    stance: Stance
    proposed: str
    declared: Stance | None = None
    """The declared stance that contradicts it; otherwise `proposed` is the proposal's own words."""

    @property
    def sentence(self) -> str:
        proposed = f"that {self.declared.claim}" if self.declared else f"“{self.proposed}”"
        by = self.stance.adr or "the registry"
        return f"Conflict: This ADR proposes {proposed}, but {by} established that {self.stance.claim}."


def milliseconds(value: str) -> float | None:
    number = value.lower().removesuffix("ms").strip().replace(",", ".")
    return float(number) if number.replace(".", "", 1).isdecimal() else None


def parse_stance(text: str) -> Stance:
    name, _, value = (part.strip() for part in text.partition("="))
    section, _, key = name.partition(".")
    if not key or not (value or section == FORBIDDEN):
        raise Misused(
            f"“{text}” is not a stance. Write SECTION.KEY=VALUE, such as api_decisions.database=PostgreSQL. "
            f"The sections are {', '.join(SECTIONS)}."
        )
    if section not in SECTIONS:
        raise Misused(f"“{section}” is not one of {', '.join(SECTIONS)}.{did_you_mean(section, SECTIONS)}")
    if section == BUDGETS and milliseconds(value) is None:
        raise Misused(f"The budget in “{text}” is not a number. Give milliseconds, such as {name}=2.5.")
    if section == FORBIDDEN:
        value = "allowed" if value.lower() in ("allowed", "allow", "false", "no", "use", "used") else "forbidden"
    return Stance(section, key, value)
