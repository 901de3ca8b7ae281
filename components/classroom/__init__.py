"""A live class: the only part of the lab that keeps anything between requests."""
