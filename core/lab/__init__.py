"""Many deals at once: win rates, their intervals, and experiments with shuffles."""

from core.lab.experiment import DealTally, Experiment, Sample


def run_experiment(experiment: Experiment, deals: int) -> DealTally:
    """Play the experiment's first `deals` deals in this process, and count how they end."""
    # Imported late, because the table uses other parts of this package and should not wait for the solver to load.
    from core.lab.playing import play_range

    return play_range(experiment, 0, Sample(experiment, deals).wanted)


__all__ = ["DealTally", "Experiment", "run_experiment"]
