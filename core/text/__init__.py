"""Reading the text that people supply, and the words that every message shares."""
