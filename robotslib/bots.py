"""The catalogue of crawlers. To add one, add an entry here.

Facts are from the operators' pages as of December 2026. Only a fallback that the operator states
today changes a verdict; anything older or vaguer is a `Hint`. "Reportedly" marks a fact that we
have at second hand.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from robotslib.errors import RobotsError
from robotslib.wording import quote


class Purpose(StrEnum):
    """Why a bot visits, in the order in which bots are shown."""

    SEARCH = "search engine"
    AI_SEARCH = "AI search"
    USER_REQUEST = "user request"
    TRAINING = "model training"
    ADS = "ads"
    SHOPPING = "shopping"
    SEO_TOOL = "SEO tool"
    OTHER = "other"


class Conduct(StrEnum):
    """How far a verdict binds."""

    OBEYS = "obeys the file"
    TOKEN = "a token, not a crawler"
    MAY_IGNORE = "may ignore the file"
    UNKNOWN = "not in our catalogue"


class Hint(NamedTuple):
    """Other names that a bot may follow when it is not named itself."""

    names: tuple[str, ...]
    statement: str


@dataclass(frozen=True)
class Bot:
    """A crawler, or a token that stands for one use of what a crawler fetched."""

    name: str
    purpose: Purpose = Purpose.OTHER
    feeds: str = ""
    fallbacks: tuple[str, ...] = ()
    follows_star: bool = True
    conduct: Conduct = Conduct.OBEYS
    note: str = ""
    hints: tuple[Hint, ...] = ()
    operator: str = ""
    link: str = ""

    @property
    def ladder(self) -> tuple[str, ...]:
        """The group names that the bot looks for, in order."""
        if self == ANY_OTHER:
            return ("*",)
        return (self.name, *self.fallbacks, *(["*"] if self.follows_star else []))

    def __str__(self) -> str:
        return self.name


ANY_OTHER = Bot("any other crawler", conduct=Conduct.UNKNOWN)

_GOOGLE_DOCS = "https://developers.google.com/crawling/docs/crawlers-fetchers"
_google = partial(Bot, operator="Google", link=f"{_GOOGLE_DOCS}/google-common-crawlers")
_google_ads = partial(
    _google, follows_star=False, link=f"{_GOOGLE_DOCS}/google-special-case-crawlers"
)
_amazon = partial(Bot, operator="Amazon", link="https://developer.amazon.com/amazonbot")
_anthropic = partial(
    Bot, operator="Anthropic", link="https://support.claude.com/en/articles/8896518"
)
_apple = partial(Bot, operator="Apple", link="https://support.apple.com/en-us/119829")
_meta = partial(
    Bot,
    operator="Meta",
    link="https://developers.facebook.com/docs/sharing/webmasters/web-crawlers/",
)
_openai = partial(Bot, operator="OpenAI", link="https://developers.openai.com/api/docs/bots")
_perplexity = partial(Bot, operator="Perplexity", link="https://docs.perplexity.ai/guides/bots")

_CRAWL_DELAY = "It honours Crawl-delay."

DEFAULT_BOTS = (
    _google("Googlebot", Purpose.SEARCH, "Google Search, with AI Overviews and AI Mode"),
    _google("Googlebot-Image", Purpose.SEARCH, "Google Images", ("Googlebot",)),
    _google("Googlebot-News", Purpose.SEARCH, "Google News", ("Googlebot",)),
    Bot(
        "Bingbot",
        Purpose.SEARCH,
        "Bing, and Copilot's answers",
        note="It reportedly honours Crawl-delay.",
        hints=(Hint(("msnbot",), "In 2012 Bingbot reportedly followed a group for “msnbot”."),),
        operator="Microsoft",
    ),
    Bot(
        "YandexBot",
        Purpose.SEARCH,
        "Yandex",
        ("Yandex",),
        note="It also reads Clean-param lines.",
        operator="Yandex",
        link="https://yandex.ru/support/webmaster/en/robot-workings/user-agent",
    ),
    _apple("Applebot", Purpose.SEARCH, "Siri, Spotlight and Safari suggestions", ("Googlebot",)),
    _openai(
        "OAI-SearchBot",
        Purpose.AI_SEARCH,
        "citations in ChatGPT search",
        note="Blocked sites drop out of its answers. Changes take about a day.",
    ),
    _anthropic(
        "Claude-SearchBot",
        Purpose.AI_SEARCH,
        "citations in Claude's search",
        note=f"Blocking it may lower your visibility there. {_CRAWL_DELAY}",
    ),
    _perplexity(
        "PerplexityBot",
        Purpose.AI_SEARCH,
        "citations in Perplexity",
        note="Changes take about a day.",
    ),
    _openai("ChatGPT-User", Purpose.USER_REQUEST, "ChatGPT", conduct=Conduct.MAY_IGNORE),
    _anthropic("Claude-User", Purpose.USER_REQUEST, "Claude"),
    _perplexity(
        "Perplexity-User",
        Purpose.USER_REQUEST,
        "Perplexity",
        conduct=Conduct.MAY_IGNORE,
        note="Perplexity says that it generally does ignore robots.txt.",
    ),
    _openai("GPTBot", Purpose.TRAINING, "OpenAI's models"),
    _anthropic(
        "ClaudeBot",
        Purpose.TRAINING,
        "Anthropic's models",
        note=_CRAWL_DELAY,
        hints=(
            Hint(
                ("anthropic-ai", "Claude-Web"),
                "In 2024 Anthropic reportedly said that ClaudeBot follows groups for the retired "
                "names “anthropic-ai” and “Claude-Web”.",
            ),
            Hint(
                ("__usage_ai-training",),
                "Anthropic has begun to honour “__usage_ai-training” where ClaudeBot is not named.",
            ),
        ),
    ),
    _google(
        "Google-Extended",
        Purpose.TRAINING,
        "Gemini's training and grounding",
        conduct=Conduct.TOKEN,
        note="It has no effect on Google Search, ranking or AI Overviews.",
    ),
    _apple(
        "Applebot-Extended",
        Purpose.TRAINING,
        "Apple's foundation models",
        conduct=Conduct.TOKEN,
        note="It has no effect on Apple's search.",
    ),
    Bot(
        "CCBot",
        Purpose.TRAINING,
        "Common Crawl's open archive, which many models train on",
        note=_CRAWL_DELAY,
        operator="Common Crawl",
        link="https://commoncrawl.org/faq",
    ),
    _meta("meta-externalagent", Purpose.TRAINING, "Meta's models"),
    Bot(
        "Bytespider",
        Purpose.TRAINING,
        "ByteDance's models, reportedly",
        conduct=Conduct.MAY_IGNORE,
        note="It is reported not to obey robots.txt.",
        operator="ByteDance",
    ),
    _amazon(
        "Amazonbot",
        Purpose.TRAINING,
        "Alexa and Amazon's AI services",
        note="It may go by a copy of the file that is up to 30 days old.",
    ),
)

CATALOGUE = (
    *DEFAULT_BOTS,
    _google("Googlebot-Video", Purpose.SEARCH, "videos in Google Search", ("Googlebot",)),
    _google("Google-InspectionTool", Purpose.OTHER, "Google's testing tools", ("Googlebot",)),
    _google(
        "Google-CloudVertexBot",
        Purpose.OTHER,
        "crawls that the site's owner asks Google for",
        ("Googlebot",),
    ),
    _google("GoogleOther", Purpose.OTHER, "Google's other crawls"),
    _google(
        "Storebot-Google",
        Purpose.SHOPPING,
        "Google Shopping",
        conduct=Conduct.MAY_IGNORE,
        note="Google has said so since 4 December 2026.",
    ),
    _google_ads("AdsBot-Google", Purpose.ADS, "Google Ads' checks of landing pages"),
    _google_ads("AdsBot-Google-Mobile", Purpose.ADS, "Google Ads' checks of mobile landing pages"),
    _google_ads("Mediapartners-Google", Purpose.ADS, "Google AdSense, reportedly"),
    Bot("DuckDuckBot", Purpose.SEARCH, "DuckDuckGo, reportedly", operator="DuckDuckGo"),
    Bot("Baiduspider", Purpose.SEARCH, "Baidu, reportedly", operator="Baidu"),
    Bot("DuckAssistBot", Purpose.AI_SEARCH, "DuckDuckGo's AI answers", operator="DuckDuckGo"),
    _meta("meta-webindexer", Purpose.AI_SEARCH, "citations in Meta AI"),
    _amazon(
        "Amzn-SearchBot",
        Purpose.AI_SEARCH,
        "search in Amazon's products",
        hints=(
            Hint(
                ("Googlebot", "Bingbot"),
                "Amazon says that Amzn-SearchBot, when it is not named, follows the rules for "
                "other search bots. It does not say which.",
            ),
        ),
    ),
    Bot(
        "MistralAI-User",
        Purpose.USER_REQUEST,
        "Mistral's assistant",
        operator="Mistral",
        link="https://docs.mistral.ai/en/robots",
    ),
    _meta("meta-externalfetcher", Purpose.USER_REQUEST, "Meta AI", conduct=Conduct.MAY_IGNORE),
    _amazon("Amzn-User", Purpose.USER_REQUEST, "Amazon's assistants", conduct=Conduct.MAY_IGNORE),
    Bot(
        "AhrefsBot",
        Purpose.SEO_TOOL,
        "Ahrefs",
        note=_CRAWL_DELAY,
        operator="Ahrefs",
        link="https://ahrefs.com/robot",
    ),
    Bot(
        "SemrushBot",
        Purpose.SEO_TOOL,
        "Semrush",
        note="It reportedly honours Crawl-delay.",
        operator="Semrush",
    ),
    Bot(
        "MJ12bot",
        Purpose.SEO_TOOL,
        "Majestic",
        note=_CRAWL_DELAY,
        operator="Majestic",
        link="https://mj12bot.com",
    ),
    Bot(
        "__usage_ai-training",
        Purpose.TRAINING,
        "models whose makers honour this token",
        follows_star=False,
        conduct=Conduct.TOKEN,
        note="It comes from an IETF draft of 30 October 2026, and changes no other bot's verdict. "
        "“*” reportedly never applies to it.",
    ),
)

_MISTAKEN_NAMES = {
    "anthropic-ai": ("ClaudeBot", "Claude-SearchBot", "Claude-User"),
    "Claude-Web": ("ClaudeBot", "Claude-SearchBot", "Claude-User"),
    "Claude": ("ClaudeBot", "Claude-SearchBot", "Claude-User"),
    "OpenAI": ("GPTBot", "OAI-SearchBot", "ChatGPT-User"),
    "ChatGPT": ("GPTBot", "OAI-SearchBot", "ChatGPT-User"),
    "Googlebot-Mobile": ("Googlebot",),
    "Google": ("Googlebot",),
    "Bing": ("Bingbot",),
}

_BY_NAME = {bot.name.lower(): bot for bot in (*CATALOGUE, ANY_OTHER)}
_NAME_AND_VERSION = re.compile(r"(\w[\w .!-]{0,99})(/[\w.]*)?")
_NOT_ITS_NAME = re.compile(r"https?://[^\s;)]*|\blike [\w-]+", re.IGNORECASE)


def bot_named(name: str) -> Bot:
    """The catalogue's bot of exactly this name, in any case, or else a custom one."""
    return _BY_NAME.get(name.lower()) or Bot(name, conduct=Conduct.UNKNOWN)


