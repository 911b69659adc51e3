"""A real nginx running the snippet in docs/hosting.md, confined to loopback."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from support.hosting import ROOT
from support.waiting import wait_until

_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, port, hub_port):
    """Only the hub's port is changed in the snippet."""
    program = shutil.which("nginx")
    if program is None:
        raise RuntimeError("nginx is not on PATH. scripts/test installs it.")
    [snippet] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    log, pid, config = folder / "nginx.log", folder / "nginx.pid", folder / "nginx.conf"
    config.write_text(
        f"""
        daemon off; master_process off; pid {pid}; error_log stderr;
        events {{}}
        http {{
            access_log off;
            {" ".join(f"{name}_temp_path {folder / name};" for name in _BUFFERS)}
            server {{ listen 127.0.0.1:{port}; {snippet.replace(":8765", f":{hub_port}")} }}
        }}
        """
    )
    with log.open("wb") as output:
        command = [program, "-p", folder, "-c", config, "-e", "stderr"]
        process = subprocess.Popen(command, stdout=output, stderr=output)

    def ready():
        assert process.poll() is None, log.read_text()
        return pid.exists()  # It is written once the port is open.

    try:
        wait_until(ready, "nginx to start", 60)
        yield
    finally:
        process.kill()
        process.wait()
