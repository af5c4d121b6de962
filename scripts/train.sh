#!/usr/bin/env bash
# Trains one game's networks further: each round plays games with the weights so far, and fits those
# to the games of the last rounds. All is kept in target/training, so a run can be stopped and taken
# up again. docs/training.md says how to put the result to use.
set -euo pipefail

game=${1:?name a game: xiangqi or gomoku}
rounds=${2:?give the number of rounds}
masters=${3:+$(realpath "$3")}
if [[ ! $game =~ ^(xiangqi|gomoku)$ || ! $rounds =~ ^[1-9][0-9]*$ || ($game == gomoku && -n $masters) ]]; then
    echo "usage: $0 xiangqi ROUNDS [MASTERS.pgn], or $0 gomoku ROUNDS" >&2
    exit 2
fi
cd "$(dirname "$0")/.."

folder=target/training/$game
tables=target/training/tables
games=${GAMES:-30000}
kept_rounds=12
mkdir -p "$folder"
networks=("$game")
if [[ $game == xiangqi ]]; then
    networks+=(xiangqi-policy)
fi
weights=()
for network in "${networks[@]}"; do
    if [[ ! -e $folder/$network.bin ]]; then
        cp "resources/weights/$network.bin" "$folder"
    fi
    weights+=(--weights "$folder/$network.bin")
done

cargo build --release --no-default-features --features internals --example train
train=target/release/examples/train

# play KIND GAMES NODES [OPTION...]
play() {
    "$train" play "$game" "$folder/$1-$now.jsonl" "${weights[@]}" --seed "${now}000000" \
        --games "$2" --nodes "$3" "${@:4}"
    find "$folder" -name "$1-*.jsonl" | sort | head -n "-$kept_rounds" | xargs -r rm --
}

if [[ $game == xiangqi ]]; then
    grep -v '^#' scripts/endings.txt | xargs "$train" solve --to "$tables"
fi
if [[ -n $masters ]]; then
    rm -f "$folder/masters.jsonl"
    "$train" score "$masters" "$folder/masters.jsonl" "${weights[@]}"
fi
for ((round = 0; round < rounds; round++)); do
    now=$(date +%s)
    if [[ $game == xiangqi ]]; then
        play openings "$games" 200 ${masters:+--masters "$masters"}
        play endings $((games / 2)) 300 --tables "$tables" --begin endings
        play tables $((games * 2)) 100 --tables "$tables" --begin tables
    else
        play openings "$games" 400
    fi
    for network in "${networks[@]}"; do
        file=$folder/$network.bin
        "$train" fit "$network" "$folder"/*.jsonl --from "$file" --to "$file" --epochs 1
    done
done
