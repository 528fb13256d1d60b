"""Pages that are large, or that change under a command, in real Chromium."""

from benchmarks.page_cost import large_page
from sayward.page.page import Page

# Enough elements that the extension no longer reads each one on every look.
LARGE = 3000


def numbered(driver):
    outcome = driver.run(driver.session.respond("show numbers"))
    return [mention.name for mention in outcome.decision.dialogue.numbered]


def test_a_huge_page_has_numbers_only_on_what_is_in_view(visit):
    driver = visit(large_page(50_000))
    assert len(driver.page().tree.nodes) > 50_000
    assert numbered(driver) == [f"Topic {n}" for n in range(40)]
    driver.say("go to bottom")
    names = numbered(driver)
    assert names[-1] == "Read story 4999" and len(names) < 10


def test_a_node_reused_after_numbering_is_never_clicked(visit):
    driver = visit(f"<button>View</button><button id=b onclick='clicked = true'>Edit</button>{large_page(LARGE)}")
    assert numbered(driver)[1] == "Edit"
    driver.evaluate("b.firstChild.data = 'Delete'")
    assert "changed" in driver.say("click two").reply
    assert not driver.evaluate("window.clicked")


def test_closed_details_are_not_numbered_until_opened(visit):
    driver = visit("<details><summary>Caches</summary><a href=#clear>Clear all</a></details>")
    assert numbered(driver) == ["Caches"]
    driver.say("click caches")
    assert numbered(driver) == ["Caches", "Clear all"]


def test_a_list_that_grows_at_its_end_is_seen_to_have_grown(visit):
    driver = visit("""<main id=list></main><p id=end>End</p><script>
        const add = () => list.insertAdjacentHTML('beforeend',
            `<article style='height: 300px'><a href=#>Story ${list.children.length + 1}</a></article>`);
        const addTen = () => Array.from({length: 10}, add);
        addTen();
        new IntersectionObserver(([seen]) => seen.isIntersecting && addTen()).observe(end);
    </script><style>html { overflow-anchor: none }</style>""")
    driver.say("go to bottom")
    assert len(driver.session.link.latest.scene.page.controls) == 20
    assert "Story 10" in numbered(driver)


def test_a_large_page_kept_by_changes_is_the_page_read_afresh(visit):
    driver = visit(f"""{large_page(LARGE)}<style>#switch.on ~ #veiled {{ visibility: hidden }}</style>
        <p id=switch></p><a id=veiled href=#>Veiled</a><div id=host></div><input id=far><p id=note>Old</p>
        <div id=folded hidden><p><a href=#>Folded</a></div><div id=card><p><b>Card</b></div>
        <script>host.attachShadow({{mode: 'open'}}).innerHTML = '<button>In</button>'</script>""")
    for change in (
        "note.firstChild.data = 'New'",
        "document.getElementById('switch').className = 'on'",
        "host.shadowRoot.firstChild.textContent = 'Out'",
        "far.value = 'set by a script'",
        "card.style.cursor = 'pointer'",
        "document.styleSheets[0].insertRule('#folded { display: block }')",
        "rows.firstChild.remove(); rows.append(rows.firstChild)",
        "scrollTo(0, 5000)",
    ):
        driver.evaluate(change)
        kept = driver.page()
        # A changed attribute on the root has every element read again.
        driver.evaluate("document.documentElement.toggleAttribute('data-again')")
        assert kept.tree == driver.page().tree, change
        assert [vars(c) for c in kept.controls] == [vars(c) for c in Page(kept.tree).controls], change
