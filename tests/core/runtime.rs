//! Budgets, threads and the collector.

use std::num::NonZeroUsize;
use std::process::Command;
use std::time::Duration;

use cgtk::rulesets::word::{Method, Word, count};
use cgtk::{Budget, CancelToken, ErrorKind, Game, StopReason, collect_garbage};

use crate::game;

const MB: usize = 1 << 20;

/// Runs `test` in a process of its own. Memory is measured for the whole process, and the
/// collector does nothing while another test computes.
pub(crate) fn alone(test: impl FnOnce()) {
    const MARK: &str = "CGTK_TEST_ALONE";
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let name = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    // Outside its main arena glibc keeps up to 64 MB of free memory, which would hide what is freed.
    command.env("MALLOC_ARENA_MAX", "1");
    let output = command.args(["--exact", &name]).env(MARK, "1").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

fn resident() -> usize {
    memory_stats::memory_stats().unwrap().physical_mem
}

/// Would take a trillion steps, and as many nodes.
fn endless() -> Game {
    game("^1e12") + game("Tiny(1)")
}

pub(crate) fn threads(count: usize) -> Budget {
    Budget::new().threads(NonZeroUsize::new(count).unwrap())
}

#[track_caller]
fn reason<T>(result: cgtk::Result<T>) -> StopReason {
    match result.err().map(|error| error.kind()) {
        Some(ErrorKind::Stopped(reason)) => reason,
        other => panic!("not stopped: {other:?}"),
    }
}

#[test]
fn each_limit_stops_one_thread_or_many_and_says_which_it_is() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let limits = [
        (threads(3).time_limit(Duration::from_millis(20)), StopReason::Time),
        (threads(3).work_limit(50_000), StopReason::Work),
        (threads(3).memory_limit(1), StopReason::Memory),
        (threads(3).cancel_token(cancelled), StopReason::Cancelled),
    ];
    for (budget, expected) in limits {
        assert_eq!(reason(budget.run(endless)), expected);
        assert_eq!(reason(budget.run(|| count(30..=30, Method::Values))), expected);
    }
}

#[test]
fn a_stop_ends_the_run_whose_limit_it_is() {
    let tight = Budget::new().work_limit(10_000);
    assert_eq!(reason(Budget::new().run(|| tight.run(endless)).unwrap()), StopReason::Work);
    assert_eq!(reason(tight.run(|| Budget::new().run(endless).is_ok())), StopReason::Work);
}

#[test]
fn a_sum_that_is_stopped_again_and_again_still_comes_out_right() {
    let (a, b) = (game("RRRRLRLLL"), game("RRLRRLLRLL"));
    let mut limits = (1..).map(|step| Budget::new().work_limit(step * step * 500));
    assert_eq!(reason(limits.next().unwrap().run(|| &a + &b)), StopReason::Work);
    let sum = limits.find_map(|budget| budget.run(|| &a + &b).ok()).unwrap();
    assert_eq!(sum - b, a);
}

#[test]
fn memory_comes_back_after_a_stop() {
    alone(|| {
        let kept = game("{3|{2|^*}}");
        let budget = Budget::new().memory_limit((resident() + 60 * MB) as u64);
        let before = resident();
        for _ in 0..2 {
            assert_eq!(reason(budget.run(endless)), StopReason::Memory);
            assert!(resident() < before + 20 * MB, "{} MB are held", resident() / MB);
            let counts = budget.run(|| count(14..=14, Method::Values)).unwrap().unwrap();
            assert_eq!(counts[0].distinct_values(), Some(5118));
        }
        assert_eq!(kept, game("{3||2|^*}"));
    });
}

#[test]
fn the_collector_frees_garbage_and_keeps_what_handles_hold() {
    alone(|| {
        drop(game("^20000") + game("Tiny(1)"));
        let kept: Vec<Game> = Word::all(7).map(|word| word.value()).collect();
        let set: std::collections::HashSet<Game> = kept.iter().cloned().collect();
        let describe = || {
            let pairs = kept.iter().zip(kept.iter().rev().skip(5));
            Vec::from_iter(pairs.map(|(a, b)| format!("{a} {} {:?}", a + b, a.partial_cmp(b))))
        };
        let (before, full) = (describe(), resident());
        collect_garbage();
        assert!(resident() + 5 * MB < full);
        assert_eq!(describe(), before);
        assert!(Word::all(7).all(|word| set.contains(&word.value())));
    });
}

#[test]
fn threads_share_values_while_they_collect() {
    alone(|| {
        let words: Vec<Word> = Word::all(6).collect();
        let sums = |start: usize| {
            let mut sums = vec![Game::zero(); words.len()];
            for index in (0..words.len()).map(|step| (start + step) % words.len()) {
                sums[index] = words[index].value() + words[index * 7 % words.len()].value();
                collect_garbage();
            }
            sums
        };
        let results = std::thread::scope(|scope| {
            [0, 1, 17, 40].map(|start| scope.spawn(move || sums(start))).map(|t| t.join().unwrap())
        });
        assert_eq!(results, [sums(0), sums(0), sums(0), sums(0)]);
    });
}

#[test]
fn counts_do_not_depend_on_the_number_of_threads() {
    let counts = |n| threads(n).run(|| count(1..=16, Method::Values)).unwrap().unwrap();
    assert_eq!(counts(5), counts(1));
}
