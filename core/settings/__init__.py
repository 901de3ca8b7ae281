"""What an experiment is: each setting's declaration, and the validated whole."""

from .settings import LARGEST_N, MOST_INCLUDED, Settings

__all__ = ["LARGEST_N", "MOST_INCLUDED", "Settings"]
