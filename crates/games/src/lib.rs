//! Rules, notation and evaluation, a module for each game.
