//! Heap games and their checkpoints.

use cgtk::impartial::{HeapGame, NimSequence};
use cgtk::{Game, Result};

use super::{parsed, positions, read_back, within};

/// A code, name or subtraction set. It reads back, and its values obey its moves.
pub fn heap_code(data: &[u8]) -> Result<()> {
    within(200_000, || {
        let game: HeapGame = parsed(&String::from_utf8_lossy(data), str::parse)?;
        assert_eq!(read_back::<HeapGame>(&game), game);
        assert!(!game.rules().is_empty());
        let mut sequence = NimSequence::new(game.clone());
        sequence.extend_to(300)?;
        for tokens in [1, 7, 5 + data.len() as u64 % 16] {
            let heap = game.heap(tokens)?;
            assert_eq!(heap.value(), Game::nimber(sequence.get(tokens).unwrap()));
            positions::check(&heap);
        }
        Ok(())
    })
}

/// A checkpoint without its checksum, which is added here. Anything else is a line with a game,
/// and then a hexadecimal digit or other byte for each nim value, and is made into one.
pub fn checkpoint(data: &[u8]) -> Result<()> {
    let mut bytes = if data.starts_with(b"cgtkheap") { data.to_vec() } else { framed(data) };
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    within(200_000, || {
        let mut sequence = NimSequence::load(&file)?;
        let mut fresh = NimSequence::new(sequence.game().clone());
        let held = sequence.values().len() as u64;
        let last = held + 600;
        sequence.extend_to(last)?;
        fresh.extend_to(last)?;
        assert!(sequence.summary(last).last as u64 <= last);
        // Values under a valid checksum are trusted, but true ones must lead to true ones.
        let wrong = (0..=last).find(|&heap| sequence.get(heap) != fresh.get(heap));
        assert!(wrong.is_none_or(|heap| heap < held), "{sequence:?} is wrong at {wrong:?}");
        Ok(())
    })
}

fn framed(data: &[u8]) -> Vec<u8> {
    let mut parts = data.splitn(2, |&byte| byte == b'\n');
    let (game, values) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let mut bytes = b"cgtkheap\x01\0\0\0".to_vec();
    bytes.extend((game.len() as u32).to_le_bytes());
    bytes.extend((values.len() as u64).to_le_bytes());
    bytes.extend(game);
    for &byte in values {
        bytes.extend(char::from(byte).to_digit(16).map_or([byte; 2], |digit| [digit as u8, 0]));
    }
    bytes
}
