//! One side of a thermograph.

use crate::number::Dyadic;

/// A continuous function of the temperature t, as one player sees it: larger is better. It is made
/// of stretches that are level or fall with slope −1, so all its corners are dyadic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wall(Vec<Stretch>);

/// From `start` up to the start of the next stretch, the function is `base`, less t if `falling`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stretch {
    start: Dyadic,
    base: Dyadic,
    falling: bool,
}

impl Stretch {
    fn at(&self, t: &Dyadic) -> Dyadic {
        if self.falling { &self.base - t } else { self.base.clone() }
    }
}

impl Wall {
    pub(super) fn level(start: Dyadic, value: Dyadic) -> Wall {
        Wall(vec![Stretch { start, base: value, falling: false }])
    }

    /// The value at `t`. Below its start the first stretch is extended.
    pub(super) fn at(&self, t: &Dyadic) -> Dyadic {
        self.0[self.0.partition_point(|stretch| stretch.start <= *t).saturating_sub(1)].at(t)
    }

    /// The temperature and value at the start of each stretch.
    pub(super) fn corners(&self) -> impl Iterator<Item = (Dyadic, Dyadic)> {
        self.0.iter().map(|stretch| (stretch.start.clone(), stretch.at(&stretch.start)))
    }

    /// What the other player gets by moving here and paying the tax t.
    pub(super) fn taxed(&self) -> Wall {
        let flip = |stretch: &Stretch| Stretch {
            start: stretch.start.clone(),
            base: -&stretch.base,
            falling: !stretch.falling,
        };
        Wall(self.0.iter().map(flip).collect())
    }

    /// Appends the line of `stretch` from `start` on, unless the wall is already on it.
    fn follow(&mut self, start: Dyadic, stretch: &Stretch) {
        if self.0.last().is_none_or(|last| last.falling != stretch.falling) {
            self.0.push(Stretch { start, ..stretch.clone() });
        }
    }

    /// The ranges of t on which both walls are straight: start, end if any, and the two stretches.
    fn ranges<'a>(
        &'a self,
        other: &'a Wall,
    ) -> impl Iterator<Item = (&'a Dyadic, Option<&'a Dyadic>, [&'a Stretch; 2])> {
        let mut rests = Some([self.0.as_slice(), other.0.as_slice()]);
        std::iter::from_fn(move || {
            let now = rests?;
            let end = now.iter().filter_map(|rest| rest.get(1)).map(|next| &next.start).min();
            let advance = |rest: &'a [Stretch]| {
                &rest[usize::from(rest.get(1).map(|next| &next.start) == end)..]
            };
            rests = end.map(|_| now.map(advance));
            Some(((&now[0][0].start).max(&now[1][0].start), end, now.map(|rest| &rest[0])))
        })
    }

    /// The better of two walls at each temperature.
    pub(super) fn max(&self, other: &Wall) -> Wall {
        let mut best = Wall(Vec::new());
        for (start, end, mut stretches) in self.ranges(other) {
            stretches.sort_by_cached_key(|stretch| (stretch.at(start), !stretch.falling));
            let [low, high] = stretches;
            best.follow(start.clone(), high);
            let crossing = &high.base - &low.base;
            if high.falling && !low.falling && end.is_none_or(|end| crossing < *end) {
                best.follow(crossing, low);
            }
        }
        best
    }

    /// The least temperature at which this wall and the opponent's have met. Both end falling.
    pub(super) fn meeting(&self, other: &Wall) -> Dyadic {
        let meet = |(start, end, [a, b]): (&Dyadic, Option<&Dyadic>, [&Stretch; 2])| {
            if a.at(start) + b.at(start) <= Dyadic::default() {
                return Some(start.clone());
            }
            let crossing = match (a.falling, b.falling) {
                (false, false) => return None,
                (true, true) => (&a.base + &b.base).half(),
                _ => &a.base + &b.base,
            };
            end.is_none_or(|end| crossing < *end).then_some(crossing)
        };
        self.ranges(other).find_map(meet).expect("two falling walls meet")
    }

    /// Makes the wall level from `t` on: the mast.
    pub(super) fn level_off(&mut self, t: &Dyadic) {
        let mast = Stretch { start: t.clone(), base: self.at(t), falling: false };
        self.0.retain(|stretch| stretch.start < *t);
        self.follow(t.clone(), &mast);
    }
}
