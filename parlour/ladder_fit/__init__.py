"""The ladder's ratings, which need SciPy, and so are fitted in a process of their own."""
