//! `qiyou puzzles`: listing the built-in puzzles, and solving them in the terminal.

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{
    Exit,
    args::PuzzlesCommand,
    board, json,
    line::{self, Line},
    output::{say, warn},
};
use crate::{
    engine::Stop,
    learn::{
        Attempt, Challenge, Exercise, HintLevel, Learner, Phase, Puzzle, Topic, daily_puzzle,
        practice_puzzle, today,
    },
    plain::{narrow, printable},
    rules::{Action, Board, Colour, Game, Kind, Notation},
    runtime::Launch,
    text::{Words, tr},
};

pub fn run(
    command: PuzzlesCommand,
    launch: &Launch,
    words: Words,
    as_json: bool,
) -> Result<(), Exit> {
    let (wanted, is_daily) = match command {
        PuzzlesCommand::List { game } => {
            list(game, words, as_json);
            return Ok(());
        }
        PuzzlesCommand::Play { puzzle, daily } => (puzzle.as_deref().map(narrow), daily),
    };
    let wanted = wanted.unwrap_or_else(|| Kind::Xiangqi.word().to_owned());
    let unknown = || Exit::Failed(tr!(words, "puzzles-unknown", id = printable(&wanted)));
    let game = Kind::ALL.into_iter().find(|kind| kind.word() == wanted);
    let single = match game {
        Some(kind) if is_daily => Some(daily_puzzle(kind, today()).ok_or_else(unknown)?),
        Some(_) => None,
        None if is_daily => {
            return Err(Exit::Usage(tr!(words, "clash-flags", first = "ID", second = "--daily")));
        }
        None => Some(Puzzle::find(&wanted).ok_or_else(unknown)?),
    };
    let failed = |error: &_| Exit::Failed(words.store_error(error));
    let profile = launch.profile.as_ref().map_err(failed)?;
    profile.prepare().map_err(|error| failed(&error))?;
    let mut solver = Solver {
        learner: Learner::open(&profile.progress()),
        lines: line::read_stdin(),
        notation: words.notation(launch.settings.settings().notation),
        words,
        as_json,
    };
    solver.check_saving()?;
    if let Some(puzzle) = single {
        solver.solve(puzzle);
    } else if let Some(kind) = game {
        let mut rng = Rng::new();
        loop {
            let progress = solver.learner.progress();
            let puzzle = practice_puzzle(kind, Topic::Mixed, Challenge::Even, progress, &mut rng);
            if solver.solve(puzzle.ok_or_else(unknown)?) == After::Quit {
                break;
            }
        }
    }
    solver.check_saving()
}

fn list(game: Option<Kind>, words: Words, as_json: bool) {
    for puzzle in Puzzle::all().iter().filter(|puzzle| game.is_none_or(|kind| kind == puzzle.kind))
    {
        if as_json {
            let mut line = described(puzzle);
            line["solution"] = written(&puzzle.solution());
            say(line);
        } else {
            let motif = puzzle.motif.map(|motif| format!(" · {}", words.motif(motif)));
            let topic = words.topic(Topic::of(puzzle)) + &motif.unwrap_or_default();
            say(format!(
                "{}  {:>4}  {}  {topic}",
                puzzle.id,
                puzzle.difficulty,
                words.game(puzzle.kind)
            ));
        }
    }
}

/// With the position as `show` takes it, and without the solution.
fn described(puzzle: &Puzzle) -> Value {
    let mut line = json!({
        "id": puzzle.id,
        "game": puzzle.kind.word(),
        "theme": <&str>::from(puzzle.theme),
        "motif": puzzle.motif.map(<&str>::from),
        "difficulty": puzzle.difficulty,
    });
    let game = Game::new(&puzzle.setup());
    match game.board() {
        Board::Xiangqi(position) => line["fen"] = position.to_string().into(),
        Board::Grid(grid) => {
            line["rules"] = json!(puzzle.setup().rule_set());
            line["size"] = grid.size().into();
            line["moves"] = written(&puzzle.opening());
        }
    }
    line
}

fn written(actions: &[Action]) -> Value {
    actions.iter().map(ToString::to_string).collect()
}

#[derive(PartialEq, Eq)]
enum After {
    Next,
    Quit,
}

struct Solver {
    learner: Learner,
    lines: mpsc::Receiver<Line>,
    notation: Notation,
    words: Words,
    as_json: bool,
}

impl Solver {
    fn check_saving(&self) -> Result<(), Exit> {
        match self.learner.failure() {
            Some(error) => Err(Exit::Failed(self.words.store_error(error))),
            None => Ok(()),
        }
    }

    /// One event: as JSON, with the sentence as its `message`; or just the sentence.
    fn tell(&self, mut event: Value, sentence: String) {
        if self.as_json {
            event["message"] = sentence.into();
            say(event);
        } else {
            say(sentence);
        }
    }

