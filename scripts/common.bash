# shellcheck shell=bash
# What the scripts that build plylab share. It leaves the shell at the top of the repository.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
# shellcheck disable=SC2034 # The scripts use it.
root=$PWD

fail() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# Installs Debian's package of the same name as a program that is missing.
need() {
    command -v "$1" >/dev/null && return
    command -v apt-get >/dev/null || fail "install $1 first"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "$1" >/dev/null
}
