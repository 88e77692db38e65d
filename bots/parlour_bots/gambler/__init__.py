"""The house at gambler."""
