"""Drives the practice table in a real browser, as a player would, and takes the manual's pictures.

Run `python -m docs.screenshots`. It needs playwright, and Chromium on the PATH.
"""

import asyncio
import contextlib
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from playwright.async_api import Page, async_playwright

from cogs import practice

PICTURES = Path(__file__).parent / "pictures"


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page

    async def _settle(self) -> None:
        await asyncio.sleep(1.2)

    async def view_as(self, player: str) -> None:
        await self.page.get_by_role("combobox", name="Viewing as").select_option(label=player)
        await self._settle()

    async def press(self, label: str) -> None:
        await self.page.get_by_role("log").get_by_role("button", name=label, exact=True).last.click()
        await self._settle()

    async def open_menu(self, prompt: str) -> None:
        await self.page.get_by_role("log").get_by_role("combobox", name=prompt).last.click()

    async def choose(self, prompt: str, entry: str) -> None:
        await self.open_menu(prompt)
        await self.page.get_by_role("listbox").get_by_role("option", name=entry).first.click()
        await self._settle()

    async def type(self, command: str, **options: str) -> None:
        """Types a slash command into the message box."""
        keys = self.page.keyboard
        await (
            self.page.get_by_role("textbox", name="Message")
            .or_(self.page.get_by_role("combobox", name="Message"))
            .click()
        )
        await keys.type(f"/{command}")
        await asyncio.sleep(0.5)
        await keys.press("Tab")
        await self._settle()

    async def last_message(self) -> str:
        return await self.page.get_by_role("log").locator("> * article, > article").last.inner_text()

    async def photograph(self, path: Path | str) -> None:
        await self.page.screenshot(path=path)


@contextlib.asynccontextmanager
async def phone(height: int = 1000) -> AsyncIterator[Phone]:
    async with practice.table() as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 400, "height": height}, device_scale_factor=1.5)
        page.set_default_timeout(8000)
        await page.goto(preview.url)
        await asyncio.sleep(2)
        yield Phone(page)
