#!/bin/sh
# Installs what is missing for a job: `build`, `test`, `lint`, `clang` or `package`. It never removes a package.
set -eu
cd "$(dirname "$0")/.."

job=${1-}
case "$job" in
    build) packages="g++ cmake ninja-build ccache pkgconf libcli11-dev libfmt-dev libtbb-dev libxxhash-dev
                     nlohmann-json3-dev robin-map-dev libgmp-dev libre2-dev libsqlitecpp-dev libsqlite3-dev
                     libcpp-httplib-dev libssl-dev zlib1g-dev libbrotli-dev libcadical-dev
                     libgtest-dev libgmock-dev librapidcheck-dev" ;;
    test) packages="sqlite3 strace time git man-db curl parallel" ;;
    clang) packages="clang-19 libclang-rt-19-dev llvm-19 curl" ;;
    package) packages="dpkg-dev file" ;;
    lint) packages="clang-format-19 clang-tidy-19 shellcheck" ;;
    *) echo "usage: $0 build|test|lint|clang|package" >&2 && exit 2 ;;
esac
needs_node() { [ "$job" = test ] || [ "$job" = lint ]; }

# These often come from elsewhere, and Debian's would then clash with them.
if needs_node && ! command -v npm >/dev/null; then packages="$packages nodejs npm"; fi
if [ "$job" = test ] && ! command -v "${CHROMIUM-chromium}" >/dev/null; then packages="$packages chromium"; fi

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_missing_packages() {
    for package in $packages; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            set -- "$@" "$package"
    done
    [ $# -eq 0 ] && return
    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        echo "Packages are missing and there is no sudo. As root, run: apt-get install $*" >&2
        exit 1
    fi
    echo "Installing $*" >&2
    # One unreachable source fails the update, though the others may well have what is needed.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove --no-install-recommends "$@"
}

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_missing_packages
else
    # shellcheck disable=SC2086 # splitting puts the names on one line
    echo "This is not Debian or Ubuntu. If the next step fails, install your system's equivalents of:" $packages >&2
fi

if needs_node && ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --ignore-scripts --loglevel=error
    cp package-lock.json node_modules/.installed
fi
