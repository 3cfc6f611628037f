"""The games as the searches know them. `registry` chooses between them."""
