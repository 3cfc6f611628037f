"""The spaces for the matching games and for Accordion.

A game of `groups`, or of more than 20 piles or slots, goes to the generic space instead, which is far weaker.
"""
