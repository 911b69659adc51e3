"""How the cards look, sound and lie in the hand, in the page's colours and in the reader's own."""

import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

HAND = "9H JH AH KS TS 8C 7D"
ORDERS = [
    (HAND, "H", {"suits": "fixed"}, "TS KS JH 9H AH 8C 7D"),
    (HAND, "D", {"suits": "trumpLeft"}, "7D TS KS AH JH 9H 8C"),
    (HAND, "D", {"suits": "trumpRight"}, "8C AH JH 9H TS KS 7D"),
    (HAND, "NT", {"suits": "trumpRight"}, "TS KS AH JH 9H 8C 7D"),
    (HAND, "H", {"ranks": "strongRight"}, "AH 9H JH KS TS 7D 8C"),
    (HAND, "H", {"ranks": "sequence"}, "AH JH 9H KS TS 7D 8C"),
    (HAND, "H", {"suits": "unheard of", "ranks": 7}, "JH 9H AH TS KS 7D 8C"),
    ("7H 7S 7C", "H", {"suits": "trumpLeft"}, "7H 7S 7C"),
    ("7H 7S 7C", "S", {"suits": "trumpLeft"}, "7S 7H 7C"),
    ("7H 7S 7C", "D", {"suits": "trumpRight"}, "7S 7H 7C"),
]
# The widths of the suit's signs on each card, widest first.
PIP_WIDTHS = """args.map((card) => {
  document.body.replaceChildren(m.cardFace(card));
  const pips = [...document.querySelectorAll('.illustrated [fill=currentColor]')];
  return pips.map((pip) => pip.getBoundingClientRect().width).sort((a, b) => b - a);
})"""
# The peak and the length in seconds of what is heard when some sounds are asked for at once.
RENDER = """(async () => {
  const audio = new OfflineAudioContext(1, 44100, 44100), sounds = new m.TableSounds({audio});
  Object.defineProperty(document, 'hidden', {value: args[1], configurable: true});
  const real = performance.now;
  performance.now = () => 0;
  for (const sound of args[0]) sounds.play(sound);
  performance.now = real;
  const samples = (await audio.startRendering()).getChannelData(0).map(Math.abs);
  return [Math.max(...samples), samples.findLastIndex((sample) => sample > 1e-4) / 44100];
})()"""
# Counts rustles. Its clock leaps, so that no sound is dropped for coming too soon after another.
COUNT_RUSTLES = """() => {
  window.rustles = 0;
  let now = performance.now();
  performance.now = () => now += 1000;
  AudioBufferSourceNode.prototype.start = () => rustles++;
}"""
# The suits' signs and the cards whose ink is lost on what lies behind it.
LOST_INK = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = ([r, g, b]) => [r, g, b].map((v) => (v / 255) ** 2.2)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (node) => {
    const colour = channels(getComputedStyle(node).backgroundColor);
    return (colour[3] ?? 1) > 0.5 ? colour : behind(node.parentElement);
  };
  return [...document.querySelectorAll('.face, .suit, .icon')].filter((node) => {
    const ratio = light(channels(getComputedStyle(node).color)) / light(behind(node));
    return node.checkVisibility() && Math.max(ratio, 1 / ratio) < 3;
  }).map((node) => node.getAttribute('class'));
}"""


async def style(me, selector, name):
    script = "(node, name) => getComputedStyle(node)[name]"
    return await me(selector).first.evaluate(script, name)


async def high_contrast_faults(me, pairs):
    """What a dark or a light theme hides. Each pair of selectors must differ in a style."""
    faults = []
    for scheme in "dark", "light":
        await me.page.emulate_media(forced_colors="active", color_scheme=scheme)
        faults += await me.page.evaluate(LOST_INK)
        for *pair, name in pairs:
            styles = [await style(me, selector, name) for selector in pair]
            # Without its alpha, since a theme gives clear and filled backgrounds the same colour.
            if len({re.sub(r"rgba(.*?), [\d.]+\)", r"rgb\1)", each) for each in styles}) == 1:
                faults.append((scheme, *pair))
    await me.page.emulate_media(forced_colors="none")
    return faults


async def test_orders_pips_and_the_level_of_sounds(call):
    cases = [[hand.split(), trump, trump, order] for hand, trump, order, _ in ORDERS]
    found = await call("table/order.js", "args.map((each) => m.sortHand(...each))", *cases)
    assert [" ".join(hand) for hand in found] == [wanted for *_, wanted in ORDERS]

    cards = await call("art/card.js", PIP_WIDTHS, "7S", "8H", "9C", "TD")
    for count, widths in enumerate(cards, 7):
        assert sum(width > 0.65 * widths[0] for width in widths) == count == len(widths) - 2

    for sound in "deal", "restOfDeal", "card", "gather":
        peak, seconds = await call("table/sounds.js", RENDER, [sound], False)
        assert 0.005 < peak < 0.1 and seconds < 0.4, sound
    _, seconds = await call("table/sounds.js", RENDER, ["card", "gather", "deal"] * 10, False)
    assert 0 < seconds < 0.15, "only the first is heard"
    peak, _ = await call("table/sounds.js", RENDER, ["card"], True)
    assert peak == 0, "a hidden page is silent"


async def test_at_the_table_cards_are_heard_rearranged_and_seen_in_any_colours(start_rigged):
    me = await start_rigged(dealer=3)
    await me(".bid.take").wait_for()
    await me.page.evaluate(COUNT_RUSTLES)
    await me.play(until=".hand .legal")
    assert await me.page.evaluate("rustles") == 3, "the rest of the deal"
    assert " ".join(await me.cards()) == "JH 9H AH TH AS AD AC 7C"
    await me("[data-card=JH]").press("Enter")
    await expect(me(".hand:has(.legal) .card")).to_have_count(7)
    assert await me.page.evaluate("rustles") == 3 + 4 * 2 + 1, "four cards, and their trick"

    await me("[data-key=menu]").click()
    await me.button("Settings").click()
    await me(".card-settings summary").click()
    for label in "Trump on the right", "Strongest right", "Large print":
        await me("dialog").get_by_label(label).check()
    await me("dialog").get_by_label("Sounds").uncheck()
    assert " ".join(await me.cards()) == "7C AC AD AS TH AH 9H"
    assert " ".join(await me.cards(".sample-hand .card")) == "8C KS TS AH 9H JH"
    await expect(me(".illustrated:visible")).to_have_count(0)
    await expect(me(".hand .plain-face:visible")).to_have_count(7)
    choices = ".choice :checked + span", ".choice :not(:checked) + span", "backgroundColor"
    switches = "[role=switch]:checked", "[role=switch]:not(:checked)", "backgroundColor"
    assert await high_contrast_faults(me, [choices, switches]) == []
    await me.page.keyboard.press("Escape")

    tint = await style(me, ".hand .trump", "backgroundColor")
    await me.page.evaluate("rustles = 0")
    await me(".hand [data-card='7C']").press("Enter")
    await me(".hand .dimmed.trump").first.wait_for()
    assert await me.page.evaluate("rustles") == 0
    assert await style(me, ".dimmed.trump", "backgroundColor") == tint
    assert float(await style(me, ".dimmed.trump .face", "opacity")) < 1
    pairs = [
        (".hand .legal", ".hand .dimmed", "boxShadow"),
        (".hand .trump", ".hand .card:not(.trump)", "backgroundColor"),
        (".seat.active .plate", ".seat:not(.active) .plate", "backgroundColor"),
    ]
    assert await high_contrast_faults(me, pairs) == []
