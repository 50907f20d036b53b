"""The result file of a match: a line of JSON for the set-up, then one for each game, in order.

It lies below both `arena`, which writes it, and `othello`, which reads games from it.
"""
