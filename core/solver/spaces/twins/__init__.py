"""The space for Klondike and its kin, which does not record on which of two twins a run lies."""
