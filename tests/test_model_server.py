import asyncio
import shutil
import threading
from dataclasses import replace

import pytest

from sayward.commands.consulting import FINISHED, MOST_STEPS, NO_SERVER, consult
from sayward.commands.decision import Situation
from sayward.engine import Engine
from sayward.page.html import parse_html
from sayward.planning.model_server import KEY_VARIABLE
from sayward.planning.model_server_secrets import goal_without_secrets, may_give_a_secret, page_without_secrets
from sayward.settings import ModelServer, Settings, stored_settings
from tests.support.llama import SMALL_MODEL, convert, llama_server
from tests.support.model_server import ScriptedServer, step
from tests.support.talk import Talk

FORM = """<title>Letters</title><script>hits = []</script>
<label>Town <input id=town></label> <label>Password <input type=password></label>
<label>Size <select id=size><option>Small<option>Large</select></label>
<label><input type=checkbox id=news checked> Newsletter</label>
<button onclick="hits.push('delete')">Delete account</button>
<button id=save onclick="hits.push('save')">Save</button>"""


@pytest.fixture(scope="module")
def engine():
    return Engine(lambda: None)


def name_server(engine, address, seconds=30):
    engine.settings.replace(Settings(model_server=ModelServer(address=address, model="small", seconds=seconds)))


@pytest.fixture
def server(engine):
    with ScriptedServer() as server:
        name_server(engine, server.address)
        yield server
        server.shutdown()


def first_step(engine, goal="move to Leith", tree=None):
    """Follows a consultation as far as its first step or its end, with no browser."""
    situation = Situation(engine.prepare(tree or parse_html(FORM)).scene, settings=engine.settings.value)
    decision = consult(goal, situation)
    while decision.then and not decision.steps:
        decision = decision.then(situation)
    return decision


def test_it_is_off_by_default_and_in_older_settings(tmp_path):
    (tmp_path / "settings.json").write_text('{"version": 1, "sounds": false}', encoding="utf-8")
    assert stored_settings(tmp_path).value == Settings(sounds=False, model_server=None)
    talk = Talk(FORM)
    assert consult("move house", Situation(talk.prepared.scene)) is None
    assert talk.say("work out how to move house").reply == NO_SERVER


@pytest.mark.parametrize(
    "address",
    [
        "http://example.org/v1",
        "http://localhost.example.org",
        "https://a:b@example.org",
        "https://example.org?key=1",
        "file:///v1",
    ],
)
def test_an_address_that_is_not_private_is_refused(address):
    with pytest.raises(ValueError, match=r"https|environment"):
        ModelServer(address=address, model="small")


def test_nothing_is_sent_until_the_decision_is_carried_out(server):
    talk = Talk(FORM)
    name_server(talk.engine, server.address)
    talk.say("figure out how to move to Leith")
    assert talk.decision.then and not server.requests


def test_steps_are_taken_in_turn_and_go_on_after_yes(server, visit, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "k1")
    server.answers = [
        step("set", "Town", value="maple falls"),
        step("set", "Size", value="large"),
        step("check", "Newsletter"),
        step("uncheck", "Newsletter"),
        step("click", "Delete"),
        step("click", "Save"),
    ]
    driver = visit(FORM)
    assert driver.say("work out how to leave for Maple Falls").confirm
    assert driver.evaluate("[town.value, size.value, news.checked, hits]") == ["Maple Falls", "Large", False, []]
    assert driver.say("yes").reply.endswith(FINISHED)
    assert driver.evaluate("hits") == ["delete", "save"]
    assert server.requests[-1].endswith("Newsletter: not checked\nClicked Delete account\nClicked Save")
    assert set(server.keys) == {"Bearer k1"}


def test_no_ends_it(server, visit):
    server.answers = [step("click", "Delete"), step("click", "Save")]
    driver = visit(FORM)
    for words in ("work out how to leave", "no", "yes"):
        driver.say(words)
    assert (driver.evaluate("hits"), len(server.requests)) == ([], 1)


