import os
import pickle
import subprocess
import sys

from belote_hub.server.child import HEADER, pack

_THINKER = """
import sys, threading
from belote_hub.server.child import Parent
from belote_hub.server.thinking import process

def note(event, arguments):
    if event == "import" and arguments[0].startswith("numpy"):
        sys.threads_as_numpy_loaded = threading.active_count()

sys.addaudithook(note)
process.main(Parent())
"""


def test_numpy_loads_while_nothing_reads_standard_input():
    """On Windows it would hang, as would any library that looks at a pipe which is being read."""
    command = [sys.executable, "-c", _THINKER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:

        def ask(function, *arguments):
            child.stdin.write(pack((function, arguments)))
            child.stdin.flush()
            return pickle.loads(child.stdout.read(int.from_bytes(child.stdout.read(HEADER))))

        ask(exec, "import numpy")
        assert ask(eval, "__import__('sys').threads_as_numpy_loaded") == 1
        assert os.path.samestat(ask(os.fstat, 0), os.stat(os.devnull))
