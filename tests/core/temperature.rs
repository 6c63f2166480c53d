//! Thermographs, cooling and heating: against the definitions, and the theorems.

use cgtk::Player::{Left, Right};
use cgtk::{Budget, ByPlayer, Dyadic, Game, Notation, Outcome, Player};
use proptest::prelude::*;

use crate::game;
use crate::naive::{Naive, Node};
use crate::random::{check, hot, mixed, values};

/// Walls are sampled at every multiple of 2^-FINENESS from t = -1 up to `HOTTEST`.
const FINENESS: u64 = 7;
const UNIT: i64 = 1 << FINENESS;
const HOTTEST: i64 = 8;

fn taxes() -> impl Iterator<Item = i64> + Clone {
    -UNIT..=HOTTEST * UNIT
}

/// A thermograph as samples, in units of the grid.
#[derive(Clone)]
struct Sampled {
    walls: ByPlayer<Vec<i64>>,
    temperature: i64,
    mean: i64,
}

fn sampled(naive: &Naive, g: Node) -> Sampled {
    naive.fold(g, |node, options: ByPlayer<Vec<Sampled>>| {
        if let Some(integer) = naive.as_integer(node) {
            let mean = i64::from(integer) * UNIT;
            let walls = ByPlayer::from_fn(|_| taxes().map(|_| mean).collect());
            return Sampled { walls, temperature: -UNIT, mean };
        }
        let mut walls = ByPlayer::from_fn(|player| {
            let sign = player.pick(1, -1);
            let best = |(index, t): (usize, i64)| {
                let stops = options[player].iter().map(|option| option.walls[!player][index]);
                sign * (stops.map(|stop| sign * stop).max().unwrap() - t)
            };
            Vec::from_iter(taxes().enumerate().map(best))
        });
        let meeting = (0..).find(|&index| walls[Left][index] <= walls[Right][index]).unwrap();
        let mean = walls[Left][meeting];
        assert_eq!(mean, walls[Right][meeting], "the grid is too coarse");
        Player::BOTH.into_iter().for_each(|player| walls[player][meeting..].fill(mean));
        Sampled { walls, temperature: meeting as i64 - UNIT, mean }
    })
}

fn exact(units: i64) -> Dyadic {
    Dyadic::new(units, FINENESS)
}

fn cool(naive: &mut Naive, g: Node, t: &Dyadic) -> Node {
    let graph = sampled(naive, g);
    if *t > exact(graph.temperature) {
        return naive.number(&exact(graph.mean));
    }
    let tax = naive.number(t);
    naive.define(("cool", g, tax), |naive, player| {
        naive.each(g, player, |naive, option| {
            let cooled = cool(naive, option, t);
            naive.shift(!player, cooled, tax)
        })
    })
}

/// Overheats from `s` if there is one, and otherwise heats.
fn heat(naive: &mut Naive, g: Node, s: Option<Node>, t: Node) -> Node {
    match (s, naive.as_integer(g)) {
        (Some(s), Some(integer)) => return naive.times(s, integer),
        (None, _) if naive.as_number(g).is_some() => return g,
        _ => {}
    }
    let sides = ByPlayer::from_fn(|player| {
        naive.each(g, player, |naive, option| {
            let heated = heat(naive, option, s, t);
            naive.shift(player, heated, t)
        })
    });
    naive.canonical(sides)
}

fn quarters(range: std::ops::Range<i32>) -> impl Strategy<Value = Dyadic> {
    range.prop_map(|quarters| Dyadic::new(quarters, 2))
}

