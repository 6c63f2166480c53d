//! Boards, graphs and posets.

use std::collections::BTreeSet;

use cgtk::rulesets::word::Word;
use cgtk::rulesets::{self, Graph};
use cgtk::{Game, Player, Position, Result, Sum};

use super::{head, parsed, read_back, within};

type Parser = fn(&str) -> Result<Position>;

/// The rulesets that read text, each with the letter that chooses it.
const PARSERS: [(u8, Parser); 14] = [
    (b'a', rulesets::amazons),
    (b'b', rulesets::clobber),
    (b'c', rulesets::cram),
    (b'd', rulesets::domineering),
    (b'e', rulesets::elephants),
    (b'f', rulesets::fission),
    (b'g', rulesets::nogo),
    (b'h', rulesets::hackenbush),
    (b'i', rulesets::ski_jumps),
    (b'k', rulesets::konane),
    (b'o', rulesets::toppling_dominoes),
    (b'p', cgtk::impartial::poset),
    (b't', rulesets::toads_and_frogs),
    (b'w', |letters| Ok(letters.parse::<Word>()?.position())),
];

/// The letter of a ruleset, and then a position of it.
pub fn position(data: &[u8]) -> Result<()> {
    let (letter, text) = data.split_first().unwrap_or((&0, &[]));
    let (_, parse) = PARSERS.iter().find(|(known, _)| known == letter).unwrap_or(&PARSERS[0]);
    within(50_000, || parsed(&String::from_utf8_lossy(text), parse).map(|start| check(&start)))
}

/// A line of tints, and then a graph.
pub fn graph(data: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(data);
    let (tints, text) = head(&text);
    within(50_000, || {
        let graph: Graph = parsed(text, str::parse)?;
        let again: Graph = read_back(&graph);
        assert_eq!(again.to_string(), graph.to_string());
        assert_eq!((again.order(), again.edges().count()), (graph.order(), graph.edges().count()));
        for game in [rulesets::col, rulesets::snort] {
            check(&parsed(tints, |tints| game(&graph, Some(tints).filter(|t| !t.is_empty())))?);
        }
        check(&rulesets::node_kayles(&graph)?);
        check(&rulesets::arc_kayles(&graph)?);
        Ok(())
    })
}

/// The position and its first options read back, and the search, the value and the rules agree.
pub(super) fn check(position: &Position) {
    let options = Player::BOTH.map(|player| position.moves(player));
    let followers = || options.iter().flat_map(|side| side.iter().take(2)).chain([position]);
    for follower in followers() {
        let again: Sum = read_back(follower);
        for player in Player::BOTH {
            let can_move = !follower.moves(player).is_empty();
            assert_eq!(!again.moves(player).is_empty(), can_move, "{follower}");
        }
    }
    let again: Sum = read_back(position);
    for (player, options) in Player::BOTH.into_iter().zip(&options) {
        let count = |texts: Vec<String>| BTreeSet::from_iter(texts).len();
        let ours = count(options.iter().map(Position::to_string).collect());
        let theirs = count(again.moves(player).iter().map(Sum::to_string).collect());
        assert_eq!(ours, theirs, "{position}");
    }
    let outcome = position.outcome();
    let [left, right] = options.each_ref().map(|side| side.iter().map(Position::value));
    assert_eq!(position.value(), Game::new(left, right), "{position}");
    assert_eq!(position.value().outcome(), outcome, "{position}");
    for follower in followers() {
        assert_eq!(read_back::<Game>(follower), follower.value(), "{follower}");
    }
}
