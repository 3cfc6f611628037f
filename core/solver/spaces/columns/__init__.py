"""The spaces for Spider, Yukon and their kin, which are played on the tableau alone, with no cell, reserve or waste."""
