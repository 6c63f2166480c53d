//! Cooling, heating and incentives.

use super::thermograph::Thermographs;
use super::{integer_multiple, spread, transform};
use crate::error::{Error, Result};
use crate::game::{Arrangement, Engine, Game, Id, Options, with_engine};
use crate::number::Dyadic;
use crate::player::Player;

fn cool(engine: &mut Engine<'_>, id: Id, t: &Dyadic) -> Id {
    if t.is_zero() {
        return id;
    }
    let mut thermographs = Thermographs::from_zero();
    let refund = engine.store.number(-t);
    let frozen = |engine: &mut Engine<'_>, id| {
        let thermograph = thermographs.of(engine, id);
        (t > thermograph.temperature()).then(|| engine.store.number(thermograph.mean().clone()))
    };
    transform(engine, id, frozen, |engine, _, options| spread(engine, &options, &[refund]))
}

/// The maximal ones among the incentives of `players`.
pub(super) fn incentives(engine: &mut Engine<'_>, id: Id, players: &[Player]) -> Options {
    let mut best = Options::new();
    for &player in players {
        for option in engine.options(id, player) {
            let (gain, loss) = player.orient(option, id);
            let incentive = engine.sub(gain, loss);
            engine.offer(Player::Left, &mut best, incentive);
        }
    }
    best
}

impl Game {
    /// The game with a tax of `t` on each move, frozen at its mean once `t` passes its temperature.
    ///
    /// # Errors
    ///
    /// Unless `t` > −1.
    pub fn cool(&self, t: &Dyadic) -> Result<Game> {
        if *t <= Dyadic::from(-1) {
            return Err(Error::input(format!("a game is cooled by a number above -1, not by {t}")));
        }
        Ok(self.map(|engine, id| cool(engine, id, t)))
    }

    /// The game cooled by its own temperature. A number freezes to itself.
    #[must_use]
    pub fn freeze(&self) -> Game {
        let t = self.temperature().max(Dyadic::default());
        self.map(|engine, id| cool(engine, id, &t))
    }

    /// The game with a reward of `t` for each move until a number is reached.
    #[must_use]
    pub fn heat(&self, t: &Game) -> Game {
        self.combine(t, |engine, id, t| {
            let unchanged = |engine: &mut Engine<'_>, id| {
                (t == Id::ZERO || engine.node(id).is_number()).then_some(id)
            };
            transform(engine, id, unchanged, |engine, _, options| spread(engine, &options, &[t]))
        })
    }

    /// Overheating from `s` to `t`: an integer n becomes n copies of `s`, and every other move is
    /// rewarded with `t`.
    #[must_use]
    pub fn overheat(&self, s: &Game, t: &Game) -> Game {
        self.combine(t, |engine, id, t| {
            let s = engine.id(s);
            let integer = |engine: &mut Engine<'_>, id| integer_multiple(engine, id, s);
            transform(engine, id, integer, |engine, _, options| spread(engine, &options, &[t]))
        })
    }

    /// The maximal gains G^L − G of Left's moves, or G − G^R of Right's.
    #[doc(alias("left_incentives", "right_incentives"))]
    pub fn incentives_of(&self, player: Player) -> Vec<Game> {
        self.best_incentives(&[player])
    }

    /// The maximal incentives of both players together.
    pub fn incentives(&self) -> Vec<Game> {
        self.best_incentives(&Player::BOTH)
    }

    fn best_incentives(&self, players: &[Player]) -> Vec<Game> {
        with_engine(|engine| {
            let mut best = incentives(engine, engine.id(self), players);
            Arrangement::new(engine.store).games(&mut best)
        })
    }
}
