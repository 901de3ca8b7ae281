"""The page: its fixed layout, and the reply that fills it."""
