"""What the tests of the pages share."""

import pytest

HOSTILE = """🔥</script><script>alert(1)</script><!--<img src=x onerror="alert(2)">\u2028&amp;{b}"""
PHONE = {"width": 390, "height": 800}
# Whether anything reaches past the screen or its card. A matrix may, since its card scrolls sideways.
CUT_OFF = """() => {
    const right = (node) => node?.getBoundingClientRect().right ?? innerWidth;
    const parts = document.querySelectorAll("button, input, select, textarea, .node, .chart, .toll, mark");
    const cut = [...parts].filter((each) => !each.closest(".scores") && right(each) > right(each.closest(".card")));
    return cut.length > 0 || document.documentElement.scrollWidth > innerWidth;
}"""


def visit(tab, path, pieces, filters=""):
    """Open a page from a file, which must fetch nothing else."""
    path.write_bytes(b"".join(pieces))
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(f"{path.as_uri()}#{filters}")
    assert requests == [path.as_uri()]
    return tab


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def serious_faults(tab):
    """By axe-core."""
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    found = axe.run(tab).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


def check_on_desk_and_phone(tab):
    """In light on a wide screen, and in dark at 390 px."""
    assert serious_faults(tab) == []
    tab.emulate_media(color_scheme="dark")
    tab.set_viewport_size(PHONE)
    tab.wait_for_function(f"() => !({CUT_OFF})()")
    assert tab.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(16, 19, 25)"
    assert serious_faults(tab) == []


def tab_to(tab, selector, most):
    """Press Tab until the keyboard is there, and check that it can be seen."""
    for _ in range(most):
        tab.keyboard.press("Tab")
        if tab.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            break
    else:
        pytest.fail(f"{selector} is over {most} presses of Tab away")
    assert tab.evaluate("""() => {
        const { x, y, width, height } = document.activeElement.getBoundingClientRect();
        return document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")
