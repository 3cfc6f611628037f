"""Deals that are known to be winnable: those found on request, and the daily challenges."""
