//! Thermographs: the stops of a game as a function of a tax t on each move.

use std::rc::Rc;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::wall::Wall;
use crate::game::{Engine, Game, Id, Nus};
use crate::number::Dyadic;
use crate::player::{ByPlayer, Player};
use crate::runtime::deep;

/// The Left and Right stops of a game cooled by t, for all t ≥ −1.
///
/// ```
/// use cgtk::{Dyadic, Game, Player};
///
/// let thermograph = "{4|{1|-1}}".parse::<Game>()?.thermograph();
/// assert_eq!(thermograph.temperature(), &Dyadic::from(2));
/// assert_eq!(thermograph.stop(Player::Right, &Dyadic::from(1)), Dyadic::from(1));
/// # Ok::<(), cgtk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph {
    /// Each wall as its player sees it, so Right's is negated.
    walls: ByPlayer<Wall>,
    temperature: Dyadic,
    mean: Dyadic,
}

impl Thermograph {
    /// Where the walls meet.
    pub fn temperature(&self) -> &Dyadic {
        &self.temperature
    }

    /// The value of the mast, above the temperature.
    pub fn mean(&self) -> &Dyadic {
        &self.mean
    }

    /// The wall of `player` at temperature `t`. Below −1 it is taken at −1.
    pub fn stop(&self, player: Player, t: &Dyadic) -> Dyadic {
        player.signed(self.walls[player].at(t.max(&Dyadic::from(-1))))
    }

    /// The `(temperature, value)` points of the wall of `player`, from t = −1 up to the foot of the
    /// mast. The wall is straight between them.
    pub fn corners(&self, player: Player) -> Vec<(Dyadic, Dyadic)> {
        let below = self.walls[player].corners().filter(|(t, _)| *t < self.temperature);
        let foot = (self.temperature.clone(), self.mean.clone());
        below.map(|(t, value)| (t, player.signed(value))).chain([foot]).collect()
    }
}

/// The thermographs of the nodes of a DAG, each computed once.
pub(super) struct Thermographs {
    /// Means and temperatures need the walls only from 0 up, where those of numbers are trivial.
    from_zero: bool,
    known: FxHashMap<Id, Rc<Thermograph>>,
}

impl Thermographs {
    pub(super) fn from_zero() -> Thermographs {
        Thermographs { from_zero: true, known: FxHashMap::default() }
    }

    pub(super) fn of(&mut self, engine: &mut Engine<'_>, id: Id) -> Rc<Thermograph> {
        if let Some(known) = self.known.get(&id) {
            return known.clone();
        }
        engine.tick();
        let thermograph = Rc::new(match engine.store.nus(id) {
            Some(nus) if self.from_zero || (nus.is_number() && nus.number.exponent() == 0) => {
                self.mast(nus)
            }
            Some(nus) => self.by_options(engine, engine.store.intern_nus(smallest_alike(nus))),
            None => self.by_options(engine, id),
        });
        self.known.insert(id, thermograph.clone());
        thermograph
    }

    fn mast(&self, nus: &Nus) -> Thermograph {
        let start = Dyadic::from(if self.from_zero { 0 } else { -1 });
        Thermograph {
            walls: ByPlayer::from_fn(|player| {
                Wall::level(start.clone(), player.signed(nus.number.clone()))
            }),
            temperature: Dyadic::new(-i32::from(nus.is_number()), nus.number.exponent()),
            mean: nus.number.clone(),
        }
    }

    fn by_options(&mut self, engine: &mut Engine<'_>, id: Id) -> Thermograph {
        let mut walls = ByPlayer::from_fn(|player| {
            let options = engine.options(id, player).into_iter();
            let taxed =
                options.map(|option| deep(|| self.of(engine, option)).walls[!player].taxed());
            taxed.reduce(|best, wall| best.max(&wall)).expect("only integers lack options")
        });
        let temperature = walls[Player::Left].meeting(&walls[Player::Right]);
        for player in Player::BOTH {
            walls[player].level_off(&temperature);
        }
        Thermograph { mean: walls[Player::Left].at(&temperature), walls, temperature }
    }
}

/// A game with the same thermograph: walls stop changing after three ups and the nimber ∗2.
fn smallest_alike(nus: &Nus) -> Nus {
    let ups = nus.ups.clone().clamp(BigInt::from(-3), BigInt::from(3));
    Nus::new(nus.number.clone(), ups, nus.nimber.clone().min(BigUint::from(2u8)))
}

impl Game {
    /// The exact thermograph.
    pub fn thermograph(&self) -> Thermograph {
        let mut thermographs = Thermographs { from_zero: false, known: FxHashMap::default() };
        self.inspect(|engine, id| Thermograph::clone(&thermographs.of(engine, id)))
    }

    /// The average value of each of many copies.
    pub fn mean(&self) -> Dyadic {
        self.inspect(|engine, id| Thermographs::from_zero().of(engine, id).mean.clone())
    }

    /// How urgent it is to move: the tax at which the game freezes. It is −1/2^k for a number
    /// m/2^k in lowest terms, and 0 for a number plus an infinitesimal that is not 0.
    pub fn temperature(&self) -> Dyadic {
        self.inspect(|engine, id| Thermographs::from_zero().of(engine, id).temperature.clone())
    }
}