#[test]
fn thermographs_follow_the_definition() {
    let mut naive = Naive::default();
    let ups_and_stars = (-6..=6, 0..6u32).prop_map(|(n, m)| Game::up().times(n) + Game::nimber(m));
    check(400, prop_oneof![3 => values(mixed(3)), 1 => ups_and_stars], |game| {
        let g = naive.read(&game);
        let (expected, graph) = (sampled(&naive, g), game.thermograph());
        assert_eq!([graph.temperature(), &game.temperature()], [&exact(expected.temperature); 2]);
        assert_eq!([graph.mean(), &game.mean()], [&exact(expected.mean); 2]);
        for player in Player::BOTH {
            for (t, &stop) in taxes().zip(&expected.walls[player]).step_by(3) {
                assert_eq!(graph.stop(player, &exact(t)), exact(stop), "{player} at {t}/{UNIT}");
            }
        }
    });
}

#[test]
fn cooling_follows_the_definition() {
    let mut naive = Naive::default();
    check(300, (mixed(2), quarters(-3..10)), |(tree, t)| {
        let g = naive.eval(&tree);
        let expected = cool(&mut naive, g, &t);
        naive.confirm(&tree.value().cool(&t).unwrap(), expected);
    });
}

#[test]
fn heating_and_overheating_follow_the_definitions() {
    let mut naive = Naive::default();
    check(150, (mixed(1), hot(0), hot(0)), |(g, s, t)| {
        let nodes = [&g, &s, &t].map(|tree| naive.eval(tree));
        let heated = heat(&mut naive, nodes[0], None, nodes[2]);
        naive.confirm(&g.value().heat(&t.value()), heated);
        let overheated = heat(&mut naive, nodes[0], Some(nodes[1]), nodes[2]);
        naive.confirm(&g.value().overheat(&s.value(), &t.value()), overheated);
    });
}

#[test]
fn means_add_and_a_sum_is_no_hotter_than_its_parts() {
    check(400, [values(hot(2)), values(mixed(2))], |[a, b]| {
        let (sum, hottest) = (&a + &b, a.temperature().max(b.temperature()));
        assert_eq!(sum.mean(), a.mean() + b.mean());
        assert!(sum.temperature() <= hottest);
        assert!(a.temperature() == b.temperature() || sum.temperature() == hottest);
    });
}

#[test]
fn cooling_is_linear_and_composes() {
    let inputs = (values(hot(2)), values(hot(2)), quarters(0..9), quarters(0..5));
    check(300, inputs, |(a, b, t, u)| {
        let cool = |game: &Game, t| game.cool(t).unwrap();
        assert_eq!(cool(&(&a + &b), &t), cool(&a, &t) + cool(&b, &t));
        assert_eq!(cool(&cool(&a, &t), &u), cool(&a, &(&t + &u)));
        assert!((a.freeze() - Game::from(a.mean())).is_infinitesimal());
    });
}

#[test]
fn incentives_are_the_maximal_gains() {
    check(200, values(mixed(2)), |game| {
        let gains_of = |player: Player| {
            Vec::from_iter(game.options(player).map(|to| player.pick(&to - &game, &game - &to)))
        };
        let cases = [
            (game.incentives_of(Left), gains_of(Left)),
            (game.incentives_of(Right), gains_of(Right)),
            (game.incentives(), [gains_of(Left), gains_of(Right)].concat()),
        ];
        for (best, all) in cases {
            for gain in &all {
                let copies = best.iter().filter(|&held| held == gain).count();
                assert_eq!(copies, usize::from(!all.iter().any(|other| other > gain)));
            }
            assert!(best.iter().all(|gain| all.contains(gain)));
        }
    });
}

#[test]
fn twenty_switches_cost_what_their_dag_does() {
    let text = Vec::from_iter((1..=20).map(|n| format!("{{{n}|-{n}}}"))).join(" + ");
    let facts = Budget::new().work_limit(1_000_000).run(|| {
        let sum = game(&text);
        assert_eq!(game(&sum.to_text(Notation::Ascii)), sum);
        assert_eq!((sum.rcf(), sum.is_all_small()), (sum.clone(), false));
        (sum.outcome(), sum.temperature(), sum.stop(Left), sum.to_string().len() < 100_000)
    });
    assert_eq!(facts, Ok((Outcome::Next, 20.into(), 10.into(), true)));
}
