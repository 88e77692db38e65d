"""The parent of a bot's process. It kills every process of the bot when it or its runner ends.

    keeper.py DESCRIPTOR SCRATCH COMMAND...

The descriptor is a socket, whose other end the runner holds. The kernel closes that end however the
runner dies. On it the keeper writes two lines: the bot's process id (or minus the errno, if it
cannot start), and later its exit status. SCRATCH is a folder to delete at the end, or is empty.

There is a keeper for every bot, so it is run as a bare script, and imports very little.
"""

import _thread
import os
import signal
import sys
import time

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
# A process that belongs to another user cannot be killed, so the keeper gives up in the end.
_SECONDS_TO_KEEP_KILLING = 5


def descendants(pid: int) -> list[int]:
    """A process's children, their children and so on. Only Linux lists them."""
    found = [pid]
    for parent in found:
        try:
            for thread in os.listdir(f"/proc/{parent}/task"):  # noqa: PTH208
                with open(f"/proc/{parent}/task/{thread}/children", "rb") as children:  # noqa: PTH123
                    found += map(int, children.read().split())
        except OSError:
            continue
    return found[1:]


def send_signal(pid: int, number: int) -> None:
    """Signals a process, or a process group if `pid` is negative, unless it has gone."""
    try:
        os.kill(pid, number)
    except (ProcessLookupError, PermissionError):
        return


def main() -> None:
    runner, scratch, command = int(sys.argv[1]), sys.argv[2], sys.argv[3:]
    os.set_inheritable(runner, False)
    # Orphans now become the keeper's children, so a bot cannot escape by forking twice.
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    bot, errno = _start(command)
    for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
        signal.signal(number, lambda *_: send_signal(bot, signal.SIGKILL))
    _tell(runner, -errno or bot)
    _thread.start_new_thread(_kill_when_the_runner_hangs_up, (runner, bot))
    while (ended := os.wait())[0] != bot:
        pass
    _kill_the_rest(bot)
    if scratch:
        os.spawnlp(os.P_WAIT, "sh", "sh", "-c", 'chmod -R u+rwx "$0"; rm -rf "$0"', scratch)
    _tell(runner, os.waitstatus_to_exitcode(ended[1]))
    os._exit(0)


def _start(command: list[str]) -> tuple[int, int]:
    """Returns the process's id, and the errno with which the command failed to start, or 0."""
    errors, child_end = os.pipe()  # A successful exec closes it.
    if not (pid := os.fork()):
        os.setpgid(0, 0)
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        for number in signal.SIGPIPE, signal.SIGXFSZ:  # Python ignores these.
            signal.signal(number, signal.SIG_DFL)
        try:
            os.execvp(command[0], command)
        except OSError as error:
            os.write(child_end, b"%d" % (error.errno or 0))
        os._exit(127)
    os.close(child_end)
    return pid, int(os.read(errors, 16) or 0)


def _kill_when_the_runner_hangs_up(runner: int, bot: int) -> None:
    try:
        os.read(runner, 1)
    except ConnectionError:  # The runner died before it had read everything.
        pass
    finally:
        send_signal(bot, signal.SIGKILL)


def _kill_the_rest(group: int) -> None:
    send_signal(-group, signal.SIGKILL)
    deadline = time.monotonic() + _SECONDS_TO_KEEP_KILLING
    while time.monotonic() < deadline:
        for pid in descendants(os.getpid()):
            send_signal(pid, signal.SIGKILL)
        try:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return
        time.sleep(0.001)


def _tell(runner: int, number: int) -> None:
    try:
        os.write(runner, b"%d\n" % number)
    except ConnectionError:
        return


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


if __name__ == "__main__":
    main()
