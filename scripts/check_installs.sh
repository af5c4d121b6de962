#!/usr/bin/env bash
# Installs the last commit in three ways, and plays a game between two windows of each.
# Runs as root on Debian, with what the window tests need. It installs and removes the .deb.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

play() {
    "$1" --version
    QIYOU_PROGRAM=$1 cargo test --locked --test window -- --ignored --exact \
        keyboard::two_windows_finish_a_game_by_keys_alone | grep '1 passed'
}

apt-get install -y -qq --no-install-recommends "$(scripts/package.py)"
play /usr/bin/qiyou
dpkg --remove qiyou

cargo install --locked --git "file://$PWD" --target-dir target --root "$scratch/git"
play "$scratch/git/bin/qiyou"

cargo package --locked --no-verify
tar -xzf "target/package/qiyou-$(cargo pkgid | sed 's/.*[#@]//').crate" -C "$scratch"
cargo install --locked --path "$scratch"/qiyou-* --target-dir target --root "$scratch/crate"
play "$scratch/crate/bin/qiyou"
