//! Telling a text's encoding from its bytes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

const SAMPLE: usize = 64 << 10;
/// Words that records are made of. They tell GBK from Big5 in a text too short for statistics.
const TELLING: &str = "马馬车車炮兵卒进進退平胜勝黑白红紅棋";

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // A byte-order mark overrides the guess.
    guess(&bytes[..bytes.len().min(SAMPLE)]).decode(bytes).0
}

fn guess(sample: &[u8]) -> &'static Encoding {
    let zeros = |first| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(0) + zeros(1) > sample.len() / 40 {
        return if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE };
    }
    // A few bad bytes, as where a text was cut short, do not make it another encoding.
    let bad = sample.utf8_chunks().filter(|it| !it.invalid().is_empty()).count();
    if 20 * bad <= String::from_utf8_lossy(sample).chars().filter(|it| !it.is_ascii()).count() {
        return UTF_8;
    }
    let telling = |encoding: &'static Encoding| {
        encoding.decode(sample).0.matches(|it| TELLING.contains(it)).count()
    };
    let mut best = [GB18030, BIG5, UTF_16LE, UTF_16BE].map(|it| (telling(it), it));
    best.sort_by_key(|it| std::cmp::Reverse(it.0));
    if best[0].0 > 2 * best[1].0 + 1 {
        return best[0].1;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    detector.guess(Some(b"cn"), Utf8Detection::Deny)
}

/// Full-width letters, digits and signs as their ASCII twins. Quicker than full normalisation.
pub fn narrowed(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - 0xfee0) as u8),
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_with_marks_of_earlier_damage_is_still_utf8() {
        let text = "[Red \"胡\u{fffd}\u{fffd}\"]\n1. 炮二平五";
        assert_eq!(decode(text.as_bytes()), text);
    }
}
