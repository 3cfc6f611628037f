"""The experiments that answer each question of the laboratory."""

from dataclasses import replace

from core.dealing import Deal, Shuffle
from core.lab.exact import riffle_distance
from core.lab.experiment import Experiment
from core.lab.published import published_table
from core.rules import Rules

MOST_SWEEP_STEPS = 12
# How far a sweep goes unless told: well past seven riffles, and far enough to see overhand shuffles work at all.
USUAL_SWEEP = {"riffle": 10, "overhand": 1000}


def usual_deals(rules: Rules) -> int:
    return 1_000 if rules.has_choices else 1_000_000


def is_comparable(experiment: Experiment) -> bool:
    """Whether the deals are independent, fully random and played with every card known, as published ones are."""
    return experiment.shuffle == Shuffle() and not experiment.gathered and not experiment.fair


def rate_study(experiment: Experiment) -> list[Experiment]:
    """The experiment, and after it the reconstruction where there is a published table to compare with."""
    comparable = is_comparable(experiment) and published_table(experiment.rules)
    return [experiment, replace(experiment, reconstruction=True)] if comparable else [experiment]


def sweep_study(experiment: Experiment) -> list[Experiment]:
    """From one hand shuffle up to the experiment's number, and last the fully random deal."""
    most = experiment.shuffle.times
    steps = set(range(1, most + 1))
    if most > MOST_SWEEP_STEPS:
        steps = {round(most ** (step / (MOST_SWEEP_STEPS - 1))) for step in range(MOST_SWEEP_STEPS)}
    firsts = [replace(experiment.first, shuffle=Shuffle(experiment.shuffle.kind, times)) for times in sorted(steps)]
    fully_random = replace(experiment, first=Deal(experiment.first.number), gathered=False)
    return [*(replace(experiment, first=first) for first in firsts), fully_random]


def distance_from_random(experiment: Experiment) -> float | None:
    """The exact total variation distance, which is known for riffles alone."""
    shuffle = experiment.shuffle
    if shuffle.kind == "riffle":
        return riffle_distance(len(experiment.rules.deck), shuffle.times)
    return 0.0 if shuffle.kind == "random" else None
