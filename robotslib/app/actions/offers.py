"""Edits that the app offers. Each is shown with all that it changes before it is applied."""

from collections.abc import Callable, Iterable

from robotslib.analysis.audit import Audit
from robotslib.analysis.changes import default_bots, diff
from robotslib.analysis.fixes import Fix
from robotslib.analysis.policy import set_policy
from robotslib.analysis.suggestions import suggest
from robotslib.app.desk import Desk, Offer, actions
from robotslib.app.state import Errand
from robotslib.bots import DEFAULT_BOTS, Purpose
from robotslib.errors import RobotsError
from robotslib.wording import quote


@actions.at("top")
def offer_flip(desk: Desk) -> Desk:
    why = desk.why
    title = f"To {'block' if why.allowed else 'allow'} {quote(why.path)} for {why.bot}"
    return _offering(desk, title, lambda: suggest(why))


@actions.at("top")
def offer_fix(desk: Desk, position: int) -> Desk:
    review = desk.current_review
    if review is None:
        return desk
    fixes = [finding.fix for finding in review.findings[position : position + 1]]
    return _offering(desk, "To mend the problem", lambda: filter(None, fixes))


@actions.at("top")
def offer_policy(desk: Desk, purpose: str, allow: bool) -> Desk:
    bots = [*DEFAULT_BOTS, *desk.bots]
    choice = {Purpose(purpose): bool(allow)}
    return _offering(desk, "To change the policy", lambda: [set_policy(desk.draft, choice, bots)])


def _offering(desk: Desk, title: str, propose: Callable[[], Iterable[Fix]]) -> Desk:
    def check(fix: Fix) -> Offer:
        changes = diff(fix.before, fix.after, [*default_bots(fix.before, fix.after), *desk.bots])
        audit = Audit(desk.matrix.under(fix.after), before, desk.urls.weights)
        return Offer(fix, changes, () if desk.urls.proposed else audit.impacts())

    def then(now: Desk, offers: list[Offer]) -> Desk:
        if not offers:
            raise RobotsError("No small edit does this. If the file is near 500 KiB, shorten it.")
        return now.but(offers=(title, offers)) if now.draft == desk.draft else now

    before = desk.matrix
    status = "Checking what the edit changes"
    return desk.starting(Errand("offer", "top", status, lambda: [*map(check, propose())], then))


@actions.at("top")
def accept(desk: Desk, position: int) -> Desk:
    if not desk.offers:
        return desk
    fix = desk.offers[1][position].fix
    return desk.step(fix.title, draft=fix.apply(desk.draft))


@actions.at()
def decline(desk: Desk) -> Desk:
    return desk.but(offers=None)
