"""The catalogue of crawlers. To add one, add an entry to `CATALOGUE`; `model.py` has the fields.
The matrix opens on `DEFAULT_BOTS` alone, and users add others to it by name.

Facts are from the operators' pages as of December 2026. Only a fallback that the operator states
today changes a verdict; anything older or vaguer is a `Hint`. "Reportedly" marks a fact that we
have at second hand.
"""

from functools import partial

from robotslib.bots.model import Bot, Conduct, DelayUse, Hint, Purpose
from robotslib.readings import AMAZON, BING, YANDEX

_HONOURS, _REPORTEDLY, _IGNORES = DelayUse.HONOURS, DelayUse.REPORTEDLY_HONOURS, DelayUse.IGNORES

_GOOGLE_DOCS = "https://developers.google.com/crawling/docs/crawlers-fetchers"
_google = partial(
    Bot, operator="Google", link=f"{_GOOGLE_DOCS}/google-common-crawlers", crawl_delay=_IGNORES
)
_google_special = partial(
    _google, follows_star=False, link=f"{_GOOGLE_DOCS}/google-special-case-crawlers"
)
_google_user = partial(
    Bot,
    operator="Google",
    conduct=Conduct.MAY_IGNORE,
    note="Google says that it generally does ignore robots.txt.",
    crawl_delay=_IGNORES,
)
_amazon = partial(
    Bot,
    operator="Amazon",
    link="https://developer.amazon.com/amazonbot",
    reading=AMAZON,
    crawl_delay=_IGNORES,
)
_anthropic = partial(
    Bot, operator="Anthropic", link="https://support.claude.com/en/articles/8896518"
)
_apple = partial(
    Bot, operator="Apple", link="https://support.apple.com/en-us/119829", crawl_delay=_IGNORES
)
_meta = partial(
    Bot,
    operator="Meta",
    link="https://developers.facebook.com/docs/sharing/webmasters/web-crawlers/",
)
_openai = partial(Bot, operator="OpenAI", link="https://developers.openai.com/api/docs/bots")
_perplexity = partial(Bot, operator="Perplexity", link="https://docs.perplexity.ai/guides/bots")
_microsoft = partial(
    Bot,
    operator="Microsoft",
    link="https://www.bing.com/webmaster/help/which-crawlers-does-bing-use-8c184ec0",
    reading=BING,
)
_moonshot = partial(Bot, operator="Moonshot AI")
_mistral = partial(Bot, operator="Mistral", link="https://docs.mistral.ai/en/robots")
_MOZ_DOCS = "https://moz.com/help/moz-procedures/crawlers"
_moz = partial(Bot, operator="Moz")
_ahrefs = partial(Bot, operator="Ahrefs", link="https://ahrefs.com/robot")
_yandex = partial(
    Bot,
    operator="Yandex",
    link="https://yandex.ru/support/webmaster/en/robot-workings/user-agent",
    reading=YANDEX,
    crawl_delay=_IGNORES,
)
_yandex_ai = partial(
    _yandex,
    purpose=Purpose.AI_SEARCH,
    feeds="Alice's and Yandex's AI answers",
    link="https://yandex.com/support/webmaster/en/yandex-ai",
)

_EITHER_NAME = (
    "Yandex says that a rule for either “YandexAdditional” or “YandexAdditionalBot” keeps a page "
    "out of its AI answers."
)

