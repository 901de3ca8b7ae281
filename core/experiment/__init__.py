"""What happens on particular training sets: their fits, their errors, and the verdict."""
