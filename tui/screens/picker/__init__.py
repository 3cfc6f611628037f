"""The picker, which is the first screen: what to play today, and every game a key or a search away."""
