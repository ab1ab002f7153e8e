//! Checks that the tests of several notations share.

use plylab_core::{Evaluator, Notation};
use proptest::string::string_regex;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// The position that `text` must describe.
#[track_caller]
pub fn position<G: Notation>(game: &G, text: &str) -> G::Position {
    game.read(text).unwrap_or_else(|error| panic!("`{text}`: {error}")).position
}

/// Each text must be refused, with a message that contains the cause paired with it.
#[track_caller]
pub fn assert_refused<G: Notation>(game: &G, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let Err(error) = game.read(text) else { panic!("`{text}` was accepted") };
        assert!(error.to_string().contains(cause), "`{text}`: {error}");
    }
}

/// Arbitrary texts, and those that fit `patterns`, must be refused or else give a position that is safe to use.
pub fn assert_no_text_panics<G: Notation>(game: &G, evaluator: &impl Evaluator<G>, patterns: &[&str]) {
    for pattern in patterns.iter().chain(&["(?s).{0,80}"]) {
        let config =
            Config { cases: 1000, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() };
        let result = TestRunner::new(config).run(&string_regex(pattern).unwrap(), |text| {
            let Ok(record) = game.read(&text) else { return Ok(()) };
            let read = record.position;
            assert_eq!(game.key(&position(game, &game.write(&read)), 1), game.key(&read, 1));
            assert_eq!(game.outcome(&read).is_some(), game.legal_moves(&read).is_empty());
            for chosen in game.legal_moves(&read) {
                evaluator.evaluate(game, &read);
                evaluator.priorities(game, &read)(chosen);
                game.outcome(&game.play(&read, chosen));
            }
            Ok(())
        });
        result.unwrap();
    }
}
