"""What the settings page reads and writes."""

from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request

from sayward.engine import Engine
from sayward.errors import UserError
from sayward.live.session import Session
from sayward.settings import Settings


def _only_our_page(request: Request) -> None:
    # Browsers set this header themselves, and no page can change it.
    if request.headers.get("sec-fetch-site") != "same-origin":
        raise HTTPException(403, "Only Sayward's own settings page may ask for this.")


def settings_api(engine: Engine, sessions: list[Session]) -> APIRouter:
    router = APIRouter(prefix="/api", dependencies=[Depends(_only_our_page)])

    @router.get("/settings")
    async def read() -> dict[str, Any]:
        packs = engine.packs.current()
        return {
            "settings": engine.settings.value,
            "microphones": sessions[-1].microphones if sessions else [],
            "packs": [*(path.name for path in packs.by_path), *packs.problems.values()],
        }

    @router.put("/settings")
    async def write(settings: Settings) -> None:
        try:
            engine.settings.replace(settings)
        except UserError as error:
            raise HTTPException(409, str(error)) from error
        finally:
            for session in sessions:
                await session.redraw()

    @router.get("/level")
    async def level() -> float:
        return sessions[-1].level if sessions else 0.0

    return router
