"""A file that holds the tallies of a long run, so that it can go on after a kill. docs/odds.md has the format."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

from core.dealing.deal import PYSOL
from core.errors import BadInputError
from core.lab.experiment import CHAIN_DEALS, DealTally, Experiment, Sample
from core.rules import piles_of
from core.rules.model.words import Family, Spaces
from core.rules.play.foreign_deals import is_like_canister

FORMAT = 1
MOST_BYTES = 2**22
# Marks the tally of an experiment that earlier releases got wrong. A saved tally without the mark is dropped.
_CORRECTED = {"revision": 2}


class CheckpointError(BadInputError):
    """A checkpoint file cannot be read, used or written."""


class Checkpoint:
    def __init__(self, path: Path, samples: Sequence[Sample]) -> None:
        self.path = path
        self.samples = samples
        self._identities = [_identity(sample.experiment) for sample in samples]
        self._kept = [DealTally() for _ in samples]

    def resume(self) -> int:
        """Give the samples their saved tallies. A file from any other run is refused and left alone.

        Returns how many saved deals were dropped, because a fault has been fixed since, or the coach plays differently.
        """
        dropped = 0
        for identity, tally in self._read():
            if identity not in self._identities and any(_is_revised(identity, ours) for ours in self._identities):
                dropped += tally.deals
                continue
            if identity not in self._identities:
                raise CheckpointError(f"{self.path} is from another run: {self._difference(identity)}")
            index = self._identities.index(identity)
            if tally.deals > self.samples[index].wanted:
                raise CheckpointError(f"{self.path} already holds {tally.deals:,} deals; ask for at least as many")
            experiment = self.samples[index].experiment
            needed = (experiment.gathered, not experiment.rules.has_choices)
            if tally.deals and (bool(tally.chains), bool(tally.cards_left)) != needed:
                raise CheckpointError(f"{self.path} is damaged: part of a tally is missing")
            if tally.cards_left and tally.cards_left[piles_of(experiment.rules).cards_left_by_win] != tally.won:
                raise CheckpointError(f"{self.path} is damaged: its counts disagree")
            self.samples[index].tally = self._kept[index] = tally
        return dropped

    def save(self) -> None:
        for index, sample in enumerate(self.samples):
            # A longer run could not go on from the middle of a chain.
            if sample.tally.deals % sample.experiment.chain_length == 0:
                self._kept[index] = sample.tally
        entries = [
            {"experiment": identity, "tally": _written(tally)}
            for identity, tally in zip(self._identities, self._kept, strict=True)
        ]
        try:
            target = Path(os.path.realpath(self.path))
            draft = target.with_name(target.name + ".saving")
            with draft.open("w", encoding="utf-8") as file:
                json.dump({"bozo_odds_checkpoint": FORMAT, "samples": entries}, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise CheckpointError(f"cannot write the checkpoint {self.path}: {error.strerror}") from None

    def _read(self) -> list[tuple[dict[str, Any], DealTally]]:
        try:
            if not self.path.exists():
                return []
            if not self.path.is_file() or self.path.stat().st_size > MOST_BYTES:
                raise ValueError
            written = self.path.read_bytes()
            if not written:
                return []
            saved = json.loads(written)
            if saved["bozo_odds_checkpoint"] <= FORMAT:
                return [(dict(each["experiment"]), _tally(each["tally"])) for each in saved["samples"]]
        except OSError as error:
            raise CheckpointError(f"cannot read the checkpoint {self.path}: {error.strerror}") from None
        except (ValueError, TypeError, KeyError, RecursionError):
            raise CheckpointError(f"{self.path} is not a checkpoint of bozo odds, or is damaged") from None
        raise CheckpointError(f"{self.path} was written by a newer release")

    def _difference(self, saved: dict[str, Any]) -> str:
        differing = [[key for key in ours if ours[key] != saved.get(key)] for ours in self._identities]
        fewest = min(differing, key=len) or ["its settings"]
        return f"it differs in {', '.join(fewest)}; repeat that command, or name another file"


def _identity(experiment: Experiment) -> dict[str, Any]:
    """Every setting that affects the tally, in the form in which it comes back from a JSON file."""
    rules, budget = experiment.rules, experiment.budget
    identity = {
        # Defaults are left out, so that a field added in a later release does not orphan the file.
        "rules": rules.changed_fields(),
        "first": experiment.first.id,
        "shuffle": str(experiment.shuffle),
        "start": experiment.start,
        "reconstruction": experiment.reconstruction,
    }
    if rules.has_choices:
        identity |= {"nodes": budget.nodes, "time_limit": budget.seconds, "memory": budget.memory_mb}
    if experiment.fair:
        identity |= {"fair": True, "revision": crc32(repr(experiment.method).encode())}
    elif _was_counted_wrongly(experiment):
        identity |= _CORRECTED
    return dict(json.loads(json.dumps(identity)))


def _is_revised(saved: dict[str, Any], ours: dict[str, Any]) -> bool:
    return "revision" in ours and saved | {"revision": ours["revision"]} == ours


def _was_counted_wrongly(experiment: Experiment) -> bool:
    """Earlier releases could call an empty tableau lost, and dealt PySolFC's Canisters as FreeCell."""
    rules = experiment.rules
    stays_empty = [not rule.dealt and rule.spaces in (Spaces.KING, Spaces.NONE) for rule in piles_of(rules).tableau]
    starts_empty = rules.family is Family.BUILD and bool(stays_empty) and all(stays_empty)
    return starts_empty or (experiment.first.scheme == PYSOL and is_like_canister(rules))


def _written(tally: DealTally) -> dict[str, Any]:
    return {
        "deals": tally.deals,
        "won": tally.won,
        "unknown": tally.unknown,
        "cards_left": sorted(tally.cards_left.items()),
        "chains": [[*chain, count] for chain, count in sorted(tally.chains.items())],
        "cpu_ms": round(tally.cpu_seconds * 1000),
    }


def _tally(saved: dict[str, Any]) -> DealTally:
    deals, won, unknown, cpu_ms = _counts([saved[key] for key in ("deals", "won", "unknown", "cpu_ms")])
    cards_left = Counter({left: count for left, count in map(_counts, saved["cards_left"])})  # noqa: C416
    chains = Counter({(size, wins, open_): count for size, wins, open_, count in map(_counts, saved["chains"])})
    if (
        won + unknown > deals
        or (cards_left and (cards_left.total() != deals or max(cards_left) > 52))
        or (chains and chains.total() * CHAIN_DEALS != deals)
        or any(size != CHAIN_DEALS or wins + open_ > size for size, wins, open_ in chains)
    ):
        raise ValueError
    return DealTally(deals, won, unknown, +cards_left, +chains, cpu_ms / 1000)


def _counts(values: list[Any]) -> list[int]:
    if not all(type(value) is int and 0 <= value <= 2**63 for value in values):
        raise ValueError
    return values
