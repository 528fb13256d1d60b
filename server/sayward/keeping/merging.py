"""Adds what is imported to what is there. Where both have an entry, the imported one is taken."""

from itertools import count

from pydantic import ValidationError

from sayward.errors import UserError
from sayward.filling.packs import Pack
from sayward.grounding.memory import Choices
from sayward.settings import Settings
from sayward_lm.words import match_key


def merged_settings(ours: Settings, theirs: Settings) -> Settings:
    phrases = {match_key(command.phrase) for command in theirs.commands}
    joined = {
        "vocabulary": tuple(dict.fromkeys((*ours.vocabulary, *theirs.vocabulary))),
        "commands": (*(own for own in ours.commands if match_key(own.phrase) not in phrases), *theirs.commands),
        "microphone": ours.microphone or theirs.microphone,
        "model_server": ours.model_server or theirs.model_server,
    }
    try:
        return Settings.model_validate(
            dict(ours) | {name: getattr(theirs, name) for name in theirs.model_fields_set} | joined
        )
    except ValidationError as error:
        [name] = error.errors()[0]["loc"]
        raise UserError(f"Your {name} and the imported would be too many together: remove some of yours.") from error


def merged_choices(ours: Choices, theirs: Choices) -> Choices:
    return Choices(sites=ours.sites | {site: ours.sites.get(site, {}) | new for site, new in theirs.sites.items()})


def merged_packs(ours: dict[str, Pack], theirs: dict[str, Pack], reserved: set[str]) -> dict[str, Pack]:
    """The packs to write, by file name. No name in `reserved` is used."""
    changed: dict[str, Pack] = {}
    for name, pack in theirs.items():
        held = ours | changed
        twins = [other for other in ours if _serve_the_same(ours[other], pack) and other not in changed]
        if twins:
            twin = name if name in twins else twins[0]
            changed[twin] = _merged_pack(ours[twin], pack)
        else:
            # Windows and macOS do not tell names apart by case.
            taken = {other.casefold() for other in (*held, *reserved)}
            names = (f"{name[: -len('.json')]}{f'-{n}' * (n > 1)}.json" for n in count(1))
            changed[next(free for free in names if free.casefold() not in taken)] = pack
    return {name: pack for name, pack in changed.items() if pack != ours.get(name)}


def _serve_the_same(one: Pack, other: Pack) -> bool:
    return one.site == other.site and bool(one.site or one == other or set(one.saved_pages) & set(other.saved_pages))


def _merged_pack(ours: Pack, theirs: Pack) -> Pack:
    matches = {rule.match for rule in theirs.fields}
    fields = (*(rule for rule in ours.fields if rule.match not in matches), *theirs.fields)
    pages = tuple(dict.fromkeys((*ours.saved_pages, *theirs.saved_pages)))
    return ours.model_copy(update={"fields": fields, "saved_pages": pages})
