"""Breaks two real servers and their PostgreSQL under load, and checks what clients were told.

trial        one run
deployment   the processes
faults       the ways to break them, and the time that each takes to pass
players      the load: rated games, with everything that is heard written in a ledger
ledger       compares that with what the database has in the end
planted      servers with a safeguard taken out, which the ledger must catch
capacity     what each part of a whole site uses, with nothing broken
"""
