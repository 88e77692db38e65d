"""The house process: one connection for each level, and worker processes for slow or outside code.

`players` turns each prompt into a question, and `answerers` says where it goes. It waits in a
`question_queue`, until a `worker_pool` gives it to a `worker`, with an `effort`.
"""
