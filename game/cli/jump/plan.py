"""The flags that describe one jump, which `odds` and `roll` share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.jump import flags
from game.cli.jump.flags import Craft, FtlSpeed, NoNavicomputer, RulesName, Sectors, skill, switch, whole
from game.core.problems import BadInput, suggest

if TYPE_CHECKING:
    from game.definitions.rules import Rules
    from game.jump.course import Course, Traveller

TARGETS = (
    "star; large-gas-giant, medium-gas-giant, small-gas-giant; "
    "large-planet, standard-planet, small-planet, tiny-planet; or object."
)


@dataclass(frozen=True)
class Plan:
    navigator: Annotated[int, skill("The navigator's skill.")] = 12
    pilot: Annotated[int, skill("The pilot's skill.")] = 12
    engineer: Annotated[int | None, skill("The skill of an engineer who tries to shorten the trip.")] = None
    arrive: Annotated[str, typer.Option(metavar="close|safe|far", help="How near the star.")] = "safe"
    target: Annotated[str, typer.Option(metavar="KIND", help=TARGETS)] = "star"
    harder: Annotated[int, whole(0, 30, "A further penalty for the navigator.")] = 0
    modules: Annotated[int, whole(1, 50, "Drive modules needed for range.")] = 1
    spare_modules: Annotated[int, whole(0, 50, "Modules plotted beyond those.")] = 0
    unused_modules: Annotated[int, whole(0, 49, "Needed modules that were plotted but not used.")] = 0
    unused_spares: Annotated[int, whole(0, 50, "Spares that were plotted but not used.")] = 0
    window: Annotated[int | None, whole(-7, 8, "The route's window. Left out, it is 3d6-10.")] = None
    no_data: Annotated[bool, switch("--no-data", "There is no precise data.")] = False
    easy: Annotated[bool, switch("--easy", "The destination is chosen for an easy plot.")] = False
    orbits: Annotated[
        str | None, typer.Option(metavar="AU,AU,...", help="Where an easy plot may come out.")
    ] = None
    maneuver: Annotated[
        str, typer.Option(metavar="none|drift|other|disabled", help="How it flies. none is out of combat.")
    ] = "none"
    untuned: Annotated[int, whole(0, 100, "Jumps attempted since the drive was tuned.")] = 0
    damaged: Annotated[int, whole(0, 100, "1 for a damaged drive, plus 1 for each jump made so.")] = 0
    route: Annotated[str, typer.Option(metavar="safe|murky|uncharted", help="The kind of route.")] = "safe"
    sectors: Sectors = 1
    ftl_speed: FtlSpeed = 1
    craft: Craft = False
    no_navicomputer: NoNavicomputer = False
    one_plot: Annotated[bool, switch("--one-plot", "Fly the first plot, even if it is seen to fail.")] = False
    mass_at: Annotated[int | None, whole(1, 999, "A large mass lies this many sectors along.")] = None
    tunnel: Annotated[int | None, whole(1, None, "Recalibrate for this tunnel.")] = None
    engineering: Annotated[int, whole(0, None, "The Engineering level, for a tunnel.")] = 0
    rules: RulesName = "standard"

    def read(self) -> tuple["Rules", "Course", "Traveller"]:
        import numpy as np

        from game.definitions.destination import Destination
        from game.jump.course import Course, Traveller
        from game.jump.crew.pilot import Maneuver

        rules = flags.rules_named(self.rules)
        if problems := self._problems(rules):
            raise BadInput(*problems)
        orbits = None if self.orbits is None else flags.numbers("--orbits", self.orbits, 0.001, 1_000_000)
        shared = ("route", "sectors", "target", "arrive", "harder", "window", "easy", "mass_at")
        destination = Destination(
            **{key: getattr(self, key) for key in shared}, precise_data=not self.no_data
        )
        ship = vars(self) | {
            "engineer": self.engineer or 0,
            "tunes": self.engineer is not None,
            "maneuver": Maneuver.named(self.maneuver.strip()),
            "aided": not self.no_navicomputer,
            "tunnel": self.tunnel or 0,
        }
        return (
            rules,
            replace(Course.to(destination), orbits_au=tuple(orbits) if orbits else None),
            Traveller._make(np.array(ship[field]) for field in Traveller._fields),
        )

    def _problems(self, rules: "Rules") -> list[str]:
        from game.jump.course import Arrive, RouteKind, Target
        from game.jump.crew.pilot import Maneuver

        problems = []
        for key, choices in (
            ("arrive", Arrive),
            ("target", Target),
            ("maneuver", Maneuver),
            ("route", RouteKind),
        ):
            word, known = getattr(self, key), [choice.word for choice in choices]
            if word.strip().lower() not in known:
                problems.append(f"--{key}: '{word:.80}' is not allowed{suggest(word, known)}")
        limits = (
            ("unused_modules", self.modules - 1, "one less than --modules"),
            ("unused_spares", self.spare_modules, "the number of --spare-modules"),
            ("mass_at", self.sectors - 1, "one less than --sectors"),
            ("tunnel", rules.jump.tunnel.longest, "the longest tunnel"),
            ("engineering", rules.jump.tunnel.top_level, "the top level"),
        )
        return problems + [
            f"--{key.replace('_', '-')}: must be at most {most} ({why}), not {getattr(self, key)}"
            for key, most, why in limits
            if (getattr(self, key) or 0) > most
        ]


def takes_plan(verb: Callable[..., None]) -> Callable[..., None]:
    """Give a verb all the flags of its first parameter, a `Plan`, ahead of its own."""
    shared = inspect.signature(Plan).parameters
    own = list(inspect.signature(verb).parameters.values())[1:]

    @functools.wraps(verb)
    def command(**given: Any) -> None:
        verb(Plan(**{name: given.pop(name) for name in shared}), **given)

    command.__dict__["__signature__"] = inspect.Signature([*shared.values(), *own])
    command.__annotations__ = {flag.name: flag.annotation for flag in (*shared.values(), *own)}
    return command