def while_the_model_thinks(driver, server, meanwhile):
    asked, may_answer = threading.Event(), threading.Event()
    server.answers = [lambda _: (asked.set(), may_answer.wait(20), step("click", "Save"))[-1]]

    async def converse():
        working = asyncio.create_task(driver.session.respond("work out how to keep this"))
        await asyncio.to_thread(asked.wait, 20)
        await meanwhile()
        may_answer.set()
        return (await working).decision.reply

    return driver.run(converse())


def test_stop_halts_it(server, visit):
    driver = visit(FORM)
    while_the_model_thinks(driver, server, lambda: driver.session.respond("stop"))
    assert (driver.evaluate("hits"), len(server.requests), driver.session.presenter.shown.reply) == ([], 1, "Stopped")


def test_a_control_that_changed_meanwhile_is_not_used(server, visit):
    driver = visit(FORM)
    rename = "save.textContent = 'Leave'"
    reply = while_the_model_thinks(
        driver, server, lambda: driver.browser.call_tab("Runtime.evaluate", expression=rename)
    )
    assert "The page changed" in reply and driver.evaluate("hits") == []


def test_loops_and_endless_plans_are_stopped(server, visit):
    server.answers = [step("click", "Save")] * 30
    driver = visit(FORM)
    assert "circles" in driver.say("work out how to keep this").reply
    assert driver.evaluate("hits") == ["save"]
    visit("<button onclick='count.textContent++'>Save</button><p id=count>0")
    assert driver.say("work out how to keep this").reply.endswith("Click Save again? Say yes or no.")
    assert driver.evaluate("count.textContent") == "1"
    visit("<button onclick='count.textContent++'>Save <span id=count>0")
    assert f"after {MOST_STEPS} steps" in driver.say("work out how to keep this").reply
    assert driver.evaluate("+count.textContent") == MOST_STEPS


def test_it_scrolls_and_goes_back(server, visit, publish):
    server.answers = [step("click", "Onward"), step("scroll_down"), step("back")]
    driver = visit(f"<title>First</title><a href={publish('<p style=height:900vh>Long')}>Onward</a>")
    result = driver.say("work out how to look around")
    assert [taken.action for taken in result.steps] == ["click", "scroll", "back"]
    assert driver.evaluate("document.title") == "First"


@pytest.mark.parametrize(
    ("answer", "explanation"),
    [
        (step("set", "Town", value="Zanzibar"), "you did not say"),
        (step("set", "Town", value="Lei"), "you did not say"),
        (step("set", "Town", value=""), "you did not say"),
        (step("set", "Password", value="Leith"), "may not fill in Password"),
        (step("check", "Delete"), "cannot be done"),
        (step("set", "Delete", value="Leith"), "cannot be done"),
        (step("click", control=99), "not on the page"),
        (step("click", control=0), "not on the page"),
        (step("click", control=True), "not a step"),
        (step("open", value="Zanzibar"), "not a step"),
        (step("done", reply="Zanzibar"), "not a step"),
        (step("give_up"), "no way"),
        ("Zanzibar", "not a step"),
        ('{"choices": []}', "not a step"),
        pytest.param(" " * 300_000, "too long", id="long"),
        (307, "will not follow"),
        (401, KEY_VARIABLE),
        (500, "error 500"),
    ],
)
def test_a_bad_answer_is_explained_and_never_repeated(engine, server, answer, explanation):
    server.answers = [answer]
    decision = first_step(engine)
    assert (decision.tone, decision.steps, len(server.requests)) == ("problem", (), 1)
    assert explanation in decision.reply and "Zanzibar" not in decision.reply


def test_a_server_that_is_slow_or_gone_is_explained(engine):
    with ScriptedServer() as server:
        name_server(engine, server.address, seconds=1)
        server.answers = [lambda _: threading.Event().wait(3)]
        assert "took over" in first_step(engine).reply
        server.shutdown()
    name_server(engine, server.address)
    assert "cannot be reached" in first_step(engine).reply


