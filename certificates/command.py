"""Check certificate files and print the verdicts."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from .games import Bargain, Bimatrix, Maximin, Relaxed
from .kinds import describe, loads
from .numbers import Vector
from .verdict import Malformed, Rejected, require

MAX_BYTES = 2**30
EXIT_CODES = {"accepted": 0, "rejected": 1, "unreadable": 2}


def _is_about(certificate: object, game: Bimatrix) -> bool:
    match certificate:
        case Relaxed():
            return certificate.bargain.game == game
        case Bargain():
            return certificate.game == game
        case Maximin(rows, columns, A):
            return (rows, columns) == game[:2] and A.fractions() == Vector(game.A, game.den).fractions()
    return False


def _judge(path: Path, expect: Bimatrix | None) -> tuple[str, str]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Malformed("the file is larger than 1 GiB, the limit")
        certificate = loads(path.read_bytes())
        require(expect is None or _is_about(certificate, expect), "it is not about the given game")
        return "accepted", describe(certificate)
    except OSError as error:
        return "unreadable", str(error.strerror)
    except Rejected as error:
        return "unreadable" if isinstance(error, Malformed) else "rejected", str(error)


def run(paths: Sequence[Path], as_json: bool, expect: Bimatrix | None = None) -> int:
    """Returns the exit code. With `expect`, each certificate must be about that game."""
    verdicts = [(str(path), *_judge(Path(path), expect)) for path in paths]
    if as_json:
        entries = [dict(zip(("file", "status", "message"), verdict)) for verdict in verdicts]
        print(json.dumps({"certificates": entries}), flush=True)
    for file, status, message in verdicts:
        if status == "unreadable" or not as_json:
            line = "".join(c if c.isprintable() else "?" for c in f"{file}: {status}. {message}")
            print(line, file=sys.stderr if status == "unreadable" else sys.stdout, flush=True)
    return max(EXIT_CODES[status] for _, status, _ in verdicts)
