//! UCI and UCCI, which differ in a few words. Ranks count from 0 in both.

use std::time::{Duration, Instant};

use super::{AUTHOR, NAME, Priority, Server, send};
use crate::{
    computer::Level,
    engine::{
        Analysis, Engine, Limits, OpeningBook, Stop, Task, Time, transposition::TranspositionTable,
    },
    rules::{
        Action, Colour, Game,
        xiangqi::{Position, Xiangqi},
    },
};

const MOST_MEBIBYTES: usize = 4_096;
const MOST_LINES: usize = 128;
const IDLE_POLL: Duration = Duration::from_millis(2);

pub struct Session {
    engine: Engine,
    level: Level,
    lines: usize,
    is_ucci: bool,
    /// UCCI counts in seconds unless it is told otherwise.
    in_seconds: bool,
    /// `None` after a position that could not be read: a move from the one before would be illegal.
    game: Option<Xiangqi>,
    banned: Vec<Action>,
    /// Kept here while the option `OwnBook` is off.
    opening_book: Option<OpeningBook>,
    /// Whether `bestmove` names the reply that it expects.
    may_ponder: bool,
    pondered: Option<Pondered>,
}

/// A search on the opponent's time, whose move has not been given yet.
struct Pondered {
    /// With the limits that hold once the expected move is played.
    task: Task,
    is_infinite: bool,
    time: Duration,
    analysis: Analysis,
}

impl Server for Session {
    fn priority(line: &str) -> Priority {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["quit", ..] => Priority::Quit,
            ["stop", ..] => Priority::Stop,
            ["ponderhit", ..] => Priority::PonderHit,
            ["isready", ..] => Priority::Ping("readyok"),
            ["go", ..] => {
                let is_limited =
                    |&colour: &Colour| limits(&words, colour, false) != Limits::default();
                let has_limits =
                    Colour::BOTH.iter().all(is_limited) && !words.contains(&"infinite");
                if words.contains(&"ponder") {
                    Priority::Ponder { has_limits }
                } else {
                    Priority::Search { is_endless: !has_limits }
                }
            }
            _ => Priority::InTurn,
        }
    }

    fn handle_line(&mut self, line: &str, stop: &Stop) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [greeting @ ("uci" | "ucci")] => self.identify(greeting),
            ["isready", ..] => send("readyok"),
            ["ucinewgame"] => self.engine.forget(),
            ["setoption", ref rest @ ..] => self.set_option(rest),
            ["position", ref rest @ ..] => {
                self.banned.clear();
                self.game =
                    position(rest).inspect_err(|cause| send(format!("info string {cause}"))).ok();
            }
            ["banmoves", ref moves @ ..] => {
                self.banned = moves.iter().flat_map(|word| word.parse()).collect()
            }
            ["go", ..] => self.go(&words, stop),
            ["ponderhit", ..] => {
                if let Some(Pondered { mut task, is_infinite, time, .. }) = self.pondered.take() {
                    task.limits.time = task.limits.time.map(|limit| limit.after_pondering(time));
                    let analysis = self.search(&Task { stop: stop.clone(), ..task }, is_infinite);
                    self.send_best(&analysis);
                }
            }
            ["quit", ..] if self.is_ucci => send("bye"),
            ["quit", ..] => {}
            _ => send(format!("info string unknown command: {}", words.first().unwrap_or(&""))),
        }
    }

    fn end_pondering(&mut self) {
        if let Some(pondered) = self.pondered.take() {
            self.send_best(&pondered.analysis);
        }
    }
}

impl Session {
    pub fn new(mut engine: Engine, level: Level) -> Self {
        let game = Some(Xiangqi::new(Position::default()));
        Self {
            opening_book: engine.opening_book.take(),
            may_ponder: false,
            pondered: None,
            engine,
            level,
            lines: 1,
            is_ucci: false,
            in_seconds: false,
            game,
            banned: Vec::new(),
        }
    }

    fn identify(&mut self, greeting: &str) {
        self.is_ucci = greeting == "ucci";
        self.in_seconds = self.is_ucci;
        send(format!("id name {NAME}\nid author {AUTHOR}"));
        for (uci, ucci, usual, most) in [
            ("Hash", "hashsize", TranspositionTable::USUAL_MEBIBYTES, MOST_MEBIBYTES),
            ("Threads", "threads", self.engine.threads, Engine::MOST_THREADS),
            ("MultiPV", "multipv", 1, MOST_LINES),
            ("Level", "level", self.level.get().into(), Level::TOP.get().into()),
        ] {
            let name = if self.is_ucci { ucci.to_owned() } else { format!("name {uci}") };
            send(format!("option {name} type spin default {usual} min 1 max {most}"));
        }
        let switches: &[&str] = if self.is_ucci {
            &["ponder", "usebook", "usemillisec"]
        } else {
            &["name Ponder", "name OwnBook"]
        };
        for name in switches {
            send(format!("option {name} type check default false"));
        }
        send(format!("{greeting}ok"));
    }

