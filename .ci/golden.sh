# shellcheck shell=bash disable=SC2154
# What .ci/windows and .ci/arm share. They have set $checkout and $scratch, and read this file.

fail() {
    echo "$0: $1" >&2
    exit 1
}

install_packages() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# compile_replay APP: the program that replays the golden files, for the jars in that folder.
compile_replay() {
    mkdir "$scratch/replay" "$scratch/transcripts"
    javac --release 17 -cp "$1/*" -d "$scratch/replay" "$checkout/viewer-app/src/test/java/offbox/cli/Transcripts.java"
}

compare_transcripts() {
    diff -ru "$checkout/test-support/golden" "$scratch/transcripts" || fail "the output differs from the golden files"
    echo "$(cat "$scratch"/transcripts/* | grep -c '^\$ offbox ') command lines print what the golden files say."
}
