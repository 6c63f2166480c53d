//! A thermograph in a few lines of text.

use super::thermograph::share;
use crate::number::Dyadic;
use crate::player::Player;
use crate::text::brief;
use crate::theory::Thermograph;

/// The lines that the walls take.
const ROWS: usize = 4;

/// The walls from temperature 0 to the mast, or from −1 if the game is not hot, with the values at
/// both ends and the temperatures. Each line is a quarter of the way, so small bends do not show.
/// A number, which has no walls above 0, gets no lines.
pub(crate) fn thermograph_lines(
    thermograph: &Thermograph,
    write: impl Fn(&Dyadic) -> String,
) -> Vec<String> {
    let (top, mean) = (thermograph.temperature(), thermograph.mean());
    if *top < Dyadic::from(0) {
        return Vec::new();
    }
    let bottom = Dyadic::from(if top.is_zero() { -1 } else { 0 });
    let step = &(top - &bottom) * &Dyadic::new(1, ROWS.ilog2().into());
    let write = |number: &Dyadic| brief(&write(number));
    // How many columns a wall lies from the mast, `row` lines below its foot.
    let reach = |player: Player, row: usize| {
        let stop = thermograph.stop(player, &(top - &(&step * &Dyadic::from(row))));
        share(&player.signed(&stop - mean), &step).round() as usize
    };
    let feet = Player::BOTH.map(|player| write(&thermograph.stop(player, &bottom)));
    let [left, right] = Player::BOTH.map(|player| reach(player, ROWS));
    let (mast, mean) = (write(mean).len() / 2, write(mean));
    let mast = mast.max(left + feet[0].len());
    let mut lines =
        vec![format!("{:1$}{mean}", "", mast - mean.len() / 2), format!("{:mast$}|", "")];
    for row in 0..ROWS {
        let mut line = vec![' '; mast + right + 2];
        for player in Player::BOTH {
            let (upper, lower) = (reach(player, row), reach(player, row + 1));
            // Upright walls that have parted from the mast stand just outside their last slope.
            let (symbol, out) = match lower > upper {
                true => (player.pick('/', '\\'), lower),
                false => ('|', lower),
            };
            line[player.pick(mast - out, mast + out)] = symbol;
        }
        lines.push(String::from_iter(line));
    }
    let width = (left + right).max(2) - 1;
    let end = mast - left + 1;
    lines.push(format!("{:>end$}{:width$}{}", feet[0], "", feet[1]));
    let margin = lines.iter().map(String::len).max().unwrap_or(0);
    for (line, temperature) in [(1, top), (ROWS + 2, &bottom)] {
        lines[line] = format!("{:margin$}   t = {}", lines[line], write(temperature));
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}
