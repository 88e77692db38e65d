"""The handlers of requests, one module for each group of them."""
