"""What a person does on our pages, in their words."""

import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect


class Visitor:
    def __init__(self, page, base):
        self.page, self.base, self.troubles = page, base, []
        self.minds_errors = True
        page.on("console", lambda said: said.type == "error" and self._note_error(said.text))
        page.on("pageerror", lambda error: self._note_error(str(error)))
        page.on("request", self._check_request)
        self.headline = page.locator(".rl-verdict").first
        self.tiles = page.locator(".rl-keys .mark-rect.role-mark").first.locator("path")

    def _note_error(self, text):
        if self.minds_errors:
            self.troubles.append(text)

    def _check_request(self, request):
        if not request.url.startswith((self.base, "blob:", "data:")):
            self.troubles.append(f"asked for {request.url}")

    def go(self, path):
        self.page.goto(path if "://" in path else self.base + path)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-server=answering]", state="attached", timeout=60_000)
        # marimo keeps the page hidden until its own controls are ready.
        shown = self.page.locator(".rl .rl-row, .rl [role=heading]").filter(visible=True)
        shown.first.wait_for(timeout=60_000)
        return self

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def reads(self, text):
        expect(self.headline).to_contain_text(text)

    def click(self, name, menu=None):
        if menu:
            self.click(menu)
        found = self.page.locator("button, a").filter(visible=True)
        in_menu = found.and_(self.page.locator(":popover-open *"))
        (in_menu if menu else found).filter(
            has_text=re.compile(rf"^\s*{re.escape(name)}")
        ).first.click()

    def switch(self, name):
        if is_in_menu := name == "Merge equal columns":
            self.click("Display")
        self.page.get_by_text(name, exact=True).filter(visible=True).first.click()
        if is_in_menu:
            self.page.keyboard.press("Escape")

    def tab(self, name):
        self.page.get_by_label("Views").get_by_role("button", name=name).click()

    def fetch(self, site):
        self.enter("URL to test", site)

    def pick_bot(self, name):
        menu = self.page.get_by_label("Bot", exact=True).filter(visible=True)
        if name in menu.locator("option").all_inner_texts():
            menu.select_option(name)
        else:
            menu.select_option("Another bot…")
            self.enter("Another bot", name)

    def holds(self, text, name="robots.txt"):
        expect(self.editor(name)).to_have_value(text)

    def names_the_file(self, text):
        expect(self.page.locator(".rl-name").filter(visible=True)).to_have_text(text)

    @property
    def url_box(self):
        return self.editor("URLs")

    def mark(self, line):
        return self.page.locator(f"[data-editor='robots.txt'] [data-row='{line}']").filter(
            visible=True
        )

    def share(self):
        self.click("Share")
        return self.page.get_by_label("The link").inner_text()

    def new_tab(self, path=""):
        """Another tab of the same browser."""
        other = Visitor(self.page.context.new_page(), self.base)
        other.troubles = self.troubles
        return other.go(path)

    def enter(self, label, text):
        box = self.page.get_by_label(label, exact=True).filter(visible=True)
        box.fill(text)
        box.press("Enter")

    def editor(self, name="robots.txt"):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def _enter_editor(self, name):
        expect(self.editor(name)).to_be_editable()  # It is not until Python has sent its text.
        self.editor(name).click()

    def write(self, text, name="robots.txt"):
        self._enter_editor(name)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def append(self, keys, name="robots.txt", delay=0):
        self._enter_editor(name)
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(keys, delay=delay)

    def upload(self, name, content, label="Upload"):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        menu = {
            "Upload a list": "Import",
            "Upload a scenario": "Open",
            "Upload and compare": "Compare with another",
        }
        if label in menu:
            self.click(menu[label])
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=label, exact=True).click()
        chooser.value.set_files(file)

    def download(self, name):
        with self.page.expect_download(timeout=120_000) as started:
            self.click(name, menu="Download")
        return Path(started.value.path()).read_bytes()

    def reaches(self, target, most=40):
        """Press Tab until the keyboard is on this element."""
        for _ in range(most):
            if target.evaluate("element => element.matches(':focus-within')"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {target}")

    @contextmanager
    def offline(self):
        self.minds_errors = False  # The browser logs each request that is lost.
        self.page.context.set_offline(True)
        yield
        self.page.context.set_offline(False)

    def tile(self, row, column, columns=20):
        return self.tiles.nth(row * columns + column)
