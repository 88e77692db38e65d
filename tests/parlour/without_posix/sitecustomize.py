"""On PYTHONPATH, this hides from Parlour what Windows lacks."""

import os
import select
import signal
import sys

# These have other code for Windows, which cannot run here.
import platformdirs  # noqa: F401
import trio  # noqa: F401

for name in "fcntl", "termios", "tty", "pty", "resource", "pwd", "grp":
    sys.modules[name] = None
for module, names in (
    (os, "fork killpg setsid getpgid getuid geteuid sched_getaffinity"),
    (select, "poll"),
    (signal, "SIGHUP SIGQUIT SIGKILL SIGCONT SIGSTOP SIGTSTP SIGWINCH SIGPIPE SIGALRM setitimer"),
):
    for name in names.split():
        if hasattr(module, name):
            delattr(module, name)
