# Sourced by the other scripts: checks the tools, and builds the package into .venv.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv
PATH=$venv/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

fail() {
    echo "error: $1" >&2
    exit 1
}

find_python() {
    for python in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    fail "Python 3.11 or later is missing. Install it from https://www.python.org/downloads/"
}

find_rust() {
    cargo --version >/dev/null 2>&1 || fail "Rust is missing. Install it from https://rustup.rs"
}

# Biome lints the JavaScript and CSS. Its version is fixed, as another may format them otherwise.
find_biome() {
    PATH=$root/target/biome/bin:$PATH
    biome --version >/dev/null 2>&1 && return
    micromamba create --quiet --yes --prefix "$root/target/biome" --channel conda-forge biome=2.4.10 ||
        fail "Biome 2.4 is missing. Install it from https://biomejs.dev, or install micromamba."
}

is_current() {
    stamp=$venv/flipstakes-build
    [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$1" ] && [ -z "$(
        cd "$root" && find rust Cargo.toml Cargo.lock pyproject.toml python -type f \
            \( ! -path 'python/*' -o -name '*.so' \) -newer "$stamp"
    )" ]
}

# set_up PROFILE PIP_ARGUMENTS...: does nothing when the last build is still the right one.
set_up() {
    is_current "$*" && return
    find_python
    find_rust
    echo "Building Flipstakes into .venv; the first build takes a few minutes." >&2
    [ -x "$venv/bin/pip" ] || "$python" -m venv "$venv" ||
        fail "Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv."
    (
        cd "$root"
        export MATURIN_PEP517_ARGS="--profile $1"
        shift
        pip install --quiet --disable-pip-version-check 'pip>=25.1' 'maturin>=1.9.4,<2'
        pip install --quiet --disable-pip-version-check --no-build-isolation "$@"
    ) >&2
    echo "$*" >"$stamp"
}
