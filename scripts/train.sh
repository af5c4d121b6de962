#!/usr/bin/env bash
# Rewrites one game's file in resources/weights: each round plays games with the weights that are
# there, and fits them to all the games so far. An empty file starts from nothing.
set -euo pipefail

game=${1:?name a game: xiangqi or gomoku}
rounds=${2:?give the number of rounds}
masters=${3:+$(realpath "$3")}
if [[ ! $game =~ ^(xiangqi|gomoku)$ || ! $rounds =~ ^[1-9][0-9]*$ || ($game == gomoku && -n $masters) ]]; then
    echo "usage: $0 xiangqi ROUNDS [MASTERS.pgn], or $0 gomoku ROUNDS" >&2
    exit 2
fi
cd "$(dirname "$0")/.."

weights=resources/weights/$game.bin
folder=target/training/$game
mkdir -p "$folder"

# Cargo builds it again whenever the weights have changed.
train() {
    cargo run --quiet --release --no-default-features --features internals --example train -- "$@"
}

for ((round = 0; round < rounds; round++)); do
    nodes=700
    if [[ $game == xiangqi ]]; then
        nodes=500
    fi
    if [[ -n $masters ]]; then
        rm -f "$folder/masters.jsonl"
        train score "$masters" "$folder/masters.jsonl"
    fi
    seed=$(($(date +%s) * 1000000))
    train play "$game" "$folder/own.jsonl" --games "${GAMES:-20000}" --nodes "$nodes" --seed "$seed" \
        ${masters:+--masters "$masters"}
    start=()
    if [[ -s $weights ]]; then
        start=(--from "$weights")
    fi
    train fit "$game" "$folder"/*.jsonl "${start[@]}" --to "$weights"
done
