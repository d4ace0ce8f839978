import time
from fractions import Fraction
from random import Random

import oracle
import pytest

pytest.importorskip("resource", reason="peers are timed on POSIX only")

from exact.reports import families, peer_forms, peers, timing

LIMIT = 60


@pytest.fixture(autouse=True)
def no_repeats(monkeypatch):
    monkeypatch.setattr(timing, "SAMPLE", 0)


@pytest.fixture(params=peers.NAMES)
def name(request):
    if not peers.installed(request.param):
        pytest.skip(f"{request.param} is not installed")
    return request.param


def test_maximin_agrees_with_the_oracle_in_every_form(name):
    rng = Random(0)
    games = [[[5]], [[-2, -2], [-2, -2]], families.uniform(64)(rng, 3, 4)]
    games += [
        family(rng, 3, 2) for family in (families.signed_hilbert, families.low_rank, families.nearly_tied)
    ]
    values = [oracle.maximin(A) for A in games]
    for peer in peers.entrants([name], (False, True)):
        assert peer.run(peer_forms.maximin, [(A,) for A in games], LIMIT).answer == values, peer


def test_bargain_agrees_with_the_oracle(name):
    rng, half = Random(0), Fraction(1, 2)
    flat, peak = [[half, half], [half, half]], [[1, half], [half, half]]
    games = [(flat, peak), (peak, flat), (flat, flat), ([[1, -1], [-1, 1]], [[-1, 1], [1, -1]])]
    games += [(families.uniform(4)(rng, 2, 3), families.uniform(4)(rng, 2, 3)) for _ in range(3)]
    answers = peers.Peer(name, "packing").run(peer_forms.bargain, games, LIMIT).answer
    assert answers == [oracle.bargain(*game)[2] for game in games]


def test_a_race_reports_a_peer_that_runs_out_of_time(name):
    game = families.uniform(64)(Random(0), 120, 120)
    [result] = peers.race([peers.Peer(name, "packing")], peer_forms.maximin, [(game,)], limit=0.001)
    assert (result.answers, result.seconds, result.failure) == ([], 0.001, "")


def test_the_winner_of_a_race_solves_every_problem(name):
    games = [[[3, 0], [1, 2]], [[1, 0], [0, 4]]]
    winner, *_ = peers.race(peers.entrants([name]), peer_forms.maximin, [(A,) for A in games], LIMIT)
    assert winner.answers == [oracle.maximin(A) for A in games]


def test_absent_programs_do_not_enter(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert peers.entrants(peers.PROGRAMS) == []


def test_work_in_a_fork_answers_stops_or_fails():
    assert timing.within(LIMIT, lambda: Fraction(2, 3)) == Fraction(2, 3)
    with pytest.raises(TimeoutError):
        timing.within(0.01, lambda: time.sleep(LIMIT))
    with pytest.raises(ChildProcessError):
        timing.within(LIMIT, lambda: 1 / 0)
