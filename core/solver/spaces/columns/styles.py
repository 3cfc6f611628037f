"""The lossy styles of the column spaces."""

# The first.
BOLD = 1
# Spider's first style that moves a whole pile to a space. That only steers the next deal, and no player could see why.
SHIFTING = BOLD + 12
# Spider as the fair player searches it, which no plan reaches.
FAIR = 1000
