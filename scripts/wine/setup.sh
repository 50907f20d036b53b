# Sourced by test-windows: makes a Windows for Wine, with Python and with libraries to link against.

command -v wine >/dev/null || fail "Wine is missing. On Debian or Ubuntu, install wine and wine64."
command -v micromamba >/dev/null || fail "micromamba is missing. It fetches Python for Windows."
target=x86_64-pc-windows-msvc
windows=$root/target/wine
libraries=$windows/libraries
site=$windows/python/Lib/site-packages
system=$windows/prefix/drive_c/windows/system32

# The overrides keep Wine from offering .NET, a browser and a debugger, and from adding to the menus.
export WINEPREFIX="$windows/prefix" WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe="
export PYTHONPYCACHEPREFIX='C:\bytecode' OPENBLAS_NUM_THREADS=1
unset PYTHONDONTWRITEBYTECODE

# once NAME: calls make_NAME to fill the folder of that name, unless it has finished before.
once() {
    [ ! -e "$windows/$1/finished" ] || return 0
    rm -rf "${windows:?}/$1"
    mkdir -p "$windows"
    "make_$1" >&2
    touch "$windows/$1/finished"
}

make_prefix() {
    wine wineboot --init
    wine winecfg -v win10
}

# There is no Windows SDK, so each import library lists what Wine's own DLL exports.
make_libraries() (
    find_rust_for $target
    link() { "$(rustc --print target-libdir)/../bin/rust-lld" -flavor link "$@" /machine:x64; }
    mkdir "$libraries"
    cd "$libraries"
    for name in dbghelp kernel32 ntdll ucrtbase userenv ws2_32; do
        printf 'LIBRARY %s.dll\nEXPORTS\n' $name >$name.def
        objdump --private-headers "$system/$name.dll" |
            sed -n '/Name Pointer. Table/,/^$/s/.*\[ *[0-9]*\].* \([A-Za-z_][A-Za-z_0-9]*\)$/\1/p' >>$name.def
        link /lib /def:$name.def /out:$name.lib
    done
    rustc --edition 2024 --target $target --crate-type lib --emit obj -O "$root/scripts/wine/startup.rs"
    link /lib startup.o ucrtbase.lib /out:msvcrt.lib
    link /lib startup.o /out:legacy_stdio_definitions.lib
    # Rust draws random numbers from a DLL that Wine 8 lacks. An older function does the same.
    link /dll /noentry startup.o /export:ProcessPrng=advapi32.SystemFunction036 \
        /out:"$system/bcryptprimitives.dll"
)

make_python() (
    unset PYTHONPYCACHEPREFIX
    micromamba create --quiet --yes --prefix "$windows/python" --platform win-64 \
        --channel conda-forge python=3.11
    rm -rf "$windows/python/lib" # Wine could take it for Lib.
    find_python
    "$python" -m venv "$windows/python/installer"
    # NumPy 2 aborts Wine 8. Pip does not see that Windows needs colorama.
    "$python" "$root/scripts/list-requirements.py" | "$windows/python/installer/bin/pip" install \
        --quiet --no-compile --only-binary :all: --platform win_amd64 --python-version 3.11 \
        --target "$site" --requirement /dev/stdin 'numpy<2' colorama distlib
    # Some tests start the `flipstakes` command, which an installer would make like this.
    wine "$windows/python/python.exe" -B -c "import sysconfig
from distlib.scripts import ScriptMaker
ScriptMaker(None, sysconfig.get_path('scripts')).make('flipstakes = flipstakes.cli:main')" </dev/null 2>&1 | cat
)

once prefix
once libraries
once python