def mistaken_for(name: str) -> tuple[str, ...]:
    """The crawlers that people mean by a retired or invented name; none for any other name."""
    return next(
        (meant for key, meant in _MISTAKEN_NAMES.items() if key.lower() == name.lower()), ()
    )


def find_bots(names: Iterable[str | Bot] | Bot) -> tuple[Bot, ...]:
    """Several bots, each once. One name alone is a list of one, not of letters."""
    return tuple(dict.fromkeys(map(find_bot, [names] if isinstance(names, str | Bot) else names)))


def find_bot(name: str | Bot) -> Bot:
    """The bot with this name, in any case, or the one that a full user-agent string names."""
    if isinstance(name, Bot):
        return name
    name = name.strip()
    plain = _NAME_AND_VERSION.fullmatch(name)
    if plain and plain[1].lower() != "mozilla":
        return bot_named(plain[1].strip())
    if name == "*":
        return ANY_OTHER
    if "/" in name or "(" in name:
        for word in re.findall(r"[\w-]+", _NOT_ITS_NAME.sub("", name).lower()):
            if word in _BY_NAME:
                return _BY_NAME[word]
    raise RobotsError(
        f"{quote(name)} names no crawler that we know. Give one short name, the one that would "
        "stand after “User-agent:” in a robots.txt, such as “Googlebot” or “ExampleBot”."
    )
