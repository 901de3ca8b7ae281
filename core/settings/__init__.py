"""What an experiment is: each setting's declaration, and the validated whole."""

from .settings import LARGEST_N, Settings

__all__ = ["LARGEST_N", "Settings"]
