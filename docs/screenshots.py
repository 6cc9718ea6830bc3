"""Drives the practice table in a real browser, as a player would, and takes the manual's pictures.

Run `python -m docs.screenshots`. It needs playwright, and Chromium on the PATH.
"""

import asyncio
import contextlib
import random
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from playwright.async_api import Page, async_playwright

from bot import make_client
from cogs.support import practice

PICTURES = Path(__file__).parent / "pictures"
SEED = 3


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page

    async def _settle(self) -> None:
        await asyncio.sleep(1.2)

    async def press(self, label: str) -> None:
        await self.page.get_by_role("log").get_by_role("button", name=label, exact=True).last.click()
        await self._settle()

    async def open_menu(self, prompt: str) -> None:
        await self.page.get_by_role("log").get_by_role("combobox", name=prompt).last.click()

    async def choose(self, prompt: str, entry: str) -> None:
        await self.open_menu(prompt)
        await self.page.get_by_role("listbox").get_by_role("option", name=entry).first.click()
        await self._settle()

    async def command(self, name: str, *required: str) -> None:
        """Types a slash command, and then each of its required options."""
        keys = self.page.keyboard
        await self.page.get_by_role("textbox", name="Message").click()
        for words in (f"/{name}", *required):
            await keys.type(words)
            await asyncio.sleep(0.6)
            offered = self.page.get_by_role("listbox").get_by_role("option", name=words.lstrip("/"))
            await (offered.first.click() if await offered.count() else keys.press("Tab"))
        await self.page.get_by_role("button", name="Send", exact=True).click()
        await self._settle()

    async def photograph(self, path: Path | str) -> None:
        """The newest message, without the page around it."""
        newest = self.page.get_by_role("log").get_by_role("article").filter(has_text="APP").last
        await self.page.mouse.move(0, 0)
        await newest.scroll_into_view_if_needed()
        await self._settle()
        await newest.screenshot(path=path)


@contextlib.asynccontextmanager
async def phone(height: int = 7000) -> AsyncIterator[Phone]:
    """The dice are seeded, so that the pictures come out alike each time."""
    luck = random.Random(SEED)
    async with (
        practice.table(lambda store: make_client(store, lambda sides: luck.randint(1, sides), 1)) as preview,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 400, "height": height}, device_scale_factor=1.5)
        page.set_default_timeout(8000)
        await page.goto(preview.url)
        await asyncio.sleep(2)
        yield Phone(page)


async def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    async with phone() as player:
        await player.command("battle end")
        await player.command("help")
        for label in ("Fight the bot", "Crusader", "Deploy as shown"):
            await player.press(label)
        for label in ("Suggest", "Play it"):
            await player.press(label)
        await player.photograph(PICTURES / "fight.png")
        await player.open_menu("an order…")
        await player.photograph(PICTURES / "menu.png")
    async with phone() as player:
        await player.command("battle end")
        await player.command("ruling", "Karasudo")
        await player.choose("Attacker…", "Axel")
        await player.choose("Target…", "Brad")
        await player.press("Roll")
        await player.photograph(PICTURES / "ruling.png")


if __name__ == "__main__":
    asyncio.run(main())
