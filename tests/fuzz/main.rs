//! The checks of the fuzz targets, on their seeds. `fuzz/run` tries them on other inputs.

pub mod checks;
mod finds;

/// Every line of the target's seeds must be accepted and pass its checks. A `¶` is a line end.
#[track_caller]
fn accepts_its_seeds(target: &str, check: fn(&[u8]) -> cgtk::Result<()>) {
    let seeds = std::fs::read_to_string(format!("tests/fuzz/seeds/{target}.txt")).unwrap();
    assert!(seeds.lines().count() > 1);
    for seed in seeds.lines() {
        assert_eq!(check(seed.replace('¶', "\n").as_bytes()), Ok(()), "{seed}");
    }
}

macro_rules! targets {
    ($($target:ident),+) => {$(
        #[test]
        fn $target() {
            accepts_its_seeds(stringify!($target), checks::$target);
        }
    )+};
}
targets!(expression, position, graph, board, heap_code, strategy, checkpoint);
