//! Many threads on the one store, with stops and collections in the middle of their work.
//!
//! `CGTK_STRESS_ROUNDS=100 cargo test --test core stress` runs for longer.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use cgtk::{Budget, Calculator, CancelToken, ErrorKind, Value, collect_garbage};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::random::{all_small, hot, large_nimbers, mixed};
use crate::runtime::{alone, threads};

const WORKERS: usize = 6;
const JOBS: usize = 24;

/// Rows of the symbols, of which one that is listed twice is twice as likely.
fn board(symbols: &str, rows: usize, columns: usize) -> impl Strategy<Value = String> + use<> {
    let row = vec(select(Vec::from_iter(symbols.chars())), columns).prop_map(String::from_iter);
    vec(row, rows).prop_map(|rows| rows.join("|"))
}

/// Expressions that between them use every table that threads share.
fn job() -> impl Strategy<Value = String> {
    prop_oneof![
        (mixed(3), mixed(3)).prop_map(|(g, h)| format!("{g:?} + {h:?}")),
        (large_nimbers(2), mixed(2)).prop_map(|(g, h)| format!("{g:?} <| {h:?}")),
        (hot(3), hot(2)).prop_map(|(g, h)| format!("let g = {g:?} - {h:?} in [mean(g), rcf(g)]")),
        all_small(3).prop_map(|g| format!("atomic_weight({g:?})")),
        board("LR", 1, 40).prop_map(|word| format!("outcome({word})")),
        board("LR", 1, 12),
        board("........#", 4, 5).prop_map(|cells| format!("domineering(\"{cells}\")")),
        board("xxoo.", 3, 4).prop_map(|cells| format!("clobber(\"{cells}\")")),
        (board(".....#", 4, 5), board("tf.", 1, 9)).prop_map(|(cells, strip)| {
            format!("outcome(domineering(\"{cells}\") + toads_and_frogs(\"{strip}\"))")
        }),
        board("....lr", 1, 9).prop_map(|tints| format!("snort(grid(3, 3), \"{tints}\")")),
        (0..3000).prop_map(|heap| format!("heap(\"0.6\", {heap})")),
        (0..14).prop_map(|heap| format!("genus(kayles({heap}))")),
    ]
}

fn answer(job: &str, budget: &Budget) -> cgtk::Result<(Value, String)> {
    budget.run(|| {
        let value = Calculator::new().eval(job).unwrap();
        let text = value.to_string();
        (value, text)
    })
}

/// Tries a job under ever looser limits until it ends.
fn persist(job: &str, worker: usize, token: &CancelToken, stops: &AtomicUsize) -> (Value, String) {
    let attempt = |attempt: u32| {
        token.reset();
        let budget = threads(1 + worker % 3);
        let budget = match attempt {
            ..8 if worker.is_multiple_of(2) => budget.work_limit(40 * 3u64.pow(attempt)),
            ..4 => budget.cancel_token(token.clone()),
            _ => budget,
        };
        let stopped = |error: &cgtk::Error| {
            assert!(matches!(error.kind(), ErrorKind::Stopped(_)), "{error}");
            stops.fetch_add(1, Relaxed);
        };
        answer(job, &budget).inspect_err(stopped).ok()
    };
    (0..).find_map(attempt).unwrap()
}

/// Every worker's answers to all the jobs. Pairs of workers go through them in step.
fn crowd(jobs: &[String], stops: &AtomicUsize) -> Vec<Vec<(Value, String)>> {
    let tokens: [CancelToken; WORKERS] = Default::default();
    let is_done = AtomicBool::new(false);
    let work = |worker: usize| {
        let start = worker / 2 * 5;
        let order = jobs[start..].iter().chain(&jobs[..start]);
        let mut answers =
            Vec::from_iter(order.map(|job| persist(job, worker, &tokens[worker], stops)));
        answers.rotate_right(start);
        answers
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for token in tokens.iter().cycle().take_while(|_| !is_done.load(Relaxed)) {
                token.cancel();
                collect_garbage();
                std::thread::sleep(Duration::from_micros(300));
            }
        });
        let workers = Vec::from_iter((0..WORKERS).map(|worker| scope.spawn(move || work(worker))));
        let results = Vec::from_iter(workers.into_iter().map(|worker| worker.join()));
        is_done.store(true, Relaxed);
        results.into_iter().map(Result::unwrap).collect()
    })
}

#[test]
fn a_crowd_that_is_stopped_and_collected_gets_the_answers_of_one_thread() {
    alone(|| {
        let rounds = std::env::var("CGTK_STRESS_ROUNDS").map_or(4, |text| text.parse().unwrap());
        let (mut runner, stops) = (TestRunner::deterministic(), AtomicUsize::new(0));
        for _ in 0..rounds {
            let jobs = vec(job(), JOBS).new_tree(&mut runner).unwrap().current();
            let results = crowd(&jobs, &stops);
            // What the crowd left in the caches must not serve as the reference.
            collect_garbage();
            for (index, job) in jobs.iter().enumerate() {
                let (expected, expected_text) = answer(job, &threads(1)).unwrap();
                for (value, text) in results.iter().map(|answers| &answers[index]) {
                    assert_eq!(*text, expected_text, "{job}");
                    // Equal games are one node of the store, whichever thread made them.
                    assert_eq!(value.to_game().ok(), expected.to_game().ok(), "{job}");
                }
            }
        }
        println!("{} answers after {stops:?} stops", rounds * JOBS * WORKERS);
        assert!(stops.into_inner() >= rounds);
    });
}
