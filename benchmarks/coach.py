"""Measure the coach: its strength, its speed, and what practising costs another table's saves.

The comparison with OpenSpiel needs the `benchmark` extra.
"""

import argparse
import asyncio
import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import perf_counter, sleep
from uuid import uuid4

import pyspiel

from benchmarks.batch_engine import OH_HELL
from benchmarks.evening import Host, while_saving
from benchmarks.loopback import Loopback
from companion import referee
from companion.referee.eternity.results import Results
from companion.referee.eternity.simulation import Simulation
from companion.web.app import create_app

PLAYERS, DEALS, PEOPLE, TURNS, SECONDS = 4, 100, 10, 3, 5


def strength(rounds: int) -> None:
    """Print how the coach does against three steady bots, in each seat by turns."""
    figures = []
    for seat in range(PLAYERS):
        bots = tuple("coach" if other == seat else "steady" for other in range(PLAYERS))
        results = Results.empty(PLAYERS)
        for part in Simulation(bots, rounds, seed=seat).run():
            results.add(part)
        points, harmony = (results.figure(name, [seat]) for name in ("points", "harmony"))
        figures.append((points.mean, harmony.mean))
        print(f"Seat {seat}: {points.mean:.2f} ± {points.error:.2f}, harmony {harmony.mean:.1%}")
    points, harmony = map(fmean, zip(*figures, strict=True))
    print(f"All seats: {points:.2f} points a round, harmony {harmony:.1%}")


def advice(seed: int) -> tuple[float, int]:
    """Return the seconds for advice to the first trick's second player, and the rounds played out.

    That player has the most plays to judge, since they may pledge any card.
    """
    round = referee.deal(PLAYERS, seed)
    view, start = round.play(round.legal_plays()[0]).view(), perf_counter()
    plays = len(referee.advise(view, seed, deals=DEALS))
    return perf_counter() - start, plays * DEALS


def open_spiel(seed: int, simulations: int) -> float:
    """Return the rounds that IS-MCTS plays out in a second, for Oh Hell's second card."""
    random, state = Random(seed), pyspiel.load_game(OH_HELL).new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    for _ in range(PLAYERS + 1):  # These are the bids and the lead.
        state.apply_action(random.choice(state.legal_actions()))
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, simulations)
    if len(state.legal_actions()) == 1:  # It would not search.
        return open_spiel(seed + 1000, simulations)
    start = perf_counter()
    bot.step(state)
    return simulations / (perf_counter() - start)


def speed() -> None:
    """Print the time for one piece of advice, beside a plain save and beside OpenSpiel."""
    with tempfile.TemporaryDirectory() as folder:
        host, ratios, ours, theirs, times = Host(create_app(Path(folder))), [], [], [], []
        for seed in range(41):
            save = median(while_saving(host, lambda: sleep(0.1))[1]) / 1e3
            seconds, rounds = advice(seed)
            times.append(seconds)
            ratios.append(seconds / save)
            ours.append(rounds / seconds)
            theirs.append(open_spiel(seed, rounds))
    print(f"Advice from {DEALS} deals: {median(times) * 1e3:.1f} ms, {median(ratios):.1f} saves")
    print(f"Rounds played out a second: coach {median(ours):,.0f}, IS-MCTS {median(theirs):,.0f}")


async def practise(server: Loopback, person: int, pause: float, pages: list[str]) -> None:
    """Play rounds against strong bots for ever, asking for a hint at every turn."""
    random, path = Random(person), ""
    while True:
        path = path or f"/practice?level=strong&explain=1&deal={random.randrange(10**9)}"
        # Without a pause, they would pass the limit for one address.
        page = await server.ask("GET", path, x_forwarded_for=f"10.0.{person}.{len(pages) % 250}")
        pages.append(path)
        links = re.findall(r'href="([^"]*hint=1)"', page) if "hint=1" not in path else []
        links = links or re.findall(r'class="button [^"]*main" href="([^"]*plays=[^"]*)"', page)
        path = html.unescape(random.choice(links)) if links else ""
        await asyncio.sleep(random.uniform(0, 2 * pause))


async def saves(server: Loopback) -> list[float]:
    """Start a table, save a score 20 times a second for a while, and return the saves' times."""
    as_json = {"content_type": "application/json"}
    answer = await server.ask("POST", "/api/tables", '{"players": ["A", "B"]}', **as_json)
    table, times, was = json.loads(answer.partition("\r\n\r\n")[2]), [], None
    path, token = f"/api/tables/{table['id']}/rounds/1", f"Bearer {table['token']}"
    for number in range(20 * SECONDS):
        tally = {"tricks": 2, "trees": number % 2}
        body = json.dumps({"request": uuid4().hex, "seats": [{"seat": 0, "was": was, **tally}]})
        start, was = perf_counter(), tally
        await server.ask("PUT", path, body, authorization=token, **as_json)
        times.append(perf_counter() - start)
        await asyncio.sleep(0.05)
    return times


async def neighbours(server: Loopback) -> None:
    """Print another table's median save while ten people practise, as a multiple of the usual."""
    await server.ask("GET", "/practice?deal=1&level=strong")
    for pause in (1, 0):
        quiet, busy, pages, seconds = [], [], [], 0
        for _ in range(TURNS):
            quiet += await saves(server)
            people = [asyncio.create_task(practise(server, n, pause, pages)) for n in range(PEOPLE)]
            start = perf_counter()
            busy += await saves(server)
            seconds += perf_counter() - start
            assert all(person.cancel() for person in people), "Somebody stopped practising."
            await asyncio.sleep(1)
        print(
            f"With {pause} s between taps ({len(pages) / seconds:.0f} pages a second), a save "
            f"takes {median(busy) / median(quiet):.2f} times {median(quiet) * 1e3:.1f} ms"
        )


def on_a_server() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", "0"]
        command += ["--trust-proxy", "127.0.0.1"]
        # No other setting, so that none can point it at a real database.
        settings = {"COMPANION_DATA": folder, "PATH": os.defpath}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=settings, text=True) as process:
            try:
                line = next(line for line in process.stdout if "On this computer" in line)
                asyncio.run(neighbours(Loopback(int(line.rpartition(":")[2]))))
            finally:
                process.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000, help="rounds in each seat, or 0")
    if rounds := parser.parse_args().rounds:
        strength(rounds)
    speed()
    on_a_server()
