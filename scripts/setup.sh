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

# If Rust lacks this target, micromamba installs a Rust that has all of ours into target/.
find_rust_for() {
    find_rust
    [ ! -d "$(rustc --print target-libdir --target "$1")" ] || return 0
    [ -x "$root/target/cross-rust/bin/cargo" ] ||
        micromamba create --quiet --yes --prefix "$root/target/cross-rust" --channel conda-forge \
            rust=1.94.0 rust-std-aarch64-unknown-linux-gnu rust-std-x86_64-pc-windows-msvc \
            rust-std-aarch64-apple-darwin >&2 ||
        fail "Rust lacks $1. Run: rustup target add $1"
    PATH=$root/target/cross-rust/bin:$PATH
}

# Biome's version is fixed, as another may format the JavaScript and CSS otherwise.
find_linters() {
    PATH=$root/target/linters/bin:$PATH
    biome --version >/dev/null 2>&1 && actionlint -version >/dev/null 2>&1 && return
    micromamba create --quiet --yes --prefix "$root/target/linters" --channel conda-forge \
        biome=2.4.10 'actionlint>=1.7.8' ||
        fail "Install Biome 2.4 (https://biomejs.dev) and actionlint, or else micromamba."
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
