"""The analysis board of Othello."""

from typing import Any

from flipstakes._session import SaveFile
from flipstakes._session.othello import STUDIES, Analyzer, Explorer, Node, Study
from flipstakes._support.files import error_context
from flipstakes.othello import Board, BookMove, Color, Game, Move, ReviewedMove, opening_name
from flipstakes.web.kinds import positions

FOLDER = STUDIES


def choices() -> dict[str, Any]:
    return {}


def of(game: Game, explorer: Explorer, review: bool = False) -> Study:
    study = Study.of(game, Analyzer(positions.SECONDS), explorer)
    study.wants_review = review and bool(game.moves)
    return study


def create(options: dict[str, Any], explorer: Explorer) -> Study:
    """From moves, or from one of the explorer's games, at the position that led to it."""
    game = positions.game_from(options)
    if "example" not in options:
        return of(game, explorer)
    if type(index := options["example"]) is not int or not 0 <= index < len(explorer.games):
        raise ValueError("the explorer has no such game")
    study, wanted = of(explorer.games[index], explorer), game.board.canonical()
    found = (node for node in study.line if node.board.canonical() == wanted)
    study.current = next(found, study.current)
    return study


def resume(file: SaveFile, explorer: Explorer) -> Study:
    fields = file.read()
    with error_context(file.path):
        return Study.from_dict(fields, file, Analyzer(positions.SECONDS), explorer)


def adopt(fields: dict[str, Any], explorer: Explorer) -> Study | None:
    if fields.get("format") != Study.FORMAT:
        return None
    return Study.from_dict(fields, SaveFile(STUDIES), Analyzer(positions.SECONDS), explorer)


def summary(fields: dict[str, Any]) -> dict[str, Any] | None:
    tree = Study.from_dict(fields, SaveFile(STUDIES), Analyzer(0), Explorer()).tree
    if (game := tree.game(tree.root.end())).board == Board():
        return None
    return positions.heading(game) | {"board": game.board.to_text()}


def state(study: Study) -> dict[str, Any]:
    tree, board, review = study.tree, study.current.board, study.review
    whole = tree.game(tree.root.end())
    return positions.position(board, positions.names(whole)) | {
        **positions.heading(whole),
        "nodes": [_node(study, node) for node in tree.root.below()],
        "current": study.current.id,
        "opening": opening_name(tree.game(study.current)),
        "showsScores": study.shows_scores,
        "scores": positions.scores(study.scores),
        "isSearching": study.is_searching,
        "book": [_book_move(board, each) for each in study.book_moves],
        "explorer": _findings(study),
        "progress": study.reviewed if study.wants_review and not review else None,
        "review": review
        and {
            "conclusion": review.conclusion,
            "loss": {color.value: review.loss(color) for color in Color},
        },
        "retry": study.mistake
        and {"node": study.mistake.id, "attempt": study.attempt and _verdict(study.attempt)},
    }


def act(study: Study, command: list[Any]) -> None:
    match command:
        case ["play", *moves] if all(isinstance(move, str) for move in moves):
            study.play(*map(Move, moves))
        case ["go", int(node)]:
            study.go(study.tree[node])
        case ["promote"]:
            study.promote()
        case ["remove"]:
            study.remove()
        case ["comment", int(node), str(text)]:
            study.comment(study.tree[node], text)
        case ["scores"]:
            study.toggle_scores()
        case ["review"]:
            study.ask_review()
        case ["retry", int() | None as node]:
            study.retry(None if node is None else study.tree[node])
        case ["better"]:
            study.show_better_line()
        case ["answer"]:
            study.show_answer()
        case _:
            raise ValueError("there is no such command")


def _node(study: Study, node: Node) -> dict[str, Any]:
    before, verdict = node.parent.board if node.parent else None, study.verdicts.get(node)
    lead = study.leads.get(node.board)
    if verdict:
        lead = verdict.score if verdict.color == Color.BLACK else -verdict.score
    return positions.step(study.tree.root.board, before, node.move, node.board) | {
        "id": node.id,
        "parent": node.parent and node.parent.id,
        "comment": node.note.comment.encode(errors="replace").decode(),
        "lead": lead,
        "review": verdict and _verdict(verdict),
        "turns": bool(verdict and verdict.mark and study.review)
        and verdict is (study.review and study.review.turning_point),
    }


def _verdict(move: ReviewedMove) -> dict[str, Any]:
    return {"loss": move.loss, "mark": move.mark, "exact": move.exact, "best": str(move.best)}


def _book_move(board: Board, found: BookMove) -> dict[str, Any]:
    opening = opening_name(board.play(found.move))
    return {"move": str(found.move), "score": found.score, "opening": opening}


def _findings(study: Study) -> dict[str, Any] | None:
    if not (games := study.explorer.games):
        return None
    if not (found := study.findings):
        return {"total": len(games)}
    return {
        "total": len(games),
        "games": found.games,
        "moves": [vars(each) | {"move": str(each.move)} for each in found.moves],
        "latest": [{"index": index, **positions.heading(games[index])} for index in found.latest],
    }
