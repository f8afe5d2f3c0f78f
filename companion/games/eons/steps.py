"""Steps of the fusion table, fission included."""

from dataclasses import dataclass

from companion.games.eons.amounts import amount, record
from companion.games.eons.cubes import Cubes, read_cubes
from companion.games.game import Value
from companion.games.refusal import Refusal


@dataclass(frozen=True, order=True)
class Step:
    spent: Cubes
    """The cubes that go from the star to the stockpile."""

    made: Cubes
    """The cubes that go from the stockpile to the star."""

    essence: int = 0

    @property
    def key(self) -> str:
        """A string that identifies the step."""
        return "-".join(map(str, (*self.spent.counts, *self.made.counts, self.essence)))

    def as_json(self) -> Value:
        return {"spent": self.spent.as_json(), "made": self.made.as_json(), "essence": self.essence}


LEAFLET_STEPS = (
    Step(Cubes.of(hydrogen=1), Cubes.of(carbon=1)),
    Step(Cubes.of(carbon=2), Cubes.of(oxygen=2)),
)


def read_step(value: object) -> Step:
    fields = record(value, ("spent", "made", "essence"))
    step = Step(read_cubes(fields["spent"]), read_cubes(fields["made"]), amount(fields["essence"]))
    if not (step.spent and step.made):
        raise Refusal("fusion_step_empty")
    return step
