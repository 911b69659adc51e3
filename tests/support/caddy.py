"""A real Caddy running one of the files in deploy/, confined to loopback."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager

from dnslib import QTYPE, RR, A
from dnslib.server import DNSLogger, DNSServer

from support.hosting import ROOT
from support.waiting import wait_until


def _program():
    found = shutil.which("caddy")
    if found is None:
        raise RuntimeError("caddy is not on PATH. scripts/test installs it.")
    return found


def adapted(name, **variables):
    """The file as Caddy understands it, for a test to change its addresses and nothing else."""
    command = [_program(), "adapt", "--adapter", "caddyfile", "--config", ROOT / "deploy" / name]
    done = subprocess.run(command, capture_output=True, env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def find(tree, key):
    """The first value under this key, at any depth."""
    if isinstance(tree, dict):
        if key in tree:
            return tree[key]
        tree = list(tree.values())
    branches = tree if isinstance(tree, list) else []
    return next((found for branch in branches if (found := find(branch, key))), None)


@contextmanager
def caddy(config, folder, port, redirect_port):
    """Gives a TLS context that trusts it. Certificates come from its own authority, never ACME."""
    apps = config["apps"]
    [server] = apps["http"]["servers"].values()
    secure = server["listen"] == [":443"]
    server["listen"] = [f"127.0.0.1:{port}"]
    if secure:
        apps["http"] |= {"https_port": port, "http_port": redirect_port}
    apps["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
    apps["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    config["admin"] = {"disabled": True}
    (folder / "caddy.json").write_text(json.dumps(config))
    log = folder / "caddy.log"
    env = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    with log.open("wb") as output:
        command = [_program(), "run", "--config", folder / "caddy.json"]
        process = subprocess.Popen(command, stdout=output, stderr=output, env=env)

    def ready():
        assert process.poll() is None, log.read_text()
        signs = ["serving initial configuration", "certificate obtained successfully" * secure]
        return all(sign in log.read_text() for sign in signs)

    try:
        wait_until(ready, "Caddy to start", 60)
        yield ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
    finally:
        process.kill()
        process.wait()


@contextmanager
def name_server(name, addresses):
    """Stands in for Docker's DNS, answering from a list that the test may change."""

    class Resolver:
        def resolve(self, request, _):
            reply = request.reply()
            if request.q.qname == name and request.q.qtype == QTYPE.A:
                reply.add_answer(*(RR(request.q.qname, rdata=A(each)) for each in addresses))
            return reply

    # By TCP, which is all that Caddy 2.6 will use with a resolver that it is given.
    server = DNSServer(Resolver(), "127.0.0.1", 0, tcp=True, logger=DNSLogger(logf=lambda _: None))
    server.start_thread()
    try:
        yield f"tcp/127.0.0.1:{server.server.server_address[1]}"
    finally:
        server.stop()
        server.server.server_close()