    fn draw(&self, attempt: &Attempt) {
        let has_ends = attempt.game().kind().facts().has_ends();
        let near = if has_ends { attempt.solver() } else { Colour::First };
        let last = attempt.moves().last().map(|played| played.action);
        if !self.as_json {
            say(board::draw(attempt.game(), last, near, self.words));
        }
    }

    fn solve(&mut self, puzzle: &'static Puzzle) -> After {
        let words = self.words;
        let mut attempt = Attempt::new(Exercise::of_puzzle(puzzle));
        self.draw(&attempt);
        let mut event = described(puzzle);
        event["event"] = "puzzle".into();
        let facts = tr!(words, "exercise-facts", difficulty = puzzle.difficulty, id = puzzle.id);
        let rules = attempt.exercise().record.setup.rule_set();
        let rules = rules.map(|rules| format!(" · {}", words.rule_set(rules))).unwrap_or_default();
        let task = words.task(attempt.exercise(), self.notation);
        self.tell(event, format!("{facts}{rules} · {}\n{task}", words.to_move(attempt.game())));
        while !attempt.is_over() {
            let before = attempt.status();
            match self.lines.blocking_recv() {
                None | Some(Line::Quit) => return After::Quit,
                Some(Line::Hint) => self.hint(&mut attempt),
                Some(Line::Board(_)) => self.draw(&attempt),
                Some(Line::Move(text)) => match narrow(&text).as_str() {
                    "next" | "下一题" | "下一題" => return After::Next,
                    "answer" | "答案" => attempt.show_solution(),
                    _ => self.play(&mut attempt, &text),
                },
                Some(_) => self.tell(json!({ "event": "help" }), tr!(words, "help-puzzles-play")),
            }
            self.reply(&mut attempt);
            self.learner.follow(before, &attempt, today());
        }
        let rating = self.learner.progress().rating(puzzle.kind);
        let stars = if *attempt.phase() == Phase::Solved { attempt.stars() } else { 0 };
        let verdict = match stars {
            0 => tr!(words, "exercise-showing"),
            _ => format!("{} {}", tr!(words, "exercise-solved"), "★".repeat(stars.into())),
        };
        let sentence = format!("{verdict} {}", tr!(words, "learn-rating", rating = rating));
        self.tell(
            json!({ "event": "ended", "id": puzzle.id, "stars": stars, "rating": rating }),
            sentence,
        );
        After::Next
    }

    fn play(&self, attempt: &mut Attempt, text: &str) {
        let kind = attempt.game().kind();
        if let Err(refusal) = attempt.game().read(text).and_then(|action| attempt.play(action)) {
            let why = self.words.illegal(kind, refusal);
            return if self.as_json { say(json::error(refusal.into(), &why)) } else { warn(why) };
        }
        if let Some(answer) = attempt.question().and_then(|asked| asked.answer(&Stop::default())) {
            attempt.take_answer(answer);
        }
        let played = attempt.moves().last().map(|played| played.action.to_string());
        match attempt.phase() {
            Phase::Wrong(objection) => {
                let why = self.words.wrong_move(kind, objection, self.notation);
                let sentence = format!("{} · {why}", tr!(self.words, "wrong-title"));
                let event =
                    json!({ "event": "wrong", "move": played, "line": written(&objection.line()) });
                self.tell(event, sentence);
                attempt.take_back();
            }
            Phase::Solved if self.as_json => {
                self.tell(
                    json!({ "event": "right", "move": played }),
                    tr!(self.words, "exercise-solved"),
                );
            }
            Phase::Solved => self.draw(attempt),
            _ => self.tell(
                json!({ "event": "right", "move": played }),
                tr!(self.words, "exercise-right"),
            ),
        }
    }

    /// Plays and prints the moves that are not the solver's to find.
    fn reply(&self, attempt: &mut Attempt) {
        while attempt.is_moving() {
            attempt.advance();
            let Some(played) = attempt.moves().last() else { return };
            let colour = self.words.colour(attempt.game().kind(), played.colour);
            let sentence = format!("{colour}  {}", self.words.written(played, Some(self.notation)));
            self.tell(json!({ "event": "moved", "move": played.action.to_string() }), sentence);
            if !attempt.is_moving() {
                self.draw(attempt);
            }
        }
    }

    fn hint(&self, attempt: &mut Attempt) {
        attempt.ask_for_hint();
        let Some(hint) = attempt.hint() else { return };
        let mut sentence =
            self.words.graded_hint(attempt.game(), hint, self.notation).unwrap_or_default();
        // A terminal has no rings to draw.
        if hint.level == HintLevel::Piece {
            let is_placed = attempt.game().grid().is_some();
            let name =
                |point| if is_placed { Action::Place(point).to_string() } else { point.iccs() };
            let points: Vec<String> = hint.pieces.iter().copied().map(name).collect();
            sentence = tr!(self.words, "puzzles-piece", points = points.join(" "));
        }
        self.tell(json!({ "event": "hint" }), sentence);
    }
}
