"""Games in progress: the attempt that is being played, and how it is saved, listed and resumed."""
