"""The buttons that the explainer puts into results."""

from functools import partial

from robotslib.analysis.expectations.causes import Cause
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.fix import Fix
from robotslib.analysis.policy.reading import PurposePolicy
from robotslib.analysis.triage import RuleTotal
from robotslib.app.explainer import Explainer
from robotslib.bots import Bot, Purpose
from robotslib.views.controls import Button, ResultButtons


class PageButtons(ResultButtons):
    def __init__(self, page: Explainer) -> None:
        self._page = page

    def explain(self, label: str, bot: Bot | None, url: str | None) -> list[Button]:
        return [Button(label, partial(self._page.explain_example, bot, url))] if bot and url else []

    def add_url(self, url: str) -> list[Button]:
        return [Button("Add to URLs", partial(self._page.add_url, url))]

    def offer(self, label: str, fix: Fix | None) -> list[Button]:
        return [Button(label, partial(self._page.offer, fix))] if fix else []

    def for_purpose(self, policy: PurposePolicy) -> list[Button]:
        offer, buttons = partial(self._page.offer_policy, policy.purpose), []
        if len(policy.closed_to) > len(policy.managed):
            buttons.append(Button("Allow…", partial(offer, True)))
        if policy.left and policy.purpose is not Purpose.SEARCH:
            buttons.append(Button("Block…", partial(offer, False)))
        return buttons

    def for_outcomes(self, outcomes: Outcomes) -> list[Button]:
        write = Button("Write the rules…", partial(self._page.offer_rules, outcomes))
        return [write] if outcomes.conflicts else []

    def for_conflict(self, outcomes: Outcomes, cause: Cause) -> list[Button]:
        keep = Button("Keep the rule", partial(self._page.keep_rules, outcomes, [cause]))
        return ([keep] if cause.is_owners_choice else []) + self.for_exception(outcomes, cause)

    def for_exceptions(self, outcomes: Outcomes) -> list[Button]:
        accept = partial(self._page.keep_rules, outcomes, outcomes.exceptions)
        return [Button("Accept the exceptions", accept, "Adds a line with “either” for each rule.")]

    def for_exception(self, outcomes: Outcomes, cause: Cause) -> list[Button]:
        change = Button("Change the file…", partial(self._page.offer_overruling, outcomes, cause))
        return [change] if cause.rule else []

    def for_rule(self, decided: RuleTotal) -> list[Button]:
        if decided.other_host:
            return []
        line = decided.rule.line if decided.rule else 0
        buttons = [Button("List its URLs", partial(self._page.list_urls_of, line))]
        if decided.is_suspect:
            buttons.insert(0, Button("Unblock…", partial(self._page.offer_freeing, decided)))
        return buttons