def test_nothing_is_sent_from_incognito_or_with_a_password(engine, server):
    tree = parse_html(FORM)
    private = replace(tree, view=tree.view.model_copy(update={"incognito": True}))
    assert "incognito" in first_step(engine, tree=private).reply
    assert first_step(engine, "get in with the password swordfish").secret
    assert not server.requests


def test_secrets_on_the_page_are_not_sent(server, visit):
    driver = visit(
        """<label>Password <input type=password value=swordfish></label>
        <label>Note <input value='4111 1111 1111 1111'></label>
        <button>Use 5500-0000-0000-0004</button> <button>Copy K7QX-92PD</button> <p>Your sign-in code is 481 516."""
    )
    driver.say("work out what my sign-in code is")
    [sent] = server.requests
    assert "Note" in sent and "Copy" in sent
    assert not [secret for secret in ("swordfish", "4111", "5500", "K7QX", "481") if secret in sent]


@pytest.mark.parametrize(
    ("goal", "is_withheld"),
    [
        ("use correct horse as my password", True),
        ("change my pass word to swordfish", True),
        ("log in as ada with swordfish", True),
        ("my PIN is four two", True),
        ("how to change my password", False),
        ("pin this message", False),
        ("how to sign in", False),
    ],
)
def test_goals_that_may_give_a_secret(goal, is_withheld):
    assert may_give_a_secret(goal) == is_withheld


@pytest.mark.parametrize(
    ("hide", "text", "sent"),
    [
        (goal_without_secrets, "pay with four one one one, one one one one", "pay with [hidden]"),
        (goal_without_secrets, "enter code 4821 or hunter2", "enter code [hidden] or [hidden]"),
        (goal_without_secrets, "2 to zip code 90210 on 2027-03-10", "2 to zip code 90210 on 2027-03-10"),
        (page_without_secrets, "[1] Go\n“Your password is swordfish”", "[1] Go\n“Your password is [hidden]"),
        (page_without_secrets, "“swordfish is your password”", "“[hidden] is your password”"),
        (page_without_secrets, "[12] PIN: 1984, CVV 123", "[12] PIN: [hidden]"),
        (page_without_secrets, "[2] Ending 4242, since 2019", "[2] Ending [hidden], since 2019"),
    ],
)
def test_what_is_hidden(hide, text, sent):
    assert hide(text) == sent


def test_the_person_names_the_server_and_the_model_cannot(engine, server, driver):
    engine.settings.replace(Settings())
    driver.say("voice settings")
    settings_page = driver.page().view.url
    driver.say("close tab")
    driver.open(settings_page)
    driver.say("click ollama")
    assert ":11434" in driver.evaluate("model_server_address.value")
    driver.evaluate(f"model_server_address.value = {server.address!r}")
    for words in ("set model name to small", "click use this server"):
        driver.say(words)
    driver.wait_until(lambda: engine.settings.value.model_server)
    assert "may not use" in driver.say("work out how to change the server").reply
    assert not server.requests

    driver.open(settings_page.replace("settings.html", "start.html"))
    driver.evaluate("document.body.innerHTML = '<a href=settings.html>Onward</a>'")
    server.answers = [step("click", "Onward")]
    assert "may not use" in driver.say("work out how to change the server").reply
    assert len(server.requests) == 1
    driver.say("click use no server")
    driver.wait_until(lambda: not engine.settings.value.model_server)


@pytest.mark.skipif(not shutil.which("llama-server"), reason="needs llama.cpp")
def test_a_real_server_proposes_a_step_that_is_taken(engine, visit, tmp_path):
    """So small a model chooses badly: this shows that the server takes the schema, and that its step is carried out."""
    driver = visit("<button onclick='document.body.textContent = `Unsubscribed`'>Unsubscribe</button>")
    with llama_server(convert(SMALL_MODEL, tmp_path / "small.gguf")) as address:
        name_server(engine, address, seconds=120)
        result = driver.say("work out how to stop these emails")
    assert driver.evaluate("document.body.textContent") == "Unsubscribed", result.reply
