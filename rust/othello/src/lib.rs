//! Othello: rules, evaluation, search and the endgame solver.
