"""Everything a person touches: the page, its server and the command line."""

VERSION = "1.0.0"
