"""Many rounds or games by bots: in NumPy batches where possible, and otherwise on every core."""

import multiprocessing
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from random import Random

import numpy as np

from companion.games.eternity.deal import deal_for
from companion.games.eternity.options import CLASSIC_BONUSES
from companion.referee.eternity import batch_bots
from companion.referee.eternity.batch import DealtBatch, count_tallies
from companion.referee.eternity.bots import import_bot
from companion.referee.eternity.playing import play_game, play_round
from companion.referee.eternity.records import to_record
from companion.referee.eternity.results import Outcome, Results, is_comeback
from companion.referee.eternity.round import Round, deal

BATCH_SIZE = 8192  # Large enough to hide NumPy's overhead, small enough to stay in the cache.
_LARGEST_SHARE = 8  # How many rounds or games a process is given at a time.


@dataclass(frozen=True)
class Simulation:
    """What to play. Its results depend on these fields alone, and not on the number of cores."""

    bots: tuple[str, ...]
    """The name of each seat's bot, or "module:function"."""

    count: int
    seed: int
    whole_games: bool = False
    target: int | None = None
    bonuses: tuple[int, ...] = ()

    @property
    def bonus(self) -> int:
        """The bonus of a round that is played on its own."""
        return (self.bonuses or CLASSIC_BONUSES)[0]

    def run(self) -> Iterator[Results]:
        """Play everything, and yield the results a part at a time."""
        if not self.whole_games and set(self.bots) <= set(batch_bots.NAMES):
            return self._in_batches()
        return self._on_every_core()

    def _in_batches(self) -> Iterator[Results]:
        size, random = deal_for(len(self.bots)), np.random.default_rng(self.seed)
        for done in range(0, self.count, BATCH_SIZE):
            batch = DealtBatch(size, min(BATCH_SIZE, self.count - done), random)
            while not batch.over:
                batch.play(*batch_bots.seated_plays(batch, self.bots, random))
            results = Results([], records=batch.records())
            for tallies in map(count_tallies, batch.tricks, batch.trees):
                outcomes: Counter[Outcome] = Counter()
                for tally, times in tallies.items():
                    outcomes[Outcome.of_round(tally, self.bonus)] += times
                results.seats.append(outcomes)
            yield results

    def _on_every_core(self) -> Iterator[Results]:
        # One round or game is played here, so that a faulty bot fails where a debugger can see it.
        yield self._play_share(range(1))
        cores, rest = os.cpu_count() or 1, range(1, self.count)
        # A short run gets small shares, about eight for each core, so that no core stands idle.
        size = min(_LARGEST_SHARE, 1 + self.count // (8 * cores))
        waiting: deque[Future[Results]] = deque()
        with ProcessPoolExecutor(initializer=_end_with_the_command) as pool:
            for first in range(0, len(rest), size):
                waiting.append(pool.submit(self._play_share, rest[first : first + size]))
                if len(waiting) > 2 * cores:
                    yield waiting.popleft().result()
            for share in waiting:
                yield share.result()

    def _play_share(self, numbers: range) -> Results:
        """Play the rounds or games with these numbers, with the reference engine."""
        bots, players = [import_bot(name) for name in self.bots], len(self.bots)
        results = Results.empty(players)
        rounds: list[Round] = []
        for number in numbers:
            seed = Random(f"{self.seed} {number}").getrandbits(64)
            if self.whole_games:
                game = play_game(players, seed, bot=bots, target=self.target, bonuses=self.bonuses)
                outcomes = [Outcome.of_game(game, seat) for seat in range(players)]
                results.comebacks[is_comeback(game)] += 1
                rounds += game.rounds
            else:
                rounds.append(play_round(deal(players, seed, bonus=self.bonus), seed, bot=bots))
                outcomes = [Outcome.of_round(tally, self.bonus) for tally in rounds[-1].tallies]
            for counts, outcome in zip(results.seats, outcomes, strict=True):
                counts[outcome] += 1
        results.records = [to_record(round) for round in rounds]
        return results


def _end_with_the_command() -> None:
    """Make this process of the pool end quietly on Ctrl-C, or when the command is killed."""

    def wait_for_the_end() -> None:
        if command := multiprocessing.parent_process():
            command.join()
            signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait_for_the_end, daemon=True).start()
