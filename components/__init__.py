"""Everything a person touches: the page, its server and the command line."""
