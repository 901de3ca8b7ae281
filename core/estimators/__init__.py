"""Cross-validation and its kin, which estimate test error from the data alone."""
