#!/bin/sh
# Installs the packages that are missing for `build`, `lint` or `clang`. It never removes one.
set -eu

case "${1-}" in
    build) packages="g++ cmake ninja-build ccache libcli11-dev libfmt-dev libtbb-dev libxxhash-dev nlohmann-json3-dev
                     robin-map-dev libgmp-dev libre2-dev libsqlitecpp-dev libsqlite3-dev libcadical-dev
                     libgtest-dev libgmock-dev librapidcheck-dev sqlite3 strace time" ;;
    lint) packages="clang-format-19 clang-tidy-19 shellcheck" ;;
    clang) packages="clang-19 libclang-rt-19-dev llvm-19" ;;
    *) echo "usage: $0 build|lint|clang" >&2 && exit 2 ;;
esac

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    # shellcheck disable=SC2086 # splitting puts the names on one line
    echo "This is not Debian or Ubuntu. If the next step fails, install your system's equivalents of:" $packages >&2
    exit 0
fi

set --
for package in $packages; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        set -- "$@" "$package"
done
[ $# -eq 0 ] && exit 0

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "Packages are missing and there is no sudo. As root, run: apt-get install $*" >&2
    exit 1
fi

echo "Installing $*" >&2
# One unreachable source fails the update, though the others may well have what is needed.
as_root apt-get update -qq || true
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove --no-install-recommends "$@"
