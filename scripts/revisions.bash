# shellcheck shell=bash
# Building other revisions, with the user's checkout and index left alone.
#
# All are laid out in turn in one folder, and built into one target folder. Only what differs is compiled again, and
# equal sources give equal binaries.

# shellcheck source=scripts/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
revisions=$root/target/revisions
mkdir -p "$revisions/source"
mkdir "$revisions/busy" 2>/dev/null || fail "another comparison is running; if none is, remove $revisions/busy"
scratch=$revisions/busy
trap 'rm -rf "$scratch"' EXIT

# Prints git's name for the files of a revision, or with none of the working tree, new files included.
tree_of() {
    if [[ -n $1 ]]; then
        git rev-parse --quiet --verify --end-of-options "$1^{tree}" || fail "git knows no revision $1"
    else
        cp -p "$(git rev-parse --git-path index)" "$scratch/index"
        GIT_INDEX_FILE=$scratch/index git add --all
        GIT_INDEX_FILE=$scratch/index git write-tree
    fi
}

# Git writes only the files that differ, and with today's date, which is how cargo knows what to compile.
lay_out() {
    GIT_INDEX_FILE=$revisions/index git --work-tree="$revisions/source" read-tree --reset -u "$1"
}

# Runs cargo on what is laid out.
cargo_there() (
    cd "$revisions/source" && CARGO_TARGET_DIR=$revisions/target cargo "$@"
)
