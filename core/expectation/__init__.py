"""True values: means over all possible training sets, with their standard errors."""
