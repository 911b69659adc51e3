# Sourced by scripts/run and scripts/test, which set $root: the Python environment in .venv.

venv=$root/.venv

say() { printf '%s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

is_new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; }

find_python() {
    # A distribution's Python is built for speed. One from pyenv takes a quarter longer.
    python=/usr/bin/python3
    if [ -z "${PYTHON:-}" ] && is_new_enough $python && $python -c 'import ensurepip' 2>/dev/null; then
        return
    fi
    for python in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11 python3.14 python; do
        if is_new_enough "$python"; then return; fi
        # A Python that was asked for by name is not quietly replaced by another.
        if [ -n "${PYTHON:-}" ]; then break; fi
    done
    found=$("${PYTHON:-python3}" --version 2>/dev/null) || found="none"
    fail "Belote Hub needs Python 3.11 or later, and found $found. Install one, or name it in PYTHON."
}

# An editable install names the checkout's path, so a moved checkout is installed again too.
recipe() { printf '%s\n' "$root" && cat "$root/pyproject.toml"; }

is_installed() { [ -x "$venv/bin/python" ] && recipe | cmp -s - "$venv/installed-$1"; }

install_project() {
    if is_installed "$1"; then return; fi
    if ! is_new_enough "$venv/bin/python" || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        find_python
        "$python" -m venv --clear "$venv" >&2 ||
            fail "Cannot make $venv. On Debian and Ubuntu, install the package python3-venv."
    fi
    say "Installing Belote Hub into $venv ..."
    # Most modules of NumPy and Numba never load, so let Python compile the others as they do.
    compile=--no-compile
    if [ -n "${PYTHONDONTWRITEBYTECODE:-}" ]; then compile=--compile; fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check $compile \
        --editable "$root$2" >&2 ||
        fail "The install failed, as pip says above. Running this again resumes it."
    recipe >"$venv/installed-run"
    recipe >"$venv/installed-$1"
}

# Takes `run`, or `test '[dev]'`. Two hubs started together must not both install.
ensure_environment() {
    is_installed "$1" || (
        if have flock; then flock 9 || true; fi
        install_project "$1" "${2:-}"
    ) 9<"$root/pyproject.toml"
}
