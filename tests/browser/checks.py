"""What any page is held to."""

from axe_playwright_python.base import AXE_SCRIPT

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# axe cannot scroll past a sticky bar, and takes a link that lies half under it for a small one.
UNSTICK = "document.querySelectorAll('.thumb').forEach((bar) => bar.style.position = 'static')"


AXE = """async ([runOnly, rules, within]) => {
    const options = { runOnly, rules, resultTypes: ["violations"], selectors: false };
    const { violations } = await axe.run(within ? window.newLooks : document, options);
    return violations.flatMap((rule) =>
        rule.nodes.slice(0, 2).map((node) => [rule.id, node.html.slice(0, 150)]));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

# Finds one element for each look that is not among `seen`. A look is the type and colour of some
# text, with the tags, classes and backgrounds of all that lies behind it.
NEW_LOOKS = """(seen) => {
    const behind = new Map(), looks = new Map();
    for (const part of document.querySelectorAll("html, body, body *")) {
        const { color, font, background, opacity } = getComputedStyle(part);
        const own = [part.tagName, part.classList, part.disabled, background, opacity];
        behind.set(part, `${behind.get(part.parentNode)} ${own}`);
        const words = [...part.childNodes].some(({ data }) => /[\\p{L}\\d]/u.test(data ?? ""));
        if ((words || part.value) && part.checkVisibility())
            looks.set([color, font, behind.get(part)].join(), part);
    }
    const hash = (text) => [...text].reduce((sum, c) => (sum * 131 + c.charCodeAt()) % 2 ** 45, 0);
    const fresh = [...looks].filter(([look]) => !seen.includes(hash(look)));
    window.newLooks = fresh.map(([, part]) => part);
    return fresh.map(([look]) => hash(look));
}"""


def violations(phone, rules=STANDARDS, but=(), only_new_looks=False):
    if not phone.loaded().page.evaluate("'axe' in window"):
        phone.page.evaluate(AXE_SCRIPT + ";0")
    phone.page.evaluate(UNSTICK)
    left_out = {rule: {"enabled": False} for rule in but}
    return phone.page.evaluate(AXE, [rules, left_out, only_new_looks])


def in_both_themes(phone, seen=None):
    """The dark theme changes nothing but colours.

    Contrast is the slowest check, so a sweep passes a list of the looks that it has `seen`.
    """
    found, seen = violations(phone, but=COLOUR_RULES), [] if seen is None else seen
    if new := phone.page.evaluate(NEW_LOOKS, seen):
        seen += new
        for theme in ("dark", "light"):
            phone.page.emulate_media(color_scheme=theme)
            faults = violations(phone, COLOUR_RULES, only_new_looks=True)
            found += [[theme, *fault] for fault in faults]
    return found


def misfits(phone):
    return phone.loaded().page.evaluate(SMALL_TARGETS) + phone.page.evaluate(SPILLS)


def spills_with_text_doubled(phone):
    phone.loaded().page.evaluate("document.documentElement.style.fontSize = '200%'")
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
# It returns null until the pad has its styles and its scripts have drawn it, and throws if a
# stylesheet failed to load.
HIDDEN_OR_COVERED = """() => {
    if (!document.querySelector("#screen")) return [];
    const styles = [...document.querySelectorAll("link[rel=stylesheet]")];
    const isStyled = styles.every((link) => link.sheet?.cssRules);
    if (!isStyled || !document.querySelector("#sheet[data-drawn]")) return null;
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
    return phone.page.wait_for_function(HIDDEN_OR_COVERED).json_value()
