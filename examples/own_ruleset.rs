//! A game of your own. In Push, Left's pieces and Right's stand in a row with gaps. A move pushes
//! one of your pieces a step to the left, with all that touch it there; the first cell is a cliff.

use cgtk::{Player, Ruleset, Solver};

struct Push;

impl Ruleset for Push {
    type Position = Vec<Option<Player>>;

    fn moves(&self, row: &Self::Position, player: Player, mut visit: impl FnMut(Self::Position)) {
        for piece in (0..row.len()).filter(|&cell| row[cell] == Some(player)) {
            let mut after = row.clone();
            after.remove(row[..piece].iter().rposition(Option::is_none).unwrap_or(0));
            after.insert(piece, None);
            visit(after);
        }
    }
}

fn main() {
    let solver = Solver::new(Push);
    for gaps in 0..6 {
        let row = [vec![None; gaps], vec![Some(Player::Left), Some(Player::Right)]].concat();
        println!("{}LR = {}, class {}", ".".repeat(gaps), solver.value(&row), solver.outcome(&row));
    }
}
