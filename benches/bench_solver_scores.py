"""The solver's scores against published ones: problem files, and WTHOR at 24 empty squares."""

from benches.inputs import public_data, solved_positions
from benches.measure import Figure
from flipstakes import othello

# Whether each move's score is checked too. The solver's own benchmark checks FFO 40 to 59.
PROBLEM_FILES = {"fforum-1-19.obf": True, "fforum-20-39.obf": True, "hard-20.obf": False}


def problem_scores(engine, name, every_move):
    """For each score: where it stands, ours, and the stored one."""
    for number, problem in enumerate(othello.read_problems(public_data(f"obf/{name}")), 1):
        yield f"line {number}", engine.solve(problem.board).lower, problem.score
        if every_move:
            ours = {each.move: each.lower for each in engine.analyze(problem.board, depth=64)}
            for move, stored in problem.move_scores.items():
                yield f"line {number} {move}", ours[move], stored


def wthor_scores(engine):
    earlier = list(solved_positions(range(2016, 2023)))
    # Positions with few moves are the quickest to solve.
    earlier.sort(key=lambda position: len(position[1].legal_moves()))
    for name, board, stored in [*list(solved_positions([2023]))[:400], *earlier[:1600]]:
        yield name, engine.solve(board).lower, stored


def differences(name, scores):
    scores = list(scores)
    wrong = [f"; {at} is {ours:+}, not {stored:+}" for at, ours, stored in scores if ours != stored]
    return Figure(f"scores that differ, {name}", len(wrong), f"of {len(scores):,}{''.join(wrong)}")


def figures():
    for threads in (1, 2):
        engine = othello.Engine(threads)
        for name, every_move in PROBLEM_FILES.items():
            scores = problem_scores(engine, name, every_move)
            yield differences(f"{name}, threads={threads}", scores)
    yield differences("WTHOR", wthor_scores(othello.Engine(2)))
