# shellcheck shell=sh
# What build-npm and build-deb share. Both run in the build folder, where make sets VERSION, STRIP
# and what collect-licenses reads.

packaging=$(cd "$(dirname "$0")" && pwd)
summary='Step through the JavaScript event loop in the terminal'
# The project has no mailbox. Whoever publishes a package sets Debian's usual variables.
maintainer="${DEBFULLNAME:-The loopscope authors} <${DEBEMAIL:-loopscope@example.org}>"

# readelf's words are read below, and a package's files must be readable whoever built it.
export LC_ALL=C
umask 022

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# libraries_beyond_libc BINARY
libraries_beyond_libc() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' |
        grep -vE '^(libc\.so\.6|libm\.so\.6|ld-linux.*)$' | xargs
}

# oldest_glibc BINARY: the first glibc that has all that it uses. Packed relocations came in 2.36.
oldest_glibc() {
    readelf --version-info "$1" | sed 's/GLIBC_ABI_DT_RELR/GLIBC_2.36/' |
        sed -n 's/.*Name: GLIBC_\([0-9.]*\) .*/\1/p' | sort -V | tail -n 1
}

# require_only_libc BINARY
require_only_libc() {
    readelf --file-header "$1" >/dev/null 2>&1 ||
        fail "packages are built on Linux, with binutils; readelf cannot read $1"
    others=$(libraries_beyond_libc "$1")
    [ -z "$others" ] ||
        fail "a package may need only libc and libm, but $1 also needs: $others." \
            "Install the static libraries, and configure again, without sanitizers."
    [ -n "$(oldest_glibc "$1")" ] || fail "packages are for glibc, and $1 does not use it"
}

# fill_in TEMPLATE ARCHITECTURE [KILOBYTES]
fill_in() {
    contact=$(printf %s "$maintainer" | sed 's|[/&\\]|\\&|g')
    sed -e "s/@VERSION@/$VERSION/" -e "s/@SUMMARY@/$summary/" \
        -e "s/@GLIBC@/$(oldest_glibc loopscope)/" -e "s/@MAINTAINER@/$contact/" \
        -e "s/@ARCHITECTURE@/$2/" -e "s/@KILOBYTES@/${3-}/" "$packaging/$1"
}

# new_stage: makes the folder $stage, which lasts until the script ends
new_stage() {
    stage=$(mktemp -d)
    trap 'rm -rf "$stage"' EXIT
    chmod 755 "$stage"
}
