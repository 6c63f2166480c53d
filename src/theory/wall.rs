//! The walls of a thermograph, over exact or machine numbers.

use smallvec::{SmallVec, smallvec};

use crate::number::Dyadic;
use crate::player::{ByPlayer, Player};

/// The numbers that walls are made of.
pub(super) trait Scalar: Clone + Default + Ord {
    fn plus(&self, other: &Self) -> Self;
    fn negative(&self) -> Self;
    fn half(&self) -> Self;
}

impl Scalar for Dyadic {
    fn plus(&self, other: &Dyadic) -> Dyadic {
        self + other
    }

    fn negative(&self) -> Dyadic {
        -self
    }

    fn half(&self) -> Dyadic {
        Dyadic::half(self)
    }
}

/// Two walls and their mast.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Heat<T> {
    /// Each wall as its player sees it, so Right's is negated.
    pub(super) walls: ByPlayer<Wall<T>>,
    pub(super) temperature: T,
    pub(super) mean: T,
}

impl<T: Scalar> Heat<T> {
    /// Walls that are level from `start` on.
    pub(super) fn mast(start: T, mean: T, temperature: T) -> Heat<T> {
        let walls = ByPlayer::new(mean.clone(), mean.negative())
            .map(|base| Wall::level(start.clone(), base));
        Heat { walls, temperature, mean }
    }

    /// That of a game that is not an integer, from those of its options.
    pub(super) fn of_options(options: ByPlayer<SmallVec<[&Heat<T>; 8]>>) -> Heat<T> {
        let mut walls = ByPlayer::from_fn(|player| {
            let taxed = options[player].iter().map(|option| option.walls[!player].taxed());
            taxed.reduce(|best, wall| best.max(&wall)).expect("only integers lack options")
        });
        let temperature = walls[Player::Left].meeting(&walls[Player::Right]);
        for player in Player::BOTH {
            walls[player].level_off(&temperature);
        }
        Heat { mean: walls[Player::Left].at(&temperature), walls, temperature }
    }
}

/// A continuous function of the temperature t, as one player sees it: larger is better. It is made
/// of stretches that are level or fall with slope −1, so all its corners are dyadic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wall<T>(SmallVec<[Stretch<T>; 3]>);

/// From `start` up to the start of the next stretch, the function is `base`, less t if `falling`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stretch<T> {
    start: T,
    base: T,
    falling: bool,
}

impl<T: Scalar> Stretch<T> {
    fn at(&self, t: &T) -> T {
        if self.falling { self.base.plus(&t.negative()) } else { self.base.clone() }
    }
}

impl<T: Scalar> Wall<T> {
    fn level(start: T, value: T) -> Wall<T> {
        Wall(smallvec![Stretch { start, base: value, falling: false }])
    }

    /// The value at `t`. Below its start the first stretch is extended.
    pub(super) fn at(&self, t: &T) -> T {
        self.0[self.0.partition_point(|stretch| stretch.start <= *t).saturating_sub(1)].at(t)
    }

    /// The temperature and value at the start of each stretch.
    pub(super) fn corners(&self) -> impl Iterator<Item = (T, T)> {
        self.0.iter().map(|stretch| (stretch.start.clone(), stretch.at(&stretch.start)))
    }

    /// What the other player gets by moving here and paying the tax t.
    fn taxed(&self) -> Wall<T> {
        let flip = |stretch: &Stretch<T>| Stretch {
            start: stretch.start.clone(),
            base: stretch.base.negative(),
            falling: !stretch.falling,
        };
        Wall(self.0.iter().map(flip).collect())
    }

    /// Appends the line of `stretch` from `start` on, unless the wall is already on it.
    fn follow(&mut self, start: T, stretch: &Stretch<T>) {
        if self.0.last().is_none_or(|last| last.falling != stretch.falling) {
            self.0.push(Stretch { start, ..stretch.clone() });
        }
    }

    /// The ranges of t on which both walls are straight: start, end if any, and the two stretches.
    fn ranges<'a>(
        &'a self,
        other: &'a Wall<T>,
    ) -> impl Iterator<Item = (&'a T, Option<&'a T>, [&'a Stretch<T>; 2])> {
        let mut rests = Some([self.0.as_slice(), other.0.as_slice()]);
        std::iter::from_fn(move || {
            let now = rests?;
            let end = now.iter().filter_map(|rest| rest.get(1)).map(|next| &next.start).min();
            let advance = |rest: &'a [Stretch<T>]| {
                &rest[usize::from(rest.get(1).map(|next| &next.start) == end)..]
            };
            rests = end.map(|_| now.map(advance));
            Some(((&now[0][0].start).max(&now[1][0].start), end, now.map(|rest| &rest[0])))
        })
    }

    /// The better of two walls at each temperature.
    fn max(&self, other: &Wall<T>) -> Wall<T> {
        let mut best = Wall(SmallVec::new());
        for (start, end, [a, b]) in self.ranges(other) {
            let height = |stretch: &Stretch<T>| (stretch.at(start), !stretch.falling);
            let (low, high) = if height(a) <= height(b) { (a, b) } else { (b, a) };
            best.follow(start.clone(), high);
            let crossing = high.base.plus(&low.base.negative());
            if high.falling && !low.falling && end.is_none_or(|end| crossing < *end) {
                best.follow(crossing, low);
            }
        }
        best
    }

    /// The least temperature at which this wall and the opponent's have met. Both end falling.
    fn meeting(&self, other: &Wall<T>) -> T {
        let meet = |(start, end, [a, b]): (&T, Option<&T>, [&Stretch<T>; 2])| {
            if a.at(start).plus(&b.at(start)) <= T::default() {
                return Some(start.clone());
            }
            let crossing = match (a.falling, b.falling) {
                (false, false) => return None,
                (true, true) => a.base.plus(&b.base).half(),
                _ => a.base.plus(&b.base),
            };
            end.is_none_or(|end| crossing < *end).then_some(crossing)
        };
        self.ranges(other).find_map(meet).expect("two falling walls meet")
    }

    /// Makes the wall level from `t` on: the mast.
    fn level_off(&mut self, t: &T) {
        let mast = Stretch { start: t.clone(), base: self.at(t), falling: false };
        self.0.retain(|stretch| stretch.start < *t);
        self.follow(t.clone(), &mast);
    }
}
