//! Nim sequences on disk.

use cgtk::impartial::NimSequence;

use crate::naive;

/// Officers up to heap 300.
pub(crate) const VERSION_1: &str = "tests/data/officers-v1.checkpoint";

#[test]
fn version_1_is_read_and_written() {
    let mut sequence = NimSequence::load(VERSION_1).unwrap();
    assert_eq!((sequence.game().to_string(), sequence.values().len()), ("0.6".into(), 301));
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy");
    sequence.save(&copy).unwrap();
    assert_eq!(std::fs::read(copy).unwrap(), std::fs::read(VERSION_1).unwrap());
    sequence.extend_to(1000).unwrap();
    assert_eq!(sequence.values(), naive::nim_values("0.6", 1000));
}

#[test]
fn every_kind_of_game_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    for code in ["0.3F", "8.1", "grundy", "[2,5,7]", "0.77", "0.0"] {
        let [mut whole, mut part] = [(); 2].map(|()| NimSequence::new(code.parse().unwrap()));
        part.extend_to(170).unwrap();
        part.save(&path).unwrap();
        let mut resumed = NimSequence::load(&path).unwrap();
        assert_eq!(resumed.find_period(Some(400)), whole.find_period(Some(400)), "{code}");
        assert_eq!(resumed.values(), whole.values(), "{code}");
    }
}

#[test]
fn any_changed_or_missing_byte_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("damaged");
    let bytes = std::fs::read(VERSION_1).unwrap();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        for damaged in [&changed[..], &bytes[..place]] {
            std::fs::write(&path, damaged).unwrap();
            let error = NimSequence::load(&path).unwrap_err().to_string();
            assert!(error.contains("damaged"), "byte {place}: {error}");
        }
    }
}
