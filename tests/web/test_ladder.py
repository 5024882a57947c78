"""The word ladder in the page, by keyboard."""

import re

from tests.web.driving import serious_faults
from tests.web.teaching import MARKUP, press

# While the computer thinks, does the page still get to draw?
FRAMES_WHILE_THINKING = """async (button) => {
  const isThinking = () => document.querySelector("main").textContent.includes("is thinking");
  const frame = () => new Promise(requestAnimationFrame);
  let frames = 0;
  for (button.click(); !isThinking(); ) await frame();
  for (; isThinking(); frames++) await frame();
  return frames;
}"""


def test_two_people_play_and_then_one_plays_the_computer(page):
    from playwright.sync_api import expect

    def play(word):
        expect(page.get_by_role("textbox")).to_be_focused()
        page.keyboard.type(word)
        page.keyboard.press("Enter")

    name, main = MARKUP[:11] + ">", page.get_by_role("main")
    bar = page.get_by_role("navigation", name="Main")
    rungs = page.get_by_role("list", name="The ladder").get_by_role("listitem")
    press(bar, "Word ladder")
    page.get_by_role("radio", name="Easy").press("ArrowLeft")
    page.get_by_label("First player").fill(name)
    page.get_by_label("End word").fill("dogg")
    page.keyboard.press("Enter")
    expect(main).to_contain_text("DOGG is not in the dictionary. Near words:")
    assert serious_faults(page) == []
    page.get_by_label("End word").fill("dog")
    page.keyboard.press("Enter")
    expect(page.get_by_label(f"{name}'s turn")).to_be_visible()
    play("cot")
    expect(page.get_by_label("Player 2's turn")).to_be_visible()
    play("fot")
    expect(main).to_contain_text("FOT is not in the dictionary.")
    play("dot")
    expect(rungs).to_have_count(3)
    press(page, "Hint")
    expect(main).to_contain_text("Hint: try DOG.")
    assert serious_faults(page) == []

    press(bar, "For teachers")
    press(bar, "Word ladder")
    press(page, "Undo")
    expect(rungs).to_have_count(2)
    play("cog")
    expect(rungs).to_have_count(3)
    play("dog")
    expect(page.locator("#announcer")).to_have_text(f"DOG. {name} wins!")
    assert main.locator("img").count() == 0 and serious_faults(page) == []

    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="A friend")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("radio", name="Perfect")).to_be_checked()
    page.get_by_label("The computer moves first").press("Space")
    press(page, "5 letters")
    expect(page.get_by_label("End word")).to_have_value(re.compile("^[A-Z]{5}$"))
    # A dealt game can be a tie after one move, and then nobody could resign.
    page.get_by_label("Start word").fill("stare")
    page.get_by_label("End word").fill("block")
    assert page.get_by_role("button", name="Start the game").evaluate(FRAMES_WHILE_THINKING) > 2
    expect(rungs).to_have_count(2)
    expect(page.get_by_label("Your turn")).to_be_focused()
    press(page, "Resign")
    expect(main).to_contain_text("resigns. Computer wins!")
