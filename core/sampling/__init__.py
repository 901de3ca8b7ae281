"""Random numbers, and the only code that draws x and y."""
