#!/usr/bin/env bash
# Runs the vector paths' tests as a 64-bit Arm program under an emulator.
# Needs qemu-user, gcc-aarch64-linux-gnu, and a rustc (RUSTC) that has that target.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p target
"${RUSTC:-rustc}" --edition 2024 --test -O --target aarch64-unknown-linux-gnu \
    -C linker=aarch64-linux-gnu-gcc -o target/neon src/engine/vector.rs
qemu-aarch64 -L /usr/aarch64-linux-gnu target/neon
