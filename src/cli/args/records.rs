//! The arguments of the commands that read and write records.

use std::path::PathBuf;

use clap::Subcommand;

use super::{RULE_SETS, any_game, one_of, path};
use crate::{
    record::{self, Charset, Format},
    rules::{Colour, Kind, Verdict, gomoku::RuleSet},
    store::library::collection_path,
};

const FORMATS: &[&str] =
    &["pgn", "iccs", "ubb", "sgf", "psq", "json", "xqf", "cbl", "lib", "gif", "pdf"];

#[derive(Debug, clap::Args)]
pub struct ConvertArgs {
    #[arg(required = true, value_name = "FILE", value_parser = path())]
    pub files: Vec<PathBuf>,
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>(FORMATS))]
    pub to: Format,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, clap::Args)]
pub struct ReportArgs {
    #[arg(id = "reported", value_name = "FILE", value_parser = path())]
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

#[derive(Debug, clap::Args)]
pub struct ReadingArgs {
    #[arg(id = "record-rules", long = "rules", value_name = "RULES", value_parser = one_of::<RuleSet>(RULE_SETS))]
    pub rules: Option<RuleSet>,
    #[arg(long)]
    pub strict: bool,
    #[arg(long)]
    pub partial: bool,
}

#[derive(Debug, clap::Args)]
pub struct OutputArgs {
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub output: Option<PathBuf>,
    #[arg(long)]
    pub force: bool,
    #[arg(long, value_name = "ENCODING", ignore_case = true, value_parser = one_of::<Charset>(&["utf-8", "gbk"]))]
    pub encoding: Option<Charset>,
}

#[derive(Debug, Subcommand)]
pub enum GamesCommand {
    List(ListArgs),
    Import {
        #[arg(id = "sources", required = true, value_name = "FILE", value_parser = path())]
        files: Vec<PathBuf>,
        #[arg(id = "into", long = "collection", value_name = "NAME", value_parser = name)]
        collection: Option<String>,
        #[command(flatten)]
        reading: ReadingArgs,
    },
    Export {
        #[arg(value_name = "ID", required_unless_present = "within")]
        number: Option<String>,
        #[arg(id = "within", long = "collection", value_name = "NAME", conflicts_with = "number")]
        collection: Option<String>,
        #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>(FORMATS))]
        to: Option<Format>,
        #[command(flatten)]
        output: OutputArgs,
    },
    Collections,
}

/// Of a collection, which a blank is not.
fn name(text: &str) -> Result<String, &'static str> {
    if collection_path(text).is_empty() { Err("") } else { Ok(text.to_owned()) }
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("searched").multiple(true))]
pub struct ListArgs {
    #[arg(id = "words", long = "search", value_name = "TEXT", group = "searched")]
    pub search: Option<String>,
    #[arg(id = "within", long = "collection", value_name = "NAME")]
    pub collection: Option<String>,
    #[arg(long, value_name = "NAME", group = "searched")]
    pub player: Option<String>,
    #[arg(id = "as", long = "as", value_name = "COLOUR", requires = "searched", value_parser = one_of::<Colour>(&["first", "second"]))]
    pub colour: Option<Colour>,
    #[arg(id = "game", long, value_name = "GAME", ignore_case = true, value_parser = any_game())]
    pub kind: Option<Kind>,
    #[arg(id = "reached", long = "fen", value_name = "FEN")]
    pub fen: Option<String>,
    #[arg(long, value_parser = one_of::<Verdict>(&["first", "second", "draw"]))]
    pub result: Option<Verdict>,
    #[arg(long, value_name = "DATE", value_parser = |text: &str| record::exact_day(text).ok_or(""))]
    pub from: Option<u32>,
    #[arg(long, value_name = "DATE", value_parser = |text: &str| record::exact_day(text).ok_or(""))]
    pub until: Option<u32>,
    #[arg(long)]
    pub mine: bool,
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
}
