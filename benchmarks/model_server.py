"""A model server alone on the practice instructions: python -m benchmarks.model_server ADDRESS MODEL

Run benchmarks.instructions once first, to fetch the libraries that some pages use.
"""

from collections import Counter
from contextlib import closing
from typing import Annotated

import typer

from benchmarks.driver import driving
from benchmarks.instructions import Site, offline_browser, read_tasks
from benchmarks.table import print_header, print_row
from sayward.commands.consulting import MOST_STEPS
from sayward.engine import Engine
from sayward.live.launch import Launch
from sayward.models.store import prepared_model
from sayward.settings import ModelServer, Settings
from sayward.speech.whisper_engine import WhisperRecogniser


def main(address: str, model: str, every: Annotated[int, typer.Option(help="Take every nth task.", min=1)] = 4) -> None:
    # A model that does nothing would pass the impossible ones.
    tasks = [task for task in read_tasks("dev") if task.kind != "impossible"][::every]
    engine, counts = Engine(lambda: WhisperRecogniser(prepared_model())), Counter[str]()
    server = ModelServer.model_validate({"address": address, "model": model, "seconds": 120})
    engine.settings.replace(Settings(model_server=server))
    with (
        closing(Site(tasks)) as site,
        offline_browser() as browser,
        driving(Launch(browser, headless=True, microphone=False), engine) as driver,
    ):
        for task in tasks:
            driver.open(site.address(task))
            site.await_page(task)
            results = [driver.say(f"work out how to {task.instruction}")]
            while results[-1].confirm and len(results) <= MOST_STEPS:
                results.append(driver.say("yes"))
            has_acted = any(result.steps for result in results)
            passed = site.evaluate(task.check) is True
            counts[ending := "passed" if passed else "acted, and failed" if has_acted else "took no step"] += 1
            print(f"{task.name} {ending}: {task.instruction}\n  {' '.join(r.reply for r in results)}", flush=True)
    print_header("Ending", "Tasks")
    for ending, count in counts.most_common():
        print_row(ending, count)


if __name__ == "__main__":
    typer.run(main)
