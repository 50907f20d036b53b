//! Long Shot: The Dice Game: races, rules and bots.
