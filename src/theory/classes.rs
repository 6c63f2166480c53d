//! Tests for the named classes of games.

use crate::game::Game;
use crate::player::Player;

impl Game {
    /// Whether this is a number.
    pub fn is_number(&self) -> bool {
        self.to_number().is_some()
    }

    /// Whether this is an integer.
    pub fn is_integer(&self) -> bool {
        self.to_number().is_some_and(|number| number.exponent() == 0)
    }

    /// Whether this is a nimber, as 0 is.
    pub fn is_nimber(&self) -> bool {
        self.to_nimber().is_some()
    }

    /// Whether this is a number plus an infinitesimal: its stops are equal.
    pub fn is_numberish(&self) -> bool {
        self.stop(Player::Left) == self.stop(Player::Right)
    }

    /// Whether both stops are 0, as they are for 0 itself.
    pub fn is_infinitesimal(&self) -> bool {
        Player::BOTH.into_iter().all(|player| self.stop(player).is_zero())
    }

    /// Whether, throughout the canonical form, one player can move exactly when the other can.
    pub fn is_all_small(&self) -> bool {
        self.inspect(|engine, id| {
            let nodes = engine.post_order(id);
            nodes
                .into_iter()
                .filter_map(|id| engine.store.nus(id))
                .all(|leaf| leaf.number.is_zero())
        })
    }

    /// Whether this is `{x|y}` for numbers x > y.
    pub fn is_switch(&self) -> bool {
        self.inspect(|engine, id| {
            let node = engine.node(id);
            !node.is_nus()
                && node
                    .sides()
                    .iter()
                    .all(|side| matches!(side, [only] if engine.node(*only).is_number()))
        })
    }
}
