"""The house process: one connection for each level, and worker processes for `expert`."""
