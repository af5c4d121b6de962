use super::*;

/// Released versions send exactly these lines, so each must keep its meaning.
const SAMPLES: &str = include_str!("../../tests/data/wire_v1.jsonl");

#[test]
fn every_sample_is_understood_and_written_back_unchanged() {
    for line in SAMPLES.lines() {
        let message = Message::decode(line.as_bytes()).expect(line);
        assert!(!matches!(&message, Message::Invite(Invite { terms: Proposed::Unknown(_), .. })));
        assert_eq!(String::from_utf8(message.encode()).unwrap(), line);
    }
}

#[test]
fn what_a_later_release_adds_is_passed_over() {
    let decode = |text: &str| Message::decode(text.as_bytes()).unwrap();
    assert_eq!(decode(r#"{"type":"wave","hand":[1,2]}"#), Message::Unknown);
    assert_eq!(
        decode(r#"{"type":"decline","id":"0000000000000007","why":"asleep","until":8}"#),
        Message::Decline { id: 7.into(), why: Declined::ByPlayer }
    );
}

#[test]
fn a_term_that_a_later_release_adds_is_not_passed_over() {
    let text = r#"{"type":"invite","id":"0000000000000007","seat":"a","expires_in_ms":1,
        "terms":{"setup":{"game":"xiangqi"},"blindfold":true}}"#;
    let message = Message::decode(text.as_bytes()).unwrap();
    assert!(matches!(message, Message::Invite(Invite { terms: Proposed::Unknown(_), .. })));
}
