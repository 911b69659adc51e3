"""The parent of a command bot: it starts the bot, and ends all that the bot started.

It is run as a script, with a socket's descriptor and then the command. The arena holds the socket's
other end, which closes however the arena ends, even by SIGKILL. The bot is killed then. Once the
bot and its descendants have gone, the keeper writes the bot's exit status to the socket. If the bot
cannot be started, it writes the reason instead.
"""

import ctypes
import os
import signal
import site
import sys
import threading
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36


def keep(arena: int, command: list[str]) -> str:
    os.set_inheritable(arena, False)
    if sys.platform == "linux":
        # An orphan among the descendants becomes our child, so even a daemon can be found.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        # Python ignores some signals, which the bot would inherit.
        usual = signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ
        bot = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=usual)
    except OSError as error:
        return str(error.strerror)
    # Only the bot may hold its pipes, or the arena would not see it close them.
    for pipe in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), pipe)

    def kill_group(*_: object) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(bot, signal.SIGKILL)

    def watch_arena() -> None:
        with suppress(OSError):
            os.read(arena, 1)
        kill_group()

    signal.signal(signal.SIGTERM, kill_group)
    threading.Thread(target=watch_arena, daemon=True).start()
    while (ended := os.wait())[0] != bot:
        pass
    kill_group()
    _end_descendants()
    return str(os.waitstatus_to_exitcode(ended[1]))


def _end_descendants() -> None:
    with suppress(ChildProcessError):  # No child is left.
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            _kill_descendants()
            os.wait()


def _kill_descendants() -> None:
    # A keeper starts without the installed packages (`python -S`), which halves its cost. Most bots
    # leave nothing behind, so it seldom needs them.
    site.main()
    import psutil

    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()


if __name__ == "__main__":
    socket = int(sys.argv[1])
    outcome = keep(socket, sys.argv[2:])
    with suppress(OSError):  # The arena has gone.
        os.write(socket, outcome.encode())
