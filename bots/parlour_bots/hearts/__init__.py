"""The house at hearts."""
