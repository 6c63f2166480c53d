//! Colours by their roles, and pens.

use crate::player::Player;

/// What a colour is for. Left's marks are dark and Right's light or broken, so that they also
/// differ in grey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Role {
    pub(super) name: &'static str,
    /// Six hexadecimal digits.
    pub(super) colour: &'static str,
}

const fn role(name: &'static str, colour: &'static str) -> Role {
    Role { name, colour }
}

impl Role {
    pub(super) const PAPER: Role = role("paper", "ffffff");
    pub(super) const INK: Role = role("ink", "1a1a1a");
    pub(super) const MUTED: Role = role("muted", "666666");
    pub(super) const RULE: Role = role("rule", "b8b8b8");
    pub(super) const CELL: Role = role("cell", "f7f3e8");
    pub(super) const BLOCKED: Role = role("blocked", "555555");
    pub(super) const LEFT: Role = role("left", "17479e");
    pub(super) const RIGHT: Role = role("right", "c62828");
    pub(super) const EITHER: Role = role("either", "2e7d32");
    pub(super) const EITHER_TINT: Role = role("either-tint", "d9efd5");
    pub(super) const NEUTRAL: Role = role("neutral", "8a6240");
    pub(super) const NEUTRAL_TINT: Role = role("neutral-tint", "ecd9bd");
    pub(super) const SERIES: [Role; 4] = [
        role("series-1", "7b3fa0"),
        role("series-2", "b36200"),
        role("series-3", "00787a"),
        role("series-4", "c2187a"),
    ];

    pub(super) fn of(player: Player) -> Role {
        player.pick(Role::LEFT, Role::RIGHT)
    }

    pub(super) fn tint(player: Player) -> Role {
        player.pick(role("left-tint", "c9dcf7"), role("right-tint", "fde0dc"))
    }

    /// The colour of writing on a [`Pen::piece`].
    pub(super) fn on_piece(player: Player) -> Role {
        player.pick(Role::PAPER, Role::INK)
    }
}

/// The lengths of dashes and gaps in turn. Ends are round, so a very short dash is a dot.
pub(super) type Dashes = &'static [f64];

pub(super) const DASHED: Dashes = &[6.0, 4.0];
pub(super) const DOTTED: Dashes = &[0.5, 3.5];

#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub(super) fill: Option<Role>,
    pub(super) stroke: Option<Role>,
    pub(super) width: f64,
    pub(super) dashes: Dashes,
}

impl Pen {
    pub(super) const fn line(role: Role, width: f64) -> Pen {
        Pen { fill: None, stroke: Some(role), width, dashes: &[] }
    }

    pub(super) const fn solid(role: Role) -> Pen {
        Pen { fill: Some(role), stroke: None, width: 0.0, dashes: &[] }
    }

    pub(super) const fn filled(self, role: Role) -> Pen {
        Pen { fill: Some(role), ..self }
    }

    pub(super) const fn broken(self, dashes: Dashes) -> Pen {
        Pen { dashes, ..self }
    }

    /// For what has been used up.
    pub(super) const GONE: Pen = Pen::line(Role::RULE, 1.2).broken(DOTTED);
    /// For what belongs to neither player.
    pub(super) const COUNTER: Pen = Pen::line(Role::NEUTRAL, 1.5).filled(Role::NEUTRAL_TINT);

    pub(super) fn piece(owner: Player) -> Pen {
        Pen::line(Role::of(owner), 1.8).filled(owner.pick(Role::of(owner), Role::tint(owner)))
    }

    /// For a line that stands for a move.
    pub(super) fn mover(player: Player) -> Pen {
        Pen::line(Role::of(player), 1.5).broken(player.pick(&[], DASHED))
    }
}
