use super::*;
use crate::store::Fault;
use crate::{
    rules::Verdict,
    table::{Offer, Reason},
};

/// What a sample holds, having checked that nothing in it is lost on the way in.
fn opened(dump: &str) -> Batch {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sqlite");
    Connection::open(&path).unwrap().execute_batch(dump).unwrap();

    let Stored { batch, unreadable } = Games::open(&path).unwrap().load().unwrap();
    assert_eq!(unreadable, 0);
    assert!(dump.contains(&serde_json::to_string(&batch.invitations).unwrap()));
    for game in &batch.games {
        assert!(dump.contains(&serde_json::to_string(game).unwrap()));
        let table = game.table().unwrap();
        assert_eq!((table.conclusion(), table.moves().len()), (game.result, game.moves));
    }
    batch
}

#[test]
fn a_format_2_file_opens_whole() {
    let dump = include_str!("../../../tests/data/games_v2.sql");
    let batch = opened(dump);
    assert_eq!((batch.games.len(), batch.notes.len()), (4, 1));
    assert!(dump.contains(&serde_json::to_string(&batch.notes).unwrap()));
}

#[test]
fn a_format_1_file_opens_whole() {
    let batch = opened(include_str!("../../../tests/data/games_v1.sql"));
    assert_eq!((batch.games.len(), batch.invitations.len()), (3, 2));
    let results: Vec<_> =
        batch.games.iter().map(|it| it.result.map(|end| (end.verdict, end.reason))).collect();
    assert_eq!(results[..2], [None, Some((Verdict::NoResult, Reason::Aborted))]);
    assert_eq!(batch.games[0].table().unwrap().offers(crate::rules::Seat::A), [Offer::Draw]);
}

#[test]
fn a_damaged_file_can_be_set_aside_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sqlite");
    std::fs::write(&path, "what is left of some games").unwrap();
    assert_eq!(Games::open(&path).unwrap_err(), Error::File(path.clone(), Fault::Damaged));

    crate::store::set_aside(&path).unwrap();
    let files: Vec<_> = std::fs::read_dir(folder.path()).unwrap().flatten().collect();
    assert_eq!(std::fs::read_to_string(files[0].path()).unwrap(), "what is left of some games");
    assert_eq!(Games::open(&path).unwrap().load().unwrap().batch, Batch::default());
}