    fn set_option(&mut self, words: &[&str]) {
        let (name, value) = match *words {
            ["name", name, "value", value] | [name, value] => (name, value),
            [name] => (name, ""),
            _ => return,
        };
        let is_on = matches!(value, "true" | "on");
        match (name.to_lowercase().as_str(), value.parse::<usize>()) {
            ("hash" | "hashsize", Ok(size)) => {
                self.engine.table = TranspositionTable::with_mebibytes(size.min(MOST_MEBIBYTES))
            }
            ("threads", Ok(count)) => self.engine.threads = count.clamp(1, Engine::MOST_THREADS),
            ("multipv", Ok(count)) => self.lines = count.clamp(1, MOST_LINES),
            ("level", Ok(number)) => {
                self.level = Level::all()
                    .find(|level| usize::from(level.get()) >= number)
                    .unwrap_or(Level::TOP);
            }
            ("usemillisec", _) => self.in_seconds = !is_on,
            ("ponder", _) => self.may_ponder = is_on,
            ("ownbook" | "usebook", _) => {
                self.engine.opening_book = if is_on { self.opening_book } else { None }
            }
            ("newgame", _) => self.engine.forget(),
            _ => {}
        }
    }

    fn go(&mut self, words: &[&str], stop: &Stop) {
        let task = Task { stop: stop.clone(), ..self.task(words) };
        let is_infinite = words.contains(&"infinite");
        if words.contains(&"ponder") {
            let started = Instant::now();
            let untimed = Task { limits: Limits { time: None, ..task.limits }, ..task.clone() };
            let analysis = self.search(&untimed, true);
            // A program that ponders wants the next reply too, whether or not it set the option.
            self.may_ponder = true;
            self.pondered = Some(Pondered { task, is_infinite, time: started.elapsed(), analysis });
        } else {
            let analysis = self.search(&task, is_infinite);
            self.send_best(&analysis);
        }
    }

    fn task(&self, words: &[&str]) -> Task {
        let Some(game) = &self.game else { return Task::default() };
        let limits = limits(words, game.position().to_move(), self.in_seconds);
        let only: Vec<Action> = words
            .iter()
            .skip_while(|&&word| word != "searchmoves")
            .flat_map(|word| word.parse())
            .collect();
        let others = game.position().legal_moves().map(|(from, to)| Action::Slide { from, to });
        let banned = others
            .filter(|action| {
                self.banned.contains(action) || !(only.is_empty() || only.contains(action))
            })
            .collect();
        Task { limits, lines: self.lines, banned, stop: Stop::default() }
    }

    /// If it `waits`, it does not return before it is stopped.
    fn search(&mut self, task: &Task, waits: bool) -> Analysis {
        let is_ucci = self.is_ucci;
        let report = &mut |analysis: &Analysis| send_info(analysis, is_ucci);
        let analysis = match self.game.clone().map(Game::Xiangqi) {
            None => Analysis::default(),
            Some(game) if (waits || self.lines > 1) && self.level == Level::TOP => {
                self.engine.analyse(&game, task, report)
            }
            Some(game) => self.engine.choose(&game, self.level, task, report),
        };
        while waits && !task.stop.is_raised() {
            std::thread::sleep(IDLE_POLL);
        }
        analysis
    }

    fn send_best(&self, analysis: &Analysis) {
        match analysis.lines.first().map(|line| &line.moves[..]) {
            Some([best, reply, ..]) if self.may_ponder => {
                send(format!("bestmove {best} ponder {reply}"))
            }
            Some([best, ..]) => send(format!("bestmove {best}")),
            _ => send(if self.is_ucci { "nobestmove" } else { "bestmove (none)" }),
        }
    }
}

fn limits(words: &[&str], mover: Colour, in_seconds: bool) -> Limits {
    let number = |name: &str| {
        let pair = words.windows(2).find(|pair| pair[0] == name)?;
        Some(pair[1].parse::<i64>().ok()?.clamp(0, u32::MAX.into()) as u64)
    };
    let ucci = |name| {
        number(name).map(if in_seconds { Duration::from_secs } else { Duration::from_millis })
    };
    let uci = |names: [&str; 2]| number(names[mover as usize]).map(Duration::from_millis);
    let increment = uci(["winc", "binc"]).or(ucci("increment")).unwrap_or_default();
    let moves = number("movestogo").map(|moves| moves as u32).filter(|&moves| moves > 0);
    let share =
        uci(["wtime", "btime"]).or(ucci("time")).map(|left| Time::share(left, increment, moves));
    let mate = number("mate").map(|moves| 2 * moves + 6);
    Limits {
        depth: number("depth").or(mate).map(|depth| depth.clamp(1, u8::MAX.into()) as u8),
        nodes: number("nodes"),
        time: number("movetime").map(|ms| Time::exactly(Duration::from_millis(ms))).or(share),
    }
}

fn position(words: &[&str]) -> Result<Xiangqi, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let mut game = Xiangqi::new(match parts.next() {
        Some(["startpos"]) => Position::default(),
        Some(["fen", fen @ ..]) => {
            fen.join(" ").parse().map_err(|_| "that FEN is no legal position")?
        }
        _ => return Err("expected startpos or fen".to_owned()),
    });
    for word in parts.flatten() {
        word.parse()
            .and_then(|action| game.play_on(action))
            .map_err(|_| format!("illegal move: {word}"))?;
    }
    Ok(game)
}

fn send_info(analysis: &Analysis, is_ucci: bool) {
    let Analysis { depth, nodes, time, lines } = analysis;
    for (index, line) in lines.iter().enumerate() {
        let score = if is_ucci { line.score.value().to_string() } else { line.score.to_string() };
        let moves: Vec<String> = line.moves.iter().map(Action::to_string).collect();
        let rank = index + 1;
        let speed = analysis.nodes_a_second();
        let time = time.as_millis();
        send(format!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {}",
            moves.join(" ")
        ));
    }
}
