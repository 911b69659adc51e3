"""The project as somebody installs it: away from the checkout, and with no network."""

import asyncio
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from belote_hub.server.net.page_files import without_comments
from support.hosting import ROOT, clean_env, get, play_solo
from support.hub_process import HubProcess
from support.seeding import STARTUP

PACKAGES = ("rules", "bots", "protocol", "client", "server", "cli")
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_source(folder):
    for package in PACKAGES:
        shutil.copytree(
            ROOT / package, folder / package, ignore=shutil.ignore_patterns("__py*", ".*")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


async def hosts_a_game(requirement, folder):
    venv.create(folder, symlinks=True)
    python, site = folder / "bin/python", next(folder.glob("lib/*/site-packages"))
    # The dependencies are borrowed. A folder named in a .pth file has its own .pth files ignored,
    # so the checkout's editable install does not come with them.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    env = clean_env(PYTHONPATH=str(STARTUP), NUMBA_CACHE_DIR=str(folder / "cache"))
    run(
        python,
        "-m",
        "pip",
        "install",
        *OFFLINE,
        "-I",
        "--no-compile",
        requirement,
        cwd=folder,
        env=env,
    )
    where = run(python, "-P", "-c", "import belote_hub.server as s; print(s.__file__)", env=env)
    assert Path(where.strip()).is_relative_to(site)
    assert run(folder / "bin/belote-hub", "--version", env=env).startswith("belote-hub ")
    with HubProcess(f"sqlite:///{folder}/hub.db", command=[folder / "bin/belote"], env=env) as hub:
        _, page = await asyncio.to_thread(get, hub.port, "/")
        script = re.search(r'src="([^"]*main\.js)"', page)[1]
        shipped = without_comments((site / "belote_hub/server/web/main.js").read_bytes()).decode()
        assert await asyncio.to_thread(get, hub.port, f"/{script}") == (200, shipped)
        await play_solo(hub.url)


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {file.parent for package in PACKAGES for file in (ROOT / package).rglob("*.py")}
    assert set(listed) == {".".join(["belote_hub", *f.relative_to(ROOT).parts]) for f in folders}


async def test_the_wheel_holds_every_file_and_hosts_a_game(tmp_path):
    source = copy_source(tmp_path / "source")
    files = (file for package in PACKAGES for file in (source / package).rglob("*"))
    wanted = {f"belote_hub/{file.relative_to(source)}" for file in files if file.is_file()}
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, source, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    shutil.rmtree(source)
    await hosts_a_game(wheel, tmp_path / "env")


async def test_an_install_from_a_git_url_hosts_a_game(tmp_path):
    source = copy_source(tmp_path / "source")
    who = (
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    )
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run("git", *who, *step, cwd=source)
    await hosts_a_game(f"git+{source.as_uri()}", tmp_path / "env")


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a checkout"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "pyproject.toml").write_text("one")
    return folder


def program(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_the_run_script_installs_only_when_the_recipe_changes(checkout, tmp_path):
    programs = checkout / ".venv/bin"
    programs.mkdir(parents=True)
    program(programs / "python", 'if [ "$2" = pip ]; then echo pip >>installs; fi')
    program(programs / "belote", 'printf "%s|" "$PWD" "$@"')
    (tmp_path / "link").symlink_to(checkout / "scripts/run")
    installs = []
    for recipe in ("one", "one", "two"):
        (checkout / "pyproject.toml").write_text(recipe)
        assert run("./link", "--store", "a b", cwd=tmp_path) == f"{tmp_path}|serve|--store|a b|"
        installs.append((tmp_path / "installs").read_text().count("pip"))
    assert installs == [1, 1, 2]


def test_the_run_script_says_when_python_is_too_old(checkout, tmp_path):
    old = program(tmp_path / "python", '[ "$1" = --version ] && echo Python 3.9.2')
    env = clean_env(PYTHON=str(old))
    done = subprocess.run([checkout / "scripts/run"], capture_output=True, text=True, env=env)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "needs Python 3.11 or later, and found Python 3.9.2" in line