DEFAULT_BOTS = (
    _google(
        "Googlebot",
        Purpose.SEARCH,
        "Google Search",
        note="This verdict also applies to Google's AI Overviews and AI Mode.",
    ),
    _google("Googlebot-Image", Purpose.SEARCH, "Google Images", ("Googlebot",)),
    _google("Googlebot-News", Purpose.SEARCH, "Google News", ("Googlebot",)),
    _microsoft(
        "Bingbot",
        Purpose.SEARCH,
        "Bing and Copilot's answers",
        crawl_delay=_REPORTEDLY,
        takes_delay_from_star=True,
        hints=(Hint(("msnbot",), "In 2012 Bingbot reportedly followed a group for “msnbot”."),),
    ),
    _yandex("YandexBot", Purpose.SEARCH, "Yandex", ("Yandex",)),
    _apple("Applebot", Purpose.SEARCH, "Siri, Spotlight and Safari suggestions", ("Googlebot",)),
    _openai(
        "OAI-SearchBot",
        Purpose.AI_SEARCH,
        "citations in ChatGPT search",
        note="Blocked sites drop out of its answers. A new rule takes about a day to take effect.",
    ),
    _anthropic(
        "Claude-SearchBot",
        Purpose.AI_SEARCH,
        "citations in Claude's search",
        note="Blocking this bot may lower your visibility there.",
        crawl_delay=_HONOURS,
    ),
    _perplexity(
        "PerplexityBot",
        Purpose.AI_SEARCH,
        "citations in Perplexity",
        note="A new rule takes about a day to take effect.",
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
        crawl_delay=_HONOURS,
        hints=(
            Hint(
                ("anthropic-ai", "Claude-Web"),
                "In 2024 Anthropic reportedly said that ClaudeBot follows groups for the retired "
                "names “anthropic-ai” and “Claude-Web”.",
            ),
            Hint(
                ("__usage_ai-training",),
                "Anthropic reportedly honours “__usage_ai-training” where ClaudeBot is not named.",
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
        crawl_delay=_HONOURS,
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
        note="Amazon may use a copy of the file that is up to 30 days old.",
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
        "GoogleOther-Image", Purpose.OTHER, "Google's other crawls of images", ("GoogleOther",)
    ),
    _google(
        "GoogleOther-Video", Purpose.OTHER, "Google's other crawls of videos", ("GoogleOther",)
    ),
    _google(
        "Storebot-Google",
        Purpose.SHOPPING,
        "Google Shopping",
        conduct=Conduct.MAY_IGNORE,
        note="Google has said so since 4 December 2026.",
    ),
    _google_special("AdsBot-Google", Purpose.ADS, "Google Ads' checks of landing pages"),
    _google_special(
        "AdsBot-Google-Mobile", Purpose.ADS, "Google Ads' checks of mobile landing pages"
    ),
    _google_special(
        "Mediapartners-Google", Purpose.ADS, "AdSense, Ad Manager and Google's other ad products"
    ),
    _google_special("APIs-Google", Purpose.OTHER, "messages that Google's APIs push to a site"),
    _openai("OAI-AdsBot", Purpose.ADS, "OpenAI's checks of ads"),
    _meta("meta-externalads", Purpose.ADS, "Meta's advertising"),
    _microsoft("AdIdxBot", Purpose.ADS, "Bing's checks of ads"),
    Bot("DuckDuckBot", Purpose.SEARCH, "DuckDuckGo", operator="DuckDuckGo"),
    Bot("Baiduspider", Purpose.SEARCH, "Baidu, reportedly", operator="Baidu"),
    Bot(
        "PetalBot",
        Purpose.SEARCH,
        "Petal Search",
        link="https://aspiegel.com/petalbot",
        operator="Aspiegel",
    ),
    Bot(
        "SeznamBot",
        Purpose.SEARCH,
        "Seznam",
        operator="Seznam",
        link="https://o-seznam.cz/napoveda/vyhledavani/en/crawling-control",
    ),
    Bot(
        "Slurp",
        Purpose.SEARCH,
        "Yahoo Search",
        operator="Yahoo",
        link="https://help.yahoo.com/kb/search-for-desktop/SLN22600.html",
        crawl_delay=_HONOURS,
    ),
    Bot("Yeti", Purpose.SEARCH, "Naver, reportedly", operator="Naver"),
    _yandex("YandexImages", Purpose.SEARCH, "Yandex Images", ("Yandex",)),
    _yandex(
        "YandexMobileBot", Purpose.OTHER, "Yandex's checks of mobile pages", follows_star=False
    ),
    _yandex_ai(
        "YandexAdditional",
        fallbacks=("Yandex",),
        hints=(Hint(("YandexAdditionalBot",), _EITHER_NAME),),
    ),
    _yandex_ai(
        "YandexAdditionalBot",
        follows_star=False,
        note="This bot reportedly follows neither “Yandex” nor “*”.",
        hints=(Hint(("YandexAdditional",), _EITHER_NAME),),
    ),
    _mistral("MistralAI-Index", Purpose.AI_SEARCH, "Mistral's search"),
    Bot(
        "YouBot",
        Purpose.AI_SEARCH,
        "You.com's answers",
        operator="You.com",
        link="https://you.com/docs/youbot.md",
    ),
    Bot(
        "ShapBot",
        Purpose.AI_SEARCH,
        "Parallel's search",
        operator="Parallel",
        link="https://docs.parallel.ai/resources/crawler",
    ),
    _moonshot("Kimi-SearchBot", Purpose.AI_SEARCH, "Kimi's search, reportedly"),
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
    _mistral("MistralAI-User", Purpose.USER_REQUEST, "Mistral's assistant"),
    _meta("meta-externalfetcher", Purpose.USER_REQUEST, "Meta AI", conduct=Conduct.MAY_IGNORE),
    _amazon("Amzn-User", Purpose.USER_REQUEST, "Alexa", conduct=Conduct.MAY_IGNORE),
    _google_user("Google-Agent", Purpose.USER_REQUEST, "Google's agents"),
    _google_user("Google-GeminiNotebook", Purpose.USER_REQUEST, "Gemini's notebooks"),
    _moonshot("Kimi-User", Purpose.USER_REQUEST, "Kimi", note="This comes from a third party."),
    _ahrefs("AhrefsBot", Purpose.SEO_TOOL, "Ahrefs", crawl_delay=_HONOURS),
    _ahrefs("AhrefsSiteAudit", Purpose.SEO_TOOL, "site audits in Ahrefs"),
    _moz("rogerbot", Purpose.SEO_TOOL, "site audits in Moz", link=f"{_MOZ_DOCS}/rogerbot"),
    _moz("dotbot", Purpose.SEO_TOOL, "Moz's index of links", link=f"{_MOZ_DOCS}/dotbot"),
    Bot(
        "Screaming Frog SEO Spider",
        Purpose.SEO_TOOL,
        "site audits in Screaming Frog",
        ("Googlebot",),
        operator="Screaming Frog",
        link="https://www.screamingfrog.co.uk/guides/robots-txt/",
    ),
    Bot(
        "SemrushBot",
        Purpose.SEO_TOOL,
        "Semrush",
        crawl_delay=_REPORTEDLY,
        operator="Semrush",
    ),
    Bot(
        "MJ12bot",
        Purpose.SEO_TOOL,
        "Majestic",
        crawl_delay=_HONOURS,
        operator="Majestic",
        link="https://mj12bot.com",
    ),
    _meta(
        "facebookexternalhit",
        Purpose.LINK_PREVIEW,
        "Facebook and Meta's other apps",
        note="Meta may ignore robots.txt for its security checks.",
    ),
    Bot("Twitterbot", Purpose.LINK_PREVIEW, "X, reportedly", operator="X"),
    Bot("LinkedInBot", Purpose.LINK_PREVIEW, "LinkedIn, reportedly", operator="LinkedIn"),
    Bot(
        "Slackbot-LinkExpanding",
        Purpose.LINK_PREVIEW,
        "Slack",
        conduct=Conduct.MAY_IGNORE,
        note="It reportedly ignores robots.txt altogether.",
        operator="Slack",
        link="https://api.slack.com/robots",
    ),
    Bot(
        "Pinterestbot",
        Purpose.OTHER,
        "Pinterest",
        operator="Pinterest",
        link="https://help.pinterest.com/en/business/article/pinterest-crawler",
    ),
    Bot(
        "Diffbot",
        Purpose.OTHER,
        "Diffbot's data about the web",
        note="Diffbot says that it does no training.",
        operator="Diffbot",
        link="https://docs.diffbot.com/docs/does-crawl-respect-robotstxt",
    ),
    Bot(
        "ImagesiftBot",
        Purpose.OTHER,
        "ImageSift's products for analysing images on the web",
        ("Googlebot",),
        operator="ImageSift",
        link="https://imagesift.com/about",
    ),
    _mistral("MistralAI-Training", Purpose.TRAINING, "Mistral's models"),
    _moonshot("KimiBot", Purpose.TRAINING, "Kimi's models, reportedly"),
    Bot("AI2Bot", Purpose.TRAINING, "Ai2's models, reportedly", operator="Ai2"),
    Bot(
        "Webzio-Extended",
        Purpose.TRAINING,
        "the training data that Webz.io sells, reportedly",
        conduct=Conduct.TOKEN,
        operator="Webz.io",
    ),
    Bot(
        "__usage_ai-training",
        Purpose.TRAINING,
        "models whose makers honour this opt-out",
        follows_star=False,
        conduct=Conduct.TOKEN,
        note="It comes from an IETF draft of 30 October 2026, stops no crawling, and changes no "
        "other bot's verdict here. Reportedly “*” never applies to it, "
        "Anthropic has begun to honour "
        "it, Microsoft will from 1 February 2027, Google from early 2027, and OpenAI has given no "
        "date.",
    ),
)
