"""What any page is held to."""

from axe_playwright_python.base import AXE_SCRIPT

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# axe cannot scroll past a sticky bar, and takes a link that lies half under it for a small one.
UNSTICK = "document.querySelectorAll('.thumb').forEach((bar) => bar.style.position = 'static')"


AXE = """async (runOnly) =>
    (await axe.run({ runOnly, resultTypes: ["violations"], selectors: false })).violations
    .flatMap((rule) => rule.nodes.slice(0, 2).map((node) => [rule.id, node.html.slice(0, 150)]))"""


def violations(phone, rules=STANDARDS):
    if not phone.page.evaluate("'axe' in window"):
        phone.page.evaluate(AXE_SCRIPT + ";0")
    phone.page.evaluate(UNSTICK)
    return phone.page.evaluate(AXE, rules)


def in_both_themes(phone):
    """The dark theme changes nothing but colours."""
    found = violations(phone)
    phone.page.emulate_media(color_scheme="dark")
    found += [
        ["dark", *fault] for fault in violations(phone, ["color-contrast", "link-in-text-block"])
    ]
    phone.page.emulate_media(color_scheme="light")
    return found


def misfits(phone):
    return phone.page.evaluate(SMALL_TARGETS) + phone.page.evaluate(SPILLS)


def spills_with_text_doubled(phone):
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    return phone.page.evaluate(SPILLS)


SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input, select")]
    .filter((target) => target.checkVisibility())
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML.slice(0, 100))"""
# Past the edge of the screen, or out of its own button. Some tables scroll, as they may.
SPILLS = """() => [...document.querySelectorAll("body *:not(svg *, option, .unseen, .if-room)")]
    .filter((part) => part.checkVisibility() && !part.parentNode.closest(".sheet, .scrolls, .clip"))
    .filter((part) => part.getBoundingClientRect().right > 360.5
        || (part.matches("button, .button, .chip > span") && part.scrollWidth > part.offsetWidth))
    .map((part) => part.outerHTML.slice(0, 100)).slice(0, 3)"""

# On Eternity's pad: any player's row that is not wholly in view, and any control that is covered.
HIDDEN_OR_COVERED = """() => {
    if (!document.querySelector("#screen")) return [];
    scrollTo(0, 0);
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }));
    const isOnTop = (part, ...heights) => heights.every((share) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height * share);
        return height > 0 && (part.closest("#elsewhere > *") ?? part).contains(hit);
    });
    const rows = [...document.querySelectorAll("#sheet tbody :is(.who, .total)")];
    const controls = shown(`.cursor, #elsewhere span,
        :is(.bar, #outcome, #hand) :is(a, button, summary, input):not([type=hidden])`);
    // Rematch ignores taps for a moment after it appears.
    const applauding = (part) => part.matches(".applauding #rematch > *");
    return [...rows, ...controls]
        .filter((part) => !applauding(part) && !isOnTop(part, 0.1, 0.5, 0.9))
        .map((part) => part.outerHTML.slice(0, 120));
}"""


def hidden_or_covered(phone):
    return phone.page.evaluate(HIDDEN_OR_COVERED)
