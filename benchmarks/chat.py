"""Start-up, idle memory, and repeated questions over the chat's socket with 1,000 notes."""

import argparse
import asyncio
import json
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import httpx
import socketio

from benchmarks.rig import WELLREAD, environment, free_port, read_rows, serving, standin
from wellread.assistant import Assistant
from wellread.memory.note import is_reusable
from wellread.report.model import Report
from wellread.settings import Settings

PASSWORD = "benchmark"
REPEATS = 50
SEEDS = 20  # notes that are researched; the rest hold these reports under other questions


async def fill_memory(env: dict[str, str], questions: list[str], count: int) -> list[str]:
    """Gives the questions that are now remembered."""
    async with Assistant(Settings.load(env, Path(env["WELLREAD_HOME"]) / ".env")) as assistant:
        user = (await assistant.accounts.admin()).id
        ledger = assistant.runner.ledger
        reports: list[Report] = []
        kept: list[str] = []
        for question in questions:
            if len(reports) < SEEDS:
                turn = await assistant.outcome(user, (await assistant.ask(user, question)).id)
                if not (turn.report and turn.report.offer):
                    continue
                reports.append(turn.report)
            report = reports[len(kept) % len(reports)].but(question=question)
            if is_reusable(report):
                note = await ledger.open(user, str(uuid4()), turn.request.but(message=question))
                await ledger.begin(note)
                await assistant.services.journal(note).publish(report)
                await ledger.settle(note, "waiting")
                await assistant.decide(user, note, remember=True)
                kept.append(question)
            if len(kept) == count:
                break
        return kept


async def seconds_to_recall(url: str, cookie: str, question: str) -> float:
    """From sending the question in a new conversation to receiving the remembered report."""
    client = socketio.AsyncClient()
    answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def on_step(step: dict[str, Any]) -> None:
        if step["type"] == "assistant_message" and not answer.done():
            answer.set_result(step["output"])

    client.on("new_message", on_step)
    auth = {"sessionId": str(uuid4()), "clientType": "webapp"}
    await client.connect(url, {"Cookie": cookie}, auth, ["websocket"], socketio_path="ws/socket.io")
    await client.call("connection_successful")
    began = time.perf_counter()
    await client.emit("client_message", {"message": {"id": str(uuid4()), "output": question}})
    report = await asyncio.wait_for(answer, 60)
    seconds = time.perf_counter() - began
    await client.disconnect()
    if "From memory" not in report:
        raise SystemExit(f"Not answered from memory: {question}")
    return seconds


def megabytes(pid: int) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) // 1024


def help_seconds() -> float:
    began = time.perf_counter()
    subprocess.run([WELLREAD, "--help"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def measure(base: str, home: str, questions: list[str], notes: int) -> dict[str, float]:
    env = environment(base, home, model=True) | {"ADMIN_PASS": PASSWORD}
    kept = asyncio.run(fill_memory(env, questions, notes))
    asked = kept[:: len(kept) // REPEATS][:REPEATS]
    port = free_port()
    url, command = f"http://127.0.0.1:{port}", [WELLREAD, "--port", str(port)]
    starts = []
    for _ in range(5):
        began = time.perf_counter()
        with serving(command, f"{url}/health", env=env, cwd=home):
            starts.append(time.perf_counter() - began)
    with serving(command, f"{url}/health", env=env, cwd=home) as server:
        time.sleep(15)  # it loads the graph, the index and the embedding model once it is ready
        idle = megabytes(server.pid)
        login = httpx.post(f"{url}/login", data={"username": "admin", "password": PASSWORD})
        cookie = login.headers["set-cookie"].partition(";")[0]
        httpx.post(f"{base}/case", json={})
        same = [asyncio.run(seconds_to_recall(url, cookie, question)) for question in asked]
        reworded = [asyncio.run(seconds_to_recall(url, cookie, f"Please, {q}")) for q in asked]
        meter = httpx.get(f"{base}/meter").json()
        return {
            "notes": len(kept),
            "help_seconds": median(help_seconds() for _ in range(11)),
            "ready_seconds": median(starts),
            "idle_megabytes": idle,
            "used_megabytes": megabytes(server.pid),
            "repeat_median_seconds": median(same),
            "repeat_worst_seconds": max(same),
            "reworded_first_seconds": reworded[0],
            "reworded_median_seconds": median(reworded),
            "model_calls": len(meter["calls"]),
            "searches": len(meter["searches"]),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds corpus_*.jsonl and questions_squad.jsonl")
    parser.add_argument("--notes", type=int, default=1000)
    args = parser.parse_args()
    questions = [row["question"] for row in read_rows(args.data / "questions_squad.jsonl")]
    with standin(args.data) as base, TemporaryDirectory() as home:
        figures = measure(base, home, questions, args.notes)
    print(json.dumps({name: round(figure, 3) for name, figure in figures.items()}, indent=2))


if __name__ == "__main__":
    main()
