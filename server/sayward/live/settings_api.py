"""What the settings page reads and writes."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException

from sayward.errors import UserError
from sayward.live.session import Session
from sayward.settings import Settings


def settings_api(sessions: Mapping[str, Session]) -> APIRouter:
    router = APIRouter(prefix="/api")

    async def session_of(sayward_ticket: Annotated[str, Header()] = "") -> Session:
        """A paired extension hands its ticket to Sayward's own pages, and to nothing else."""
        if sayward_ticket not in sessions:
            raise HTTPException(403, "Open this page in the browser that Sayward is listening in.")
        return sessions[sayward_ticket]

    theirs = Depends(session_of)

    @router.get("/settings")
    async def read(session: Session = theirs) -> dict[str, Any]:
        packs = session.engine.packs.current()
        return {
            "settings": session.engine.settings.value,
            "microphones": session.presenter.microphones,
            "packs": [*(path.name for path in packs.by_path), *packs.problems.values()],
        }

    @router.put("/settings")
    async def write(settings: Settings, session: Session = theirs) -> None:
        if session.engine.is_shared and settings.model_server:
            raise HTTPException(409, "A shared server uses no model server.")
        try:
            session.engine.settings.replace(settings)
        except UserError as error:
            raise HTTPException(409, str(error)) from error
        finally:
            for other in [other for other in sessions.values() if other.engine is session.engine]:
                await other.presenter.show()

    @router.get("/level")
    async def level(session: Session = theirs) -> float:
        return session.level

    return router
